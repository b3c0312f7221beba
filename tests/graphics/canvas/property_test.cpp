// Property tests, on seeded random drawings and extreme numbers.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/simd.hpp"
#include "core/workers.hpp"
#include "fixture.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

using ControlPoints = std::array<Vec2, 10>;

ControlPoints make_random_control_points(Random& random) {
  ControlPoints control_points;
  for (Vec2& point : control_points) point = random.point_in(Rect(-20, -20, 140, 140));
  return control_points;
}

Path make_cubic_path(const ControlPoints& k) {
  Path path;
  path.move_to(k[0].x, k[0].y);
  for (std::size_t i = 1; i < k.size(); i += 3)
    path.bezier_curve_to(k[i].x, k[i].y, k[i + 1].x, k[i + 1].y, k[i + 2].x, k[i + 2].y);
  return path;
}

TEST_P(Drawing, ReversedPathHasSameFill) {
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    ControlPoints control_points = make_random_control_points(random);
    const FillRule rule = seed % 2 == 0 ? FillRule::nonzero : FillRule::evenodd;
    Canvas forwards = make_canvas();
    forwards.fill(make_cubic_path(control_points), rule);
    std::ranges::reverse(control_points);
    Canvas backwards = make_canvas();
    backwards.fill(make_cubic_path(control_points), rule);
    EXPECT_GT(sum_alpha(forwards), 50);
    // Each edge is quantized to 1/256 pixel, which is one level.
    EXPECT_TRUE(images_match(forwards, backwards, 4)) << seed;
  }
}

TEST_P(Drawing, LineFastPathMatchesRasterizer) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const double angle = seed < 8 ? tau * seed / 8 : random.uniform(0, tau);
    const Vec2 middle = random.point_in(Rect(40, 40, 20, 20));
    const Vec2 half = Vec2(math::cos(angle), math::sin(angle)) * (seed % 3 == 0 ? 30 : 300);
    const double width = random.pick({0.3, 1.0, 1.5, 9.0});
    const auto draw_stroke = [&](bool has_join) {
      Canvas canvas = make_canvas();
      if (seed % 5 == 4) canvas.transform(1.2, 0.1, -0.3, 0.8, 0, 0);
      canvas.set_line_width(width);
      canvas.set_line_cap(seed % 2 == 0 ? LineCap::butt : LineCap::square);
      canvas.move_to(middle.x - half.x, middle.y - half.y);
      if (has_join) canvas.line_to(middle.x, middle.y);
      canvas.line_to(middle.x + half.x, middle.y + half.y);
      canvas.stroke();
      return canvas;
    };
    EXPECT_GT(sum_alpha(draw_stroke(false)), 10);
    // The coverage of a pixel that contains a corner is approximate.
    EXPECT_TRUE(images_match(draw_stroke(false), draw_stroke(true), seed % 3 == 0 ? 32 : 3)) << seed;
  }
}

TEST_P(Drawing, ClipNeverIncreasesAlpha) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Canvas unclipped = make_canvas();
    draw_random_shapes(unclipped, random, 1);
    Canvas clipped = make_canvas();
    clipped.clip(make_cubic_path(make_random_control_points(random)));
    draw_random_shapes(clipped, Random(seed), 1);
    const ImageData all = read_pixels(unclipped);
    const ImageData clipped_pixels = read_pixels(clipped);
    EXPECT_TRUE(std::ranges::equal(clipped_pixels.pixels(), all.pixels(), [](Color a, Color b) {
      return a.a <= b.a + 2;
    })) << seed;
  }
}

TEST_P(Drawing, IsInvariantUnderIntegerTranslation) {
  for (int seed = 0; seed < 60; ++seed) {
    Canvas original = make_canvas();
    draw_random_shapes(original, Random(seed), 1);
    Canvas translated = make_canvas({600, 400});
    const int x = 7 * seed + 3;
    const int y = 5 * seed + 1;
    translated.translate(x, y);
    translated.rect(0, 0, 100, 100);
    translated.clip();
    draw_random_shapes(translated, Random(seed), 1);
    EXPECT_TRUE(images_match(read_pixels(original), translated.get_image_data(x, y, 100, 100), 2)) << seed;
  }
}

TEST_P(Drawing, FlushDoesNotChangePixels) {
  Canvas batched = make_canvas();
  Canvas stepwise = make_canvas();
  for (int seed = 0; seed < 200; ++seed) {
    draw_random_shapes(batched, Random(seed), 1);
    draw_random_shapes(stepwise, Random(seed), 1);
    stepwise.flush();
    if (seed % 10 < 9) continue;
    ASSERT_TRUE(images_match(batched, stepwise)) << seed;
  }
}

TEST_P(Drawing, PixelsMatchAcrossSimdTargetsAtAnyThreadCount) {
  const auto draw = [] {
    std::vector<ImageData> images;
    for (int seed = 0; seed < 10; ++seed) {
      Canvas canvas = make_canvas({300, 200});
      canvas.scale(3, 2);
      draw_random_shapes(canvas, Random(seed), 12);
      images.push_back(read_pixels(canvas));
    }
    return images;
  };
  const std::vector<ImageData> expected = draw();
  for (const std::int64_t target : detail::get_simd_targets()) {
    for (const int threads : {1, 4}) {
      detail::use_simd_target(target);
      detail::limit_workers(threads);
      EXPECT_TRUE(draw() == expected) << "target " << target << " with " << threads << " threads";
    }
  }
  detail::use_simd_target(0);
  detail::limit_workers(0);
}

