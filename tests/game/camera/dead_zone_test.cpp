#include <gtest/gtest.h>

#include <utility>

#include "lutin/body.hpp"
#include "lutin/camera.hpp"

namespace lutin {
namespace {

Camera make_camera() { return {.size = {100, 100}, .dead_zone = {20, 20}, .bounds = Rect(0, 0, 300, 60)}; }

TEST(CameraDeadZone, MovesOnlyWhenTargetLeavesIt) {
  Camera camera = make_camera();
  Body target{.position = {50, 50}};
  for (const auto& [displacement, expected_x] : {std::pair{10, 50}, {15, 65}, {-10, 65}}) {
    target.move({displacement, 0});
    camera.follow(target, 1);
    EXPECT_EQ(camera.center, Vec2(expected_x, 30));
  }
}

TEST(CameraDeadZone, StopsAtBounds) {
  Camera camera = make_camera();
  Body target{.position = {65, 50}};
  camera.follow(target, 1);
  target.move({900, 0});
  camera.follow(target, 1);
  EXPECT_EQ(camera.center, Vec2(250, 30));
}

}  // namespace
}  // namespace lutin
