// Figures that meet at integer coordinates, on a buffer whose size is not a multiple of the canvas's.
#include <algorithm>
#include <array>
#include <functional>

#include "fixture.hpp"
#include "graphics/canvas/screen.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

using DrawCell = std::function<void(Canvas&, const Rect&)>;

Canvas with_resolution(Canvas canvas, Size resolution) {
  detail::set_resolution(canvas, resolution);
  return canvas;
}

/// The number of the buffer's pixels whose alpha is not within 1 of `alpha`.
std::ptrdiff_t count_seam_pixels(const Canvas& canvas, int alpha = 255) {
  const ImageData data = detail::get_buffer_image(canvas).data();
  return std::ranges::count_if(data.pixels(), [alpha](Color pixel) { return std::abs(pixel.a - alpha) > 1; });
}

void add_polygon(Canvas& canvas, std::initializer_list<Vec2> vertices) {
  canvas.begin_path();
  for (const Vec2 vertex : vertices) canvas.line_to(vertex);
}

void fill_path(Canvas& canvas, const Rect& cell) {
  canvas.begin_path();
  canvas.rect(cell);
  canvas.fill();
}

void draw_image(Canvas& canvas, const Rect& cell) {
  static const Image image(ImageData({4, 4}, red));
  canvas.draw_image(image, cell.x, cell.y, cell.width, cell.height);
}

void fill_clip(Canvas& canvas, const Rect& cell) {
  canvas.save();
  canvas.begin_path();
  canvas.rect(cell);
  canvas.clip();
  canvas.fill_rect(cell.inset(-3));
  canvas.restore();
}

void fill_rotated(Canvas& canvas, const Rect& cell) {
  canvas.save();
  canvas.translate(cell.right(), cell.y);
  canvas.rotate(pi / 2);
  canvas.fill_rect(0, 0, cell.height, cell.width);
  canvas.restore();
}

void stroke_line(Canvas& canvas, const Rect& cell) {
  canvas.set_line_width(cell.width);
  add_polygon(canvas, {{cell.center().x, cell.y}, {cell.center().x, cell.bottom()}});
  canvas.stroke();
}

void stroke_frame(Canvas& canvas, const Rect& cell) {
  canvas.set_line_width(2);
  canvas.stroke_rect(cell.inset(1));
  canvas.fill_rect(cell.inset(2));
}

void draw_mesh(Canvas& canvas, const Rect& cell) {
  const auto to_vertex = [](double x, double y) { return Vertex{static_cast<float>(x), static_cast<float>(y)}; };
  const std::array vertices{to_vertex(cell.x, cell.y), to_vertex(cell.right(), cell.y),
                            to_vertex(cell.right(), cell.bottom()), to_vertex(cell.x, cell.bottom())};
  canvas.draw_mesh(vertices, std::array<std::uint32_t, 6>{0, 1, 2, 0, 2, 3});
}

void clear_and_fill(Canvas& canvas, const Rect& cell) {
  canvas.clear_rect(cell);
  canvas.fill_rect(cell);
}

TEST_P(Drawing, TilesScaledBufferWithoutGapOrOverlap) {
  const std::array<DrawCell, 8> methods = {fill_path,   draw_image,   fill_clip, fill_rotated,
                                           stroke_line, stroke_frame, draw_mesh, clear_and_fill};
  for (const auto& [size, resolution] :
       {std::pair<Size, Size>{{1024, 768}, {1200, 900}}, {{600, 120}, {901, 277}}, {{300, 200}, {251, 167}}}) {
    Canvas canvas = with_resolution(make_canvas(size), resolution);
    canvas.set_global_alpha(0.5);
    Random random(1);
    for (int y = 0; y < size.height; y += 11) {
      for (int x = 0; x < size.width; x += 7) random.pick(methods)(canvas, {x, y, 7, 11});
    }
    EXPECT_EQ(count_seam_pixels(canvas, 128), 0) << resolution.width;
  }
}

TEST_P(Drawing, JoinsImagesAtRoundingTies) {
  for (int width = 601; width < 900; width += 6) {
    Canvas canvas = with_resolution(make_canvas({600, 1}), {width, 1});
    canvas.set_global_alpha(0.5);
    for (int x = 0; x < 600; ++x) (x % 3 == 0 ? fill_path : draw_image)(canvas, {x, 0, 1, 1});
    ASSERT_EQ(count_seam_pixels(canvas, 128), 0) << width;
  }
}

TEST_P(Drawing, StacksTrapezoidsOnScaledBufferWithoutSeams) {
  for (const Size resolution : {Size{117, 117}, Size{83, 83}}) {
    Canvas canvas = with_resolution(make_canvas(), resolution);
    for (int y = 0, height = 1; y < 100; y += height, height = height % 4 + 1) {
      const double spread = 0.3 * y + 2;
      add_polygon(canvas, {{-spread, y}, {100 + spread, y}, {103 + spread, y + height}, {-3 - spread, y + height}});
      canvas.fill();
    }
    EXPECT_EQ(count_seam_pixels(canvas), 0) << resolution.width;
  }
}

TEST_P(Drawing, MovesRectangleSmoothlyOnScaledBuffer) {
  Canvas canvas = with_resolution(make_canvas({100, 10}), {117, 12});
  double previous_center = 0;
  for (int step = 0; step <= 80; ++step) {
    canvas.clear();
    canvas.fill_rect(10 + step / 8.0, 0, 20, 10);
    const ImageData data = detail::get_buffer_image(canvas).data();
    double moment = 0;
    double mass = 0;
    for (int x = 0; x < data.width(); ++x) {
      moment += x * data.at(x, 5).a;
      mass += data.at(x, 5).a;
    }
    if (step > 0) {
      ASSERT_NEAR(moment / mass - previous_center, 0.19, 0.08) << step;
    }
    previous_center = moment / mass;
  }
}

TEST_P(Drawing, KeepsAreaOfMovingParticleOnScaledBuffer) {
  Canvas canvas = with_resolution(make_canvas(), {117, 117});
  for (int step = 0; step < 20; ++step) {
    canvas.clear();
    canvas.fill_rect(10.25 + step / 2.0, 10.75 + step, 1, 1);
    Canvas buffer(117, 117);
    buffer.draw_image(detail::get_buffer_image(canvas), 0, 0);
    ASSERT_NEAR(sum_alpha(buffer), 1.17 * 1.17, 0.03) << step;
  }
}

TEST_P(Drawing, KeepsThinLinesVisibleOnCoarserBuffer) {
  Canvas canvas = with_resolution(make_canvas(), {70, 70});
  for (int x = 10; x < 20; ++x) {
    for (const DrawCell& draw : std::array<DrawCell, 3>{fill_path, fill_rotated, stroke_line}) {
      canvas.clear();
      draw(canvas, {x, 0, 1, 100});
      ASSERT_GT(sum_alpha(canvas), 90) << x;
    }
  }
}

}  // namespace
}  // namespace lutin
