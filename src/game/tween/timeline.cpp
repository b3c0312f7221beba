#include "lutin/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>
#include <vector>

#include "core/scoped_value.hpp"

namespace lutin {

struct detail::SequenceState {
  /// At most one of `condition`, `action` and `apply_tween` is set. With none, the step only waits.
  struct Step {
    double seconds = 0;
    std::function<bool()> condition;
    std::function<void()> action;
    std::function<void(double progress, bool is_first)> apply_tween;
    std::weak_ptr<TweenTarget> target;
    Ease ease = nullptr;
  };

  std::deque<Step> steps;  ///< A step may add others while it runs, so they must not move.
  std::size_t step_index = 0;
  double elapsed = 0;
  bool has_step_begun = false;
  int iteration_count = 1;  ///< The remaining iterations, or negative for an infinite loop.
  bool has_ended = false;
  bool has_pending_time = false;
  int call_depth = 0;
  std::uint64_t tween_revision = 0;  ///< The target's revision when the current tween began.

  void add_time(double dt) {
    // An endless loop would never consume infinite time, or the time that its own action adds.
    if (iteration_count < 0 && (call_depth > 0 || std::isinf(dt))) return;
    elapsed += dt;
    has_pending_time = true;
  }

  void advance() {
    if (call_depth > 0 || !std::exchange(has_pending_time, false)) return;
    const ScopedValue depth(call_depth, call_depth + 1);
    while (update_running()) {
      if (step_index < steps.size()) {
        if (!run_step(steps[step_index])) return;
        continue;
      }
      if (iteration_count > 0) --iteration_count;
      has_ended = steps.empty() || iteration_count == 0;
      step_index = 0;
      // A zero-duration iteration runs once per tick, to prevent an infinite loop.
      if (has_zero_duration()) break;
    }
    elapsed = 0;
  }

  /// Returns whether `step` is complete.
  bool run_step(Step& step) {
    // Absorbs rounding error, so that 60 steps of 1/60 s complete a 1 s wait.
    constexpr double epsilon = 1e-9;
    const bool is_first = !std::exchange(has_step_begun, true);
    if (step.condition) {
      const double available = std::exchange(elapsed, 0);
      if (!step.condition()) return false;
      if (is_first) elapsed += available;
    } else {
      const bool is_complete = elapsed >= step.seconds - epsilon;
      if (step.apply_tween) run_tween(step, is_complete, is_first);
      if (!is_complete) return false;
      elapsed = std::isinf(step.seconds) ? 0 : elapsed - step.seconds;
    }
    // The cursor moves first, so that an action that throws is not repeated.
    has_step_begun = false;
    ++step_index;
    if (step.action) step.action();
    return true;
  }

  void run_tween(Step& step, bool is_complete, bool is_first) {
    if (is_first) tween_revision = ++step.target.lock()->revision;
    const double t = std::max(0.0, elapsed / step.seconds);
    const double eased = step.ease != nullptr && !is_complete ? step.ease(t) : t;
    // `ease` is the game's function, and may have changed the target.
    if (update_running() && step.apply_tween) step.apply_tween(is_complete ? 1 : eased, is_first);
  }

  /// Applies what has happened to the current tween's target, and returns whether the sequence is still running.
  bool update_running() {
    if (has_ended || step_index >= steps.size() || !steps[step_index].apply_tween) return !has_ended;
    const std::shared_ptr<TweenTarget> target = steps[step_index].target.lock();
    if (!target) {
      has_ended = true;
    } else if (has_step_begun && target->revision != tween_revision) {
      release_target(target);
    }
    return !has_ended;
  }

  /// Turns the tweens of `target` into waits, and ends the sequence if only waits remain.
  void release_target(const std::shared_ptr<TweenTarget>& target) {
    for (Step& step : steps) {
      if (step.target.lock() == target) step.apply_tween = nullptr;
    }
    const auto first = steps.begin() + static_cast<std::ptrdiff_t>(iteration_count == 1 ? step_index : 0);
    has_ended = std::none_of(first, steps.end(), [](const Step& step) { return step.action || step.apply_tween; });
  }

