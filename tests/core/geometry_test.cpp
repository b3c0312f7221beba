#include "lutin/geometry.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <concepts>
#include <iterator>
#include <limits>

#include "lutin/color.hpp"
#include "lutin/math.hpp"

namespace {

using namespace lutin;

/// Converts implicitly to `T`, as Tunable and Tweened do.
template <class T>
struct Wrapper {
  T value;
  operator T() const { return value; }
};

struct ScalarOrVector {
  operator double() const { return 2; }
  operator Vec2() const { return {10, 100}; }
};

TEST(Vec2, DistanceIsEuclidean) {
  EXPECT_EQ(distance({1, 2}, {4, 6}), 5);
  EXPECT_EQ(distance(Vec2(4, 6), Vec2(1, 2)), 5);
}

TEST(Vec2, DistanceIsUnambiguousWithStdDistance) {
  using std::distance;
  EXPECT_EQ(distance(Vec2(1, 2), Vec2(4, 6)), 5);
}

TEST(Vec2, RotatedTurnsClockwise) {
  EXPECT_LT(distance(Vec2(2, 0).rotated(pi / 2), {0, 2}), 1e-15);
  EXPECT_LT(distance(Vec2(1, 2).rotated(-pi / 2), {2, -1}), 1e-15);
}

TEST(Vec2, RotatedMatchesPolarExactly) { EXPECT_EQ(Vec2(3, 0).rotated(0.7), Vec2::polar(0.7, 3)); }

TEST(Vec2, MultipliesComponentWise) {
  static_assert(Vec2(2, 3) * Vec2(4, -5) == Vec2(8, -15));
  Vec2 vector(2, 3);
  vector *= {4, -5};
  EXPECT_EQ(vector, Vec2(8, -15));
}

TEST(Vec2, DividesComponentWise) {
  static_assert(Vec2(8, -15) / Vec2(4, -5) == Vec2(2, 3));
  Vec2 vector(8, -15);
  vector /= {4, -5};
  EXPECT_EQ(vector, Vec2(2, 3));
}

TEST(Vec2, ProductAcceptsConvertibleOperands) {
  EXPECT_EQ(Vec2(2, 3) * (Size{4, 5}), Vec2(8, 15));
  EXPECT_EQ(Vec2(2, 3) * (Wrapper<Vec2>{{4, 5}}), Vec2(8, 15));
  EXPECT_EQ(Vec2(2, 3) * Wrapper<double>{2}, Vec2(4, 6));
}

TEST(Vec2, ProductPrefersScalarConversion) {
  EXPECT_EQ(Vec2(2, 4) * ScalarOrVector(), Vec2(4, 8));
  EXPECT_EQ(ScalarOrVector() * Vec2(2, 4), Vec2(4, 8));
  EXPECT_EQ(Vec2(2, 4) / ScalarOrVector(), Vec2(1, 2));
}

TEST(Lerp, InterpolatesScalars) {
  static_assert(lerp(2.0, 6.0, 0.25) == 3);
  EXPECT_EQ(lerp(2.0F, 6.0, 0.5F), 4);
}

TEST(Lerp, ExtrapolatesOutsideUnitInterval) {
  EXPECT_EQ(lerp(2.0, 6.0, 2), 10);
  EXPECT_EQ(lerp(2.0, 6.0, -1), -2);
}

TEST(Lerp, ConvertsIntegersToDouble) {
  EXPECT_EQ(lerp(0, 1, 0.5), 0.5);
  EXPECT_EQ(lerp(4U, 2U, 0.5), 3);
}

TEST(Lerp, IsUnambiguousWithOtherOverloads) {
  using std::lerp;
  EXPECT_EQ(lerp(2.0, 6.0, 0.5), 4);
  EXPECT_EQ(lerp(2.0F, 6.0F, 0.5F), 4);
  EXPECT_EQ(lerp(2.0F, 6.0F, 0.5), 4);
  EXPECT_EQ(lerp(2, 6, 0.5), 4);
  EXPECT_EQ(lerp(2, 6.0, 0.5), 4);
  EXPECT_EQ(lerp(2, 6, 0.5F), 4);
  EXPECT_EQ(lerp(2, 6, 1), 6);
  EXPECT_EQ(lerp(Vec2(2, 2), Vec2(6, 4), 0.5), Vec2(4, 3));
  static_assert(std::same_as<decltype(lerp(Color(), Color(), 0.5)), Color>);
}

TEST(Rect, IsEmptyWithoutPositiveArea) {
  EXPECT_FALSE(Rect(0, 0, 1, 1).empty());
  EXPECT_TRUE(Rect(0, 0, 0, 1).empty());
  EXPECT_TRUE(Rect(0, 0, -1, -1).empty());
  EXPECT_TRUE(Rect(0, 0, 1, std::numeric_limits<double>::quiet_NaN()).empty());
}

TEST(Rect, IntersectionIsOverlap) {
  static_assert(Rect(0, 0, 4, 4).intersection({1, 2, 8, 8}) == Rect(1, 2, 3, 2));
  EXPECT_EQ(Rect(1, 2, 8, 8).intersection({0, 0, 4, 4}), Rect(1, 2, 3, 2));
  EXPECT_EQ(Rect(0, 0, 9, 9).intersection({1, 2, 3, 4}), Rect(1, 2, 3, 4));
}

TEST(Rect, IntersectionWithoutOverlapIsEmpty) {
  EXPECT_EQ(Rect(0, 0, 4, 4).intersection({5, 5, 1, 1}), Rect());
  EXPECT_EQ(Rect(0, 0, 4, 4).intersection({4, 0, 4, 4}), Rect());
  EXPECT_EQ(Rect(0, 0, 4, 4).intersection({3, 3, -2, -2}), Rect());
}

TEST(Rect, UnionContainsBothOperands) {
  static_assert(Rect(0, 1, 2, 2).united({5, -1, 1, 1}) == Rect(0, -1, 6, 4));
  EXPECT_EQ(Rect(5, -1, 1, 1).united({0, 1, 2, 2}), Rect(0, -1, 6, 4));
}

TEST(Rect, UnionIgnoresEmptyOperand) {
  EXPECT_EQ(Rect().united({5, 5, 1, 1}), Rect(5, 5, 1, 1));
  EXPECT_EQ(Rect(5, 5, 1, 1).united({}), Rect(5, 5, 1, 1));
}

}  // namespace
