// Clips, operators, shadows and filters.
#include <cmath>
#include <utility>

#include "fixture.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

using enum Composite;

TEST_P(Drawing, RestorePopsNestedClip) {
  Canvas canvas = make_canvas();
  canvas.arc(50, 50, 40, 0, tau);
  canvas.clip();
  canvas.save();
  canvas.clip(Path("M0 0 h50.5 v100 H0 z M20 40 h10 v10 h-10 z"), FillRule::evenodd);
  canvas.fill_rect(canvas.bounds());
  EXPECT_NEAR(sum_alpha(canvas), 800 * pi + 40 - 100, 3);
  EXPECT_TRUE(has_color(canvas, Vec2(50, 50), {0, 0, 0, 128}, 1));
  canvas.restore();
  canvas.clear_rect(canvas.bounds());
  EXPECT_LT(sum_alpha(canvas), 30);
  canvas.fill_rect(canvas.bounds());
  EXPECT_TRUE(has_color(canvas, Rect(25, 25, 50, 50), black));
}

TEST_P(Drawing, ClearRectIsAliasedInAnyState) {
  Canvas canvas = make_canvas({100, 100}, red);
  canvas.set_global_alpha(0.5);
  canvas.set_filter("blur(3px)");
  canvas.clear_rect(10.4, 10.6, 5.2, 5);
  EXPECT_TRUE(has_color(canvas, Rect(10, 11, 6, 5), lutin::clear));
  EXPECT_EQ(sum_alpha(canvas), 10000 - 30);
  canvas.translate(60, 60);
  canvas.rotate(0.4);
  canvas.clear_rect(-20, -15, 40, 30);
  EXPECT_NEAR(sum_alpha(canvas), 10000 - 30 - 1200, 4);
  const ImageData data = read_pixels(canvas);
  for (const Color pixel : data.pixels()) ASSERT_TRUE(pixel == red || pixel == lutin::clear);
}

TEST_P(Drawing, OperatorsMatchPorterDuffFactors) {
  constexpr double s = 0.8;
  constexpr double d = 0.6;
  struct Weights {
    Composite operation;
    double source;
    double destination;
    bool is_unbounded = false;
  };
  const Weights table[] = {{source_over, 1, 1 - s},
                           {source_in, d, 0, true},
                           {source_out, 1 - d, 0, true},
                           {source_atop, d, 1 - s},
                           {destination_over, 1 - d, 1},
                           {destination_in, 0, s, true},
                           {destination_out, 0, 1 - s},
                           {destination_atop, 1 - d, s, true},
                           {lighter, 1, 1},
                           {copy, 1, 0, true},
                           {exclusive_or, 1 - d, 1 - s},
                           {Composite::clear, 0, 0}};
  const Color backdrop = blue.with_alpha(d);
  for (const bool has_clip_mask : {false, true}) {
    for (const Weights& row : table) {
      SCOPED_TRACE(static_cast<int>(row.operation));
      Canvas canvas = make_canvas({100, 100}, backdrop);
      canvas.round_rect(0, 0, 100, 80, has_clip_mask ? 9 : 0);
      canvas.clip();
      canvas.set_global_composite_operation(row.operation);
      fill_rect(canvas, {20, 20, 30, 30}, red.with_alpha(s));
      const double alpha = std::min(s * row.source + d * row.destination, 1.0);
      const auto level = [alpha](double fraction) {
        return alpha > 0 ? static_cast<int>(std::lround(255 * fraction / alpha)) : 0;
      };
      EXPECT_TRUE(has_color(canvas, Rect(20, 20, 30, 30),
                            Color(level(s * row.source), 0, level(d * row.destination)).with_alpha(alpha), 2));
      EXPECT_TRUE(has_color(canvas, Rect(60, 10, 30, 60), row.is_unbounded ? lutin::clear : backdrop));
      EXPECT_TRUE(has_color(canvas, Rect(0, 80, 100, 20), backdrop));
    }
  }
}

TEST_P(Drawing, BlendModesMatchStandard) {
  const Color foreground = {204, 51, 153};
  const Color backdrop = {51, 102, 204};
  const std::pair<Composite, Color> table[] = {
      {multiply, {41, 20, 122}},    {screen, {214, 133, 235}},    {overlay, {82, 41, 214}},
      {darken, {51, 51, 153}},      {lighten, {204, 102, 204}},   {color_dodge, {255, 128, 255}},
      {color_burn, {0, 0, 170}},    {hard_light, {173, 41, 214}}, {soft_light, {89, 65, 209}},
      {difference, {153, 51, 51}},  {exclusion, {173, 112, 112}}, {hue, {194, 41, 143}},
      {saturation, {51, 102, 204}}, {color, {194, 41, 143}},      {luminosity, {61, 112, 214}}};
  for (const auto& [operation, result] : table) {
    Canvas canvas = make_canvas();
    fill_rect(canvas, {0, 0, 50, 100}, backdrop);
    canvas.set_global_composite_operation(operation);
    fill_rect(canvas, canvas.bounds(), foreground);
    EXPECT_TRUE(has_color(canvas, Rect(0, 0, 50, 100), result, 1)) << static_cast<int>(operation);
    EXPECT_TRUE(has_color(canvas, Rect(50, 0, 50, 100), foreground)) << static_cast<int>(operation);
  }
}

