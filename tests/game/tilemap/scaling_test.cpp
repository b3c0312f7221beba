#include <gtest/gtest.h>

#include <thread>

#include "ascii_image.hpp"
#include "game/tilemap/builders.hpp"
#include "game/tilemap/image_cache.hpp"
#include "lutin/random.hpp"

namespace lutin::test {
namespace {

/// No two chunks of this translucent layer are the same.
Map make_stacked_map(int side) {
  Map map = make_green_map(side);
  MapLayer& layer = map.edit_layer(0);
  layer.look.alpha = 0.5;
  Random random(1);
  for (int i = 0; i < side * side / 16; ++i)
    layer.tiles.pile({.tile = {1}, .cell = {random.integer(0, side - 1), random.integer(0, side - 1)}});
  return map;
}

TEST(MapScaling, ScrollingStaysWithinTheCacheBudget) {
  const Map map = make_stacked_map(320);
  detail::ImageCache& cache = detail::ImageCache::get_instance();
  const std::size_t misses_before = cache.get_miss_count();
  Canvas canvas(8, 8);
  for (int i = 0; i < 400; ++i) {
    canvas.set_transform(Transform::translation(Vec2(i % 20, i / 20) * -256));
    map.draw(canvas);
    canvas.flush();
  }
  EXPECT_EQ(cache.get_miss_count() - misses_before, 400);
  EXPECT_LE(cache.get_byte_count(), cache.get_budget());
  EXPECT_LT(cache.get_budget(), 200 * 256 * 256 * 4);
}

TEST(MapScaling, SetTileRendersOnlyItsChunkAgain) {
  Map map = make_stacked_map(64);
  Canvas canvas(512, 256);
  const auto count_misses = [&] {
    const std::size_t before = detail::ImageCache::get_instance().get_miss_count();
    map.draw(canvas);
    return detail::ImageCache::get_instance().get_miss_count() - before;
  };
  count_misses();
  map.set_tile(0, {60, 60}, {3});
  EXPECT_EQ(count_misses(), 0);
  map.set_tile(0, {8, 8}, {3});
  EXPECT_EQ(count_misses(), 1);
}

TEST(MapScaling, ReplacedStacksAreReleased) {
  TileCells cells;
  cells.pile({.tile = {7}, .cell = {5, 5}});
  for (int i = 0; i < 1000; ++i) {
    cells.pile({.tile = {1}});
    cells.set({}, {2});
  }
  EXPECT_LE(cells.extras().size(), 3);
  EXPECT_EQ(cells.at({5, 5}), Tile{7});
  EXPECT_EQ(cells.at({}), Tile{2});
}

TEST(MapScaling, RepeatingLayerDrawsBillionsOfCopiesAsTheirAverage) {
  const Map map(
      {.layers = {{.image = make_image_from_ascii("www www kkk kkk kkk www"), .repeat_x = true, .repeat_y = true}}});
  Canvas canvas(64, 64);
  canvas.scale(1e-4, 1e-4);
  map.draw(canvas);
  const ImageData pixels = canvas.snapshot().data();
  for (const Color pixel : pixels.pixels()) ASSERT_NEAR(pixel.r, 128, 12);
}

TEST(MapScaling, FindsEachOfManyObjectsAfterAnEdit) {
  constexpr int object_count = 150'000;
  MapData data{.layers = {{.kind = MapLayer::Kind::objects}}};
  for (int id = 0; id < object_count; ++id) data.layers[0].objects.push_back({.id = id, .name = std::to_string(id)});
  Map map(std::move(data));
  for (int id = 0; id < object_count; ++id) ASSERT_EQ(map.object(std::to_string(id)).id, map.object(id).id);
  std::vector<MapObject>& objects = map.edit_layer(0).objects;
  objects.erase(objects.begin());
  for (int id = 1; id < object_count; ++id) ASSERT_EQ(map.object(id).id, id);
  EXPECT_THROW(static_cast<void>(map.object(0)), Error);
}

TEST(MapThreads, CopiesDrawTheSamePixelsConcurrently) {
  const Map map = make_stacked_map(48);
  const auto render = [](const Map& copy) {
    Canvas canvas(300, 300);
    canvas.rotate(0.2);
    copy.draw(canvas);
    return canvas.snapshot().data();
  };
  ImageData other;
  std::thread thread([&, copy = map] { other = render(copy); });
  const ImageData own = render(map);
  thread.join();
  EXPECT_TRUE(own == other);
}

}  // namespace
}  // namespace lutin::test
