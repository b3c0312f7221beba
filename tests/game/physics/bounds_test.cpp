#include <gtest/gtest.h>

#include "lutin/bounds.hpp"

namespace lutin {
namespace {

constexpr Rect area(0, 0, 100, 100);

TEST(Bounds, BounceKeepsOvershootAcrossBothSides) {
  Body body{.size = {10, 10}, .velocity = {200, 95}};
  body.step(1);
  EXPECT_EQ(bounce(body, area), (Sides{.left = true, .right = true, .bottom = true}));
  EXPECT_EQ(body.position, Vec2(20, 85));
  EXPECT_EQ(body.velocity, Vec2(200, -95));
}

TEST(Bounds, BounceAddsNoEnergyToFallingBall) {
  for (const double restitution : {1.0, 0.8}) {
    Body ball{.position = {0, 20}, .size = {10, 10}, .acceleration = {0, 900}};
    for (int tick = 0; tick < 3000; ++tick) {
      ball.step(1.0 / 60);
      bounce(ball, area, restitution);
      ASSERT_GE(ball.position.y, 20 - 1e-6);
    }
    EXPECT_EQ(ball.position.y == 90 && ball.velocity.y == 0, restitution < 1);
  }
}

TEST(Bounds, ClampStopsOnlyBlockedAxis) {
  Body body{.size = {10, 10}, .velocity = {500, 30}};
  body.step(1);
  EXPECT_EQ(clamp(body, area), (Sides{.right = true}));
  EXPECT_EQ(body.position, Vec2(90, 30));
  EXPECT_EQ(body.velocity, Vec2(0, 30));
}

TEST(Bounds, SlideStopsOnlyBlockedAxis) {
  Body body{.size = {10, 10}, .velocity = {500, 30}};
  const Rect wall[] = {{50, 0, 1, 100}};
  body.step(1);
  EXPECT_EQ(slide(body, wall), (Sides{.right = true}));
  EXPECT_EQ(body.position, Vec2(40, 30));
}

}  // namespace
}  // namespace lutin
