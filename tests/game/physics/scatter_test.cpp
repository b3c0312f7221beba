#include "lutin/scatter.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "lutin/broad_phase.hpp"
#include "lutin/overlap.hpp"
#include "lutin/random.hpp"

namespace lutin {
namespace {

std::vector<Rect> fill_area(Scatter& scatter, Random& random, Vec2 size) {
  std::vector<Rect> boxes;
  while (const std::optional<Rect> box = scatter.place(random, size)) boxes.push_back(*box);
  return boxes;
}

TEST(ScatterFill, FailsOnlyWhenNoGapRemains) {
  Random random(3);
  Scatter scatter({0, 0, 100, 100}, 10);
  scatter.keep_clear({5, 5, 10, 10});
  std::vector<Rect> placed = {{5, 5, 10, 10}};
  while (const auto box = scatter.place(random, {10, 10})) {
    for (const Rect& other : placed) ASSERT_FALSE(overlaps(*box, other));
    placed.push_back(*box);
  }
  EXPECT_EQ(placed.size(), 1 + 96);
}

// Replays of release 0.1.0 depend on these placements.
TEST(ScatterFill, KeepsPlacementsForSeed) {
  Random random(7);
  Scatter scatter({0, 0, 200, 200});
  const std::vector<Rect> boxes = fill_area(scatter, random, {16, 16});
  ASSERT_EQ(boxes.size(), 89U);
  EXPECT_EQ(boxes.back().position(), Vec2(164, 44));
}

TEST(ScatterFill, LeavesNoGapInLargeArea) {
  constexpr int side = 700;
  Random random(1);
  Scatter scatter({0, 0, side, side});
  BroadPhase broad_phase;
  broad_phase.set(fill_area(scatter, random, {4, 4}));
  EXPECT_TRUE(broad_phase.pairs().empty());
  for (int y = 0; y <= side - 4; ++y) {
    for (int x = 0; x <= side - 4; ++x) ASSERT_FALSE(broad_phase.overlapping({x, y, 4, 4}).empty()) << x << ", " << y;
  }
}

TEST(ScatterFill, PlacesSmallerBoxesAfterLargerOnesFail) {
  Random random(2);
  Scatter scatter({0, 0, 200, 200});
  std::vector<Rect> boxes = fill_area(scatter, random, {30, 30});
  const std::vector<Rect> small_boxes = fill_area(scatter, random, {30, 5});
  EXPECT_FALSE(small_boxes.empty());
  for (const Rect& box : small_boxes) {
    ASSERT_TRUE(std::ranges::none_of(boxes, [&](const Rect& other) { return overlaps(box, other); }));
    boxes.push_back(box);
  }
}

TEST(ScatterFill, StartsAgainAfterClear) {
  Scatter scatter({0, 0, 300, 300});
  Random first_random(3);
  Random second_random(3);
  const std::vector<Rect> expected = fill_area(scatter, first_random, {16, 16});
  scatter.clear();
  EXPECT_EQ(fill_area(scatter, second_random, {16, 16}), expected);
}

}  // namespace
}  // namespace lutin
