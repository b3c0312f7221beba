// Changing the resolution of a canvas that is never cleared, and reading one whose resolution is not its size.
#include <algorithm>

#include "fixture.hpp"
#include "graphics/canvas/screen.hpp"

namespace lutin {
namespace {

void draw_stripes(Canvas& canvas, int top) {
  for (int y = top; y < top + 20; y += 4) fill_rect(canvas, {0, y, 100, 2}, red);
}

/// Resizes the buffer from 200 to `min_side` pixels and back in small steps, and calls `draw(step)` after each.
void drag_edge(Canvas& canvas, int min_side, const auto& draw) {
  const int step_count = (200 - min_side) / 2;
  for (int step = 1; step <= 2 * step_count; ++step) {
    const int side = min_side + 2 * std::abs(step_count - step);
    detail::set_resolution(canvas, {side, side});
    draw(step);
  }
}

ImageData read_buffer(const Canvas& canvas, const Rect& area) {
  Canvas copy(area.width, area.height);
  copy.draw_image(detail::get_buffer_image(canvas), -area.position());
  return read_pixels(copy);
}

TEST_P(Drawing, RestoresPixelsWhenResolutionReturns) {
  Canvas canvas = make_canvas();
  detail::set_resolution(canvas, {200, 200});
  draw_random_shapes(canvas, Random(3), 20);
  const ImageData expected = detail::get_buffer_image(canvas).data();
  drag_edge(canvas, 40, [](int /*step*/) {});
  EXPECT_TRUE(images_match(detail::get_buffer_image(canvas).data(), expected));
}

TEST_P(Drawing, LeavesNoBlurOrTrailWhenDrawnOnBetweenResizes) {
  const auto draw_scene = [](Canvas& canvas, const Rect& box) {
    detail::set_resolution(canvas, {200, 200});
    draw_stripes(canvas, 0);
    fill_rect(canvas, box, blue);
  };
  for (const int min_side : {150, 50}) {
    Rect box(5, 30, 10, 30);
    Canvas canvas = make_canvas();
    draw_scene(canvas, box);
    drag_edge(canvas, min_side, [&](int step) {
      canvas.clear_rect(box.inset(-4));
      box = {5 + step * 7 % 80, 30 + step % 30, 10, 30};
      fill_rect(canvas, box, blue);
    });
    Canvas expected = make_canvas();
    draw_scene(expected, box);
    EXPECT_TRUE(images_match(detail::get_buffer_image(canvas).data(), detail::get_buffer_image(expected).data(), 2))
        << min_side;
  }
}

TEST_P(Drawing, ResamplesIntermediateDrawingOnce) {
  Canvas canvas = make_canvas();
  detail::set_resolution(canvas, {200, 200});
  draw_stripes(canvas, 0);
  drag_edge(canvas, 120, [&](int step) {
    if (step == 10) draw_stripes(canvas, 40);
    fill_rect(canvas, {0, 80, 100, 20}, Color(step, 0, 0));
  });
  Canvas expected = make_canvas();
  detail::set_resolution(expected, {180, 180});
  draw_stripes(expected, 40);
  detail::set_resolution(expected, {200, 200});
  EXPECT_TRUE(images_match(read_buffer(canvas, {0, 60, 200, 80}), read_buffer(expected, {0, 60, 200, 80}), 2));
}

TEST_P(Drawing, DiscardsResizeHistoryOnClear) {
  Canvas canvas = make_canvas({100, 100}, red);
  detail::set_resolution(canvas, {150, 150});
  canvas.clear();
  detail::set_resolution(canvas, {100, 100});
  EXPECT_TRUE(has_color(canvas, canvas.bounds(), clear));
}

TEST_P(Drawing, ReadsEachChangeOfScaledBuffer) {
  for (const Size resolution : {Size{469, 351}, Size{1000, 750}, Size{320, 240}}) {
    Canvas canvas = make_canvas({400, 300});
    detail::set_resolution(canvas, resolution);
    Random random(1);
    for (int i = 0; i < 30; ++i) {
      fill_rect(canvas, {random.point_in(canvas.bounds()), {25, 25}}, Color(i * 8, 0, 255));
      (void)canvas.get_image_data(0, 0, 1, 1);
    }
    Canvas expected = make_canvas(canvas.size());
    expected.draw_image(detail::get_buffer_image(canvas), 0, 0, 400, 300);
    EXPECT_TRUE(images_match(canvas, expected)) << resolution.width;
  }
}

TEST_P(Drawing, KeepsPixelArtSmoothingDefaultOnSibling) {
  Canvas screen = make_canvas();
  detail::set_pixel_art(screen, true);
  Canvas layer = detail::make_sibling(screen, {8, 8});
  EXPECT_FALSE(layer.image_smoothing_enabled());
  layer.set_image_smoothing_enabled(true);
  layer.reset();
  EXPECT_FALSE(layer.image_smoothing_enabled());
  layer.resize({9, 9});
  EXPECT_FALSE(layer.image_smoothing_enabled());
}

}  // namespace
}  // namespace lutin
