#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <memory>
#include <thread>

#include "game/physics/level_builder.hpp"
#include "lutin/assets.hpp"
#include "lutin/error.hpp"
#include "lutin/math.hpp"

namespace lutin::test {
namespace {

/// The x at which a ray from (-100, y) to the right hits, or -100 if it misses.
double get_hit_x(const Terrain& terrain, double y) {
  return -100 + 1024 * raycast({-100, y}, {1024, 0}, terrain).value_or(TerrainHit()).fraction;
}

MapObject make_tile_object(std::uint32_t gid, Vec2 size = {16, 16}) {
  return {.shape = MapObject::Shape::tile, .position = {100, 0}, .size = size, .pivot = {0, size.y}, .tile = {gid}};
}

/// Boxes of 8 px, in rows of 100 that are 32 px apart, from (0, 0).
std::vector<MapObject> make_object_grid(int count) {
  std::vector<MapObject> objects;
  objects.reserve(count);
  for (int i = 0; i < count; ++i) objects.push_back({.position = Vec2(i % 100, i / 100) * 32, .size = {8, 8}});
  return objects;
}

TEST(NamedTerrain, ReadsContainerAfterReallocation) {
  std::vector<Solid> solids = {{.box = {50, 0, 10, 10}}};
  const Terrain terrain{.solids = solids};
  solids.resize(1000, {.box = {20, 0, 10, 10}});
  EXPECT_EQ(get_hit_x(terrain, 5), 20);
}

TEST(NamedTerrain, CopiesTemporarySolids) {
  const Terrain from_vector{.solids = std::vector<Solid>(9, {.box = {20, 0, 10, 10}})};
  const Terrain from_array{.solids = std::array{Solid{.box = {30, 0, 10, 10}}}};
  const Terrain from_braces{.solids = {{Solid{.box = {40, 0, 10, 10}}}}};
  EXPECT_EQ(get_hit_x(from_vector, 5), 20);
  EXPECT_EQ(get_hit_x(from_array, 5), 30);
  EXPECT_EQ(get_hit_x(from_braces, 5), 40);
}

TEST(NamedTerrain, CopiesLayerName) {
  for (const std::size_t length : {5, 300}) {
    std::string name(length, 'a');
    const Map map({.layers = {{.name = name, .objects = {{.size = {8, 8}}}}}});
    const Terrain terrain{.map = &map, .layer = name};
    name.assign(length, 'b');
    EXPECT_EQ(get_hit_x(terrain, 4), 0);
  }
}

TEST(NamedTerrain, ReadsMapAfterAssignment) {
  Map map = make_tile_map({"#"});
  const Terrain terrain = get_ground(map);
  map = make_tile_map({" #"});
  EXPECT_EQ(get_hit_x(terrain, 4), 16);
}

TEST(NamedTerrain, ThrowsAfterMapIsDestroyed) {
  auto map = std::make_unique<Map>(make_tile_map({"#"}));
  const Terrain terrain = get_ground(*map);
  map.reset();
  EXPECT_THROW(get_hit_x(terrain, 4), Error);
}

TEST(IntGridValues, DistinguishesLargeValues) {
  Map map = make_tile_map({});
  for (int x = 0; const std::uint32_t value : {63U, 99U, 100U, 4'000'000'000U})
    map.edit_layer("ground").values.set({x++, 0}, value);
  EXPECT_EQ(get_hit_x({.map = &map, .layer = "ground", .solid_values = {100}}, 4), 32);
  EXPECT_EQ(get_hit_x({.map = &map, .layer = "ground", .solid_values = {4'000'000'000U}}, 4), 48);
}

TEST(IntGridValues, HoldsLongList) {
  const IntGridValues values = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 500};
  EXPECT_TRUE(values.has(500));
  EXPECT_FALSE(values.has(501));
}

TEST(TileCollider, BlocksBeyondItsImage) {
  const Map map = make_tile_map({">"});
  EXPECT_TRUE(raycast({60, -4}, {0, 8}, get_ground(map)));
}

TEST(TileObject, BlocksWithTileCollider) {
  const Map map = make_object_map({make_tile_object(4)});
  EXPECT_DOUBLE_EQ(get_hit_x(get_ground(map), -2), 102);
  EXPECT_EQ(get_hit_x(get_ground(map), -8), -100);
}

TEST(TileObject, BlocksWithItsBoxWithoutColliders) {
  EXPECT_EQ(get_hit_x(get_ground(make_object_map({make_tile_object(1)})), -8), 100);
}

TEST(TileObject, ScalesCollider) {
  EXPECT_DOUBLE_EQ(get_hit_x(get_ground(make_object_map({make_tile_object(4, {48, 32})})), -7), 106);
}

TEST(TileObject, FlipsCollider) {
  const Map map = make_object_map({make_tile_object(4 | Tile::flip_x | Tile::flip_y)});
  EXPECT_DOUBLE_EQ(get_hit_x(get_ground(map), -14), 110);
}

TEST(TileObject, RotatesColliderAboutPivot) {
  MapObject object = make_tile_object(4);
  object.pivot = {8, 8};
  object.angle = pi / 2;
  EXPECT_NEAR(get_hit_x(get_ground(make_object_map({object})), -4), 92, 1e-9);
}

TEST(TileObject, FollowsLayerOffset) {
  Map map = make_object_map({make_tile_object(4)});
  map.edit_layer("ground").look.offset = {10, 50};
  EXPECT_DOUBLE_EQ(get_hit_x(get_ground(map), 48), 112);
}

TEST(TileObject, IsIgnoredIfNotSolid) {
  MapObject object = make_tile_object(4);
  object.properties = make_flag("solid", false);
  EXPECT_EQ(get_hit_x(get_ground(make_object_map({object})), -2), -100);
}

TEST(ObjectIndex, AnswersManyQueriesOnLargeLayer) {
  const Map map = make_object_map(make_object_grid(100'000));
  for (int i = 0; i < 100'000; ++i)
    ASSERT_EQ(raycast(Vec2(i % 100, i / 100) * 32 + Vec2(4, -4), {0, 8}, get_ground(map))->object, i);
}

TEST(ObjectIndex, AnswersManyQueriesOnLongPolyline) {
  MapObject floor{.shape = MapObject::Shape::polyline};
  for (int i = 0; i <= 100'000; ++i) floor.points.emplace_back(i * 8, i % 2 * 4);
  const Map map = make_object_map({floor});
  for (int i = 0; i < 100'000; ++i) ASSERT_NEAR(raycast({i * 8 + 4, -2}, {0, 8}, get_ground(map))->fraction, 0.5, 1e-9);
}

TEST(ObjectIndex, FollowsEdits) {
  for (const int count : {10, 3000}) {
    Map map = make_object_map(make_object_grid(count));
    EXPECT_EQ(get_hit_x(get_ground(map), 4), 0);
    map.edit_layer("ground").objects.back().position = {-50, 0};
    EXPECT_EQ(get_hit_x(get_ground(map), 4), -50);
    map.edit_layer("ground").objects.back().position = {-70, 0};
    EXPECT_EQ(get_hit_x(get_ground(map), 4), -70);
    map.edit_layer("ground").objects.pop_back();
    EXPECT_EQ(get_hit_x(get_ground(map), 4), 0);
  }
}

TEST(ObjectIndex, FollowsEditThroughRetainedReference) {
  Map map = make_object_map(make_object_grid(1000));
  MapObject& door = map.edit_layer("ground").objects.back();
  EXPECT_EQ(get_hit_x(get_ground(map), 4), 0);
  door.position = {-50, 0};
  EXPECT_EQ(get_hit_x(get_ground(map), 4), -50);
}

TEST(ObjectIndex, FollowsRetainedReferenceOfLargeLayerInEachTick) {
  Map map = make_object_map(make_object_grid(3000));
  MapObject& door = map.edit_layer("ground").objects.back();
  for (int tick = 1; tick <= 3; ++tick) {
    detail::running_tick = tick;
    door.position = {-20 * tick, 0};
    EXPECT_EQ(get_hit_x(get_ground(map), 4), -20 * tick);
  }
  detail::running_tick = 0;
}

TEST(ObjectIndex, KeepsCopiesIndependent) {
  Map map = make_object_map(make_object_grid(3000));
  map.edit_layer("ground").objects[0].position.x = -10;
  const Map copy = map;
  map.edit_layer("ground").objects[0].position.x = -20;
  EXPECT_EQ(get_hit_x(get_ground(map), 4), -20);
  EXPECT_EQ(get_hit_x(get_ground(copy), 4), -10);
  map = copy;
  EXPECT_EQ(get_hit_x(get_ground(map), 4), -10);
}

TEST(ObjectIndex, FollowsReload) {
  Map map = make_object_map(make_object_grid(3000));
  map.edit_layer("ground").objects[0].position.x = -10;
  EXPECT_EQ(get_hit_x(get_ground(map), 4), -10);
  Map reloaded = make_object_map({{.position = {70, 0}, .size = {8, 8}}});
  AssetLoader<Map>::refresh(map, reloaded);
  EXPECT_EQ(get_hit_x(get_ground(map), 4), 70);
}

TEST(ObjectIndex, SupportsConcurrentFirstQueries) {
  for (const bool is_edited : {false, true}) {
    Map map = make_object_map(make_object_grid(3000));
    if (is_edited) map.edit_layer("ground").objects[0].size.x = 9;
    std::atomic<int> hit_count = 0;
    std::vector<std::thread> threads;
    threads.reserve(4);
    while (threads.size() < 4) {
      threads.emplace_back([&] {
        for (int row = 0; row < 30; ++row) hit_count += get_hit_x(get_ground(map), row * 32 + 4) == 0 ? 1 : 0;
      });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(hit_count, 120);
  }
}

}  // namespace
}  // namespace lutin::test
