// Decides when the ticks of the fixed timestep, and frames, are due. It reads no clock and runs nothing.
//
// Tick n takes the game from time n / rate to (n + 1) / rate. It runs as late as it can: just before the first frame
// that shows part of that interval, or else when the interval ends. So a frame shows the newest input, and when the two
// rates are equal it shows a whole tick, with no latency from interpolation.
#pragma once

#include <cstdint>
#include <string_view>

#include "system/platform/system.hpp"

namespace lutin::detail {

/// Returns `rate`, or throws Error, which names the setting `name`, if it is out of range.
double check_rate(double rate, std::string_view name);

class Schedule {
 public:
  /// After a stall, no more than this is simulated. The rest of the time is dropped, which avoids a spiral of death.
  static constexpr Nanoseconds max_catch_up_time = one_second / 4;

  /// Each applies from the next tick or frame on.
  void set_tick_rate(double rate);
  void set_frame_rate(double rate);

  /// The time from now until `resume` is not caught up. A new schedule is paused.
  void pause() { is_paused_ = true; }
  [[nodiscard]] bool is_paused() const { return is_paused_; }
  /// Continues from the end of the last tick, at the time `now`.
  void resume(Nanoseconds now);
  /// Sets the current time. Then take each tick that is due, and then the frame if it is due. With `forces_frame`, the
  /// caller paces the frames, and one is due now.
  void advance_to(Nanoseconds now, bool forces_frame = false);

  [[nodiscard]] bool is_tick_due() const;
  void take_tick() { ++ticks_.count; }
  /// Whether the time that the ticks so far cover has passed.
  [[nodiscard]] bool has_caught_up() const { return time_ >= ticks_.get_time(0); }
  [[nodiscard]] bool is_frame_due() const { return is_frame_due_; }
  /// Returns the frame's interpolation factor between the last two ticks, in [0, 1].
  double take_frame();
  /// Moves to the end of the last tick, for an unscheduled frame.
  void skip_to_tick_end();

  /// When a tick or frame is next due, on the caller's clock. `expects_ticks` is false once no more ticks will run.
  [[nodiscard]] Nanoseconds get_next_wake_time(bool expects_ticks) const;
  [[nodiscard]] Nanoseconds get_next_frame_time() const { return offset_ + frames_.get_time(1); }
  /// Shifts the phase of frames by a small part of a period, to follow a display.
  void delay_frames(Nanoseconds delay) { frames_.origin += delay; }
  /// Of the last frame, in seconds from the start.
  [[nodiscard]] double get_frame_time() const { return static_cast<double>(frames_.get_time(0)) / one_second; }
  [[nodiscard]] std::int64_t skipped_frame_count() const { return skipped_frame_count_; }

 private:
  /// Times are computed from a count, not summed, so that no error accumulates.
  struct FixedRateClock {
    Nanoseconds origin = 0;
    double rate = 60;
    std::int64_t count = 0;

    /// The time `period_count` periods after the current one.
    [[nodiscard]] Nanoseconds get_time(std::int64_t period_count) const;
    void set_rate(double new_rate);
  };

  FixedRateClock ticks_;
  FixedRateClock frames_;
  Nanoseconds time_ = 0;    ///< Game time.
  Nanoseconds offset_ = 0;  ///< From game time to the caller's clock.
  bool is_frame_due_ = false;
  bool is_paused_ = true;
  std::int64_t skipped_frame_count_ = 0;
};

}  // namespace lutin::detail
