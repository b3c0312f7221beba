#include "allocations.hpp"
#include "game/tilemap/builders.hpp"
#include "graphics/canvas/fixture.hpp"
#include "graphics/canvas/painter.hpp"
#include "lutin/nine_slice.hpp"

namespace lutin {
namespace {

using test::make_green_map;

/// Centers `target` on a canvas of 64 x 64, with a random zoom, and for most `index` values a rotation or skew.
Transform make_random_view(Random& random, int index, Vec2 target) {
  const double zoom = index % 5 == 0 ? 1 : random.uniform(0.2, 3);
  const Transform skew{1, 0, index % 4 == 1 ? random.uniform(-0.6, 0.6) : 0, 1};
  return Transform::translation({32, 32}) * Transform::rotation(index % 4 >= 2 ? random.uniform(0, 6.3) : 0) * skew *
         Transform::scaling({zoom, zoom}) * Transform::translation(-target - random.point_in(Rect(0, 0, 9, 9)));
}

TEST_P(Drawing, TilesHaveNoSeamsUnderAnyTransform) {
  const Grid grids[] = {{},
                        {.cell = {32, 16}, .orientation = Orientation::isometric},
                        {.cell = {32, 32}, .orientation = Orientation::hexagonal, .side = 16}};
  Random random(1);
  for (const Grid& grid : grids) {
    Map map = make_green_map(128, grid);
    const Vec2 chunk_corner = grid.orientation == Orientation::isometric ? Vec2(0, 1024) : Vec2(1024, 1024);
    for (int i = 0; i < 36; ++i) {
      const bool is_translucent = i % 7 < 2;
      map.edit_layer(0).look.alpha = is_translucent ? 0.6 : 1;
      Canvas canvas = make_canvas({64, 64}, blue);
      detail::get_painter(canvas).set_pixel_art(i % 3 == 0);
      canvas.set_transform(make_random_view(random, i, chunk_corner));
      map.draw(canvas);
      ASSERT_TRUE(has_color(canvas, canvas.bounds(), is_translucent ? Color(0, 153, 102) : green, 1))
          << "orientation " << static_cast<int>(grid.orientation) << ", view " << i;
    }
  }
}

TEST_P(Drawing, TileEdgesAtTheRoundingThresholdHaveNoSeams) {
  const Map map = make_green_map(64);
  for (int i = -20; i <= 20; ++i) {
    Canvas canvas = make_canvas({1000, 1}, blue);
    const double zoom = 1.0625 + 1e-7;
    canvas.set_transform(zoom, 0, 0, zoom, -0.5 - 1.0 / 300 + i * 1e-5, 0);
    map.draw(canvas);
    ASSERT_TRUE(has_color(canvas, canvas.bounds(), green)) << i;
  }
}

TEST_P(Drawing, RepeatingImageLayerHasNoSeamsUnderAnyTransform) {
  const Map map(
      {.layers = {
           {.look = {.tint = green}, .image = Image(ImageData({13, 7}, white)), .repeat_x = true, .repeat_y = true}}});
  Random random(2);
  for (int i = 0; i < 20; ++i) {
    Canvas canvas = make_canvas({64, 64}, blue);
    canvas.set_transform(make_random_view(random, i, {5000, -3000}));
    map.draw(canvas);
    ASSERT_TRUE(has_color(canvas, canvas.bounds(), green)) << i;
  }
}

TEST_P(Drawing, RotatedNineSliceHasNoSeams) {
  Canvas canvas = make_canvas({64, 64}, blue);
  canvas.translate(32, 32);
  canvas.rotate(0.4);
  NineSlice panel = NineSlice::of(Image(ImageData({12, 12}, green)), 3);
  panel.tiled = true;
  panel.draw(canvas, {-50, -50, 100, 100});
  EXPECT_TRUE(has_color(canvas, canvas.bounds(), green));
}

TEST_P(Drawing, RotatedMapKeepsEachTileInItsCell) {
  Map map = make_green_map(32);
  map.set_tile(0, {16, 15}, {1});
  map.edit_layer(0).look.offset = {-3, 5};
  const Transform view =
      Transform::translation({32, 32}) * Transform::rotation(0.5) * Transform::translation({-256, -256});
  Canvas canvas = make_canvas({64, 64});
  canvas.set_transform(view);
  map.draw(canvas);
  const auto get_pixel = [&](Vec2 point) {
    const Vec2 position = view * (point + Vec2(-3, 5));
    return Vec2(std::floor(position.x), std::floor(position.y));
  };
  EXPECT_TRUE(has_color(canvas, get_pixel({258, 254}), red));
  EXPECT_TRUE(has_color(canvas, get_pixel({254, 254}), green));
  EXPECT_TRUE(has_color(canvas, get_pixel({258, 258}), green));
}

TEST(MapDrawing, SteadyRotatedFrameDoesNotAllocate) {
  const Map map = make_green_map(64);
  Canvas canvas(200, 200);
  canvas.rotate(0.3);
  std::int64_t count_before = 0;
  for (int frame = 0; frame < 4; ++frame) {
    count_before = test::get_allocation_count();
    canvas.clear();
    map.draw(canvas);
    canvas.flush();
  }
  EXPECT_EQ(test::get_allocation_count(), count_before);
}

}  // namespace
}  // namespace lutin