TEST_P(Drawing, PreservesDiscArea) {
  for (const double radius : {0.4, 1.0, 2.0, 9.5, 32.0, 45.0}) {
    Canvas canvas = make_canvas();
    for (int i = 0; i < 2; ++i) {
      canvas.clear();
      canvas.fill_circle({50 + i * 0.4, 50.25}, radius);
      EXPECT_NEAR(std::sqrt(sum_alpha(canvas) / pi), radius, 0.06);
    }
  }
}

TEST_P(Drawing, HugeShapesKeepVisibleEdgesExact) {
  for (const double magnitude : {1e6, 1e15, 1e30, 1e100}) {
    Canvas rectangle = make_canvas();
    rectangle.fill_rect(30, 40, magnitude, magnitude);
    EXPECT_EQ(sum_alpha(rectangle), 70 * 60) << magnitude;

    Canvas wedge = make_canvas();
    wedge.move_to(0, 0);
    wedge.line_to(magnitude, magnitude);
    wedge.line_to(-magnitude, magnitude);
    wedge.fill();
    EXPECT_NEAR(sum_alpha(wedge), 5000, 1) << magnitude;

    Canvas line = make_canvas();
    line.move_to(-magnitude, 50);
    line.line_to(magnitude, 50);
    line.set_line_width(10);
    line.stroke();
    EXPECT_EQ(sum_alpha(line), 1000) << magnitude;

    Canvas all = make_canvas();
    all.fill_rect(-magnitude, -magnitude, 2 * magnitude, 2 * magnitude);
    EXPECT_EQ(sum_alpha(all), 10000) << magnitude;
    all.draw_image(make_image_from_pixels({1, 1}, {red}), -magnitude, -magnitude, 2 * magnitude, 2 * magnitude);
    EXPECT_TRUE(has_color(all, all.bounds(), red)) << magnitude;
  }
}

TEST_P(Drawing, NonFiniteArgumentsDrawNothing) {
  const Image image = make_image_from_pixels({1, 1}, {red});
  for (const double invalid : {double{NAN}, double{INFINITY}, -double{INFINITY}}) {
    Canvas canvas = make_canvas({100, 100}, green);
    for (const Composite operation : {Composite::source_over, Composite::copy}) {
      canvas.set_global_composite_operation(operation);
      canvas.fill_rect(0, 0, invalid, 50);
      canvas.stroke_rect(0, invalid, 50, 50);
      canvas.clear_rect(0, 0, 50, invalid);
      canvas.fill_circle({invalid, 5}, 9);
      canvas.fill_circle({5, 5}, invalid);
      canvas.draw_image(image, 0, 0, invalid, 50);
      canvas.draw_image(image, 0, 0, 1, invalid, 0, 0, 50, 50);
      canvas.draw_image(image, {5, 5}, {.angle = invalid});
      EXPECT_TRUE(has_color(canvas, canvas.bounds(), green)) << invalid;
    }
  }
}

TEST_P(Drawing, ExtremeStatesLeaveTheCanvasUsable) {
  const std::vector<double> numbers = {0, 1e-300, 1e-9, 0.5, 1, 40, 1e5, 1e9, 1e30, 1e300, NAN};
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const auto n = [&] { return random.pick({1, 1, -1}) * random.pick(numbers); };
    Canvas canvas = make_canvas({40, 40});
    canvas.save();
    for (int i = 0; i < 2; ++i) {
      canvas.transform(seed % 2 == 0 ? Transform{n(), n(), n(), n(), n(), n()} : Transform::scaling({n(), n()}));
      canvas.set_line_dash_offset(n());
      canvas.set_shadow_offset_y(n());
      draw_random_shapes(canvas, Random(random.bits()), 4);
    }
    canvas.restore();
    fill_rect(canvas, canvas.bounds(), green);
    ASSERT_TRUE(has_color(canvas, canvas.bounds(), green)) << seed;
  }
}

TEST_P(Drawing, HugeBlurMakesSmallShapeInvisible) {
  Canvas canvas = make_canvas();
  canvas.set_shadow_color(red);
  canvas.set_shadow_blur(1e6);
  canvas.fill_rect(40, 40, 20, 20);
  EXPECT_EQ(sum_alpha(canvas), 400);
  canvas.reset();
  canvas.set_filter("blur(1e6px)");
  canvas.fill_rect(40, 40, 20, 20);
  EXPECT_EQ(sum_alpha(canvas), 0);
  canvas.fill_rect(-1e9, -1e9, 2e9, 2e9);
  EXPECT_TRUE(has_color(canvas, canvas.bounds(), black, 3));
}

TEST_P(Drawing, SubpixelDashDrawsTranslucentLine) {
  Canvas canvas = make_canvas();
  canvas.set_line_dash({1e-9});
  canvas.set_line_width(10);
  canvas.stroke(Path("M-1e6 50 H1e6"));
  EXPECT_TRUE(has_color(canvas, Rect(0, 45, 100, 10), black.with_alpha(0.5), 3));
}

TEST_P(Drawing, RestoresMillionSaves) {
  Canvas canvas = make_canvas();
  for (int i = 0; i < 1'000'000; ++i) {
    canvas.save();
    if (i % 1000 == 0) canvas.translate(1, 0);
  }
  for (int i = 1; i < 1'000'000; ++i) canvas.restore();
  EXPECT_EQ(canvas.get_transform().e, 1);
  canvas.restore();
  EXPECT_EQ(canvas.get_transform().e, 0);
}

}  // namespace
}  // namespace lutin
