#include <gtest/gtest.h>

#include <lutin/canvas.hpp>
#include <lutin/emitter.hpp>
#include <lutin/particles.hpp>
#include <lutin/random.hpp>

namespace lutin {
namespace {

TEST(Emitter, AppearanceFollowsParticleAge) {
  Emitter emitter({.life = {2}, .speed = {10}, .angle = {0}, .colors = {"red", "lime", "blue"}, .radii = {2, 10}});
  emitter.burst({10, 20}, 1);
  emitter.step(2 - 1e-3);
  Canvas canvas(60, 40);
  Random unused_random(0);
  emitter.draw(canvas, {.random = unused_random, .blend = 1 / (2 - 1e-3)});
  const ImageData pixels = canvas.snapshot().data();
  EXPECT_EQ(pixels.at(24, 20), Color("lime"));
  EXPECT_EQ(pixels.at(27, 20).a, 0);
  emitter.step(1e-3);
  EXPECT_EQ(emitter.size(), 0);
}

TEST(Emitter, StreamAccumulatesFractionalCounts) {
  Emitter emitter({.capacity = 20});
  for (int tick = 0; tick < 60; ++tick) emitter.stream({}, 7.0 / 60);
  EXPECT_EQ(emitter.size(), 7);
}

TEST(Emitter, StreamStopsAtCapacity) {
  Emitter emitter({.capacity = 20});
  emitter.stream({}, 7);
  emitter.stream({}, 1e30);
  EXPECT_EQ(emitter.size(), 20);
}

TEST(Particles, RemoveTouchingRemovesOverlappingParticles) {
  Particles particles(10);
  for (int x = 0; x < 10; ++x) particles.emit({.position = {x * 10, 0}, .radius = 2});
  EXPECT_EQ(particles.remove_touching({{40, 0}, 9}), 3);
  EXPECT_EQ(particles[3].position.x, 60);
}

}  // namespace
}  // namespace lutin
