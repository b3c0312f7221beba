#include "lutin/math.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "lutin/random.hpp"

namespace lutin {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Returns the distance in units in the last place (ulp). The signs of zeros and infinities must match.
double get_ulp_distance(double actual, double expected) {
  if (std::isnan(actual) || std::isnan(expected)) return std::isnan(actual) == std::isnan(expected) ? 0 : infinity;
  if (std::signbit(actual) != std::signbit(expected)) return infinity;
  return static_cast<double>(std::abs(std::bit_cast<std::int64_t>(actual) - std::bit_cast<std::int64_t>(expected)));
}

double measure_max_ulp_error(double (*tested)(double), double (*reference)(double), double low, double high) {
  Random random(1);
  double max_error = 0;
  for (int i = 0; i < 50'000; ++i) {
    const double x = random.uniform(low, high);
    max_error = std::max(max_error, get_ulp_distance(tested(x), reference(x)));
  }
  return max_error;
}

TEST(Math, UnaryFunctionsMatchStandardLibrary) {
  for (const double range : {1e-6, 1.0, 10.0, 700.0, 1e6}) {
    SCOPED_TRACE(range);
    EXPECT_LE(measure_max_ulp_error(math::sin, std::sin, -range, range), 2);
    EXPECT_LE(measure_max_ulp_error(math::cos, std::cos, -range, range), 2);
    EXPECT_LE(measure_max_ulp_error(math::tan, std::tan, -range, range), 4);
    EXPECT_LE(measure_max_ulp_error(math::asin, std::asin, -range, range), 3);
    EXPECT_LE(measure_max_ulp_error(math::acos, std::acos, -range, range), 3);
    EXPECT_LE(measure_max_ulp_error(math::exp, std::exp, -range, range), 1);
    EXPECT_LE(measure_max_ulp_error(math::log, std::log, 0, range), 1);
  }
}

TEST(Math, BinaryFunctionsMatchStandardLibrary) {
  Random random(2);
  for (int i = 0; i < 50'000; ++i) {
    const Vec2 p = random.point_in(Rect(-5, -5, 10, 10));
    ASSERT_LE(get_ulp_distance(math::atan2(p.y, p.x), std::atan2(p.y, p.x)), 2) << p.y << ", " << p.x;
    ASSERT_LE(get_ulp_distance(math::pow(p.x + 5, p.y * 60), std::pow(p.x + 5, p.y * 60)), 1) << p.x << ", " << p.y;
  }
}

TEST(Math, SpecialValuesMatchStandardLibrary) {
  const std::array special_values{0.0, -0.0, 1.0,    -1.0,  0.5,    -0.5,     2.0,       -2.0,
                                  3.0, -3.0, 5e-324, 1e308, -1e308, infinity, -infinity, not_a_number};
  for (const double x : special_values) {
    EXPECT_LE(get_ulp_distance(math::exp(x), std::exp(x)), 1) << x;
    EXPECT_LE(get_ulp_distance(math::log(x), std::log(x)), 1) << x;
    EXPECT_LE(get_ulp_distance(math::asin(x), std::asin(x)), 1) << x;
    for (const double y : special_values) {
      EXPECT_LE(get_ulp_distance(math::pow(x, y), std::pow(x, y)), 1) << x << ", " << y;
      EXPECT_LE(get_ulp_distance(math::atan2(x, y), std::atan2(x, y)), 1) << x << ", " << y;
    }
  }
}

TEST(Math, RepresentableResultsAreExact) {
  EXPECT_EQ(math::sin(0), 0);
  EXPECT_EQ(math::cos(0), 1);
  EXPECT_EQ(math::sin(pi / 2), 1);
  EXPECT_EQ(math::cos(pi), -1);
  EXPECT_EQ(math::atan2(1, 0), pi / 2);
  EXPECT_EQ(math::log(1), 0);
  EXPECT_EQ(math::pow(81, 0.5), 9);
  for (int base = 2; base <= 20; ++base) {
    double power = 1;
    for (int exponent = 0; exponent <= 12; ++exponent) {
      EXPECT_EQ(math::pow(base, exponent), power) << base << "^" << exponent;
      power *= base;
    }
  }
}

TEST(Math, SinIsAccurateForLargeAngles) {
  for (const double angle : {2e6, -3e9, 1e15}) EXPECT_NEAR(math::sin(angle), std::sin(angle), 2e-15);
}

TEST(Math, HugeAnglesStayOnUnitCircle) {
  for (const double angle : {1e17, -1e100, 1.7e308}) EXPECT_NEAR(Vec2::polar(angle).length(), 1, 1e-15);
}

TEST(Math, CosOfNonFiniteAngleIsNaN) {
  for (const double angle : {infinity, -infinity, not_a_number}) EXPECT_TRUE(std::isnan(math::cos(angle)));
}

// Replays depend on these bits: a change here breaks every recording.
TEST(Math, ResultsAreBitIdenticalOnEveryPlatform) {
  Random random(3);
  std::uint64_t hash = 0;
  for (int i = 0; i < 10'000; ++i) {
    const double x = random.uniform(-20, 20);
    const double u = random.uniform();
    for (const double value : {math::sin(x), math::cos(x * 1e7), math::tan(x), math::asin(u), math::acos(u),
                               math::atan2(x, u), math::exp(x), math::log(u), math::pow(u, x), random.gaussian()}) {
      hash = std::rotl(hash, 7) * 31 + std::bit_cast<std::uint64_t>(value);
    }
  }
  EXPECT_EQ(hash, 17991444855206580088U);
}

}  // namespace
}  // namespace lutin
