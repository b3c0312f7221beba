#include <gtest/gtest.h>

#include <lutin/random.hpp>
#include <lutin/timeline.hpp>
#include <vector>

namespace lutin {
namespace {

Random unused_random(0);

Frame make_frame(double blend = 1, double time = 0) { return {.random = unused_random, .blend = blend, .time = time}; }

TEST(Timeline, DurationIsIndependentOfTickRate) {
  for (const int tick_rate : {1, 7, 60}) {
    Timeline timeline;
    Tweened<double> x = 0;
    Tweened<Color> color = Color("black");
    int call_count = 0;
    const Sequence sequence =
        timeline.start().wait(0.3).tween(x, 10, 0.45).call([&] { x = 20; }).tween(x, 30, 0.5, ease::linear);
    timeline.start().tween(color, "white", 5, ease::linear);
    timeline.every(0.1, [&] { ++call_count; });
    for (int tick = 0; tick < tick_rate; ++tick) timeline.step(1.0 / tick_rate);
    EXPECT_NEAR(x, 25, 1e-9);
    EXPECT_EQ(color.get(), Color(51, 51, 51));
    EXPECT_EQ(call_count, 10);
    timeline.step(1);
    EXPECT_EQ(x.get(), 30);
    EXPECT_FALSE(sequence.running());
  }
}

TEST(Timeline, LoopResumesWhenConditionBecomesTrue) {
  Timeline timeline;
  bool is_open = false;
  int iteration_count = 0;
  timeline.start().wait_until([&] { return is_open; }).call([&] { ++iteration_count; }).wait(1).loop(3);
  timeline.step(50);
  is_open = true;
  timeline.step(50);
  EXPECT_EQ(iteration_count, 1);
  timeline.step(50);
  EXPECT_EQ(iteration_count, 3);
}

TEST(Timeline, ZeroIntervalTimerRunsOncePerStepUntilCancelled) {
  Timeline timeline;
  int call_count = 0;
  Sequence timer = timeline.every(0, [&] { ++call_count; });
  timeline.step(50);
  timeline.step(50);
  EXPECT_EQ(call_count, 2);
  timer.cancel();
  timeline.step(50);
  EXPECT_EQ(call_count, 2);
}

TEST(Timeline, DestructionInActionEndsAllSequences) {
  auto timeline = std::make_unique<Timeline>();
  int call_count = 0;
  Sequence sequence = timeline->after(1, [&] { timeline.reset(); }).call([&] { ++call_count; });
  timeline->after(1, [&] { ++call_count; });
  timeline->step(2);
  EXPECT_EQ(call_count, 0);
  EXPECT_FALSE(sequence.wait(1).running());
}

TEST(Tweened, IsInterpolatedUnlessAssigned) {
  Timeline timeline;
  Tweened<Vec2> position;
  timeline.start().tween(position, {40, 0}, 4, ease::linear);
  timeline.step(1);
  EXPECT_EQ(position.at(make_frame(0.5)), Vec2(5, 0));
  position = {7, 7};
  EXPECT_EQ(position.at(make_frame(0.5)), Vec2(7, 7));
  timeline.clear();
  timeline.start().tween(position, {9, 9}, 0);
  timeline.step(1);
  EXPECT_EQ(position.at(make_frame(0.5)), Vec2(9, 9));
}

static_assert(!std::is_copy_constructible_v<Tweened<int>>, "A growing vector would copy it, and lose its tweens.");

TEST(Tweened, SequenceTracksValueInMutatedVector) {
  Timeline timeline;
  std::vector<Tweened<int>> values;
  std::vector<Sequence> sequences;
  int finished_count = 0;
  for (const int target : {100, 200, 300, 400, 500}) {
    sequences.push_back(timeline.start().tween(values.emplace_back(), target, 2, ease::linear).wait(1));
    sequences.back().call([&] { ++finished_count; });
  }
  timeline.step(1);
  std::erase_if(values, [](int value) { return value == 100; });
  EXPECT_FALSE(sequences[1].running());
  timeline.step(1.5);
  EXPECT_EQ(std::vector<int>(values.begin(), values.end()), (std::vector{100, 300, 400, 500}));
  values.pop_back();
  timeline.step(1);
  EXPECT_EQ(finished_count, 4) << "A sequence whose tween is complete continues after the value is destroyed.";
}

}  // namespace
}  // namespace lutin
