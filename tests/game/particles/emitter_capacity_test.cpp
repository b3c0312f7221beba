#include <gtest/gtest.h>

#include <lutin/canvas.hpp>
#include <lutin/emitter.hpp>

namespace lutin {
namespace {

TEST(Emitter, RaisingCapacityKeepsExistingParticles) {
  Emitter emitter(
      {.life = {2}, .speed = {10}, .angle = {0}, .colors = {"red", "lime", "blue"}, .radii = {3}, .capacity = 1});
  emitter.burst({10, 10}, 5);
  emitter.step(1);
  emitter.style.capacity = 100;
  emitter.burst({40, 10}, 500);
  EXPECT_EQ(emitter.size(), 100U);
  Canvas canvas(60, 20);
  Random random;
  emitter.draw(canvas, {random});
  const ImageData pixels = canvas.snapshot().data();
  EXPECT_EQ(pixels.at(20, 10), Color("lime"));
  EXPECT_EQ(pixels.at(40, 10), Color("red"));
}

}  // namespace
}  // namespace lutin
