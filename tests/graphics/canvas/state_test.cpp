// Attributes, the stack of states, transforms, sizes and image data.
#include <climits>
#include <cmath>

#include "fixture.hpp"
#include "graphics/canvas/screen.hpp"
#include "lutin/error.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

TEST_P(Drawing, SettersIgnoreInvalidValues) {
  Canvas canvas = make_canvas();
  for (const double invalid : {-1.0, double{NAN}, double{INFINITY}}) {
    canvas.set_line_width(invalid);
    canvas.set_miter_limit(invalid);
    canvas.set_global_alpha(invalid);
    canvas.set_shadow_blur(invalid);
    canvas.set_line_dash({1, invalid});
  }
  canvas.set_fill_style("no color");
  canvas.scale(NAN, 2);
  EXPECT_EQ(canvas.line_width(), 1);
  EXPECT_EQ(canvas.miter_limit(), 10);
  EXPECT_EQ(canvas.global_alpha(), 1);
  EXPECT_EQ(canvas.shadow_blur(), 0);
  EXPECT_TRUE(canvas.get_line_dash().empty());
  EXPECT_EQ(canvas.fill_style().color, black);
  EXPECT_EQ(canvas.get_transform(), Transform());
}

TEST_P(Drawing, KeepsLastValidFilterText) {
  Canvas canvas = make_canvas();
  canvas.set_filter("BLUR( 2px )sepia(50%)");
  for (const char* invalid :
       {"", "blur(2)", "blur(-1px)", "sepia(-1)", "url(#a)", "none blur(1px)", "drop-shadow(1px)", "hue-rotate(9)"}) {
    canvas.set_filter(invalid);
    EXPECT_EQ(canvas.filter(), "BLUR( 2px )sepia(50%)") << invalid;
  }
  canvas.set_filter("none");
  EXPECT_EQ(canvas.filter(), "none");
}

TEST_P(Drawing, RestoreMatchesReferenceStack) {
  struct Expected {
    double width = 1;
    std::vector<double> dashes;
    Transform transform;
  };
  Canvas canvas = make_canvas();
  std::vector<Expected> stack(1);
  Random random(3);
  for (int i = 1; i < 3000; ++i) {
    const double n = i;
    switch (random.integer(0, 5)) {
      case 0:
        canvas.save();
        stack.push_back(stack.back());
        break;
      case 1:
        canvas.restore();
        if (stack.size() > 1) stack.pop_back();
        break;
      case 2: canvas.set_line_width(stack.back().width = n); break;
      case 3:
        canvas.set_line_dash({n});
        stack.back().dashes = {n, n};
        break;
      case 4: canvas.set_transform(stack.back().transform = Transform::translation({n, 0}));
    }
    ASSERT_EQ(canvas.line_width(), stack.back().width);
    ASSERT_EQ(canvas.get_line_dash(), stack.back().dashes);
    ASSERT_EQ(canvas.get_transform(), stack.back().transform);
  }
}

TEST_P(Drawing, ResetOrResizeClearsAllState) {
  for (const bool resize : {false, true}) {
    Canvas canvas = make_canvas({100, 100}, red);
    canvas.rect(0, 0, 5, 5);
    canvas.clip();
    canvas.set_global_alpha(0.5);
    canvas.save();
    canvas.translate(30, 30);
    if (resize) {
      canvas.resize({40, 60});
    } else {
      canvas.reset();
    }
    canvas.restore();
    canvas.fill();
    EXPECT_EQ(sum_alpha(canvas), 0);
    canvas.fill_rect(canvas.bounds());
    EXPECT_EQ(sum_alpha(canvas), resize ? 2400 : 10000);
  }
}

TEST_P(Drawing, SupportsEmptyCanvas) {
  Canvas empty = make_canvas({0, 10});
  draw_random_shapes(empty, Random(1), 30);
  EXPECT_TRUE(has_color(empty, Vec2(0, 0), clear));
  EXPECT_THROW(make_canvas().draw_image(empty, 0, 0), Error);
}

TEST_P(Drawing, ResizeThrowsForInvalidSize) {
  Canvas empty = make_canvas({0, 10});
  EXPECT_THROW(empty.resize({-1, 5}), Error);
  EXPECT_THROW(empty.resize({30000, 30000}), Error);
  EXPECT_EQ(empty.size(), Size(0, 10));
}

TEST_P(Drawing, PenUsesTransformAtStrokeTime) {
  Canvas canvas = make_canvas();
  canvas.translate(10, 50);
  canvas.move_to(0, 0);
  canvas.line_to(80, 0);
  canvas.rotate(pi / 2);
  canvas.scale(10, 1);
  canvas.set_line_width(2);
  canvas.stroke();
  EXPECT_TRUE(has_color(canvas, Rect(10, 40, 80, 20), black));
  EXPECT_NEAR(sum_alpha(canvas), 1600, 1);
  EXPECT_TRUE(canvas.is_point_in_stroke(50, 59));
  EXPECT_FALSE(canvas.is_point_in_stroke(50, 61));
}

