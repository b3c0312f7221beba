#include "fixture.hpp"

#include <algorithm>
#include <cstdlib>

#include "graphics/canvas/screen.hpp"
#include "graphics/gl/renderer.hpp"
#include "lutin/math.hpp"
#include "system/platform/egl_context.hpp"

namespace lutin {
namespace {

/// OpenGL ES is the stricter dialect. The tests in ../gl and the scripts run on the desktop one.
const detail::gl::Renderer& gl() {
  static const detail::gl::Renderer renderer(detail::make_offscreen_context(detail::GlDialect::es));
  return renderer;
}

const Renderer renderers[] = {
    {"cpu", [](Size size) { return Canvas(size); }, 0, [] {}},
    {"gl", [](Size size) { return detail::make_canvas(gl().make_surface(size)); }, 1, [] { gl().check_errors(); }}};

int get_max_difference(Color a, Color b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

Color premultiply_color(Color c) {
  return {(c.r * c.a + 127) / 255, (c.g * c.a + 127) / 255, (c.b * c.a + 127) / 255, c.a};
}

testing::AssertionResult make_mismatch_failure(int x, int y, Color actual, Color expected) {
  return testing::AssertionFailure() << "pixel " << x << ", " << y << " is " << actual.css() << ", not "
                                     << expected.css();
}

Vec2 make_random_point(Random& random) { return random.point_in(Rect(0, 0, 100, 100)); }

Color make_random_color(Random& random) {
  return {random.integer(0, 255), random.integer(0, 255), random.integer(0, 255), random.pick({255, 255, 130})};
}

Paint make_random_paint(Random& random, const Image& image) {
  const Vec2 a = make_random_point(random);
  const Vec2 b = make_random_point(random);
  const int kind = random.integer(0, 5);
  if (kind > 3) return make_random_color(random);
  if (kind == 3) return Canvas::create_pattern(image);
  Gradient gradient = kind == 0   ? Canvas::create_linear_gradient(a.x, a.y, b.x, b.y)
                      : kind == 1 ? Canvas::create_radial_gradient(a.x, a.y, 0, a.x + 9, a.y, 60)
                                  : Canvas::create_conic_gradient(b.x, a.x, a.y);
  const Color ends = make_random_color(random);
  gradient.add_color_stop(0, ends);
  gradient.add_color_stop(0.5, make_random_color(random));
  gradient.add_color_stop(1, ends);
  return gradient;
}

void add_random_effects(Canvas& canvas, Random& random) {
  if (random.chance(0.3)) {
    canvas.begin_path();
    canvas.arc(50, 50, random.uniform(30, 50), 0, tau);
    canvas.clip();
  }
  if (random.chance(0.3)) canvas.set_global_alpha(random.uniform());
  if (random.chance(0.3)) canvas.set_global_composite_operation(static_cast<Composite>(random.integer(0, 26)));
  if (random.chance(0.3)) canvas.set_line_dash({7, 4});
  if (random.chance(0.2))
    canvas.set_filter(random.pick({"blur(2px)", "sepia() hue-rotate(40deg)", "drop-shadow(3px 2px 2px red)"}));
  if (random.chance(0.2)) {
    canvas.set_shadow_color(make_random_color(random));
    canvas.set_shadow_blur(random.uniform(0, 9));
    canvas.set_shadow_offset_x(4);
  }
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(On, Drawing, testing::ValuesIn(renderers), testing::PrintToStringParamName());

Canvas Drawing::make_canvas(Size size, Color background) {
  Canvas canvas = GetParam().make_canvas(size);
  if (background != clear) canvas.clear(background);
  return canvas;
}

testing::AssertionResult Drawing::has_color(const Canvas& canvas, const Rect& area, Color color, int tolerance) {
  const ImageData data = canvas.get_image_data(area.x, area.y, area.width, area.height);
  for (int y = 0; y < data.height(); ++y) {
    for (int x = 0; x < data.width(); ++x) {
      if (get_max_difference(data.at(x, y), color) > tolerance + GetParam().tolerance) {
        return make_mismatch_failure(area.x + x, area.y + y, data.at(x, y), color);
      }
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult Drawing::has_color(const Canvas& canvas, Vec2 pixel, Color color, int tolerance) {
  return has_color(canvas, Rect(pixel, {1, 1}), color, tolerance);
}

testing::AssertionResult Drawing::images_match(const ImageData& a, const ImageData& b, int tolerance) {
  if (a.size() != b.size()) return testing::AssertionFailure() << "the sizes differ";
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) {
      if (a.at(x, y) == b.at(x, y)) continue;
      if (get_max_difference(premultiply_color(a.at(x, y)), premultiply_color(b.at(x, y))) >
          tolerance + GetParam().tolerance) {
        return make_mismatch_failure(x, y, a.at(x, y), b.at(x, y));
      }
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult Drawing::images_match(const Canvas& a, const Canvas& b, int tolerance) {
  return images_match(read_pixels(a), read_pixels(b), tolerance);
}

void PrintTo(const Renderer& renderer, std::ostream* out) { *out << renderer.name; }
void PrintTo(Color color, std::ostream* out) { *out << color.css(); }

ImageData read_pixels(const Canvas& canvas) { return canvas.get_image_data(0, 0, canvas.width(), canvas.height()); }

double sum_alpha(const Canvas& canvas) {
  const ImageData data = read_pixels(canvas);
  double sum = 0;
  for (const Color pixel : data.pixels()) sum += pixel.a;
  return sum / 255;
}

Image make_image_from_pixels(Size size, std::initializer_list<Color> pixels) {
  ImageData data(size);
  std::ranges::copy(pixels, data.pixels().begin());
  return Image(data);
}

void fill_rect(Canvas& canvas, const Rect& area, const Paint& paint) {
  canvas.set_fill_style(paint);
  canvas.fill_rect(area);
}

void draw_random_shapes(Canvas& canvas, Random random, int shape_count) {
  static const Image image = make_image_from_pixels({3, 2}, {red, clear, blue, {0, 255, 0, 100}, white, black});
  for (int shape_index = 0; shape_index < shape_count; ++shape_index) {
    canvas.save();
    add_random_effects(canvas, random);
    canvas.set_fill_style(make_random_paint(random, image));
    canvas.set_stroke_style(make_random_paint(random, image));
    canvas.set_line_width(random.uniform(0.5, 9));
    canvas.set_line_join(LineJoin::round);
    const Vec2 p[] = {make_random_point(random), make_random_point(random), make_random_point(random),
                      make_random_point(random)};
    canvas.begin_path();
    canvas.move_to(p[0].x, p[0].y);
    canvas.bezier_curve_to(p[1].x, p[1].y, p[2].x, p[2].y, p[3].x, p[3].y);
    canvas.line_to(p[1].x, p[1].y);
    switch (random.integer(0, 4)) {
      case 0: canvas.fill(); break;
      case 1: canvas.stroke(); break;
      case 2: canvas.fill_rect({p[0], p[1] - p[0]}); break;
      case 3: canvas.fill_circle(p[0], p[1].x / 2); break;
      default: canvas.draw_image(image, p[0], {.scale = {12, 15}, .angle = p[1].x});
    }
    canvas.restore();
  }
}

}  // namespace lutin
