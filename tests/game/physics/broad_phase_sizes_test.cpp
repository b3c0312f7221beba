#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "lutin/broad_phase.hpp"
#include "lutin/overlap.hpp"
#include "lutin/random.hpp"

namespace lutin {
namespace {

/// Overlapping pairs of boxes of 16 px, `step` apart, and one `outlier` that touches none.
void expect_only_pairs_overlap(Vec2 step, const Rect& outlier) {
  constexpr std::uint32_t pair_count = 150'000;
  std::vector<Rect> boxes;
  boxes.reserve(2 * pair_count + 1);
  for (std::uint32_t i = 0; i < 2 * pair_count; ++i) boxes.emplace_back(step * (i >> 1) + Vec2(i % 2, 0), Vec2(16, 16));
  boxes.push_back(outlier);
  BroadPhase broad_phase;
  broad_phase.set(boxes);
  EXPECT_EQ(broad_phase.pairs().size(), pair_count);
  for (std::uint32_t i = 0; i < 2 * pair_count; ++i) ASSERT_EQ(broad_phase.overlapping(boxes[i]).size(), 2U);
}

TEST(BroadPhaseSizes, HandlesColumnBesideTallBox) { expect_only_pairs_overlap({0, 20}, {-50, -1e12, 20, 2e12}); }

TEST(BroadPhaseSizes, HandlesRowBesideWideBox) { expect_only_pairs_overlap({20, 0}, {-1e12, 17, 2e12, 1}); }

TEST(BroadPhaseSizes, HandlesColumnBesideHugeBox) { expect_only_pairs_overlap({0, 20}, {-2e12, 0, 1e12, 1e12}); }

TEST(BroadPhaseSizes, KeepsResultOrderWhenSwitchingToTree) {
  Random random(1);
  std::vector<Rect> boxes = {{-1e6, 100, 2e6, 900}};
  while (boxes.size() < 3000) boxes.emplace_back(random.point_in(Rect(0, 0, 90'000, 60)), Vec2(30, 30));
  BroadPhase broad_phase;
  broad_phase.set(boxes);
  const Rect area(80'000, 0, 400, 200);
  const std::span<const std::uint32_t> first_result = broad_phase.overlapping(area);
  const std::vector expected(first_result.begin(), first_result.end());
  EXPECT_GT(expected.size(), 5U);
  for (int query = 0; query < 5000; ++query) ASSERT_TRUE(std::ranges::equal(broad_phase.overlapping(area), expected));
}

TEST(BroadPhaseSizes, FindsEachPairOnceAmongMixedSizes) {
  Random random(2);
  std::vector<Rect> boxes = {{-50, -1e9, 60, 2e9}};
  while (boxes.size() < 2000) {
    const Vec2 size{random.pick({0.0, 5.0, 90.0}), random.pick({0.0, 5.0, 20.0, 300.0})};
    boxes.emplace_back(random.point_in(Rect(0, 0, 50, 100'000)), size);
  }
  std::vector<std::pair<std::size_t, std::size_t>> expected;
  for (std::size_t a = 0; a < boxes.size(); ++a) {
    for (std::size_t b = a + 1; b < boxes.size(); ++b) {
      if (overlaps(boxes[a], boxes[b])) expected.emplace_back(a, b);
    }
  }
  BroadPhase broad_phase;
  broad_phase.set(boxes);
  std::vector<std::pair<std::size_t, std::size_t>> actual;
  for (const auto [a, b] : broad_phase.pairs()) actual.emplace_back(a, b);
  std::ranges::sort(actual);
  EXPECT_EQ(actual, expected);
}

}  // namespace
}  // namespace lutin
