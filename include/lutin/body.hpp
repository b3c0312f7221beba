// A kinematic body. It is an aggregate, so that a game can use designated initializers and assign to it at any time.
#pragma once

#include <limits>
#include <optional>

#include "lutin/geometry.hpp"
#include "lutin/interpolation.hpp"
#include "lutin/tick.hpp"

namespace lutin {

namespace detail {

/// The zoom of the camera that follows a body. If several do in one tick, the largest.
struct FollowerZoom {
  double zoom = 0;
  TickStamp stamp;
};

}  // namespace detail

/// A moving box. Step it or assign to `position` and `angle` in each tick, and draw it `at` each frame. An
/// assignment is interpolated like a step, unless it is a teleport: a sudden change of over 32 px or 0.5 radians.
struct Body {
  Vec2 position;
  Vec2 size;
  Vec2 pivot;         ///< The offset of `position` in the box: zero for its top-left corner, `size / 2` for its center.
  Vec2 velocity;      ///< In px/s.
  Vec2 acceleration;  ///< In px/s^2.
  double friction = 0;  ///< Constant deceleration in px/s^2. It never reverses the velocity.
  double drag = 0;      ///< Exponential damping: the speed falls by a factor of e in 1 / `drag` seconds.
  double growth = 1;    ///< The factor by which the speed grows per second.
  double max_speed = std::numeric_limits<double>::infinity();
  double angle = 0;  ///< In radians.
  double spin = 0;   ///< Angular velocity, in radians per second.

  // Not part of the API. These are public only so that Body is an aggregate.
  detail::MotionHistory internal_motion;
  mutable detail::FollowerZoom internal_follower;
  unsigned internal_teleport_count = 0;  ///< Counts calls of `teleport`, for a following camera.
  /// Internal: `box()` after the last `move_and_slide`, `move_and_bounce` or `slide`. Depenetration keeps the body on
  /// the same side of a wall as this box's center.
  std::optional<Rect> internal_collision_box;

  /// A circular body whose `position` is its `center`.
  [[nodiscard]] static constexpr Body ball(Vec2 center, double radius, Vec2 velocity = {}) {
    return {.position = center, .size = {2 * radius, 2 * radius}, .pivot = {radius, radius}, .velocity = velocity};
  }

  /// Integrates the motion over `dt` seconds. The solution is analytic, so one long step equals many short ones. The
  /// exception is friction or `max_speed` on a curved path, which is integrated in substeps of 1 ms.
  void step(double dt);
  /// Moves by `displacement`, regardless of the velocity. The steps of one tick are interpolated as one.
  void move(Vec2 displacement);
  /// Sets `position` to `destination` with no interpolation, however short the distance. A following camera cuts to it.
  void teleport(Vec2 destination);
  /// Changes the end of the last step to `destination`, as collision response does. The step is still interpolated.
  constexpr void end_step_at(Vec2 destination) {
    position = destination;
    internal_motion.x.to = destination.x;
    internal_motion.y.to = destination.y;
  }

  /// The length of `velocity`, in px/s.
  [[nodiscard]] double speed() const { return velocity.length(); }
  /// The axis-aligned bounding box (AABB). It ignores `angle`.
  [[nodiscard]] constexpr Rect box() const { return {position - pivot, size}; }
  /// The center of `box()`.
  [[nodiscard]] constexpr Vec2 center() const { return box().center(); }
  /// The largest circle that is centered in `box()`.
  [[nodiscard]] constexpr Circle circle() const { return {center(), (size.x < size.y ? size.x : size.y) / 2}; }
  /// The position before the steps of the last stepped tick.
  [[nodiscard]] constexpr Vec2 previous() const {
    return {internal_motion.x.get_step_ending_at(position.x).start,
            internal_motion.y.get_step_ending_at(position.y).start};
  }

  /// `position`, interpolated for `frame`. In `pixel_art`, a body that a camera follows is snapped to a whole pixel.
  [[nodiscard]] Vec2 at(const Frame& frame) const {
    const Vec2 interpolated = internal_motion.interpolate_position(position, frame);
    if (!frame.pixel_art || internal_follower.zoom == 0) return interpolated;
    return detail::snap_to_pixel_grid(interpolated - pivot, internal_follower.zoom) + pivot;
  }
  /// `box()`, interpolated for `frame`.
  [[nodiscard]] Rect box_at(const Frame& frame) const { return {at(frame) - pivot, size}; }
  /// `angle`, interpolated for `frame`.
  [[nodiscard]] double angle_at(const Frame& frame) const { return internal_motion.interpolate_angle(angle, frame); }
};

/// `value`, moved towards `target` by at most `amount`.
[[nodiscard]] constexpr double approach(double value, double target, double amount) {
  if (value + amount < target) return value + amount;
  return value - amount > target ? value - amount : target;
}

}  // namespace lutin
