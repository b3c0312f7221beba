#include <gtest/gtest.h>

#include "lutin/overlap.hpp"

namespace lutin {
namespace {

constexpr Rect area(0, 0, 100, 100);

TEST(Overlaps, ExcludesTouchingShapes) {
  EXPECT_FALSE(overlaps(area, Rect(100, 0, 5, 5)));
  EXPECT_TRUE(overlaps(area, Rect(99, 99, 5, 5)));
  EXPECT_FALSE(overlaps(Circle{{103, 104}, 5}, area));
  EXPECT_TRUE(overlaps(Circle{{103, 103}, 5}, area));
  EXPECT_FALSE(overlaps(Circle{{0, 0}, 2}, Circle{{3, 4}, 3}));
  EXPECT_TRUE(overlaps(Vec2(0, 0), area));
}

}  // namespace
}  // namespace lutin
