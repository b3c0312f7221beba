#pragma once

#include "lutin/map.hpp"

namespace lutin::test {

/// A map with one layer, "ground", of `side` x `side` cells of tile 2. Tiles 1 and 3 are red, so that bleeding shows.
/// Tile 2 is green, and has the shape of a cell of `grid`.
inline Map make_green_map(int side, const Grid& grid = {}) {
  const auto [width, height] = grid.cell;
  ImageData pixels({3 * width, height}, "red");
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const bool is_inside = grid.cell_at(grid.box({}).position() + Vec2(x + 0.5, y + 0.5)) == Cell();
      pixels.at(width + x, y) = is_inside ? Color(0, 255, 0) : Color();
    }
  }
  MapLayer layer{.name = "ground", .grid = grid};
  for (int i = 0; i < side * side; ++i) layer.tiles.set({i % side, i / side}, {2});
  return Map({.grid = grid, .tilesets = {{.image = Image(pixels), .tile_size = grid.cell}}, .layers = {layer}});
}

}  // namespace lutin::test