  [[nodiscard]] bool has_zero_duration() const {
    return std::ranges::all_of(steps, [](const Step& step) { return step.seconds < 1e-6; });
  }
};

struct detail::TimelineState {
  std::vector<std::shared_ptr<SequenceState>> sequences;  ///< An entry is null only during `erase_ended`.
  int step_depth = 0;

  // Destroying an action's captures may start a sequence, so the vector must be valid until none is left.
  ~TimelineState() {
    while (!sequences.empty()) std::exchange(sequences, {}).clear();
  }

  void erase_ended() {
    // Destroying an action's captures may start a sequence, so it happens outside the vector's own operations.
    for (std::size_t index = 0; index < sequences.size(); ++index) {  // NOLINT(modernize-loop-convert)
      if (!sequences[index]->update_running()) std::exchange(sequences[index], nullptr).reset();
    }
    std::erase(sequences, nullptr);
  }
};

namespace {

void add_step(const std::weak_ptr<detail::SequenceState>& weak_sequence, detail::SequenceState::Step step) {
  if (!(step.seconds > 0)) step.seconds = 0;
  if (const auto sequence = weak_sequence.lock()) sequence->steps.push_back(std::move(step));
}

}  // namespace

Sequence Sequence::add_tween(const std::shared_ptr<detail::TweenTarget>& target, double seconds, Ease ease,
                             std::function<void(double, bool)> apply) {
  add_step(state_, {.seconds = seconds, .apply_tween = std::move(apply), .target = target, .ease = ease});
  return *this;
}

Sequence Sequence::wait(double seconds) {
  add_step(state_, {.seconds = seconds});
  return *this;
}

Sequence Sequence::wait_until(std::function<bool()> condition) {
  add_step(state_, {.condition = std::move(condition)});
  return *this;
}

Sequence Sequence::call(std::function<void()> action) {
  add_step(state_, {.action = std::move(action)});
  return *this;
}

Sequence Sequence::loop(std::optional<int> times) {
  if (const auto sequence = state_.lock()) {
    sequence->iteration_count = times.value_or(-1);
    sequence->has_ended |= times && *times <= 0;
  }
  return *this;
}

void Sequence::cancel() {
  if (const auto sequence = state_.lock()) sequence->has_ended = true;
}

bool Sequence::running() const {
  const auto sequence = state_.lock();
  return sequence && sequence->update_running();
}

Timeline::Timeline() : state_(std::make_shared<detail::TimelineState>()) {}

Sequence Timeline::start() {
  Sequence sequence;
  sequence.state_ = state_->sequences.emplace_back(std::make_shared<detail::SequenceState>());
  return sequence;
}

Sequence Timeline::after(double seconds, std::function<void()> action) {
  return start().wait(seconds).call(std::move(action));
}

Sequence Timeline::every(double seconds, std::function<void()> action) {
  return after(seconds, std::move(action)).loop();
}

void Timeline::step(double dt) {
  const std::shared_ptr<detail::TimelineState> state = state_;  // An action may destroy this timeline.
  const detail::ScopedValue depth(state->step_depth, state->step_depth + 1);
  auto& sequences = state->sequences;
  // Every sequence gets its time before any action runs, so an action that throws does not delay the others.
  for (const auto& sequence : sequences) {
    if (sequence) sequence->add_time(std::isnan(dt) ? 0 : dt);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): an action may start a sequence, which invalidates iterators.
  for (std::size_t index = 0, count = sequences.size(); index < count; ++index) {
    if (sequences[index]) sequences[index]->advance();
  }
  if (state->step_depth == 1) state->erase_ended();
}

void Timeline::clear() {
  for (const auto& sequence : state_->sequences) {
    if (sequence) sequence->has_ended = true;
  }
}

}  // namespace lutin
