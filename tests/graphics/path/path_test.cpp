#include <gtest/gtest.h>

#include <array>

#include "lutin/error.hpp"
#include "lutin/math.hpp"
#include "shapes.hpp"

namespace lutin::detail {
namespace {

bool operator==(const Path& a, const Path& b) {
  return std::ranges::equal(a.outline().verbs, b.outline().verbs) &&
         std::ranges::equal(a.outline().points, b.outline().points);
}

bool contains_point(const Path& path, Vec2 point, FillRule rule = FillRule::nonzero) {
  return fill_contains(path.outline(), rule, point);
}

double get_sector_fraction(double start, double end, bool counterclockwise) {
  Path path;
  path.move_to(100, 100);
  path.arc(100, 100, 90, start, end, counterclockwise);
  return compute_area(flatten_fill(path)) / (pi * 90 * 90);
}

TEST(Path, NormalizesArcSweep) {
  EXPECT_NEAR(get_sector_fraction(0, pi / 2, false), 0.25, 1e-3);
  EXPECT_NEAR(get_sector_fraction(0, pi / 2, true), 0.75, 1e-3);
  EXPECT_NEAR(get_sector_fraction(0, -2.5 * pi, false), 0.75, 1e-3);
  EXPECT_NEAR(get_sector_fraction(0, 50, false), 1, 1e-3);
  EXPECT_NEAR(get_sector_fraction(0.3, 0.3 + tau, false), 1, 1e-3);
  EXPECT_NEAR(get_sector_fraction(0, tau, true), 1, 1e-3);
  EXPECT_NEAR(get_sector_fraction(1, 1, false), 0, 1e-3);
}

TEST(Path, RotatesEllipse) {
  Path path;
  path.ellipse(100, 100, 80, 10, pi / 4, 0, tau);
  EXPECT_NEAR(compute_area(flatten_fill(path)), 800 * pi, 3);
  EXPECT_TRUE(contains_point(path, {150, 150}));
  EXPECT_FALSE(contains_point(path, {150, 50}));
}

TEST(Path, ArcToRoundsCorner) {
  Path path("M0 100 V0");
  path.arc_to(100, 0, 100, 100, 40);
  path.line_to(100, 100);
  EXPECT_NEAR(compute_area(flatten_fill(path)), 10000 - 1600 + 400 * pi, 2);

  Path straight("M0 0");
  straight.arc_to(50, 0, 20, 0, 10);
  EXPECT_TRUE(straight == Path("M0 0 H50"));
}

TEST(Path, RoundRectScalesOverlappingRadii) {
  Path pill;
  pill.round_rect(0, 0, 100, 40, 500);
  EXPECT_NEAR(compute_area(flatten_fill(pill)), 60 * 40 + 400 * pi, 2);
}

TEST(Path, RoundRectMirrorsRadiiForNegativeSize) {
  Path mirrored;
  mirrored.round_rect(100, 0, -100, 100, std::array<Vec2, 4>{{{50, 20}, {}, {}, {}}});
  EXPECT_FALSE(contains_point(mirrored, {95, 2}));
  EXPECT_TRUE(contains_point(mirrored, {2, 2}));
}

TEST(Path, ThrowsForInvalidRadii) {
  Path path("M1 2");
  EXPECT_THROW(path.arc(0, 0, -1, 0, 1), Error);
  EXPECT_THROW(path.arc_to(0, 0, 1, 1, -1), Error);
  EXPECT_THROW(path.ellipse(0, 0, 1, -1, 0, 0, 1), Error);
  EXPECT_THROW(path.round_rect(0, 0, 9, 9, -1), Error);
  EXPECT_THROW(path.round_rect(0, 0, 9, 9, std::array<Vec2, 5>()), Error);
  EXPECT_TRUE(path == Path("M1 2"));
}

TEST(Path, IgnoresNonFiniteArguments) {
  Path path("M1 2");
  path.line_to(NAN, 0);
  path.bezier_curve_to(0, 0, INFINITY, 0, 0, 0);
  path.rect(0, 0, 1, NAN);
  path.arc(0, 0, -1, NAN, 1);
  EXPECT_TRUE(path == Path("M1 2"));
}

TEST(Path, AppendsItself) {
  Path path("M0 0 h10 v10 h-10 z");
  path.add_path(path, {2, 0, 0, 2, 50, 0});
  EXPECT_EQ(compute_area(flatten_fill(path)), 500);
}

TEST(Path, HitTestAppliesFillRule) {
  const Path nested("M0 0 h100 v100 h-100 z M25 25 h50 v50 h-50 z");
  EXPECT_TRUE(contains_point(nested, {50, 50}));
  EXPECT_FALSE(contains_point(nested, {50, 50}, FillRule::evenodd));
}

TEST(Path, HitTestIncludesEdges) {
  const Path nested("M0 0 h100 v100 h-100 z M25 25 h50 v50 h-50 z");
  EXPECT_TRUE(contains_point(nested, {100, 100}));
  EXPECT_FALSE(contains_point(nested, {100.001, 50}));
  EXPECT_TRUE(stroke_contains(nested.outline(), {.width = 4}, {102, 50}));
  EXPECT_FALSE(stroke_contains(nested.outline(), {.width = 4}, {102.001, 50}));
}

TEST(Svg, ParsesEquivalentSyntax) {
  const Path plain("M10 20 L30 20 L30 0.5 L-0.5 0.5 Z");
  for (const char* text :
       {"m10,20 20,0 0-19.5-30.5 0z", "M1e1 2E+1H30V.5H-.5Z", "\t M 10 , 20\r\nh20 v-19.5 L-.5.5 z "}) {
    EXPECT_TRUE(Path(text) == plain) << text;
  }
}

TEST(Svg, ReflectsControlPointOfSameCurveTypeOnly) {
  EXPECT_TRUE(Path("M0 0 C1 2 3 4 5 5 S9 9 10 0") == Path("M0 0 C1 2 3 4 5 5 C7 6 9 9 10 0"));
  EXPECT_TRUE(Path("M0 0 Q1 2 5 5 T10 0") == Path("M0 0 Q1 2 5 5 Q9 8 10 0"));
  EXPECT_TRUE(Path("M0 0 Q1 2 5 5 S9 9 10 0") == Path("M0 0 Q1 2 5 5 C5 5 9 9 10 0"));
}

TEST(Svg, SelectsArcByFlags) {
  EXPECT_NEAR(compute_area(flatten_fill(Path("M100 100 h50 a50 50 0 0 1 -50 50"))), 625 * pi, 2);
  EXPECT_NEAR(compute_area(flatten_fill(Path("M100 100 h50 a50 50 0 10-50 50"))), 1875 * pi, 5);
}

TEST(Svg, ArcCorrectsOutOfRangeRadii) {
  EXPECT_NEAR(compute_area(flatten_fill(Path("M50 100 a1 1 0 0 1 100 0"))), 1250 * pi, 3);
  EXPECT_TRUE(Path("M0 0 A0 5 0 0 1 9 9") == Path("M0 0 L9 9"));
}

TEST(Svg, StopsAtFirstError) {
  EXPECT_TRUE(Path("M0 0 L5 5 L7 oops L9 9") == Path("M0 0 L5 5"));
  EXPECT_TRUE(Path("M0 0 L5 5 Z 3 3") == Path("M0 0 L5 5 Z"));
  EXPECT_TRUE(Path("L5 5") == Path());
}

}  // namespace
}  // namespace lutin::detail
