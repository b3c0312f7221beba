// Particles far from the origin, and launch callbacks that change their pool.
#include <gtest/gtest.h>

#include <lutin/canvas.hpp>
#include <lutin/emitter.hpp>
#include <lutin/error.hpp>
#include <lutin/particles.hpp>

namespace lutin {
namespace {

constexpr double dt = 1.0 / 60;
constexpr Vec2 far_positions[] = {{1e6, 0}, {-3e4, 5e5}, {1e9, -1e9}};

ImageData draw_at(Vec2 origin, const std::function<void(Canvas&, const Frame&)>& draw) {
  Random random;
  Canvas canvas(32, 32);
  canvas.translate(-origin);
  draw(canvas, {random, 0.5});
  return canvas.snapshot().data();
}

/// Every third of 3,000 particles ends in the first step, in which all move from y = 0 to y = 1.
Particles make_expiring_particles() {
  Particles particles(4000);
  for (int index = 0; index < 3000; ++index)
    particles.emit({.position = {index, 0}, .velocity = {0, 1}, .radius = 0.1, .life = index % 3 == 0 ? 0.5 : 9});
  return particles;
}

int count_at_y(const Particles& particles, double y) {
  int count = 0;
  for (std::size_t index = 0; index < particles.size(); ++index) count += particles[index].position.y == y ? 1 : 0;
  return count;
}

TEST(FarParticles, MoveAtTheirVelocity) {
  Particles particles(10);
  particles.emit({.velocity = {20, -1}});
  for (const Vec2 start : far_positions) particles.emit({.position = start, .velocity = {20, -1}});
  for (int tick = 0; tick < 600; ++tick) particles.step(dt);
  for (std::size_t index = 0; index < 4; ++index) {
    const Vec2 start = index == 0 ? Vec2() : far_positions[index - 1];
    EXPECT_NEAR((particles[index].position - start - Vec2(200, -10)).length(), 0, 0.05) << index;
  }
}

TEST(FarParticles, StayPreciseAfterTravellingFar) {
  Particles particles(1);
  particles.emit({.velocity = {0, 1e7}});
  particles.drag = 10;
  particles.gravity = {0, 10};
  for (int tick = 0; tick < 600; ++tick) particles.step(dt);
  const double start_y = particles[0].position.y;
  for (int tick = 0; tick < 600; ++tick) particles.step(dt);
  EXPECT_NEAR(start_y, 1e6 + 10, 2);
  EXPECT_NEAR(particles[0].position.y - start_y, 10, 0.1);
}

TEST(FarParticles, EndExactlyAtBounds) {
  for (const Vec2 start : far_positions) {
    Particles particles(1);
    particles.bounds = Rect::around(start, {21, 21});
    particles.emit({.position = start, .velocity = {1, 0}, .radius = 1});
    for (int tick = 1; tick <= 12; ++tick) EXPECT_EQ(particles.step(1), tick == 12 ? 1 : 0);
  }
}

TEST(FarParticles, AreRemovedOnlyWhenTouching) {
  for (const Vec2 start : far_positions) {
    Particles particles(3);
    particles.emit({.position = start + Vec2(1.9, 0), .radius = 1});
    particles.emit({.radius = 1});
    particles.emit({.position = start + Vec2(2.125, 0), .radius = 1});
    EXPECT_EQ(particles.remove_touching({start, 1}), 1);
    EXPECT_EQ(particles[1].position, start + Vec2(2.125, 0));
  }
}

TEST(FarParticles, AreDrawnAsAtOrigin) {
  const Image image(ImageData({3, 3}, "red"));
  const auto draw_both_systems = [&](Vec2 origin) {
    Particles particles(1);
    particles.emit({.position = origin + Vec2(8.25, 8.5), .velocity = {4, 0}, .radius = 5});
    particles.step(1);
    Emitter emitter({.life = {9}, .speed = {4}, .angle = {0}});
    emitter.burst(origin + Vec2(8.25, 24.5), 1);
    emitter.step(1);
    return draw_at(origin, [&](Canvas& canvas, const Frame& frame) {
      particles.draw(canvas, frame);
      particles.draw(canvas, frame, image);
      emitter.draw(canvas, frame);
    });
  };
  const ImageData expected = draw_both_systems({});
  EXPECT_EQ(expected.at(10, 8), Color("red"));
  EXPECT_GT(expected.at(10, 24).a, 200);
  for (const Vec2 origin : far_positions) EXPECT_EQ(draw_both_systems(origin), expected);
}

TEST(ParticleLaunch, MayEmit) {
  Particles particles = make_expiring_particles();
  const Particle launched{.position = {0, 7}, .velocity = {0, 1}};
  const auto launch = [&] {
    particles.emit(launched);
    return launched;
  };
  EXPECT_EQ(particles.step(1, launch), 1000);
  EXPECT_EQ(std::pair(count_at_y(particles, 1), count_at_y(particles, 7)), std::pair(2000, 2000));
}

TEST(ParticleLaunch, MayRemoveOthers) {
  Particles particles = make_expiring_particles();
  int removed_x = 1;
  const auto launch = [&] {
    particles.remove_touching({{removed_x, 1}, 0.1});
    removed_x += 3;
    return Particle{.position = {0, 7}};
  };
  EXPECT_EQ(particles.step(1, launch), 1000);
  EXPECT_EQ(std::pair(count_at_y(particles, 1), count_at_y(particles, 7)), std::pair(1000, 1000));
}

TEST(ParticleLaunch, MayClear) {
  Particles particles = make_expiring_particles();
  particles.step(1, [&] {
    particles.clear();
    return Particle{.position = {0, 7}};
  });
  EXPECT_EQ(particles.size(), 1);
  EXPECT_EQ(count_at_y(particles, 7), 1);
}

TEST(ParticleLaunch, MayStep) {
  Particles particles = make_expiring_particles();
  particles.step(1, [&] {
    particles.step(1);
    return Particle();
  });
  EXPECT_EQ(count_at_y(particles, 2), 2000);
}

TEST(ParticleLaunch, MayDestroyPool) {
  auto particles = std::make_unique<Particles>(make_expiring_particles());
  const auto launch = [&] {
    particles.reset();
    return Particle();
  };
  EXPECT_EQ(particles->step(1, launch), 1);
}

TEST(ParticleLaunch, CompletesStepWhenItThrows) {
  Particles particles = make_expiring_particles();
  EXPECT_THROW(particles.step(1, []() -> Particle { throw Error("expected"); }), Error);
  EXPECT_EQ(particles.size(), 2000);
  EXPECT_EQ(count_at_y(particles, 1), 2000);
}

}  // namespace
}  // namespace lutin
