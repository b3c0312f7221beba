#include "lutin/noise.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "lutin/random.hpp"

namespace lutin {
namespace {

constexpr int sample_count = 20'000;

/// Calls `visit(noise, point, z)` at `sample_count` random points.
void for_each_sample(int octaves, auto visit) {
  const Noise noise{.seed = 3, .octaves = octaves};
  Random random(1);
  for (int i = 0; i < sample_count && !testing::Test::HasFatalFailure(); ++i)
    visit(noise, random.point_in(Rect(-500, -500, 1000, 1000)), i / 7.0);
}

TEST(Noise, StaysInRange) {
  for (const int octaves : {1, 4}) {
    for_each_sample(octaves,
                    [](const Noise& noise, Vec2 point, double z) { ASSERT_LT(std::abs(noise.at(point, z)), 1); });
  }
}

TEST(Noise, IsContinuous) {
  for (const int octaves : {1, 4}) {
    for_each_sample(octaves, [](const Noise& noise, Vec2 point, double z) {
      ASSERT_NEAR(noise.at(point + Vec2(1e-4, 1e-4), z), noise.at(point, z), 3e-3);
    });
  }
}

TEST(Noise, HasZeroMean) {
  for (const int octaves : {1, 4}) {
    double sum = 0;
    for_each_sample(octaves, [&](const Noise& noise, Vec2 point, double z) { sum += noise.at(point, z); });
    EXPECT_NEAR(sum / sample_count, 0, 0.02);
  }
}

TEST(Noise, UsesMostOfItsRange) {
  for (const int octaves : {1, 4}) {
    double max_value = 0;
    for_each_sample(octaves, [&](const Noise& noise, Vec2 point, double z) {
      max_value = std::max(max_value, noise.at(point, z));
    });
    EXPECT_GT(max_value, 0.7);
  }
}

TEST(Noise, IsDeterminedBySeed) {
  EXPECT_EQ(Noise{1}.at(2, 3), Noise{1}.at(2, 3));
  EXPECT_NE(Noise{1}.at(2, 3), Noise{2}.at(2, 3));
}

TEST(Noise, VariesAtIntegerCoordinates) { EXPECT_NE(Noise{1}.at(2, 3), Noise{1}.at(3, 2)); }

TEST(Noise, IsZeroAtNaN) { EXPECT_EQ(Noise{}.at(NAN), 0); }

TEST(Noise, StaysInRangeForExtremeArguments) { EXPECT_LT(std::abs(Noise{0, 99}.at(1e200, -1e19)), 1); }

}  // namespace
}  // namespace lutin