TEST_P(Drawing, PathObjectUsesTransformAtDrawTime) {
  Canvas canvas = make_canvas();
  const Path square("M0 0 h10 v10 h-10 z");
  canvas.set_transform(2, 0, 0, 3, 50, 20);
  canvas.fill(square);
  EXPECT_TRUE(has_color(canvas, Rect(50, 20, 20, 30), black));
  EXPECT_TRUE(canvas.is_point_in_path(square, 69, 49));
  EXPECT_FALSE(canvas.is_point_in_path(square, 5, 5));
}

TEST_P(Drawing, ImageDataIsClippedOnlyByBounds) {
  Canvas canvas = make_canvas({20, 20}, red);
  canvas.clip();
  canvas.set_global_alpha(0.1);
  canvas.translate(5, 5);
  const Color faint = {0, 255, 0, 51};
  canvas.put_image_data(ImageData({10, 10}, faint), 14, -2, 8, 8, -6, -20);
  EXPECT_TRUE(has_color(canvas, Rect(16, 0, 4, 6), faint));
  EXPECT_NEAR(sum_alpha(canvas), 400 - 24 * 0.8, 1e-6);

  const ImageData corner = canvas.get_image_data(21, 1, -2, -2);
  EXPECT_EQ(corner.at(0, 1), faint);
  EXPECT_EQ(corner.at(1, 1), clear);
  EXPECT_EQ(corner.at(0, 0), clear);
  EXPECT_EQ(canvas.get_image_data(INT_MIN, INT_MAX, -2, 2), ImageData({2, 2}));
  canvas.put_image_data(corner, INT_MAX, INT_MIN, INT_MIN, INT_MAX, INT_MAX, INT_MIN);
}

TEST_P(Drawing, GetImageDataThrowsForInvalidSize) {
  const Canvas canvas = make_canvas({20, 20});
  EXPECT_THROW((void)canvas.get_image_data(0, 0, 0, 5), Error);
  EXPECT_THROW((void)canvas.get_image_data(0, 0, INT_MAX, INT_MIN), Error);
}

TEST_P(Drawing, ImageDataRoundTripsPixels) {
  Canvas canvas = make_canvas();
  draw_random_shapes(canvas, Random(5), 20);
  Canvas copy = make_canvas({100, 100}, red);
  copy.put_image_data(read_pixels(canvas), 0, 0);
  EXPECT_TRUE(images_match(copy, canvas));
}

TEST_P(Drawing, PngRoundTripsPixels) {
  Canvas canvas = make_canvas();
  draw_random_shapes(canvas, Random(5), 20);
  EXPECT_TRUE(images_match(Image::decode(canvas.snapshot().encode_png()).data(), read_pixels(canvas)));
}

TEST_P(Drawing, ScaledBufferKeepsLogicalUnits) {
  Canvas canvas = make_canvas();
  fill_rect(canvas, {0, 80, 20, 20}, blue);
  detail::set_resolution(canvas, {200, 200});
  canvas.set_shadow_color(green);
  canvas.set_shadow_offset_x(30);
  fill_rect(canvas, {10, 10, 20, 20}, red);
  canvas.put_image_data(ImageData({4, 4}, white), 90, 90);
  EXPECT_EQ(canvas.get_transform(), Transform());
  EXPECT_EQ(detail::get_buffer_image(canvas).size(), Size(200, 200));
  EXPECT_TRUE(has_color(canvas, Rect(10, 10, 20, 20), red));
  EXPECT_TRUE(has_color(canvas, Rect(40, 10, 20, 20), green));
  EXPECT_TRUE(has_color(canvas, Rect(0, 81, 19, 19), blue));
  EXPECT_TRUE(has_color(canvas, Rect(90, 90, 4, 4), white));
}

TEST_P(Drawing, PixelArtSnapsToIntegerPixels) {
  Canvas canvas = make_canvas();
  detail::set_pixel_art(canvas, true);
  canvas.draw_image(make_image_from_pixels({2, 1}, {red, blue}), 10.4, 10.6, 8, 4);
  canvas.fill_rect(30.3, 30.3, 5, 5);
  EXPECT_TRUE(has_color(canvas, Rect(10, 11, 4, 4), red));
  EXPECT_TRUE(has_color(canvas, Rect(14, 11, 4, 4), blue));
  EXPECT_TRUE(has_color(canvas, Rect(30, 30, 5, 5), black));
}

}  // namespace
}  // namespace lutin
