// Gradients, patterns and images.
#include "fixture.hpp"
#include "lutin/error.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

Gradient add_end_stops(Gradient gradient, Color first, Color last) {
  gradient.add_color_stop(0, first);
  gradient.add_color_stop(1, last);
  return gradient;
}

TEST_P(Drawing, LinearGradientInterpolatesStraightAlpha) {
  Canvas canvas = make_canvas();
  fill_rect(canvas, canvas.bounds(),
            add_end_stops(Canvas::create_linear_gradient(10.5, 0, 90.5, 0), red, {0, 0, 255, 0}));
  EXPECT_TRUE(has_color(canvas, Rect(0, 0, 10, 100), red));
  EXPECT_TRUE(has_color(canvas, Rect(50, 0, 1, 100), {128, 0, 128, 128}, 3));
  EXPECT_TRUE(has_color(canvas, Rect(91, 0, 9, 100), clear));
}

TEST_P(Drawing, CoincidentStopsMakeEdgeInLaterDrawsOnly) {
  Canvas canvas = make_canvas();
  Gradient gradient = Canvas::create_linear_gradient(0, 0, 100, 0);
  gradient.add_color_stop(0.5, red);
  fill_rect(canvas, {0, 0, 100, 50}, gradient);
  gradient.add_color_stop(0.5, green);
  gradient.add_color_stop(0.5, blue);
  canvas.fill_rect(0, 50, 100, 50);
  EXPECT_TRUE(has_color(canvas, Rect(0, 0, 100, 50), red));
  EXPECT_TRUE(has_color(canvas, Rect(0, 50, 50, 50), red));
  EXPECT_TRUE(has_color(canvas, Rect(50, 50, 50, 50), blue));
}

TEST(Gradient, ThrowsForStopOffsetOutOfRange) {
  Gradient gradient = Canvas::create_linear_gradient(0, 0, 100, 0);
  EXPECT_THROW(gradient.add_color_stop(1.1, red), Error);
}

TEST_P(Drawing, RadialGradientPaintsOnlyItsCone) {
  Canvas canvas = make_canvas();
  fill_rect(canvas, canvas.bounds(),
            add_end_stops(Canvas::create_radial_gradient(30.5, 50.5, 5, 70.5, 50.5, 15), red, blue));
  EXPECT_TRUE(has_color(canvas, Vec2(20, 50), red));
  EXPECT_TRUE(has_color(canvas, Vec2(40, 50), {128, 0, 128}, 2));
  EXPECT_TRUE(has_color(canvas, Vec2(90, 50), blue));
  EXPECT_TRUE(has_color(canvas, Rect(0, 0, 9, 100), clear));
  EXPECT_TRUE(has_color(canvas, Rect(0, 0, 100, 20), clear));
}

TEST_P(Drawing, ConicGradientRunsClockwiseFromStartAngle) {
  Canvas canvas = make_canvas();
  fill_rect(canvas, canvas.bounds(), add_end_stops(Canvas::create_conic_gradient(pi / 2, 50.5, 50.5), black, white));
  EXPECT_TRUE(has_color(canvas, Vec2(10, 50), {64, 64, 64}, 2));
  EXPECT_TRUE(has_color(canvas, Vec2(50, 10), {128, 128, 128}, 2));
  EXPECT_TRUE(has_color(canvas, Vec2(90, 50), {191, 191, 191}, 2));
}

TEST_P(Drawing, PatternRepeatsUnderComposedTransform) {
  Canvas canvas = make_canvas();
  Pattern pattern = Canvas::create_pattern(make_image_from_pixels({2, 1}, {red, blue}), Repetition::repeat_x);
  pattern.set_transform(Transform::scaling({10, 10}));
  canvas.set_image_smoothing_enabled(false);
  canvas.translate(5, 20);
  fill_rect(canvas, {-50, -50, 200, 200}, pattern);
  EXPECT_TRUE(has_color(canvas, Rect(0, 20, 5, 10), blue));
  EXPECT_TRUE(has_color(canvas, Rect(85, 20, 10, 10), red));
  EXPECT_EQ(sum_alpha(canvas), 1000);
}

