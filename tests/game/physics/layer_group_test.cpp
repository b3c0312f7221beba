#include <gtest/gtest.h>

#include "lutin/map.hpp"
#include "lutin/terrain.hpp"

namespace lutin {
namespace {

TEST(LayerGroup, EveryDescendantBlocks) {
  MapData data;
  const auto add_layer = [&](const char* name, MapLayer::Kind kind, int parent) -> MapLayer& {
    MapLayer& layer = data.layers.emplace_back();
    layer.name = layer.path = name;
    layer.kind = kind;
    layer.parent = parent;
    layer.grid.cell = {16, 16};
    return layer;
  };
  add_layer("solid", MapLayer::Kind::group, -1);
  add_layer("walls", MapLayer::Kind::tiles, 0).values.set({4, 0}, 1);
  add_layer("nested", MapLayer::Kind::group, 0);
  add_layer("statues", MapLayer::Kind::objects, 2).objects = {{.position = {32, 16}, .size = {8, 8}}};
  add_layer("decoration", MapLayer::Kind::objects, -1).objects = {{.position = {8, 0}, .size = {8, 32}}};
  const Map map(std::move(data));
  const Terrain terrain{.map = &map, .layer = "solid"};

  const TerrainHit wall = raycast({0, 4}, {128, 0}, terrain).value_or(TerrainHit());
  EXPECT_EQ(wall.fraction, 0.5);
  EXPECT_EQ(wall.layer, 1);
  const TerrainHit statue = raycast({0, 20}, {128, 0}, terrain).value_or(TerrainHit());
  EXPECT_EQ(statue.fraction, 0.25);
  EXPECT_EQ(statue.layer, 3);
}

}  // namespace
}  // namespace lutin
