#include "lutin/path_finder.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "game/navigation/navigation_grid.hpp"
#include "lutin/overlap.hpp"
#include "lutin/random.hpp"

namespace lutin {
namespace {

struct Level {
  Rect area{0, 0, 200, 160};
  Vec2 size{10, 10};
  double grid = 16;
  std::vector<Rect> solids;

  [[nodiscard]] PathFinder make_finder() const {
    PathFinder finder(area, size, grid);
    finder.set_solids(solids);
    return finder;
  }

  [[nodiscard]] bool is_free(Vec2 position) const {
    const Rect box = Rect(position, size).inset(1e-6);
    return area.contains(box.position()) && area.contains(box.position() + box.size()) &&
           std::ranges::none_of(solids, [&](const Rect& solid) { return overlaps(box, solid); });
  }

  /// Follows `next_move` until it is zero, and expects no collision after the first free position.
  Vec2 follow_path(PathFinder& finder, Vec2 position, Vec2 goal, double speed) const {
    for (int tick = 0; tick < 100'000; ++tick) {
      const Vec2 move = finder.next_move(position, goal);
      if (move == Vec2()) return position;
      EXPECT_LE(move.length(), grid + 1e-6);
      const bool was_free = is_free(position);
      position += move.length() > speed ? move.normalized() * speed : move;
      if (was_free && !is_free(position)) break;
    }
    ADD_FAILURE() << "collision or timeout at " << position.x << ", " << position.y;
    return position;
  }

