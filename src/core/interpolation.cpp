#include "lutin/interpolation.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "lutin/math.hpp"

namespace lutin::detail {
namespace {

/// Guards the samples of every AssignmentHistory, since a const value may be drawn from several threads.
std::mutex sample_mutex;

double wrap_displacement(double displacement, double period) {
  return period == 0 ? displacement : std::remainder(displacement, period);
}

}  // namespace

bool MotionLimits::is_continuous(Vec2 displacement, Vec2 predicted) const {
  const double squared_limit = teleport_distance * teleport_distance;
  const Vec2 error = displacement - predicted;
  return dot(displacement, displacement) <= squared_limit ||
         dot(error, error) <= std::max(squared_limit, dot(predicted, predicted) / 4);
}

/// A value that is only stepped is not sampled when drawn, so its step supplies the sample once assignments begin.
void AssignmentHistory::sample_step(const StepRecord& step, std::int64_t current_tick) const {
  const bool is_current = step.tick == current_tick;
  const std::int64_t tick = is_current ? step.tick - 1 : step.tick;
  if (is_assigned_ || step.tick <= 0 || tick <= sample_tick_) return;
  sample_tick_ = tick;
  sample_ = is_current ? step.start : step.end;
  assigned_per_tick_ = {};
  is_continuous_ = false;
}

std::optional<Vec2> AssignmentHistory::interpolate(Vec2 value, const StepRecord& step, const Frame& frame,
                                                   const MotionLimits& limits) const {
  const Vec2 stepped = step.tick == frame.ticks ? step.end - step.start : Vec2();
  const std::scoped_lock lock(sample_mutex);
  if (sample_tick_ != frame.ticks) {
    sample_step(step, frame.ticks);
    if (sample_tick_ >= 0 && sample_tick_ < frame.ticks) {
      // If the frame rate is below the tick rate, the displacement is averaged over the ticks since the last sample.
      const auto tick_count = static_cast<double>(frame.ticks - sample_tick_);
      const Vec2 unwrapped = value - sample_ - stepped * tick_count;
      const Vec2 assigned(wrap_displacement(unwrapped.x, limits.period.x),
                          wrap_displacement(unwrapped.y, limits.period.y));
      is_continuous_ =
          std::isfinite(assigned.x + assigned.y) && limits.is_continuous(assigned, assigned_per_tick_ * tick_count);
      assigned_per_tick_ = assigned / tick_count;
    } else {
      is_continuous_ = false;
      assigned_per_tick_ = {};
    }
    sample_tick_ = frame.ticks;
    sample_ = value;
  }
  if (!is_continuous_) return std::nullopt;
  return value - (stepped + assigned_per_tick_) * (1 - frame.blend);
}

Vec2 MotionHistory::interpolate_assigned(Vec2 value, const Frame& frame, Vec2 period) const {
  const auto assigned = position_history.interpolate(value, get_position_step(), frame, {.period = period});
  return assigned ? *assigned : interpolate_step(value, frame);
}

double MotionHistory::interpolate_angle(double value, const Frame& frame) const {
  constexpr MotionLimits limits = {.teleport_distance = 0.5, .period = {tau, 0}};
  if (!angle_history.is_only_stepped({value, 0}, get_angle_step(), frame)) {
    if (const auto assigned = angle_history.interpolate({value, 0}, get_angle_step(), frame, limits))
      return assigned->x;
  }
  return angle.interpolate(value, stamp.blend(frame));
}

double round_to_pixel(double value) {
  // Not a fraction that speeds and frame rates produce, so no value lies on the threshold.
  constexpr double bias = 1.0 / 10007;
  return std::floor(value + 0.5 + bias);
}

Vec2 snap_to_pixel_grid(Vec2 point, double zoom) {
  // The canvas rounds again after adding a sprite's offset, which may be half a pixel. This decides that tie.
  constexpr double bias = 1e-5;
  // The camera may be a minimap's, whose pixels are too coarse for the main view.
  constexpr double min_scale = 0.5;
  const double scale = zoom * std::ceil(min_scale / zoom);
  return Vec2(round_to_pixel(point.x * scale) + bias, round_to_pixel(point.y * scale) + bias) / scale;
}

}  // namespace lutin::detail
