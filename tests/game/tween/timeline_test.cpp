// Tweens that replace each other, and actions that change their timeline.
#include <gtest/gtest.h>

#include <lutin/error.hpp>
#include <lutin/random.hpp>
#include <lutin/timeline.hpp>

namespace lutin {
namespace {

void step_seconds(Timeline& timeline, int seconds) {
  for (int tick = 0; tick < 10 * seconds; ++tick) timeline.step(0.1);
}

TEST(TweenReplacement, NewerTweenStopsOlder) {
  Timeline older_timeline;
  Timeline newer_timeline;
  Tweened<double> value = 0;
  const Sequence older = older_timeline.start().tween(value, 100, 10, ease::linear);
  older_timeline.step(2);
  newer_timeline.start().tween(value, 0, 2, ease::linear);
  newer_timeline.step(1);
  EXPECT_FALSE(older.running());
  older_timeline.step(1);
  EXPECT_EQ(value.get(), 10);
}

TEST(TweenReplacement, AssignmentStopsLoopingTweens) {
  Timeline timeline;
  Tweened<Vec2> value;
  const Sequence pulse = timeline.start().tween(value, {1, 1}, 2).tween(value, {0, 0}, 2).loop();
  step_seconds(timeline, 1);
  value = {7, 7};
  step_seconds(timeline, 10);
  EXPECT_EQ(value.get(), Vec2(7, 7));
  EXPECT_FALSE(pulse.running());
}

TEST(TweenReplacement, OtherStepsKeepTheirTimes) {
  Timeline timeline;
  Tweened<int> replaced = 0;
  Tweened<int> other = 0;
  bool is_done = false;
  timeline.start().tween(replaced, 100, 2).tween(other, 5, 1).tween(replaced, 200, 1).call([&] { is_done = true; });
  step_seconds(timeline, 1);
  replaced = 7;
  step_seconds(timeline, 2);
  EXPECT_FALSE(is_done);
  step_seconds(timeline, 1);
  EXPECT_EQ(std::tuple(replaced.get(), other.get(), is_done), std::tuple(7, 5, true));
}

TEST(TweenReplacement, AppliesToMovedValue) {
  Timeline timeline;
  Tweened<int> original = 0;
  timeline.start().tween(original, 100, 2);
  step_seconds(timeline, 1);
  Tweened<int> moved = std::move(original);
  moved = 7;
  step_seconds(timeline, 2);
  EXPECT_EQ(moved.get(), 7);
}

TEST(TimelineCallbacks, ThrowingTimerRunsOnce) {
  Timeline timeline;
  int throw_count = 0;
  int other_count = 0;
  timeline.after(1, [&] { throw Error(std::to_string(++throw_count)); });
  timeline.after(2, [&] { ++other_count; });
  EXPECT_THROW(timeline.step(1), Error);
  timeline.step(1);
  EXPECT_EQ(std::pair(throw_count, other_count), std::pair(1, 1));
}

TEST(TimelineCallbacks, NestedStepAdvancesEverySequenceOnce) {
  Timeline timeline;
  std::string log;
  const auto step_again = [&] {
    log += 'a';
    timeline.step(5);
  };
  timeline.after(1, step_again).wait(5).call([&] { log += 'c'; });
  timeline.after(6, [&] { log += 'b'; });
  timeline.after(7, [&] { log += 'd'; });
  timeline.step(1);
  EXPECT_EQ(log, "abc");
}

TEST(TimelineCallbacks, RepeatingActionThatStepsTerminates) {
  Timeline timeline;
  int call_count = 0;
  timeline.every(1, [&] {
    ++call_count;
    timeline.step(2);
  });
  step_seconds(timeline, 3);
  EXPECT_EQ(call_count, 3);
}

TEST(TimelineCallbacks, DestructorOfCaptureMayStartSequences) {
  Timeline timeline;
  int call_count = 0;
  const auto start_many = [&](const void* /*pointer*/) {
    for (int index = 0; index < 100; ++index) timeline.after(0, [&] { ++call_count; });
  };
  timeline.after(0, [capture = std::shared_ptr<void>(nullptr, start_many)] {});
  step_seconds(timeline, 1);
  EXPECT_EQ(call_count, 100);
}

/// The model: a timer runs exactly once, unless it is cancelled first, and never before it is due.
TEST(TimelineProperty, TimersRunOnceUnderRandomCallbacks) {
  struct Timer {
    Sequence sequence;
    double due_time = 0;
    bool is_pending = true;
  };
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    auto timeline = std::make_unique<Timeline>();
    std::vector<Timer> timers;
    double time = 0;
    std::function<void()> add_timer;
    const auto step = [&] {
      time += 1;
      timeline->step(1);
    };
    const auto cancel_all = [&] {
      for (Timer& timer : timers) timer.is_pending = false;
    };
    const auto mutate = [&] {
      const double choice = random.uniform(0, 1);
      if (choice < 0.5) {
        add_timer();
        add_timer();
      } else if (choice < 0.65) {
        Timer& timer = timers[random.bits() % timers.size()];
        timer.sequence.cancel();
        timer.is_pending = false;
      } else if (choice < 0.8) {
        step();
      } else if (choice < 0.82) {
        timeline->clear();
        cancel_all();
      } else if (choice < 0.84) {
        timeline = std::make_unique<Timeline>();
        cancel_all();
      } else if (choice < 0.9) {
        throw Error("expected");
      }
    };
    add_timer = [&] {
      if (timers.size() >= 100) return;
      const double delay = random.pick({0.0, 1.0, 3.0});
      const auto action = [&, index = timers.size()] {
        EXPECT_TRUE(std::exchange(timers[index].is_pending, false)) << seed;
        EXPECT_GE(time, timers[index].due_time) << seed;
        mutate();
      };
      timers.push_back({timeline->after(delay, action), time + delay});
    };
    for (int index = 0; index < 10; ++index) add_timer();
    for (int tick = 0; tick < 400; ++tick) {
      try {
        step();
      } catch (const Error& error) {
        EXPECT_STREQ(error.what(), "expected");
      }
    }
    for (const Timer& timer : timers) ASSERT_FALSE(timer.is_pending || timer.sequence.running()) << seed;
  }
}

}  // namespace
}  // namespace lutin
