// The one-call drawing functions, each compared with its long form.
#include <array>
#include <cmath>
#include <vector>

#include "allocations.hpp"
#include "core/workers.hpp"
#include "fixture.hpp"
#include "lutin/error.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

constexpr std::array<Vec2, 5> pentagram = {{{50, 10}, {74, 82}, {12, 38}, {88, 38}, {26, 82}}};

/// Applies one of 8 combinations of a transform, a line cap and a dash pattern.
void apply_state_variant(Canvas& canvas, int variant) {
  canvas.set_line_width(3);
  if ((variant & 1) != 0) canvas.transform(1.1, 0.2, -0.1, 0.8, 3, 4);
  if ((variant & 2) != 0) canvas.set_line_cap(LineCap::round);
  if ((variant & 4) != 0) canvas.set_line_dash({7, 4});
}

void draw_all_shapes(Canvas& canvas, const Image& image) {
  canvas.stroke_line({5, 5}, {90, 40});
  canvas.stroke_circle({50, 50}, 20);
  canvas.fill_polygon(pentagram);
  canvas.fill_polygon({{0, 0}, {20, 0}, {0, 20}});
  canvas.draw_image(image, {10, 10, 30, 30});
  canvas.draw_image(Sprite{.image = image, .source = {0, 0, 1, 1}}, {50, 50, 30, 30});
}

TEST_P(Drawing, StrokeLineMatchesLongForm) {
  for (int variant = 0; variant < 8; ++variant) {
    Canvas actual = make_canvas();
    Canvas expected = make_canvas();
    for (Canvas* canvas : {&actual, &expected}) apply_state_variant(*canvas, variant);
    actual.stroke_line({10, 20.5}, {80, 60});
    expected.move_to(10, 20.5);
    expected.line_to(80, 60);
    expected.stroke();
    EXPECT_GT(sum_alpha(actual), 50) << variant;
    EXPECT_TRUE(images_match(actual, expected)) << variant;
  }
}

TEST_P(Drawing, StrokeCircleMatchesLongForm) {
  for (int variant = 0; variant < 8; ++variant) {
    Canvas actual = make_canvas();
    Canvas expected = make_canvas();
    for (Canvas* canvas : {&actual, &expected}) apply_state_variant(*canvas, variant);
    actual.stroke_circle({45.5, 50}, 30);
    expected.arc(45.5, 50, 30, 0, tau);
    expected.close_path();
    expected.stroke();
    EXPECT_GT(sum_alpha(actual), 50) << variant;
    EXPECT_TRUE(images_match(actual, expected)) << variant;
  }
}

TEST_P(Drawing, FillPolygonMatchesLongForm) {
  for (const FillRule rule : {FillRule::nonzero, FillRule::evenodd}) {
    Canvas actual = make_canvas();
    Canvas expected = make_canvas();
    for (Canvas* canvas : {&actual, &expected}) canvas->transform(1, 0.125, 0, 1, 2, -4);
    actual.fill_polygon(pentagram, rule);
    for (const Vec2 point : pentagram) expected.line_to(point);
    expected.fill(rule);
    EXPECT_GT(sum_alpha(actual), 50);
    EXPECT_TRUE(images_match(actual, expected));
  }
}

TEST_P(Drawing, FillPolygonSkipsNonFiniteVertex) {
  Canvas canvas = make_canvas();
  canvas.fill_polygon({{10, 10}, {30, 10}, {NAN, 5}, {30, 40}, {10, 40}});
  EXPECT_TRUE(has_color(canvas, Rect(10, 10, 20, 30), black));
  EXPECT_EQ(sum_alpha(canvas), 600);
}

TEST_P(Drawing, DegenerateOneCallShapesDrawNothing) {
  Canvas canvas = make_canvas();
  canvas.set_line_cap(LineCap::round);
  canvas.set_line_width(9);
  canvas.stroke_line({50, 50}, {50, 50});
  canvas.stroke_line({50, 50}, {INFINITY, 50});
  for (const double radius : {0.0, -5.0, double{NAN}, double{INFINITY}}) canvas.stroke_circle({50, 50}, radius);
  canvas.fill_polygon({});
  canvas.fill_polygon(std::vector<Vec2>{{50, 50}});
  canvas.draw_image(make_image_from_pixels({1, 1}, {red}), {10, 10, 0, 20});
  EXPECT_EQ(sum_alpha(canvas), 0);
}

