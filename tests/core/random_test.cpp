#include "lutin/random.hpp"

#include <gtest/gtest.h>

#include <climits>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "lutin/error.hpp"

namespace lutin {
namespace {

constexpr int sample_count = 60'000;

TEST(Random, CopyProducesSameSequence) {
  Random original(7);
  original.bits();
  Random copy = original;
  for (int i = 0; i < 100; ++i) ASSERT_EQ(copy.bits(), original.bits());
}

TEST(Random, EachSeedStreamPairIsDistinct) {
  std::set<std::uint64_t> first_outputs;
  for (std::uint64_t i = 0; i < 2500; ++i) first_outputs.insert(Random(i / 50, i % 50).bits());
  EXPECT_EQ(first_outputs.size(), 2500U);
}

TEST(Random, IntegerIsUniformOverInclusiveRange) {
  Random random;
  std::map<int, int> counts;
  for (int i = 0; i < sample_count; ++i) ++counts[random.integer(3, -2)];
  ASSERT_EQ(counts.size(), 6U);
  for (int value = -2; value <= 3; ++value) EXPECT_NEAR(counts[value], sample_count / 6.0, 400);
}

TEST(Random, IntegerAcceptsExtremeBounds) {
  Random random;
  EXPECT_EQ(random.integer(INT_MAX, INT_MAX), INT_MAX);
  EXPECT_NE(random.integer(INT_MIN, INT_MAX), random.integer(INT_MIN, INT_MAX));
}

TEST(Random, PointInRectIsInside) {
  Random random;
  const Rect rect(-3, 10, 5, 2);
  for (int i = 0; i < sample_count; ++i) ASSERT_TRUE(rect.contains(random.point_in(rect)));
}

TEST(Random, PointInCircleIsUniformOverDisc) {
  Random random;
  const Circle circle{{4, 4}, 2};
  double inner_count = 0;
  for (int i = 0; i < sample_count; ++i) {
    const double radius = (random.point_in(circle) - circle.center).length();
    ASSERT_LE(radius, 2);
    inner_count += radius < 1;
  }
  EXPECT_NEAR(inner_count / sample_count, 0.25, 0.01);
}

TEST(Random, ChanceMatchesProbability) {
  Random random;
  double true_count = 0;
  for (int i = 0; i < sample_count; ++i) true_count += random.chance(0.3);
  EXPECT_NEAR(true_count / sample_count, 0.3, 0.01);
}

TEST(Random, GaussianHasRequestedMoments) {
  Random random;
  double sum = 0;
  double sum_of_squares = 0;
  for (int i = 0; i < sample_count; ++i) {
    const double offset = random.gaussian(10, 2) - 10;
    sum += offset;
    sum_of_squares += offset * offset;
  }
  EXPECT_NEAR(sum / sample_count, 0, 0.04);
  EXPECT_NEAR(sum_of_squares / sample_count, 4, 0.1);
}

TEST(Random, ShuffleIsUniformOverPermutations) {
  Random random;
  std::map<std::string, int> counts;
  for (int i = 0; i < sample_count; ++i) {
    std::string letters = "abc";
    random.shuffle(letters);
    ++counts[letters];
  }
  ASSERT_EQ(counts.size(), 6U);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, sample_count / 6.0, 400) << order;
}

TEST(Random, PickReturnsReferenceToElement) {
  Random random;
  std::vector<int> items{1};
  random.pick(items) = 2;
  EXPECT_EQ(random.pick(std::as_const(items)), 2);
}

TEST(Random, PickAcceptsTemporaries) {
  Random random;
  EXPECT_EQ(random.pick(std::vector{5, 5}), 5);
  EXPECT_STREQ(random.pick({"red", "red"}), "red");
}

TEST(Random, PickThrowsForEmptyRange) {
  Random random;
  std::vector<int> items;
  EXPECT_THROW(random.pick(items), Error);
}

}  // namespace
}  // namespace lutin
