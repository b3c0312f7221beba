// The camera's bounds, smoothing and pixel snapping.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <lutin/camera.hpp>
#include <set>

#include "scripted_game.hpp"

namespace lutin::test {
namespace {

constexpr double dt = 1.0 / 60;
constexpr Rect level(0, 0, 1000, 1000);

bool is_inside(const Rect& view, const Rect& bounds) {
  const Rect outer = bounds.inset(-1e-6);
  return outer.contains(view.position()) && outer.contains(view.position() + view.size());
}

/// The first pixel of `color`, row by row, or (-1, -1).
std::pair<int, int> find_pixel(const Canvas& canvas, Color color) {
  const ImageData pixels = canvas.snapshot().data();
  const auto index = static_cast<int>(std::ranges::find(pixels.pixels(), color) - pixels.pixels().begin());
  if (index == pixels.width() * pixels.height()) return {-1, -1};
  return {index % pixels.width(), index / pixels.width()};
}

TEST(CameraBounds, HoldForSmoothedCameraAfterResize) {
  const Body target{.position = {1, 500}};
  Camera camera{.size = {100, 100}, .bounds = level, .smoothing = 0.5};
  camera.follow(target, dt);
  camera.size.x = 300;
  camera.follow(target, dt);
  EXPECT_EQ(camera.center.x, 150);
}

TEST(CameraBounds, ApplyToPointerWithoutFollow) {
  const Camera camera{.size = {100, 100}, .center = {-500, 500}, .bounds = level};
  EXPECT_EQ(camera.to_world({0, 50}), Vec2(0, 500));
}

TEST(CameraBounds, HoldAfterRandomChangesAndShakes) {
  for (const bool pixel_art : {false, true}) {
    Random random(2);
    Body target{.position = {5, 5}, .size = {15, 15}};
    Camera camera{.size = {100, 100}, .bounds = level, .smoothing = 0.1};
    const auto update = [&](const Tick& tick) {
      target.move(random.point_in(Rect(-5, -5, 10, 10)));
      if (random.pick({true, false})) camera.follow(target, tick.dt);
      switch (random.pick({0, 1, 2, 3, 4})) {
        case 0: camera.zoom = random.pick({0.5, 1.0, 1.1, 2.0}); break;
        case 1: camera.angle = random.pick({0.0, 0.0, 0.3, 2.0}); break;
        case 2: camera.size = {random.pick({100, 121, 300}), 100}; break;
        case 3: camera.center += random.point_in(Rect(-30, -30, 60, 60)); break;
        default: camera.shake(tick, 20);
      }
      EXPECT_TRUE(is_inside(camera.view(), level)) << tick.number;
    };
    run_callbacks({.size = {8, 8}, .fps = 144, .pixel_art = pixel_art}, 400, update,
                  [&](Canvas& /*canvas*/, const Frame& frame) {
                    EXPECT_TRUE(is_inside(camera.view_at(frame), level)) << frame.ticks;
                  });
  }
}

TEST(CameraSmoothing, HalvesDistanceToPoint) {
  Camera camera{.size = {8, 8}, .smoothing = 1};
  camera.follow(Vec2(100, 0), dt);
  for (int tick = 0; tick < 60; ++tick) camera.follow(Vec2(500, 0), dt);
  EXPECT_NEAR(camera.center.x, 300, 1e-6);
}

TEST(CameraSmoothing, AppliesToTargetMovedByAssignment) {
  Body assigned;
  Body stepped;
  Camera actual{.size = {8, 8}, .smoothing = 1};
  Camera expected = actual;
  for (int tick = 0; tick < 60; ++tick) {
    assigned.position.x += 5;
    stepped.move({5, 0});
    actual.follow(assigned, dt);
    expected.follow(stepped, dt);
  }
  EXPECT_EQ(actual.center, expected.center);
}

TEST(CameraSmoothing, IgnoresTargetThatIsNotFinite) {
  Camera camera{.size = {8, 8}, .smoothing = 1};
  camera.follow(Vec2(100, 0), dt);
  camera.follow(Vec2(std::nan(""), 0), dt);
  EXPECT_EQ(camera.center, Vec2(100, 0));
}

TEST(CameraPixelArt, KeepsGapBetweenStaticSprites) {
  const Image red(ImageData({2, 2}, "red"));
  const Image lime(ImageData({2, 2}, "lime"));
  for (const double zoom : {1.0, 1.5, 3.0}) {
    Body target{.position = {30, 0}, .velocity = {7, 0}};
    Camera camera{.size = {65, 9}, .zoom = zoom, .smoothing = 0.05};
    std::set<int> gaps;
    const auto update = [&](const Tick& tick) {
      target.step(tick.dt);
      camera.follow(target, tick.dt);
      camera.shake(tick, 1);
    };
    const auto draw = [&](Canvas& canvas, const Frame& frame) {
      canvas.clear("black");
      canvas.transform(camera.at(frame));
      canvas.draw_image(red, {30.1, 0});
      canvas.draw_image(lime, {35.5, 0});
      if (frame.ticks > 0) gaps.insert(find_pixel(canvas, "lime").first - find_pixel(canvas, "red").first);
    };
    run_callbacks({.size = {65, 9}, .fps = 144, .pixel_art = true}, 40, update, draw);
    EXPECT_EQ(gaps.size(), 1) << zoom;
  }
}

TEST(CameraPixelArt, KeepsFollowedSpriteStationary) {
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    const int sprite_size = random.pick({4, 5, 7});
    const Image sprite(ImageData({sprite_size, sprite_size}, "red"));
    const Size canvas_size = {random.pick({40, 41}), random.pick({40, 41})};
    const Vec2 body_size(random.pick({0, 4, 5}), random.pick({4, 7}));
    const Vec2 sprite_pivot = Vec2(sprite.size()) * random.pick({0.0, 0.5});
    const Vec2 velocity(random.pick({50.0, 30.0, -77.7}), random.pick({0.0, 15.0}));
    const bool is_assigned = random.pick({false, true});
    Body target{.size = body_size, .pivot = body_size * random.pick({0.0, 0.5}), .velocity = velocity};
    Camera camera{.size = canvas_size,
                  .zoom = random.pick({0.5, 1.0, 1.0, 1.5, 3.0}),
                  .smoothing = random.pick({0.0, 0.0, 0.005})};
    std::set<std::pair<int, int>> positions;
    const auto update = [&](const Tick& tick) {
      if (is_assigned) {
        target.position += velocity * tick.dt;
      } else {
        target.step(tick.dt);
      }
      camera.follow(target, tick.dt);
    };
    const auto draw = [&](Canvas& canvas, const Frame& frame) {
      canvas.clear("black");
      canvas.transform(camera.at(frame));
      canvas.draw_image(sprite, target.at(frame), {.pivot = sprite_pivot});
      if (frame.ticks > (camera.smoothing > 0 ? 10 : 0)) positions.insert(find_pixel(canvas, "red"));
    };
    run_callbacks({.size = canvas_size, .fps = 144, .pixel_art = true}, 60, update, draw);
    ASSERT_EQ(positions.size(), 1) << "trial " << trial;
    EXPECT_GE(positions.begin()->first, 0);
  }
}

TEST(CameraPixelArt, SceneryNeverMovesBackwards) {
  for (const double smoothing : {0.0, 0.1}) {
    Body target{.position = {0.3, 0}, .size = {15, 15}, .velocity = {50, 0}};
    Camera camera{.size = {8, 8}, .center = {7, 7}, .dead_zone = {21, 21}, .smoothing = smoothing};
    std::vector<double> translations;
    const auto update = [&](const Tick& tick) {
      if (tick.number < 120) target.step(tick.dt);
      camera.follow(target, tick.dt);
    };
    run_callbacks({.size = {8, 8}, .fps = 144, .pixel_art = true}, 200, update,
                  [&](Canvas& /*canvas*/, const Frame& frame) { translations.push_back(camera.at(frame).e); });
    EXPECT_TRUE(std::ranges::is_sorted(translations, std::greater())) << smoothing;
    EXPECT_LT(translations.back(), -80);
  }
}

}  // namespace
}  // namespace lutin::test
