#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <type_traits>
#include <utility>

#include "lutin/color.hpp"
#include "lutin/geometry.hpp"
#include "lutin/tick.hpp"

namespace lutin {

namespace detail {

/// The indirection through which a sequence accesses a Tweened, which may have been moved.
struct TweenTarget {
  void* state = nullptr;
  std::uint64_t revision = 0;  ///< Incremented by each assignment and each tween that begins.
};

}  // namespace detail

/// A number, a Vec2 or a Color that a Sequence can change. A tween follows it when it is moved, as in a vector or a
/// Pool, and ends when it is destroyed.
template <class T>
class Tweened {
 public:
  Tweened(const T& value = {}) : state_{value} {}
  /// Not copyable, since a container that copied it would detach it from its tweens.
  Tweened(const Tweened&) = delete;
  Tweened& operator=(const Tweened&) = delete;
  Tweened(Tweened&& other) noexcept { *this = std::move(other); }
  Tweened& operator=(Tweened&& other) noexcept {
    state_ = other.state_;
    target_ = std::move(other.target_);
    if (target_) target_->state = &state_;
    return *this;
  }
  /// Sets the value to `value` with no interpolation, and stops the running tween.
  Tweened& operator=(const T& value) {
    state_ = {value};
    if (target_) ++target_->revision;
    return *this;
  }
  ~Tweened() = default;

  /// The value after the last tick.
  [[nodiscard]] T get() const { return state_.value; }
  operator T() const { return get(); }
  /// The value interpolated for `frame`.
  [[nodiscard]] T at(const Frame& frame) const {
    return interpolate(state_.previous, state_.value, state_.stamp.blend(frame));
  }

 private:
  friend class Sequence;

  struct State {
    T value;
    T previous = value;
    detail::TickStamp stamp;

    void step_to(const T& next) {
      if (!stamp.is_this_tick()) previous = value;
      value = next;
      stamp = detail::TickStamp::now();
    }
  };

  static T interpolate(const T& from, const T& to, double t) {
    if (t == 1) return to;
    if constexpr (std::is_arithmetic_v<T>) {
      // An easing curve can overshoot the range of `T`.
      const double value = from + (static_cast<double>(to) - from) * t;
      if (value <= static_cast<double>(std::numeric_limits<T>::lowest())) return std::numeric_limits<T>::lowest();
      if (value >= static_cast<double>(std::numeric_limits<T>::max())) return std::numeric_limits<T>::max();
      return static_cast<T>(value);
    } else {
      return lerp(from, to, t);
    }
  }

  const std::shared_ptr<detail::TweenTarget>& get_target() {
    if (!target_) target_ = std::make_shared<detail::TweenTarget>(detail::TweenTarget{.state = &state_});
    return target_;
  }

  State state_{};
  std::shared_ptr<detail::TweenTarget> target_;  ///< Allocated by the first tween.
};

}  // namespace lutin
