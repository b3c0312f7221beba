#include <gtest/gtest.h>

#include <algorithm>
#include <lutin/camera.hpp>
#include <lutin/input.hpp>
#include <lutin/math.hpp>
#include <lutin/random.hpp>

namespace lutin {
namespace {

Random unused_random(0);

Frame make_frame(double blend = 1, double time = 0) { return {.random = unused_random, .blend = blend, .time = time}; }

TEST(Camera, TransformsAboutCenter) {
  const Camera camera{.size = {200, 100}, .center = {500, 500}, .zoom = 2, .angle = pi / 2};
  EXPECT_NEAR((camera.at(make_frame()) * Vec2(500, 510) - Vec2(120, 50)).length(), 0, 1e-9);
  EXPECT_NEAR((camera.to_world({120, 50}) - Vec2(500, 510)).length(), 0, 1e-9);
  EXPECT_NEAR(camera.view().height, 100, 1e-9);
}

/// Follows `target` for one second at `tick_rate`. It moves by 80 px in the first tick.
Camera follow_for_one_second(Body& target, int tick_rate) {
  Camera camera{.size = {200, 100}, .smoothing = 1};
  camera.follow(target, 1);
  for (int tick = 0; tick < tick_rate; ++tick) {
    target.move({tick == 0 ? 80 : 0, 0});
    camera.follow(target, 1.0 / tick_rate);
  }
  return camera;
}

TEST(CameraSmoothing, HalvesDistanceAtAnyTickRate) {
  for (const int tick_rate : {1, 60}) {
    Body target;
    EXPECT_NEAR(follow_for_one_second(target, tick_rate).center.x, 40, 1e-9);
  }
}

TEST(CameraSmoothing, CutsToTeleportedTarget) {
  for (const int tick_rate : {1, 60}) {
    Body target;
    Camera camera = follow_for_one_second(target, tick_rate);
    target.position = {900, 0};
    camera.follow(target, 1.0 / tick_rate);
    EXPECT_EQ(camera.view_at(make_frame(0.5)).center(), Vec2(900, 0));
  }
}

/// A camera with a shake of 10 px from time 3 to time 4.
Camera make_shaking_camera() {
  Camera camera{.size = {200, 100}};
  const Input input;
  camera.shake({.input = input, .random = unused_random, .time = 3}, 10, 1);
  return camera;
}

TEST(CameraShake, OffsetIsBoundedByDistance) {
  const Camera camera = make_shaking_camera();
  double max_offset = 0;
  for (int index = 0; index < 100; ++index)
    max_offset = std::max(max_offset, (camera.at(make_frame(1, 3 + index / 100.0)) * Vec2()).length());
  EXPECT_GT(max_offset, 5);
  EXPECT_LE(max_offset, 10);
}

TEST(CameraShake, EndsAfterDuration) { EXPECT_EQ(make_shaking_camera().at(make_frame(1, 4)), Transform()); }

TEST(CameraShake, DoesNotAffectToWorld) { EXPECT_EQ(make_shaking_camera().to_world({}), Vec2()); }

}  // namespace
}  // namespace lutin
