// Timers and tweens. A Timeline owns its sequences and a Sequence is a weak handle, so no callback outlives its owner.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <type_traits>

#include "lutin/ease.hpp"
#include "lutin/tweened.hpp"

namespace lutin {

namespace detail {
struct SequenceState;
struct TimelineState;
}  // namespace detail

/// Steps that run consecutively. The time that remains after a step carries over to the next, so durations do not
/// depend on the tick rate. Copies refer to the same sequence, and are safe to use after it has ended.
class Sequence {
 public:
  /// A sequence that has ended.
  Sequence() = default;

  /// Appends a delay of `seconds`. A negative or NaN value counts as 0.
  Sequence wait(double seconds);
  /// Appends a step that polls `condition` until it returns true.
  Sequence wait_until(std::function<bool()> condition);
  /// Appends a call of `action`.
  Sequence call(std::function<void()> action);
  /// Appends a tween of `value`, from its value at the start of the step to `to`, over `seconds`, with the easing
  /// function `ease`. If `value` is destroyed, the sequence ends at this step.
  ///
  /// If `value` is assigned, or another tween of it begins, while this step runs, the sequence no longer changes
  /// `value`. Its other steps keep their times.
  template <class T>
  Sequence tween(Tweened<T>& value, std::type_identity_t<T> to, double seconds, Ease ease = ease::in_out_quad) {
    const auto apply = [=, target = value.get_target().get(), from = T()](double progress, bool is_first) mutable {
      auto& state = *static_cast<typename Tweened<T>::State*>(target->state);
      if (is_first) from = state.value;
      state.step_to(Tweened<T>::interpolate(from, to, progress));
      if (seconds <= 0) state.previous = to;
    };
    return add_tween(value.get_target(), seconds, ease, apply);
  }
  /// Repeats the whole sequence: `times` iterations in total, or forever if it is empty.
  Sequence loop(std::optional<int> times = {});

  /// Ends the sequence. Tweened values keep their current values.
  void cancel();
  /// Whether the sequence has not ended.
  [[nodiscard]] bool running() const;

 private:
  friend class Timeline;

  /// `apply` gets the eased progress, and whether the step has just begun. It is called only while `target` exists.
  Sequence add_tween(const std::shared_ptr<detail::TweenTarget>& target, double seconds, Ease ease,
                     std::function<void(double progress, bool is_first)> apply);

  std::weak_ptr<detail::SequenceState> state_;
};

/// Runs timers and tweens on ticks. Destroying it cancels them.
///
///     timeline.after(2, [this] { door.open = true; });
///     timeline.start().tween(alpha, 1, 0.3).wait(2).tween(alpha, 0, 0.3);
class Timeline {
 public:
  Timeline();
  /// Not copyable, since the copied callbacks would still refer to the original's owner.
  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;
  ~Timeline() { clear(); }

  /// Creates an empty sequence. It begins at the next `step`, concurrently with any others.
  [[nodiscard]] Sequence start();
  /// Calls `action` once, after `seconds`.
  Sequence after(double seconds, std::function<void()> action);
  /// Calls `action` repeatedly, at an interval of `seconds`.
  Sequence every(double seconds, std::function<void()> action);

  /// Advances all sequences by `dt` seconds.
  ///
  /// An action may start or cancel sequences, call `step`, or destroy the timeline. If it throws, it counts as run, and
  /// the time that sequences have not consumed carries over to the next call.
  void step(double dt);
  /// Cancels all sequences.
  void clear();

 private:
  std::shared_ptr<detail::TimelineState> state_;
};

}  // namespace lutin
