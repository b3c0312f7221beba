#include "runtime/app/vsync_pacer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "lutin/random.hpp"
#include "runtime/app/schedule.hpp"

namespace lutin::detail {
namespace {

struct Display {
  double rate;
  double stated_rate;
  int queue;  ///< How many pictures may wait to be shown before presenting waits. Negative if it never does.
};

struct Showing {
  int frames = 0;
  int repeats = 0;  ///< Refreshes with no new picture.
  std::int64_t skipped = 0;
  double worst_step = 0;  ///< How far a step of the game's time is from a refresh, as a share of one.
};

/// A minute of play, after five seconds to settle.
Showing play_on(const Display& display) {
  const double period = one_second / display.rate;
  Random random(1);
  Schedule schedule;
  VsyncPacer pacer;
  schedule.set_frame_rate(display.stated_rate);
  schedule.resume(0);
  Showing result;
  double shown_at = 0;  // In refreshes.
  double game_time = 0;
  std::int64_t skipped = 0;
  for (Nanoseconds now = 0; now < 65 * one_second;) {
    now = std::max(now, schedule.get_next_wake_time(true));
    schedule.advance_to(now);
    while (schedule.is_tick_due()) schedule.take_tick();
    if (!schedule.is_frame_due()) continue;
    (void)schedule.take_frame();
    const double step = (schedule.get_frame_time() - game_time) * display.rate;
    game_time = schedule.get_frame_time();
    now += std::llround(random.uniform(0.1, 0.3) * period);
    const double refresh = std::max(shown_at + 1, std::ceil(static_cast<double>(now) / period));
    if (now > 5 * one_second) {
      result = {result.frames + 1, result.repeats + static_cast<int>(refresh - shown_at - 1),
                result.skipped + schedule.skipped_frame_count() - skipped,
                std::max(result.worst_step, std::abs(step - 1))};
    }
    shown_at = refresh;
    skipped = schedule.skipped_frame_count();
    const double jitter = random.uniform(0, one_millisecond / 2.0);
    if (display.queue >= 0) now = std::max<Nanoseconds>(now, std::llround((refresh - display.queue) * period + jitter));
    schedule.delay_frames(pacer.compute_delay(now - schedule.get_next_frame_time(), display.stated_rate));
  }
  return result;
}

TEST(VsyncPacer, EveryRefreshShowsOneEvenStep) {
  for (const auto& [rate, stated] : {std::pair(59.94, 59),
                                     {59.94, 60},
                                     {60.0, 60},
                                     {60.3, 60},
                                     {74.97, 75},
                                     {143.86, 144},
                                     {164.8, 164},
                                     {240.0, 240}}) {
    for (const int queue : {0, 1, 2}) {
      const Showing result = play_on({rate, static_cast<double>(stated), queue});
      SCOPED_TRACE(testing::Message() << rate << " Hz said to be " << stated << ", with a queue of " << queue);
      EXPECT_NEAR(result.frames, 60 * rate, 2);
      EXPECT_EQ(result.repeats, 0);
      EXPECT_EQ(result.skipped, 0);
      EXPECT_LT(result.worst_step, 0.02);
    }
  }
}

TEST(VsyncPacer, ADriverThatNeverWaitsGetsTheStatedRate) { EXPECT_NEAR(play_on({60, 60, -1}).frames, 3600, 2); }

}  // namespace
}  // namespace lutin::detail
