// Interpolation between ticks, for values that a game both steps and assigns to.
//
// A step records its own start and end. An assignment to a plain member runs no code, so it is detected by sampling the
// value in the first frame of each tick. The samples affect only what is drawn, never the game's state.
#pragma once

#include <cstdint>
#include <optional>

#include "lutin/geometry.hpp"
#include "lutin/tick.hpp"

namespace lutin::detail {

/// The motion of one coordinate in the last tick. `from` and `to` are the ends of its last step.
struct InterpolatedScalar {
  double from = 0;
  double to = 0;
  double start = from;  ///< The start of the tick's first step.

  /// This step, or a zero-length step at `value` if the coordinate was assigned after it.
  [[nodiscard]] constexpr InterpolatedScalar get_step_ending_at(double value) const {
    return value == to ? *this : InterpolatedScalar{value, value};
  }
  /// Interpolates from the start of the tick (`t` = 0) to `value` (`t` = 1).
  [[nodiscard]] constexpr double interpolate(double value, double t) const {
    const double origin = get_step_ending_at(value).start;
    return origin == value ? value : value - (value - origin) * (1 - t);
  }
};

/// What distinguishes motion from a teleport.
struct MotionLimits {
  double teleport_distance = 32;
  Vec2 period;  ///< On an axis where it is not 0, values that differ by this are equivalent.

  /// Whether `displacement` is short, or close to `predicted`, which extrapolates the previous tick.
  [[nodiscard]] bool is_continuous(Vec2 displacement, Vec2 predicted) const;
};

/// The steps of one tick, combined.
struct StepRecord {
  Vec2 start;
  Vec2 end;
  std::int64_t tick = -1;
};

/// Estimates how far a value moved in the last tick, assignments included.
class AssignmentHistory {
 public:
  /// Call it before each step. `value` differs from `previous.end` if it was assigned since the `previous` step.
  void begin_step(Vec2 value, const StepRecord& previous) {
    if (value != previous.end) {
      sample_step(previous, running_tick);
      is_assigned_ = true;
    } else if (previous.tick != running_tick || running_tick == 0) {
      is_assigned_ = false;
    }
  }

  /// Whether `step` accounts for all of the motion of `value` in the last tick.
  [[nodiscard]] bool is_only_stepped(Vec2 value, const StepRecord& step, const Frame& frame) const {
    return (step.tick == frame.ticks || step.tick == 0) && !is_assigned_ && value == step.end;
  }
  /// `value` between the last two ticks. Empty if it teleported, or has no earlier sample. Thread-safe.
  [[nodiscard]] std::optional<Vec2> interpolate(Vec2 value, const StepRecord& step, const Frame& frame,
                                                const MotionLimits& limits) const;

 private:
  void sample_step(const StepRecord& step, std::int64_t current_tick) const;

  bool is_assigned_ = false;  ///< Whether an assignment preceded a step of the last stepped tick.
  mutable bool is_continuous_ = false;
  mutable std::int64_t sample_tick_ = -1;
  mutable Vec2 sample_;             ///< The value at the end of `sample_tick_`.
  mutable Vec2 assigned_per_tick_;  ///< The part of the motion up to `sample_` that no step accounts for.
};

/// The interpolation state of a position and an angle.
struct MotionHistory {
  InterpolatedScalar x;
  InterpolatedScalar y;
  InterpolatedScalar angle;
  TickStamp stamp = {-1};
  AssignmentHistory position_history;
  AssignmentHistory angle_history;

  /// Records a step between two positions. The steps of one tick are combined.
  void record_step(Vec2 from, Vec2 to, double current_angle) {
    position_history.begin_step(from, get_position_step());
    angle_history.begin_step({current_angle, 0}, get_angle_step());
    const bool is_same_tick = stamp.is_this_tick();
    const auto extend = [is_same_tick](InterpolatedScalar& scalar, double step_from, double step_to) {
      scalar = {step_from, step_to, is_same_tick ? scalar.get_step_ending_at(step_from).start : step_from};
    };
    extend(x, from.x, to.x);
    extend(y, from.y, to.y);
    extend(angle, current_angle, current_angle);
    stamp = TickStamp::now();
  }

  /// Discards the motion that led to `position`.
  void record_teleport(Vec2 position) {
    x = {position.x, position.x};
    y = {position.y, position.y};
    position_history = {};
  }

  [[nodiscard]] Vec2 interpolate_position(Vec2 value, const Frame& frame, Vec2 period = {}) const {
    if (position_history.is_only_stepped(value, get_position_step(), frame)) return interpolate_step(value, frame);
    return interpolate_assigned(value, frame, period);
  }
  [[nodiscard]] Vec2 interpolate_step(Vec2 value, const Frame& frame) const {
    return {x.interpolate(value.x, stamp.blend(frame)), y.interpolate(value.y, stamp.blend(frame))};
  }
  [[nodiscard]] Vec2 interpolate_assigned(Vec2 value, const Frame& frame, Vec2 period) const;
  [[nodiscard]] double interpolate_angle(double value, const Frame& frame) const;

  [[nodiscard]] StepRecord get_position_step() const { return {{x.start, y.start}, {x.to, y.to}, stamp.tick}; }
  [[nodiscard]] StepRecord get_angle_step() const { return {{angle.start, 0}, {angle.to, 0}, stamp.tick}; }
};

/// Rounds a coordinate of the screen, in pixels. Values that rounding errors scatter around a half all round up.
[[nodiscard]] double round_to_pixel(double value);
/// Rounds a point of the world to the pixels of a camera with `zoom`. If `zoom` < 0.5, it rounds to a fraction of them.
[[nodiscard]] Vec2 snap_to_pixel_grid(Vec2 point, double zoom);

}  // namespace lutin::detail
