#include "lutin/camera.hpp"

#include <algorithm>
#include <cmath>

#include "lutin/math.hpp"
#include "lutin/overlap.hpp"

namespace lutin {
namespace {

using detail::round_to_pixel;

/// The properties that determine the view, at a tick or between two.
struct Pose {
  Vec2 size;
  Vec2 center;
  double zoom = 1;
  double angle = 0;

  [[nodiscard]] Transform get_canvas_to_world() const {
    return Transform::translation(center) * Transform::rotation(angle) * Transform::scaling(Vec2(1, 1) / zoom) *
           Transform::translation(-size / 2);
  }
  [[nodiscard]] Transform get_world_to_canvas() const {
    return Transform::translation(size / 2) * Transform::scaling({zoom, zoom}) * Transform::rotation(-angle) *
           Transform::translation(-center);
  }
  [[nodiscard]] Rect get_view() const {
    return angle == 0 ? Rect::around(center, size / zoom) : get_canvas_to_world().bounds({{}, size});
  }
  /// The center nearest to `point` at which the view is inside `bounds`.
  [[nodiscard]] Vec2 clamp_center(Vec2 point, const std::optional<Rect>& bounds) const {
    if (!bounds) return point;
    const Vec2 range = bounds->size() - get_view().size();
    return nearest(Rect::around(bounds->center(), {std::max(range.x, 0.0), std::max(range.y, 0.0)}), point);
  }
};

Pose get_pose(const Camera& camera) {
  Pose pose{.size = camera.size, .center = camera.center, .zoom = camera.zoom, .angle = camera.angle};
  pose.center = pose.clamp_center(pose.center, camera.bounds);
  return pose;
}

Vec2 get_shaken_center(const Camera& camera, const Pose& pose, double time) {
  const double amplitude = camera.internal_shake.get_amplitude(time) / pose.zoom;
  if (amplitude == 0) return pose.center;
  // A smooth function of time, unlike a random number for each frame, looks the same at any frame rate.
  const Vec2 shaken = pose.center + Vec2(math::sin(time * 91), math::cos(time * 67)) * (amplitude * 0.7);
  if (!camera.bounds) return shaken;
  // On an axis where the view is larger than the bounds, clamping would hide nothing.
  const Vec2 clamped = pose.clamp_center(shaken, camera.bounds);
  const Vec2 excess = pose.get_view().size() - camera.bounds->size();
  constexpr double epsilon = 1e-6;
  return {excess.x > epsilon ? shaken.x : clamped.x, excess.y > epsilon ? shaken.y : clamped.y};
}

Pose interpolate_pose(const Camera& camera, const Frame& frame) {
  const Vec2 zoom(camera.zoom, 0);
  const detail::MotionLimits zoom_limits = {.teleport_distance = camera.zoom / 4};
  Pose pose{.size = camera.internal_size_history.interpolate(camera.size, {}, frame, {}).value_or(camera.size),
            .center = camera.internal_motion.interpolate_position(camera.center, frame),
            .zoom = camera.internal_zoom_history.interpolate(zoom, {}, frame, zoom_limits).value_or(zoom).x,
            .angle = camera.internal_motion.interpolate_angle(camera.angle, frame)};
  pose.center = pose.clamp_center(pose.center, camera.bounds);
  pose.center = get_shaken_center(camera, pose, frame.time);
  return pose;
}

/// The translation from the world to the canvas in whole pixels, or nothing if the frame is not snapped.
///
/// The canvas rounds each sprite. With a whole translation, static sprites keep their distances. The translation is the
/// target's rounded position on the canvas less its rounded position in the world, so the target is stationary as well.
std::optional<Vec2> get_pixel_translation(const Camera& camera, const Pose& pose, const Frame& frame) {
  if (!frame.pixel_art || pose.angle != 0 || !(camera.zoom > 0)) return std::nullopt;
  const detail::FollowState& state = camera.internal_follow_state;
  const double blend = camera.internal_motion.stamp.blend(frame);
  const Vec2 offset(state.anchor_x.interpolate(state.anchor_x.to, blend),
                    state.anchor_y.interpolate(state.anchor_y.to, blend));
  const Vec2 on_canvas = pose.size / 2 + offset * pose.zoom;
  const Vec2 in_world = detail::snap_to_pixel_grid(pose.center + offset, camera.zoom) * pose.zoom;
  const Vec2 translation(round_to_pixel(on_canvas.x) - round_to_pixel(in_world.x),
                         round_to_pixel(on_canvas.y) - round_to_pixel(in_world.y));
  if (!camera.bounds) return translation;

  // The two roundings may move the view one pixel out of the bounds.
  const auto clamp_axis = [&](double value, double canvas_length, double low, double high) {
    const double minimum = std::ceil(canvas_length) - round_to_pixel(high * pose.zoom);
    const double maximum = -round_to_pixel(low * pose.zoom);
    return minimum <= maximum ? std::clamp(value, minimum, maximum) : value;
  };
  const Rect& bounds = *camera.bounds;
  return Vec2(clamp_axis(translation.x, pose.size.x, bounds.x, bounds.right()),
              clamp_axis(translation.y, pose.size.y, bounds.y, bounds.bottom()));
}

/// The anchor tracks the target only while the camera matches its velocity. Otherwise the target's motion would change
/// the rounding of a camera that is stationary or slower, and the scenery would jitter.
void update_anchor(detail::InterpolatedScalar& anchor, double camera_displacement, double offset_before,
                   double offset_after) {
  constexpr double max_relative_drift = 0.05;
  const bool matches_velocity =
      std::abs(offset_after - offset_before) < max_relative_drift * std::abs(camera_displacement);
  anchor = matches_velocity ? detail::InterpolatedScalar{offset_before, offset_after}
                            : detail::InterpolatedScalar{anchor.to, anchor.to};
}

/// The position of `target` at the previous call of `follow`, or nothing if it teleported since. Updates `state`.
std::optional<Vec2> track_target(detail::FollowState& state, const Body& target) {
  const std::optional<Vec2> previous = state.target_position;
  const detail::StepRecord step = target.internal_motion.get_position_step();
  const Vec2 stepped = step.tick == detail::running_tick ? step.end - step.start : Vec2();
  const Vec2 assigned = previous && *previous != target.position ? target.position - *previous - stepped : Vec2();
  const bool is_continuous = state.teleport_count == target.internal_teleport_count &&
                             detail::MotionLimits().is_continuous(assigned, state.assigned_displacement);
  state.target_position = target.position;
  state.assigned_displacement = assigned;
  state.teleport_count = target.internal_teleport_count;
  return is_continuous ? previous : std::nullopt;
}

void follow_target(Camera& camera, const Body& target, double dt, bool smooths_teleports) {
  if (!std::isfinite(target.center().x + target.center().y)) return;
  detail::FollowState& state = camera.internal_follow_state;
  const bool had_target = state.target_position.has_value();
  const std::optional<Vec2> previous = track_target(state, target);
  const bool lags = camera.smoothing > 0 && (previous || (had_target && smooths_teleports));
  const bool is_stepped = target.internal_motion.stamp.tick == detail::running_tick;
  const Rect box_before(previous.value_or(is_stepped ? target.previous() : target.position) - target.pivot,
                        target.size);

  const Pose pose = get_pose(camera);
  const auto get_center = [&](Vec2 from, const Rect& box) {
    return pose.clamp_center(nearest(Rect::around(box.center(), camera.dead_zone), from), camera.bounds);
  };
  // The camera takes the same step as its target, so that the two are interpolated alike and the target is stationary
  // on the canvas.
  const Vec2 from = lags ? camera.center : get_center(camera.center, box_before);
  Vec2 to = get_center(from, target.box());
  if (lags) to = pose.clamp_center(lerp(to, from, math::pow(0.5, dt / camera.smoothing)), camera.bounds);
  if (!previous && !lags) {
    camera.internal_motion.record_teleport(from);
    const Vec2 offset_at_dead_zone = (camera.dead_zone - target.size) / 2;
    state.anchor_x.to = offset_at_dead_zone.x;
    state.anchor_y.to = offset_at_dead_zone.y;
  }
  camera.internal_motion.record_step(from, to, camera.angle);
  camera.center = to;
  update_anchor(state.anchor_x, to.x - from.x, box_before.x - from.x, target.box().x - to.x);
  update_anchor(state.anchor_y, to.y - from.y, box_before.y - from.y, target.box().y - to.y);
}

}  // namespace

double detail::Shake::get_amplitude(double time) const {
  if (time < start_time || time >= start_time + duration) return 0;
  const double remaining = 1 - (time - start_time) / duration;
  return amplitude * remaining * remaining;
}

void Camera::follow(const Body& target, double dt) {
  follow_target(*this, target, dt, /*smooths_teleports=*/false);
  const bool has_closer_follower =
      target.internal_follower.stamp.is_this_tick() && target.internal_follower.zoom > zoom;
  if (zoom > 0 && !has_closer_follower) target.internal_follower = {zoom, detail::TickStamp::now()};
}

void Camera::follow(Vec2 target, double dt) {
  follow_target(*this, {.position = target, .internal_teleport_count = internal_follow_state.teleport_count}, dt,
                /*smooths_teleports=*/true);
}

void Camera::shake(const Tick& tick, double distance, double seconds) {
  if (distance > internal_shake.get_amplitude(tick.time))
    internal_shake = {.amplitude = distance, .start_time = tick.time, .duration = seconds};
}

Rect Camera::view() const { return get_pose(*this).get_view(); }

Rect Camera::view_at(const Frame& frame) const {
  const Pose pose = interpolate_pose(*this, frame);
  const std::optional<Vec2> translation = get_pixel_translation(*this, pose, frame);
  return translation ? Rect(-*translation / pose.zoom, pose.size / pose.zoom) : pose.get_view();
}

Transform Camera::at(const Frame& frame) const {
  const Pose pose = interpolate_pose(*this, frame);
  const std::optional<Vec2> translation = get_pixel_translation(*this, pose, frame);
  return translation ? Transform::translation(*translation) * Transform::scaling({pose.zoom, pose.zoom})
                     : pose.get_world_to_canvas();
}

Vec2 Camera::to_world(Vec2 point) const { return get_pose(*this).get_canvas_to_world() * point; }

}  // namespace lutin
