#include <gtest/gtest.h>

#include "lutin/body.hpp"
#include "lutin/bounds.hpp"
#include "lutin/random.hpp"

namespace lutin {
namespace {

constexpr Rect area(0, 0, 100, 100);

Random unused_random(0);
const Frame half_tick_frame{unused_random, 0.5};

TEST(BodyStep, OneLongStepMatchesManyShortSteps) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    Body long_stepped{.velocity = {random.uniform(-300, 300), 0},
                      .acceleration = {random.uniform(-200, 200), 0},
                      .friction = random.pick({0.0, 90.0}),
                      .drag = random.pick({0.0, 1.5}),
                      .growth = random.pick({1.0, 2.0}),
                      .max_speed = random.pick({250.0, 1e9})};
    Body short_stepped = long_stepped;
    long_stepped.step(3);
    for (int tick = 0; tick < 300; ++tick) short_stepped.step(0.01);
    EXPECT_NEAR(short_stepped.position.x, long_stepped.position.x, 1e-6) << trial;
    EXPECT_NEAR(short_stepped.velocity.x, long_stepped.velocity.x, 1e-6) << trial;
  }
}

Body make_body_near_corner() { return {.position = {95, 95}, .size = {10, 10}, .velocity = {8, 8}}; }

TEST(BodyStep, IsInterpolated) {
  Body body = make_body_near_corner();
  EXPECT_EQ(body.at(half_tick_frame), Vec2(95, 95));
  body.step(1);
  EXPECT_EQ(body.at(half_tick_frame), Vec2(99, 99));
}

TEST(BodyStep, IsNotInterpolatedAcrossWrap) {
  Body body = make_body_near_corner();
  body.step(1);
  EXPECT_EQ(wrap(body, area), (Sides{.right = true, .bottom = true}));
  EXPECT_EQ(body.position, Vec2(-7, -7));
  EXPECT_EQ(body.at(half_tick_frame), Vec2(-11, -11));
}

TEST(BodyStep, IsNotInterpolatedAcrossTeleport) {
  Body body = make_body_near_corner();
  body.step(1);
  wrap(body, area);
  body.position = {50, 20};
  EXPECT_EQ(body.at(half_tick_frame), Vec2(50, 20));
}

}  // namespace
}  // namespace lutin