TEST_P(Drawing, OffscreenShapeCastsUntransformedShadow) {
  Canvas canvas = make_canvas();
  canvas.set_shadow_color(blue);
  canvas.set_shadow_offset_x(1e6);
  canvas.set_shadow_offset_y(10);
  canvas.translate(-1e6, 0);
  canvas.scale(2, 2);
  fill_rect(canvas, {5, 5, 10, 10}, red.with_alpha(0.6));
  EXPECT_TRUE(has_color(canvas, Rect(10, 20, 20, 20), blue.with_alpha(0.6)));
  EXPECT_NEAR(sum_alpha(canvas), 240, 0.1);
}

TEST_P(Drawing, SharpShadowFastPathMatchesLayer) {
  const auto draw = [](double blur) {
    Canvas canvas = make_canvas();
    canvas.set_shadow_color(Color(0, 200, 90, 180));
    canvas.set_shadow_blur(blur);
    canvas.set_shadow_offset_x(7.5);
    canvas.set_shadow_offset_y(-9);
    canvas.set_global_alpha(0.8);
    canvas.set_fill_style(Color(250, 0, 0, 200));
    canvas.fill(Path("M5 20 Q50 0 30 50 z"));
    canvas.fill_circle({70, 30}, 9);
    canvas.draw_image(make_image_from_pixels({2, 1}, {blue, {9, 9, 9, 99}}), {20, 70},
                      {.scale = {15, 20}, .tint = {0, 0, 200, 220}});
    return canvas;
  };
  EXPECT_TRUE(images_match(draw(0), draw(1e-6), 2));
}

TEST_P(Drawing, BlursAreGaussian) {
  for (const double deviation : {0.8, 1.5, 3.0, 12.0}) {
    Canvas shadow = make_canvas();
    shadow.set_shadow_color(black);
    shadow.set_shadow_blur(2 * deviation);
    shadow.set_shadow_offset_x(500);
    shadow.fill_rect(-900, -300, 450, 700);
    Canvas filter = make_canvas();
    filter.set_filter("blur(" + std::to_string(deviation) + "px)");
    filter.fill_rect(-400, -300, 450, 700);
    double coverage = 1;
    for (int x = 0; x < 100; ++x) {
      coverage -= std::exp(-(x - 50) * (x - 50) / (2 * deviation * deviation)) / (deviation * std::sqrt(tau));
      const Color expected = black.with_alpha(coverage);
      ASSERT_TRUE(has_color(shadow, Rect(x, 0, 1, 100), expected, 7)) << deviation;
      ASSERT_TRUE(has_color(filter, Rect(x, 0, 1, 100), expected, 7)) << deviation;
    }
  }
}

TEST_P(Drawing, AppliesColorFiltersInOrder) {
  const std::pair<const char*, Color> table[] = {{"brightness(50%)", {100, 50, 20}},
                                                 {"contrast(2)", {255, 73, 0}},
                                                 {"grayscale()", {117, 117, 117}},
                                                 {"hue-rotate(0.5turn)", {34, 134, 194}},
                                                 {"invert(1)", {55, 155, 215}},
                                                 {"opacity(0.6)", {200, 100, 40, 153}},
                                                 {"saturate(0.5)", {158, 108, 78}},
                                                 {"sepia(3)", {163, 145, 113}},
                                                 {"brightness(2) brightness(0.5)", {128, 100, 40}},
                                                 {"invert() brightness(0.2)", {11, 31, 43}}};
  for (const auto& [filter, result] : table) {
    Canvas canvas = make_canvas();
    canvas.set_filter(filter);
    fill_rect(canvas, {10, 10, 20, 20}, Color(200, 100, 40));
    EXPECT_TRUE(has_color(canvas, Rect(10, 10, 20, 20), result, 1)) << filter;
    EXPECT_TRUE(has_color(canvas, Rect(0, 0, 100, 10), lutin::clear)) << filter;
  }
}

TEST_P(Drawing, AppliesFilterBeforeShadow) {
  Canvas canvas = make_canvas();
  canvas.set_filter("drop-shadow(20px 0 lime)");
  canvas.set_shadow_color(blue);
  canvas.set_shadow_offset_y(50);
  fill_rect(canvas, {10, 10, 20, 20}, red);
  EXPECT_TRUE(has_color(canvas, Rect(10, 10, 20, 20), red));
  EXPECT_TRUE(has_color(canvas, Rect(30, 10, 20, 20), green));
  EXPECT_TRUE(has_color(canvas, Rect(10, 60, 40, 20), blue));
  EXPECT_EQ(sum_alpha(canvas), 1600);
}

}  // namespace
}  // namespace lutin