TEST_P(Drawing, DrawImageIntoRectMatchesLongForm) {
  const Image image = make_image_from_pixels({2, 1}, {red, blue});
  for (const Rect& box : {Rect(10.5, 20, 60, 30), Rect(70, 50, -60, -30)}) {
    Canvas actual = make_canvas();
    Canvas expected = make_canvas();
    actual.draw_image(image, box);
    expected.draw_image(image, box.x, box.y, box.width, box.height);
    EXPECT_TRUE(images_match(actual, expected));
  }
}

TEST_P(Drawing, DrawImageIntoRectThrowsForEmptyImage) {
  EXPECT_THROW(make_canvas().draw_image(Image(), {0, 0, 9, 9}), Error);
}

TEST_P(Drawing, DrawSpriteIntoRectScalesUntrimmedSize) {
  const Sprite sprite{.image = make_image_from_pixels({2, 1}, {red, blue}),
                      .source = {0, 0, 2, 1},
                      .size = {4, 2},
                      .offset = {1, 1},
                      .pivot = Vec2(2, 1)};
  for (const Rect& box : {Rect(10, 20, 40, 60), Rect(50, 80, -40, -60)}) {
    Canvas canvas = make_canvas();
    canvas.set_image_smoothing_enabled(false);
    canvas.draw_image(sprite, box);
    EXPECT_TRUE(has_color(canvas, Rect(20, 50, 10, 30), red));
    EXPECT_TRUE(has_color(canvas, Rect(30, 50, 10, 30), blue));
    EXPECT_EQ(sum_alpha(canvas), 600);
  }
}

TEST_P(Drawing, BracedPositionSelectsVec2Overload) {
  const Image image = make_image_from_pixels({1, 1}, {red});
  const Sprite sprite{.image = image, .source = {0, 0, 1, 1}};
  Canvas canvas = make_canvas();
  canvas.draw_image(image, {});
  canvas.draw_image(sprite, {});
  canvas.draw_image(image, {}, {});
  canvas.draw_image(image, Rect(0, 0, 1, 1), {});
  canvas.draw_image(image, {1, 0});
  canvas.draw_image(sprite, {2, 0});
  canvas.draw_image(image, {3, 0}, {.flip_x = true});
  canvas.draw_image(image, {0, 0, 1, 1}, {4, 0});
  EXPECT_TRUE(has_color(canvas, Rect(0, 0, 5, 1), red));
  EXPECT_EQ(sum_alpha(canvas), 5);
}

TEST_P(Drawing, UniformScaleScalesBothAxes) {
  Canvas canvas = make_canvas();
  canvas.scale(3);
  canvas.scale(NAN);
  EXPECT_EQ(canvas.get_transform(), Transform::scaling({3, 3}));
}

TEST_P(Drawing, OneCallShapesPreserveCurrentPath) {
  Canvas canvas = make_canvas();
  canvas.rect(60, 70, 10, 20);
  draw_all_shapes(canvas, make_image_from_pixels({1, 1}, {red}));
  canvas.clear();
  canvas.fill();
  EXPECT_TRUE(has_color(canvas, Rect(60, 70, 10, 20), black));
  EXPECT_EQ(sum_alpha(canvas), 200);
}

TEST_P(Drawing, OneCallShapesDoNotAllocateInSteadyFrame) {
  detail::limit_workers(1);
  const Image image = make_image_from_pixels({1, 1}, {red});
  Canvas canvas = make_canvas();
  const auto draw_frame = [&] {
    canvas.clear();
    draw_all_shapes(canvas, image);
    canvas.flush();
  };
  for (int i = 0; i < 6; ++i) draw_frame();
  const auto initial_count = test::get_new_count();
  for (int i = 0; i < 5; ++i) draw_frame();
  EXPECT_EQ(test::get_new_count() - initial_count, 0);
  detail::limit_workers(0);
}

}  // namespace
}  // namespace lutin
