#include <gtest/gtest.h>

#include <array>
#include <cstring>

#include "core/simd.hpp"
#include "lutin/math.hpp"
#include "shapes.hpp"

namespace lutin::detail {
namespace {

Path make_circle(double radius, Vec2 center = {100, 100}) {
  Path path;
  path.arc(center.x, center.y, radius, 0, tau);
  path.close_path();
  return path;
}

bool is_inside(const Polygons& polygons, const IntRect& box) {
  return std::ranges::all_of(polygons.points, [&](Point p) {
    return p.x >= box.left && p.x <= box.right && p.y >= box.top && p.y <= box.bottom;
  });
}

bool polygons_match(const Polygons& a, const Polygons& b, Point shift = {}) {
  return a.ends == b.ends && std::ranges::equal(a.points, b.points, [&](Point p, Point q) {
           return p.x + shift.x == q.x && p.y + shift.y == q.y;
         });
}

Pen make_round_pen(double width) { return {.width = width, .cap = LineCap::round, .join = LineJoin::round}; }

TEST(Fill, PreservesCircleArea) {
  for (const double radius : {0.5, 2.0, 7.0, 30.0, 99.0, 900.0}) {
    const double area = compute_area(flatten_fill(make_circle(radius), {-1000, -1000, 2000, 2000}));
    EXPECT_NEAR(std::sqrt(area / pi), radius, 0.03) << radius;
  }
}

TEST(Fill, PreservesWindingNumbersWhenClipped) {
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    RandomCurve random_curve(random, Rect(default_bounds.rect()).inset(seed % 2 == 0 ? 0 : -150), 3);
    random_curve.polyline.push_back(random_curve.polyline[0]);
    Polygons exact;
    for (const Vec2 p : random_curve.polyline)
      exact.points.push_back({static_cast<float>(p.x), static_cast<float>(p.y)});
    exact.ends.push_back(exact.points.size());
    const Polygons polygons = flatten_fill(random_curve.path);
    ASSERT_TRUE(is_inside(polygons, default_bounds)) << seed;
    for (int i = 0; i < 100; ++i) {
      const Vec2 p = random.point_in(default_bounds.rect());
      if (random_curve.distance_to(p) < 0.25) continue;
      ASSERT_EQ(get_winding_number(polygons, p), get_winding_number(exact, p)) << seed;
    }
  }
}

TEST(Fill, FlattensHugeCircleAccurately) {
  for (const double radius : {1e4, 1e6, 1e8}) {
    EXPECT_NEAR(compute_area(flatten_fill(make_circle(radius, {100, 100 + radius}))), 200 * 100 - 1e6 / 3 / radius, 20)
        << radius;
  }
}

TEST(Stroke, RoundPenCoversPointsWithinHalfWidth) {
  for (int seed = 0; seed < 90; ++seed) {
    Random random(seed);
    const RandomCurve random_curve(random, default_bounds.rect().inset(std::array{-60, 30, 85}[seed % 3]), 3);
    Pen pen = make_round_pen(random.uniform(1.0, seed % 2 == 0 ? 6.0 : 50.0));
    if (seed % 5 == 0) pen.transform = Transform::rotation(seed) * Transform::scaling({1, -0.5});
    const Transform to_pen = *pen.transform.inverse();
    const Polygons polygons = flatten_stroke(random_curve.path, pen);
    ASSERT_TRUE(is_inside(polygons, default_bounds)) << seed;
    for (int i = 0; i < 120; ++i) {
      const Vec2 p = random.pick(random_curve.polyline) + random.point_in(Circle{{}, pen.width * 0.7});
      const double signed_distance = random_curve.distance_to(p, to_pen) - pen.width / 2;
      if (std::abs(signed_distance) < 0.45 || !default_bounds.rect().contains(p)) continue;
      ASSERT_EQ(get_winding_number(polygons, p) != 0, signed_distance < 0)
          << "seed " << seed << " at " << p.x << ", " << p.y;
    }
  }
}

TEST(Stroke, CapsAddTheirArea) {
  const Path line("M50 100 h100");
  EXPECT_NEAR(compute_area(flatten_stroke(line, {.width = 20})), 2000, 0.1);
  EXPECT_NEAR(compute_area(flatten_stroke(line, {.width = 20, .cap = LineCap::square})), 2400, 0.1);
  EXPECT_NEAR(compute_area(flatten_stroke(line, make_round_pen(20))), 2000 + 100 * pi, 1);
}

TEST(Stroke, JoinsAddTheirAreaOnce) {
  const Path square("M50 50 h100 v100 h-100 z");
  EXPECT_NEAR(compute_area(flatten_stroke(square, {.width = 20})), 8000, 0.1);
  EXPECT_NEAR(compute_area(flatten_stroke(square, {.width = 20, .join = LineJoin::bevel})), 7800, 0.1);
  EXPECT_NEAR(compute_area(flatten_stroke(square, make_round_pen(20))), 7600 + 100 * pi, 2);
  EXPECT_NEAR(compute_area(flatten_stroke(square, {.width = 20, .miter_limit = 1.41})), 7800, 0.1);
  EXPECT_NEAR(compute_area(flatten_stroke(square, {.width = 20, .miter_limit = 1.42})), 8000, 0.1);
}

TEST(Stroke, PreservesRingArea) {
  for (const double width : {0.25, 1.0, 3.0, 40.0}) {
    EXPECT_NEAR(compute_area(flatten_stroke(make_circle(50), {.width = width})) / (tau * 50), width,
                0.005 * width + 0.004);
  }
}

TEST(Stroke, AppliesPenTransform) {
  const Pen pen = {.width = 10, .transform = Transform::scaling({3, 0.5})};
  EXPECT_NEAR(compute_area(flatten_stroke(Path("M50 100 h100"), pen)), 500, 0.1);
  EXPECT_NEAR(compute_area(flatten_stroke(Path("M100 50 v100"), pen)), 3000, 0.1);
  EXPECT_TRUE(flatten_stroke(Path("M100 50 v100"), {.transform = Transform::scaling({1, 0})}).ends.empty());
}

TEST(Dashes, FollowThePatternFromItsOffset) {
  const std::array dashes{10.0, 5.0, 20.0, 15.0};
  for (const double offset : {0.0, 7.0, -12.0, 5007.0}) {
    const Polygons polygons =
        flatten_stroke(Path("M-500 100 H700"), {.width = 4, .dashes = dashes, .dash_offset = offset});
    for (int x = 0; x < 200; ++x) {
      const double phase = std::fmod(x + 0.5 + 500 + offset, 50);
      EXPECT_EQ(get_winding_number(polygons, {x + 0.5, 100}) != 0, phase < 10 || (phase > 15 && phase < 35))
          << offset << " " << x;
    }
  }
}

TEST(Dashes, ZeroLengthDashDrawsOnlyCaps) {
  const std::array dashes{0.0, 30.0};
  Pen pen = make_round_pen(10);
  pen.dashes = dashes;
  EXPECT_NEAR(compute_area(flatten_stroke(Path("M20 100 h100"), pen)), 4 * 25 * pi, 3);
  pen.cap = LineCap::butt;
  EXPECT_EQ(compute_area(flatten_stroke(Path("M20 100 h100"), pen)), 0);
}

TEST(Dashes, JoinWhereAClosedPathBegins) {
  const std::array dashes{60.0, 40.0};
  const Pen pen = {.width = 10, .dashes = dashes, .dash_offset = 30};
  EXPECT_NE(get_winding_number(flatten_stroke(Path("M50 50 h100 v100 h-100 z"), pen), {46, 46}), 0);
  EXPECT_EQ(get_winding_number(flatten_stroke(Path("M50 50 h100 v100 h-100 v-100"), pen), {46, 46}), 0);
}

TEST(Dashes, SubpixelPatternPreservesDutyCycle) {
  const std::array dashes{1e-9, 3e-9};
  EXPECT_NEAR(compute_area(flatten_stroke(Path("M0 100 h200"), {.width = 10, .dashes = dashes})), 500, 5);
}

TEST(Dashes, DoNotDependOnClipBounds) {
  const std::array dashes{9.0, 6.0};
  const Pen pen = {.width = 6, .dashes = dashes};
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const RandomCurve random_curve(random, default_bounds.rect(), 4);
    const IntRect small = {70, 70, 130, 130};
    const Polygons whole = flatten_stroke(random_curve.path, pen);
    const Polygons part = flatten_stroke(random_curve.path, pen, small);
    for (const Vec2 p : random_curve.polyline) {
      if (!small.rect().contains(p)) continue;
      ASSERT_EQ(get_winding_number(whole, p) != 0, get_winding_number(part, p) != 0) << seed;
    }
  }
}

