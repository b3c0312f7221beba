#include "runtime/app/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lutin/error.hpp"
#include "runtime/replay/tick_limits.hpp"

namespace lutin::detail {

double check_rate(double rate, std::string_view name) {
  if (rate >= min_rate && rate <= max_rate) return rate;
  throw Error(fmt::format("{} must be from {} to {}, got {}", name, min_rate, max_rate, rate));
}

Nanoseconds Schedule::FixedRateClock::get_time(std::int64_t period_count) const {
  return origin + std::llround(static_cast<double>(count + period_count) * one_second / rate);
}

void Schedule::FixedRateClock::set_rate(double new_rate) {
  if (new_rate != rate) *this = {get_time(0), new_rate};
}

void Schedule::set_tick_rate(double rate) { ticks_.set_rate(rate); }

void Schedule::set_frame_rate(double rate) {
  if (rate == frames_.rate) return;
  frames_.set_rate(rate);
  // After a slow rate the last frame may be long past, and the frames since then were not skipped.
  if (frames_.get_time(1) <= time_) frames_.origin = ticks_.get_time(0);
}

void Schedule::skip_to_tick_end() {
  time_ = ticks_.get_time(0);
  frames_ = {time_, frames_.rate};
  is_frame_due_ = false;
}

void Schedule::resume(Nanoseconds now) {
  skip_to_tick_end();
  offset_ = now - time_;
  is_paused_ = false;
}

void Schedule::advance_to(Nanoseconds now, bool forces_frame) {
  offset_ += std::max<Nanoseconds>(0, now - get_next_wake_time(true) - max_catch_up_time);
  time_ = std::max(time_, now - offset_);
  // A late frame shows the time at which it was due, so that motion is even. Of several, only the last is drawn.
  for (; frames_.get_time(1) <= time_; ++frames_.count) {
    skipped_frame_count_ += is_frame_due_ ? 1 : 0;
    is_frame_due_ = true;
  }
  if (!forces_frame) return;
  frames_ = {time_, frames_.rate};
  is_frame_due_ = true;
}

bool Schedule::is_tick_due() const {
  return is_frame_due_ ? ticks_.get_time(0) < frames_.get_time(0) : ticks_.get_time(1) <= time_;
}

double Schedule::take_frame() {
  is_frame_due_ = false;
  const double remaining_fraction =
      static_cast<double>(ticks_.get_time(0) - frames_.get_time(0)) * ticks_.rate / one_second;
  return std::clamp(1 - remaining_fraction, 0.0, 1.0);
}

Nanoseconds Schedule::get_next_wake_time(bool expects_ticks) const {
  return offset_ + std::min(ticks_.get_time(expects_ticks ? 1 : 0), frames_.get_time(1));
}

}  // namespace lutin::detail