TEST_P(Drawing, AppliesImageOptions) {
  const Image arrow = make_image_from_pixels({2, 1}, {white, blue});
  Canvas canvas = make_canvas();
  canvas.set_image_smoothing_enabled(false);
  canvas.draw_image(arrow, {0, 0}, {.flip_x = true, .tint = {255, 0, 255}});
  canvas.draw_image(arrow, {50, 50}, {.pivot = Vec2(1, 0.5), .scale = {10, 10}, .angle = pi / 2});
  canvas.draw_image(arrow, {0, 10}, {.alpha = 0.2, .flash = green});
  EXPECT_TRUE(has_color(canvas, Vec2(0, 0), blue));
  EXPECT_TRUE(has_color(canvas, Vec2(1, 0), {255, 0, 255}));
  EXPECT_TRUE(has_color(canvas, Rect(45, 40, 10, 10), white));
  EXPECT_TRUE(has_color(canvas, Rect(45, 50, 10, 10), blue));
  EXPECT_TRUE(has_color(canvas, Rect(0, 10, 2, 1), {0, 255, 0, 51}));
}

TEST_P(Drawing, BatchedDrawsMatchSingleDraws) {
  const Image image = make_image_from_pixels({2, 2}, {red, white, clear, blue});
  Canvas bulk = make_canvas();
  Canvas single = make_canvas();
  const Stamp stamps[] = {{3, 4}, {10.5, 7.25, {0, 200, 100, 150}}};
  const Dot dots[] = {{20, 20, 3, red}, {25.3F, 21, 20, {0, 0, 255, 90}}};
  bulk.scale(2, 2);
  bulk.draw_images(image, stamps);
  bulk.fill_circles(dots);
  single.scale(2, 2);
  for (const Stamp& stamp : stamps) single.draw_image(image, {stamp.x, stamp.y}, {.tint = stamp.tint});
  for (const Dot& dot : dots) {
    single.set_fill_style(dot.color);
    single.fill_circle({dot.x, dot.y}, dot.radius);
  }
  EXPECT_TRUE(images_match(bulk, single));
}

TEST_P(Drawing, MinifiedImageUsesMipmaps) {
  ImageData stripes({300, 300}, black);
  for (int y = 0; y < 300; ++y) {
    for (int x = 0; x < 300; x += 2) stripes.at(x, y) = white;
  }
  const Image image(stripes);
  for (const double size : {9.0, 23.7, 61.0, 97.0}) {
    Canvas canvas = make_canvas();
    canvas.draw_image(image, 0.3, 0, size, size);
    EXPECT_TRUE(has_color(canvas, Rect(1, 0, 8, 8), {128, 128, 128}, 2)) << size;
    canvas.scale(size / 300, size / 300);
    fill_rect(canvas, {0, 0, 9000, 9000}, Canvas::create_pattern(image));
    EXPECT_TRUE(has_color(canvas, canvas.bounds(), {128, 128, 128}, 2)) << size;
  }
}

TEST_P(Drawing, SnapshotsSourceCanvasAtDrawCall) {
  Canvas source = make_canvas({10, 10}, red);
  Canvas canvas = make_canvas();
  canvas.draw_image(source, 0, 0);
  const Pattern pattern = Canvas::create_pattern(source);
  source.clear(blue);
  canvas.draw_image(source, 10, 0);
  canvas.draw_image(canvas, 10, 0);
  fill_rect(canvas, {0, 50, 10, 10}, pattern);
  EXPECT_TRUE(has_color(canvas, Rect(0, 0, 20, 10), red));
  EXPECT_TRUE(has_color(canvas, Rect(20, 0, 10, 10), blue));
  EXPECT_TRUE(has_color(canvas, Rect(0, 50, 10, 10), red));
  EXPECT_EQ(sum_alpha(canvas), 400);
}

TEST_P(Drawing, TilesLeaveNoSeamAtAnyZoom) {
  const Image atlas(ImageData({32, 32}, green));
  for (const double zoom : {1.37, 1.0, 0.5, 0.73, 2.5, 3.125}) {
    for (const double camera : {16.5, 0.1, 7.4}) {
      Canvas canvas = make_canvas({100, 100}, "magenta");
      canvas.scale(zoom, zoom);
      canvas.translate(-camera, -camera);
      for (int y = 0; y < 240; y += 16) {
        for (int x = 0; x < 240; x += 16) canvas.draw_image(atlas, 16, 0, 16, 16, x, y, 16, 16);
      }
      EXPECT_TRUE(has_color(canvas, canvas.bounds(), green)) << zoom << " " << camera;
    }
  }
}

