// Interpolation of values that the game assigns to.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <lutin/bounds.hpp>
#include <lutin/camera.hpp>
#include <lutin/math.hpp>
#include <lutin/parallax.hpp>
#include <thread>

#include "scripted_game.hpp"

namespace lutin::test {
namespace {

using Sampler = std::function<double(const Frame&)>;

/// The values of `sample` in the frames after the first few of 60 ticks.
std::vector<double> sample_frames(const UpdateCallback& update, const Sampler& sample, double fps = 144) {
  std::vector<double> values;
  run_callbacks({.size = {8, 8}, .fps = fps}, 60, update, [&](Canvas& /*canvas*/, const Frame& frame) {
    const double value = sample(frame);
    if (frame.ticks > 4 && frame.ticks < 58) values.push_back(value);
  });
  EXPECT_GT(values.size(), 10);
  return values;
}

void expect_constant_rate(const std::vector<double>& values, double expected_per_frame) {
  for (std::size_t index = 1; index < values.size(); ++index)
    ASSERT_NEAR(values[index] - values[index - 1], expected_per_frame, 1e-4) << "frame " << index;
}

TEST(BodyInterpolation, AssignedMotionIsUniformWithoutStep) {
  for (const double fps : {25.0, 50.0, 144.0}) {
    for (const double speed : {5.0, -0.25, 90.0}) {
      Body body;
      const auto values = sample_frames([&](const Tick& /*tick*/) { body.position.x += speed; },
                                        [&](const Frame& frame) { return body.at(frame).x; }, fps);
      expect_constant_rate({values.begin() + 1, values.end()}, speed * 60 / fps);
    }
  }
}

TEST(BodyInterpolation, AssignedMotionIsUniformBeforeOrAfterStep) {
  for (const double fps : {25.0, 50.0, 144.0}) {
    for (const Vec2 before_and_after : {Vec2(5, 0), Vec2(0, 5), Vec2(2, 3)}) {
      Body body{.velocity = {120, 0}};
      const auto update = [&](const Tick& tick) {
        body.position.x += before_and_after.x;
        body.step(tick.dt);
        body.position.x += before_and_after.y;
      };
      expect_constant_rate(sample_frames(update, [&](const Frame& frame) { return body.at(frame).x; }, fps), 420 / fps);
    }
  }
}

TEST(BodyInterpolation, FollowsRandomMixOfStepsAndAssignments) {
  Random random(1);
  Body body{.velocity = {90, 0}};
  double previous_x = 0;
  const auto update = [&](const Tick& tick) {
    previous_x = body.position.x;
    for (int count = random.pick({0, 1, 1, 2, 3}); count > 0; --count) {
      if (random.pick({true, false})) {
        body.step(tick.dt);
      } else {
        body.position.x += random.uniform(-8, 8);
      }
    }
  };
  run_callbacks({.size = {8, 8}, .fps = 144}, 500, update, [&](Canvas& /*canvas*/, const Frame& frame) {
    const double drawn_x = body.at(frame).x;
    if (frame.ticks < 2) return;
    EXPECT_NEAR(drawn_x, std::lerp(previous_x, body.position.x, frame.blend), 1e-9) << frame.ticks;
  });
}

TEST(BodyInterpolation, SkipsTeleportAmidAssignedMotion) {
  for (const double fps : {25.0, 144.0}) {
    for (const bool is_stepped : {false, true}) {
      Body body;
      const auto update = [&](const Tick& tick) {
        body.position.x += tick.number == 20 ? 1000 : 5;
        if (is_stepped) body.step(tick.dt);
      };
      for (const double x : sample_frames(update, [&](const Frame& frame) { return body.at(frame).x; }, fps))
        EXPECT_TRUE(x <= 100 || x >= 1100) << x;
    }
  }
}

TEST(BodyInterpolation, SkipsShortExplicitTeleport) {
  Body body;
  Camera camera{.size = {8, 8}, .smoothing = 1};
  const auto update = [&](const Tick& tick) {
    if (tick.number == 20) body.teleport({10, 0});
    camera.follow(body, tick.dt);
  };
  const auto sample = [&](const Frame& frame) { return body.at(frame).x + camera.view_at(frame).center().x; };
  for (const double sum : sample_frames(update, sample)) EXPECT_TRUE(sum == 0 || sum == 20) << sum;
}

TEST(BodyInterpolation, AssignedAngleIsUniformAcrossFullTurn) {
  Body body;
  const auto values = sample_frames([&](const Tick& /*tick*/) { body.angle = std::fmod(body.angle + 0.24, tau); },
                                    [&](const Frame& frame) { return body.angle_at(frame); });
  for (std::size_t index = 1; index < values.size(); ++index)
    ASSERT_NEAR(std::remainder(values[index] - values[index - 1], tau), 0.1, 1e-6);
}

TEST(BodyInterpolation, AssignedMotionStaysInsideClampedBounds) {
  Body body;
  const auto update = [&](const Tick& tick) {
    body.position.x += tick.number % 20 < 15 ? 5 : -5;
    clamp(body, {0, 0, 42, 42});
  };
  EXPECT_EQ(std::ranges::max(sample_frames(update, [&](const Frame& frame) { return body.at(frame).x; })), 42);
}

TEST(BodyInterpolation, IsSameFromTwoThreads) {
  Body body;
  const auto sample = [&](const Frame& frame) {
    double other_x = 0;
    std::thread other([&] { other_x = body.at(frame).x; });
    const double x = body.at(frame).x;
    other.join();
    return (x + other_x) / 2;
  };
  expect_constant_rate(sample_frames([&](const Tick& /*tick*/) { body.position.x += 12; }, sample), 5);
}

TEST(ParallaxInterpolation, CombinesAssignmentWithStepAcrossRepeats) {
  Parallax layer{.image = Image(ImageData({16, 4}, "red")), .speed = 72};
  const auto update = [&](const Tick& tick) {
    layer.offset.x -= 1.2;
    layer.step(tick.dt);
  };
  const auto values = sample_frames(update, [&](const Frame& frame) {
    return layer.internal_motion.interpolate_position(layer.offset, frame, {16, 0}).x;
  });
  for (std::size_t index = 1; index < values.size(); ++index)
    ASSERT_NEAR(std::remainder(values[index] - values[index - 1], 16), -1, 1e-5);
}

TEST(CameraInterpolation, EachAssignedPropertyIsUniform) {
  Camera camera{.size = {100, 100}};
  const auto get_view = [&](const Frame& frame) { return camera.view_at(frame); };
  expect_constant_rate(sample_frames([&](const Tick& /*tick*/) { camera.center.x += 12; },
                                     [&](const Frame& frame) { return get_view(frame).x; }),
                       5);
  expect_constant_rate(sample_frames([&](const Tick& /*tick*/) { camera.size.x += 12; },
                                     [&](const Frame& frame) { return get_view(frame).width; }),
                       5);
  expect_constant_rate(sample_frames([&](const Tick& /*tick*/) { camera.zoom += 0.012; },
                                     [&](const Frame& frame) { return camera.at(frame).a; }),
                       0.005);
  expect_constant_rate(sample_frames([&](const Tick& /*tick*/) { camera.angle += 0.012; },
                                     [&](const Frame& frame) { return camera.at(frame).vector({1, 0}).angle(); }),
                       -0.005);
}

TEST(CameraInterpolation, TargetMovedByAssignmentIsStationaryOnCanvas) {
  Body body;
  Camera camera{.size = {100, 100}};
  const auto update = [&](const Tick& tick) {
    body.position.x += 5;
    camera.follow(body, tick.dt);
  };
  expect_constant_rate(sample_frames(update, [&](const Frame& frame) { return (camera.at(frame) * body.at(frame)).x; }),
                       0);
}

TEST(CameraInterpolation, IsStationaryAfterTargetStopsStepping) {
  Body body{.velocity = {300, 0}};
  Camera camera{.size = {100, 100}};
  const auto update = [&](const Tick& tick) {
    if (tick.number < 2) body.step(tick.dt);
    camera.follow(body, tick.dt);
  };
  expect_constant_rate(sample_frames(update, [&](const Frame& frame) { return camera.at(frame).e; }), 0);
}

TEST(CameraInterpolation, FollowedPointIsUniform) {
  for (const double smoothing : {0.0, 0.002}) {
    Camera camera{.size = {100, 100}, .smoothing = smoothing};
    const auto update = [&](const Tick& tick) { camera.follow(Vec2(tick.number * 12, 0), tick.dt); };
    expect_constant_rate(sample_frames(update, [&](const Frame& frame) { return camera.at(frame).e; }), -5);
  }
}

TEST(CameraInterpolation, EdgeStaysOnBoundWhileZooming) {
  for (const double zoom_delta : {0.01, -0.01}) {
    const Body body{.position = {0, 500}};
    Camera camera{.size = {100, 100}, .bounds = Rect(0, 0, 1000, 1000), .zoom = 2};
    const auto update = [&](const Tick& tick) {
      camera.zoom += zoom_delta;
      camera.follow(body, tick.dt);
    };
    for (const double left : sample_frames(update, [&](const Frame& frame) { return camera.view_at(frame).x; }))
      ASSERT_NEAR(left, 0, 1e-3);
  }
}

}  // namespace
}  // namespace lutin::test
