#include <gtest/gtest.h>

#include "lutin/body.hpp"
#include "lutin/canvas.hpp"
#include "lutin/particles.hpp"
#include "lutin/random.hpp"

namespace lutin {
namespace {

constexpr Rect area(0, 0, 100, 100);

Random unused_random(0);
const Frame half_tick_frame{unused_random, 0.5};

TEST(ParticleStep, DrawsRecycledParticleAtItsStart) {
  Particles particles(1);
  particles.bounds = area;
  const Particle start{.position = {10, 50}, .velocity = {60, 0}, .radius = 3};
  particles.emit(start);
  EXPECT_FALSE(particles.emit(start));
  const auto is_drawn_at = [&](int x) {
    Canvas canvas(100, 100);
    particles.draw(canvas, half_tick_frame);
    return canvas.snapshot().data().at(x, 50).a == 255;
  };
  EXPECT_EQ(particles.step(1, [&] { return start; }), 0);
  EXPECT_TRUE(is_drawn_at(40));
  EXPECT_EQ(particles.step(1, [&] { return start; }), 1);
  EXPECT_TRUE(is_drawn_at(10));
}

/// 3,000 particles at x = their index. Those whose index is not a multiple of 3 expire after 0.5 seconds.
Particles make_falling_particles() {
  Particles particles(3000);
  particles.gravity = {0, 90};
  particles.drag = 0.5;
  for (int index = 0; index < 3000; ++index)
    particles.emit({.position = {index, 0}, .velocity = {0, -40}, .life = index % 3 == 0 ? 9 : 0.5});
  return particles;
}

TEST(ParticleStep, KeepsOrderWhenParticlesExpire) {
  Particles particles = make_falling_particles();
  for (int tick = 1; tick <= 60; ++tick) EXPECT_EQ(particles.step(1.0 / 60), tick == 30 ? 2000 : 0);
  for (std::size_t index = 0; index < 1000; ++index) EXPECT_EQ(particles[index].position.x, 3 * index);
}

TEST(ParticleStep, MatchesBodyTrajectory) {
  Particles particles = make_falling_particles();
  for (int tick = 1; tick <= 60; ++tick) particles.step(1.0 / 60);
  Body body{.velocity = {0, -40}, .acceleration = {0, 90}, .drag = 0.5};
  body.step(1);
  EXPECT_NEAR(particles[999].position.y, body.position.y, 1e-3);
}

}  // namespace
}  // namespace lutin
