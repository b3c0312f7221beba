// Copies of one Effect on several threads.
#include <atomic>
#include <thread>

#include "allocations.hpp"
#include "core/workers.hpp"
#include "graphics/canvas/fixture.hpp"

namespace lutin {
namespace {

constexpr int draw_count = 500;

TEST(EffectThreads, EachThreadShadesItsOwnSource) {
  const Effect effect("vec4 effect(vec4 color, vec2 uv) { return vec4(color.g, source_size / 255.0, 1.0); }");
  std::atomic<int> mismatch_count = 0;
  const auto draw_repeatedly = [&](int side) {
    Canvas canvas(side, side);
    for (int i = 0; i < draw_count; ++i) {
      canvas.clear(Color(0, side, 0));
      canvas.apply_effect(effect);
      if (read_pixels(canvas).at(side - 1, side - 1) != Color(side, side, side)) ++mismatch_count;
    }
  };
  {
    const std::jthread first(draw_repeatedly, 40);
    const std::jthread second(draw_repeatedly, 70);
  }
  EXPECT_EQ(mismatch_count, 0);
}

TEST(EffectThreads, UniformUpdatesAreAtomic) {
  const Effect effect(R"(uniform vec2 weights; uniform sampler2D extra;
    vec4 effect(vec4 color, vec2 uv) { return vec4(weights, texture(extra, uv).b, 1.0); })");
  effect.set("weights", Vec2(1, 0));
  effect.set("extra", make_image_from_pixels({1, 1}, {blue}));
  const std::jthread writer([copy = effect](const std::stop_token& stop) {
    for (int i = 0; !stop.stop_requested(); i = 1 - i) {
      copy.set("weights", Vec2(i, 1 - i));
      copy.set("extra", make_image_from_pixels({1, 1}, {blue}));
      std::this_thread::yield();
    }
  });
  Canvas canvas(200, 100);
  for (int i = 0; i < draw_count; ++i) {
    canvas.apply_effect(effect);
    const ImageData pixels = read_pixels(canvas);
    const Color first = pixels.at(0, 0);
    ASSERT_TRUE(first == Color(255, 0, 255) || first == Color(0, 255, 255)) << first.css();
    ASSERT_EQ(pixels.at(199, 99), first);
  }
}

TEST_P(Drawing, AnimatedEffectDoesNotAllocate) {
  detail::limit_workers(1);
  const Effect effect("uniform float gain; vec4 effect(vec4 color, vec2 uv) { return color * gain; }");
  Canvas canvas = make_canvas();
  const auto draw_frames = [&] {
    for (int i = 0; i < 5; ++i) {
      effect.set("gain", i);
      canvas.apply_effect(effect);
    }
  };
  draw_frames();
  const auto object_count = test::get_new_count();
  draw_frames();
  EXPECT_EQ(test::get_new_count(), object_count);
  detail::limit_workers(0);
}

}  // namespace
}  // namespace lutin
