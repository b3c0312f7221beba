#include <gtest/gtest.h>

#include <cstdint>
#include <lutin/timeline.hpp>

namespace lutin {
namespace {

TEST(Tweened, OvershootSaturatesInteger) {
  Timeline timeline;
  Tweened<std::uint8_t> level = 0;
  timeline.start().tween(level, 255, 1, ease::out_back);
  timeline.step(0.6);
  EXPECT_EQ(level.get(), 255);
}

TEST(Timeline, CaptureMayStartTimerDuringDestruction) {
  int destroyed_count = 0;
  {
    Timeline timeline;
    const auto restart = [&](void*) {
      timeline.after(1, [capture = std::shared_ptr<void>(nullptr, [&](void*) { ++destroyed_count; })] {});
    };
    for (int index = 0; index < 20; ++index) timeline.after(1, [capture = std::shared_ptr<void>(nullptr, restart)] {});
  }
  EXPECT_EQ(destroyed_count, 20);
}

}  // namespace
}  // namespace lutin