  [[nodiscard]] Vec2 follow_path(Vec2 position, Vec2 goal, double speed = 1.5) const {
    PathFinder finder = make_finder();
    return follow_path(finder, position, goal, speed);
  }
};

TEST(PathFinder, FindsShortestPathAroundWall) {
  PathFinder finder = Level{.area = {0, 0, 100, 100}, .grid = 2, .solids = {{40, 0, 1, 80}}}.make_finder();
  EXPECT_EQ(finder.distance({0, 0}, {90, 0}), 90 + 2 * 80);
  Vec2 position;
  for (int step = 0; step < 125; ++step) position += finder.next_move(position, {90, 0});
  EXPECT_EQ(position, Vec2(90, 0));
}

TEST(PathFinder, FindsNoPathAfterGapIsClosed) {
  Level level{.area = {0, 0, 100, 100}, .grid = 2, .solids = {{40, 0, 1, 80}}};
  PathFinder finder = level.make_finder();
  EXPECT_TRUE(finder.distance({0, 0}, {90, 0}));
  level.solids.emplace_back(40, 89, 1, 11);
  finder.set_solids(level.solids);
  EXPECT_FALSE(finder.distance({0, 0}, {90, 0}));
}

TEST(PathFollower, ArrivesAtAnySpeed) {
  const Level level{.solids = {{60, 0, 20, 120}}};
  for (const double speed : {0.02, 0.5, 7.9, 8.0, 16.0, 100.0})
    EXPECT_EQ(level.follow_path({16, 16}, {160, 16}, speed), Vec2(160, 16)) << speed;
}

TEST(PathFollower, ConnectsPositionsWhoseNearestGridPointIsBlocked) {
  const Level level{.solids = {{53, 20, 30, 100}}};
  EXPECT_TRUE(level.make_finder().distance({0, 0}, {43, 70}));
  EXPECT_EQ(level.follow_path({0, 0}, {43, 70}), Vec2(43, 70));
  EXPECT_EQ(level.follow_path({43, 70}, {150, 3}), Vec2(150, 3));
}

TEST(PathFollower, PassesExactGapBetweenGridLines) {
  const Level level{.solids = {{50, 0, 80, 37}, {50, 47, 80, 113}}};
  EXPECT_EQ(level.follow_path({0, 100}, {180, 100}), Vec2(180, 100));
  EXPECT_EQ(level.follow_path({0, 100}, {90, 37}), Vec2(90, 37));
}

TEST(PathFollower, StopsAtNearestReachablePositionToBlockedGoal) {
  const Level level{.solids = {{100, 0, 20, 160}}};
  EXPECT_EQ(level.follow_path({0, 0}, {118, 70}), Vec2(90, 70));
  EXPECT_FALSE(level.make_finder().distance({0, 0}, {105, 70}));
}

TEST(PathFollower, StopsAtEdgeForGoalOutsideArea) { EXPECT_EQ(Level().follow_path({0, 0}, {900, 70}), Vec2(190, 70)); }

TEST(PathFollower, StaysIfFreeGoalIsUnreachable) {
  EXPECT_EQ((Level{.solids = {{100, 0, 1, 160}}}.follow_path({5, 5}, {150, 70})), Vec2(5, 5));
}

TEST(PathFollower, LeavesSolidThatItStartsIn) {
  EXPECT_EQ((Level{.solids = {{50, 50, 60, 60}}}.follow_path({70, 70}, {0, 0})), Vec2(0, 0));
}

TEST(PathFollower, IgnoresNonFinitePositions) {
  PathFinder finder = Level().make_finder();
  EXPECT_EQ(finder.next_move({std::nan(""), 0}, {16, 16}), Vec2());
  EXPECT_FALSE(finder.distance({16, 16}, {std::nan(""), 0}));
}

/// A random walk in small, free steps proves that its two ends are connected.
TEST(PathFollower, ArrivesInRandomLevels) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    Level level{.size = random.point_in(Rect(4, 4, 14, 14)), .grid = random.pick({3.0, 7.3, 16.0, 40.0})};
    while (level.solids.size() < 18) {
      const Vec2 position = random.point_in(level.area);
      level.solids.emplace_back(position, random.point_in(Rect(0.5, 0.5, 35, 35)));
    }
    Vec2 start = random.point_in(level.area);
    while (!level.is_free(start)) start = random.point_in(level.area);
    Vec2 goal = start;
    for (int leg = 0; leg < 60; ++leg) {
      const Vec2 step = random.pick({Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) * random.uniform(0.5, 3);
      for (int count = random.integer(1, 25); count > 0 && level.is_free(goal + step); --count) goal += step;
    }
    PathFinder finder = level.make_finder();
    const double speed = random.pick({0.4, 1.7, 6.0, 50.0});
    ASSERT_TRUE(finder.distance(start, goal)) << seed;
    ASSERT_NEAR((level.follow_path(finder, start, goal, speed) - goal).length(), 0, 1e-9) << seed;
    const Vec2 blocked_goal = level.solids[0].center();
    const Vec2 end = level.follow_path(finder, start, blocked_goal, speed);
    ASSERT_LE((end - blocked_goal).length(), (goal - blocked_goal).length() + 1e-6) << seed;
  }
}

TEST(NavigationGrid, ExpandsOnlyPointsNearGoal) {
  detail::NavigationGrid grid(2000, 2000);
  EXPECT_EQ(grid.count_steps({1000, 1000}, {1003, 1000}), 3);
  EXPECT_LT(grid.get_expansion_count(), 30U);
}

TEST(NavigationGrid, CachesAlternatingGoals) {
  for (const int goal_count : {2, 10}) {
    detail::NavigationGrid grid(100, 100);
    for (int query = 0; query < 500; ++query)
      EXPECT_EQ(grid.count_steps({99, 99}, {query % goal_count, 0}), 198 - query % goal_count);
    EXPECT_LE(grid.get_expansion_count(), (goal_count == 2 ? 2U : 20U) * 100 * 100);
  }
}

TEST(NavigationGrid, KeepsCacheWithinBudget) {
  detail::NavigationGrid grid(500, 500);
  for (int query = 0; query < 60; ++query) {
    EXPECT_EQ(grid.count_steps({499, 499}, {query % 30, 0}), 998 - query % 30);
    EXPECT_LE(grid.get_cache_bytes(), detail::NavigationGrid::max_cache_bytes);
  }
}

}  // namespace
}  // namespace lutin
