// A 2D camera. It is an aggregate, so that a game can use designated initializers and assign to it at any time. The
// bounds, shake and pixel snapping are therefore applied when the view is read.
#pragma once

#include <optional>

#include "lutin/body.hpp"
#include "lutin/geometry.hpp"
#include "lutin/interpolation.hpp"
#include "lutin/tick.hpp"

namespace lutin {

namespace detail {

/// A screen shake whose amplitude decays quadratically.
struct Shake {
  double amplitude = 0;
  double start_time = 0;
  double duration = 0;

  /// The amplitude at `time` seconds, in canvas pixels.
  [[nodiscard]] double get_amplitude(double time) const;
};

/// What `Camera::follow` keeps between ticks.
struct FollowState {
  std::optional<Vec2> target_position;
  Vec2 assigned_displacement;  ///< The part of the target's last motion that no step accounts for.
  unsigned teleport_count = 0;
  // From the camera's center to the target's top-left corner. In `pixel_art` it sets the phase of the rounding.
  InterpolatedScalar anchor_x;
  InterpolatedScalar anchor_y;
};

}  // namespace detail

/// The region of the world that the canvas shows.
///
///     camera.follow(hero, tick.dt);         // in update, after the hero's step
///     canvas.transform(camera.at(frame));   // in draw, before the world
///
/// `center`, `size`, `zoom` and `angle` may be assigned at any time. They are interpolated, except that a sudden change
/// of over 32 px, a quarter of the zoom or 0.5 radians is a cut.
struct Camera {
  Vec2 size;                   ///< The viewport size, in canvas pixels.
  Vec2 center = size / 2;      ///< In world coordinates.
  Vec2 dead_zone;              ///< The size of a box about the center, in which the target moves freely.
  std::optional<Rect> bounds;  ///< The view stays inside it, or is centered on it where it is too small.
  double zoom = 1;             ///< Canvas pixels per world unit.
  double angle = 0;            ///< Clockwise rotation of the camera, in radians.
  double smoothing = 0;        ///< The half-life of the distance to the target, in seconds.

  // Not part of the API. These are public only so that Camera is an aggregate.
  detail::MotionHistory internal_motion;
  detail::AssignmentHistory internal_size_history;
  detail::AssignmentHistory internal_zoom_history;
  detail::FollowState internal_follow_state;
  detail::Shake internal_shake;

  /// Moves for `dt` seconds towards having the center of `target` in the dead zone. Cuts to `target` if it teleports.
  void follow(const Body& target, double dt);
  /// Follows the point `target`, such as the midpoint of two players. With `smoothing`, only the first call cuts.
  void follow(Vec2 target, double dt);
  /// Starts a screen shake of up to `distance` canvas pixels, within `bounds`, that decays over `seconds`. A stronger
  /// shake in progress continues instead. It affects only drawing, not `view` and `to_world`.
  void shake(const Tick& tick, double distance, double seconds = 0.4);

  /// The axis-aligned bounding box (AABB) of the visible region, in world coordinates.
  [[nodiscard]] Rect view() const;
  /// `view`, interpolated for `frame` and including the shake.
  [[nodiscard]] Rect view_at(const Frame& frame) const;
  /// The world-to-canvas transform for `frame`. In `pixel_art`, an unrotated camera translates by whole pixels.
  [[nodiscard]] Transform at(const Frame& frame) const;
  /// Converts `point`, such as the pointer, from canvas to world coordinates.
  [[nodiscard]] Vec2 to_world(Vec2 point) const;
};

}  // namespace lutin
