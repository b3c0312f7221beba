#include "lutin/map.hpp"

#include <gtest/gtest.h>

#include "ascii_image.hpp"
#include "lutin/random.hpp"

namespace lutin::test {
namespace {

std::vector<Grid> make_all_grids() {
  std::vector<Grid> grids = {{.cell = {12, 8}},
                             {.cell = {12, 6}, .orientation = Orientation::isometric, .origin = {30, 0}}};
  for (const Orientation orientation : {Orientation::staggered, Orientation::hexagonal}) {
    for (int i = 0; i < 4; ++i)
      grids.push_back({.cell = {12, 10},
                       .orientation = orientation,
                       .origin = {3, -2},
                       .stagger_columns = i % 2 == 0,
                       .stagger_even = i / 2 == 0,
                       .side = 4});
  }
  return grids;
}

Map make_map(const Grid& grid, const Tileset& tileset) {
  return Map({.grid = grid, .tilesets = {tileset}, .layers = {{.name = "g", .grid = grid}}});
}
Map make_single_pixel_tile_map() {
  return make_map({.cell = {1, 1}}, {.image = make_image_from_ascii("rgb"), .tile_size = {1, 1}});
}

TEST(Map, RetainedLayerReferenceDoesNotModifyALaterCopy) {
  MapData data;
  data.layers.emplace_back();
  Map map(data);
  MapLayer& layer = map.edit_layer(0);
  const Map copy = map;
  layer.look.visible = false;
  EXPECT_TRUE(copy.layer(0).look.visible);
  EXPECT_FALSE(map.layer(0).look.visible);
}

TEST(Grid, CellAtInvertsCenter) {
  for (const Grid& grid : make_all_grids()) {
    for (int i = 0; i < 81; ++i) {
      const Cell cell{i % 9 - 4, i / 9 - 4};
      ASSERT_EQ(grid.cell_at(grid.center(cell)), cell);
    }
  }
}

TEST(Grid, CellAabbContainsEachOfItsPoints) {
  Random random(1);
  for (const Grid& grid : make_all_grids()) {
    for (int i = 0; i < 500; ++i) {
      const Vec2 point(random.uniform(-60, 60), random.uniform(-60, 60));
      ASSERT_TRUE(grid.box(grid.cell_at(point)).contains(point));
    }
  }
}

TEST(Grid, AabbCornersBelongToNeighborCells) {
  const Grid hexagons{.cell = {12, 12}, .orientation = Orientation::hexagonal, .side = 6};
  EXPECT_EQ(hexagons.cell_at({2, 1.9}), (Cell{-1, -1}));
  EXPECT_EQ(hexagons.cell_at({2, 2.1}), (Cell{0, 0}));
  EXPECT_EQ(hexagons.box({0, -1}), Rect(6, -9, 12, 12));
  const Grid diamonds{.cell = {12, 6}, .orientation = Orientation::isometric};
  EXPECT_EQ(diamonds.cell_at({1, 1}), (Cell{-1, 0}));
  EXPECT_EQ(diamonds.cell_at({11, 5}), (Cell{1, 0}));
}

TEST(Map, CullingKeepsOverhangingTiles) {
  Random random(2);
  ImageData pixels({40, 30});
  for (Color& pixel : pixels.pixels()) pixel = ascii_palette[random.index(ascii_palette.size())].second;
  for (const Grid& grid : make_all_grids()) {
    Map map = make_map(grid, {.image = Image(pixels), .tile_size = {20, 30}, .offset = {-7, 5}});
    const std::uint32_t flips = grid.orientation == Orientation::hexagonal ? 0xc0000000 : 0xe0000000;
    for (int i = 0; i < 144; ++i)
      map.set_tile("g", {i % 12 - 6, i / 12 - 6},
                   {(static_cast<std::uint32_t>(random.index(8)) << 29 & flips) | (1 + i % 2)});
    Canvas full_view(300, 300);
    full_view.translate(150, 150);
    map.draw(full_view);
    for (int i = 0; i < 30; ++i) {
      const int x = 60 + static_cast<int>(random.index(180));
      const int y = 60 + static_cast<int>(random.index(180));
      Canvas partial_view(9, 7);
      partial_view.translate(150 - x, 150 - y);
      map.draw(partial_view);
      ASSERT_EQ(image_to_ascii(partial_view), image_to_ascii(Image(full_view.get_image_data(x, y, 9, 7))));
    }
  }
}

TEST(Map, EditingACopyPreservesTheOriginal) {
  Map first = make_single_pixel_tile_map();
  first.set_tile("g", {0, 0}, {1});
  Map second = first;
  second.set_tile("g", {0, 0}, {2});
  first.set_tile("g", {1, 0}, {3});
  EXPECT_EQ(render_to_ascii({2, 1}, [&](Canvas& canvas) { first.draw(canvas); }), "rb");
  EXPECT_EQ(render_to_ascii({2, 1}, [&](Canvas& canvas) { second.draw(canvas, "g"); }), "g.");
}

TEST(Map, ParallaxIsMeasuredFromTheViewCenter) {
  Map map = make_single_pixel_tile_map();
  map.set_tile("g", {0, 0}, {1});
  map.edit_layer("g").look.parallax = {0.5, 1};
  const auto render_centered_on = [&](double x) {
    return render_to_ascii({6, 1}, [&](Canvas& canvas) {
      canvas.translate(3 - x, 0);
      map.draw(canvas);
    });
  };
  EXPECT_EQ(render_centered_on(0), "...r..");
  EXPECT_EQ(render_centered_on(4), ".r....");
}

TEST(Map, TilesLeaveNoSeamsAtAnyZoom) {
  Map map = make_map({}, {.image = Image(ImageData({16, 16}, "lime")), .tile_size = {16, 16}});
  for (int i = 0; i < 64; ++i) map.set_tile("g", {i % 8, i / 8}, {1U | static_cast<std::uint32_t>(i) << 29});
  Canvas canvas(100, 100);
  canvas.clear("magenta");
  canvas.scale(1.37, 1.37);
  canvas.translate(-16.5, -3.25);
  map.draw(canvas);
  EXPECT_EQ(image_to_ascii(canvas).find_first_not_of("g "), std::string::npos);
}

TEST(Map, RejectsInvalidArguments) {
  Map map = make_single_pixel_tile_map();
  EXPECT_EQ(get_error_message([&] { map.set_tile("g", {}, {4}); }), "no tileset has tile 4");
  EXPECT_EQ(get_error_message([&] { return map.tile("sky", {}); }), R"(the map has no layer "sky"; it has "g")");
  EXPECT_THROW(map.set_tile("g", {1 << 30, 0}, {1}), Error);
  EXPECT_FALSE(map.tile("g", {-(1 << 30), 1 << 30}));
}

}  // namespace
}  // namespace lutin::test