TEST(Polygons, AreInvariantUnderIntegerTranslation) {
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const RandomCurve random_curve(random, default_bounds.rect().inset(10), 3);
    Path moved;
    moved.add_path(random_curve.path, Transform::translation({3001, 517}));
    EXPECT_TRUE(polygons_match(flatten_fill(random_curve.path), flatten_fill(moved, default_bounds.moved(3001, 517)),
                               {3001, 517}))
        << seed;
    EXPECT_TRUE(polygons_match(flatten_stroke(random_curve.path, make_round_pen(5)),
                               flatten_stroke(moved, make_round_pen(5), default_bounds.moved(3001, 517)), {3001, 517}))
        << seed;
  }
}

TEST(Polygons, MatchOnEverySimdTarget) {
  Random random(1);
  const RandomCurve random_curve(random, default_bounds.rect(), 200);
  const Polygons fill = flatten_fill(random_curve.path);
  const Polygons stroke = flatten_stroke(random_curve.path, make_round_pen(3));
  for (const std::int64_t target : get_simd_targets()) {
    use_simd_target(target);
    EXPECT_TRUE(polygons_match(flatten_fill(random_curve.path), fill)) << target;
    EXPECT_TRUE(polygons_match(flatten_stroke(random_curve.path, make_round_pen(3)), stroke)) << target;
  }
  use_simd_target(0);
}

