#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lutin/map.hpp"
#include "lutin/terrain.hpp"

namespace lutin::test {

inline constexpr double tick_seconds = 1.0 / 60;

inline Property make_flag(std::string_view name, bool value) {
  Property group;
  group.add(name, Property(value));
  return group;
}

/// Tiles of 16 px: 1 is a block, 2 a slope that rises to the right, 3 is one-way, 4 has a 4 x 4 collider at (2, 12),
/// and 5 has a collider that lies 40 px to the right of its image.
inline Tileset make_tileset() {
  return {
      .image = Image(ImageData({80, 16})),
      .tile_size = {16, 16},
      .tiles = {{.id = 1, .colliders = {{.shape = MapObject::Shape::polygon, .points = {{0, 16}, {16, 0}, {16, 16}}}}},
                {.id = 2, .properties = make_flag("one_way", true)},
                {.id = 3, .colliders = {{.position = {2, 12}, .size = {4, 4}}}},
                {.id = 4, .colliders = {{.position = {56, 0}, .size = {8, 16}}}}}};
}

/// A layer named "ground". The characters of `" #/-o>"` are the tiles 0 to 5, and '\' is a mirrored slope.
inline Map make_tile_map(const std::vector<std::string>& rows) {
  MapLayer layer{.name = "ground"};
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      const auto id = static_cast<std::uint32_t>(std::string_view(" #/-o>").find(rows[y][x]));
      layer.tiles.set({x, y}, {rows[y][x] == '\\' ? 2 | Tile::flip_x : id});
    }
  }
  return Map({.tilesets = {make_tileset()}, .layers = {layer}});
}

/// A layer named "ground".
inline Map make_object_map(std::vector<MapObject> objects) {
  MapData data{.tilesets = {make_tileset()}, .layers = {{.kind = MapLayer::Kind::objects, .name = "ground"}}};
  data.layers[0].objects = std::move(objects);
  return Map(std::move(data));
}

inline Terrain get_ground(const Map& map) { return {.map = &map, .layer = "ground"}; }

}  // namespace lutin::test