TEST_P(Drawing, TilesRotatedByRightAnglesLeaveNoSeam) {
  const Image tile = make_image_from_pixels({2, 1}, {green, {0, 255, 255}});
  for (const double zoom : {1.37, 1.0, 0.5, 2.5}) {
    Canvas canvas = make_canvas({100, 100}, red);
    canvas.scale(zoom, zoom);
    canvas.translate(-16.5, -0.2);
    Random random(1);
    for (int y = 0; y < 240; y += 16) {
      for (int x = 0; x < 240; x += 16) {
        canvas.draw_image(tile, {x, y},
                          {.pivot = Vec2(1, 0.5), .scale = {8, 16}, .angle = random.integer(0, 4) * pi / 2});
      }
    }
    const ImageData data = read_pixels(canvas);
    for (const Color pixel : data.pixels()) ASSERT_EQ(pixel.r, 0) << zoom;
  }
}

TEST_P(Drawing, SourceRectDoesNotBleed) {
  Canvas sheet = make_canvas({50, 50}, green);
  fill_rect(sheet, {17, 15, 15, 18}, red);
  for (const double scale : {0.11, 0.3, 1.0, 3.7}) {
    Canvas canvas = make_canvas({100, 100}, black);
    canvas.draw_image(sheet, {17, 15, 15, 18}, {50, 50}, {.pivot = Vec2(7, 9), .scale = {scale, scale}, .angle = 0.6});
    const ImageData data = read_pixels(canvas);
    EXPECT_GT(data.at(50, 50).r, 100);
    for (const Color pixel : data.pixels()) ASSERT_EQ(pixel.g, 0) << scale;
  }
}

TEST_P(Drawing, TransparentPixelsLeaveNoDarkFringe) {
  Canvas canvas = make_canvas({100, 100}, white);
  canvas.draw_image(make_image_from_pixels({2, 2}, {white, clear, clear, white}), 3.3, 3.3, 90, 90);
  EXPECT_TRUE(has_color(canvas, canvas.bounds(), white));
}

TEST_P(Drawing, OpaqueCanvasStaysOpaque) {
  Canvas canvas = make_canvas({256, 256});
  for (int level = 0; level < 256; ++level) fill_rect(canvas, {level, 0, 1, 256}, Color(level, 0, 255 - level));
  for (int level = 0; level < 256; ++level) fill_rect(canvas, {0, level + 0.3, 256, 2}, Color(9, 200, 90, level));
  canvas.set_global_alpha(0.5);
  canvas.fill_circle({100, 100}, 70);
  canvas.draw_image(make_image_from_pixels({2, 1}, {red, clear}), {90, 9}, {.scale = {70, 70}, .angle = 1});
  EXPECT_EQ(sum_alpha(canvas), 256 * 256);
}

TEST_P(Drawing, PatternIsExactAtLargeOffset) {
  Canvas layer = make_canvas({256, 100});
  draw_random_shapes(layer, Random(2), 20);
  const auto draw_scrolled = [&](double offset) {
    Canvas canvas = make_canvas({300, 100});
    canvas.translate(-offset, 0);
    fill_rect(canvas, {offset, 0, 300, 100}, Canvas::create_pattern(layer));
    return canvas;
  };
  EXPECT_GT(sum_alpha(draw_scrolled(3)), 100);
  EXPECT_TRUE(images_match(draw_scrolled(256'000'003), draw_scrolled(3)));
}

TEST_P(Drawing, ClipsSourceRectToImage) {
  Canvas canvas = make_canvas();
  canvas.draw_image(Image(ImageData({10, 10}, red)), -10, 5, 30, 10, 0, 0, 90, 40);
  EXPECT_TRUE(has_color(canvas, Rect(30, 0, 30, 20), red));
  EXPECT_EQ(sum_alpha(canvas), 600);
}

TEST_P(Drawing, RetainsImageUntilFlush) {
  Canvas canvas = make_canvas();
  for (int i = 0; i < 100; ++i) canvas.draw_image(Image(ImageData({1, 100}, {i, 0, 0})), i, 0);
  for (int i = 0; i < 100; ++i) EXPECT_TRUE(has_color(canvas, Rect(i, 0, 1, 100), {i, 0, 0}));
}

}  // namespace
}  // namespace lutin