TEST(Polygons, StayBoundedForExtremeInput) {
  const std::vector<double> numbers = {0, 1e-300, 1e-9, 0.5, 37, 100, 163, 1e4, 1e9, 1e30, 1e300};
  for (int seed = 0; seed < 600; ++seed) {
    Random random(seed);
    const auto size = [&] { return random.pick(numbers); };
    const auto pick_number = [&] { return random.chance(0.3) ? -size() : size(); };
    Path path;
    path.move_to(pick_number(), pick_number());
    path.bezier_curve_to(pick_number(), pick_number(), pick_number(), pick_number(), pick_number(), pick_number());
    path.ellipse(pick_number(), pick_number(), size(), size(), pick_number(), pick_number(), pick_number());
    path.arc_to(pick_number(), pick_number(), pick_number(), pick_number(), size());
    path.round_rect(pick_number(), pick_number(), pick_number(), pick_number(), size());
    const std::array dashes{size(), size()};
    const Pen pen = {.width = size(),
                     .cap = static_cast<LineCap>(seed % 3),
                     .join = static_cast<LineJoin>(seed / 3 % 3),
                     .miter_limit = size(),
                     .dashes = std::span(dashes).first(seed % 2 * 2),
                     .dash_offset = pick_number(),
                     .transform = {pick_number(), pick_number(), pick_number(), pick_number(), 0, 0}};
    for (const Polygons& polygons : {flatten_fill(path), flatten_stroke(path, pen)}) {
      ASSERT_TRUE(is_inside(polygons, default_bounds)) << seed;
      ASSERT_LT(polygons.points.size(), 4'000'000) << seed;
    }
  }
}

}  // namespace
}  // namespace lutin::detail
