// Responses that treat the two axes independently. They compute exact coordinates, where `sweep_and_respond` scales a
// displacement by a fraction, which rounds differently.

#include "lutin/bounds.hpp"

#include <algorithm>
#include <cmath>

#include "game/physics/depenetration.hpp"
#include "game/physics/tolerances.hpp"

namespace lutin {
namespace {

/// The allowed positions of a body on one axis.
struct Interval {
  double low;
  double high;
};

/// The two members of Sides that belong to one axis.
struct AxisSides {
  bool low = false;
  bool high = false;
};

/// A view of one axis of a body.
struct BodyAxis {
  double& position;
  double& velocity;
  double acceleration;
  detail::InterpolatedScalar& last_step;

  /// Sets `position` and the end of the last step to `end`. The start of the step is kept for interpolation.
  void set_step_end(double end) const {
    if (last_step.to != position) last_step = {end, end};
    last_step.to = position = end;
  }
  [[nodiscard]] double get_step_start() const { return last_step.to == position ? last_step.from : position; }
};

BodyAxis get_x_axis(Body& body) {
  return {.position = body.position.x,
          .velocity = body.velocity.x,
          .acceleration = body.acceleration.x,
          .last_step = body.internal_motion.x};
}

BodyAxis get_y_axis(Body& body) {
  return {.position = body.position.y,
          .velocity = body.velocity.y,
          .acceleration = body.acceleration.y,
          .last_step = body.internal_motion.y};
}

Sides combine_sides(AxisSides x, AxisSides y) {
  return {.left = x.low, .right = x.high, .top = y.low, .bottom = y.high};
}

/// Calls `respond(axis, interval, enabled_sides)` for each axis, with the positions from `low` to `high`.
template <class Respond>
Sides apply_to_axes(Body& body, Vec2 low, Vec2 high, Sides sides, Respond respond) {
  const AxisSides x = respond(get_x_axis(body), {low.x, std::max(low.x, high.x)}, {sides.left, sides.right});
  const AxisSides y = respond(get_y_axis(body), {low.y, std::max(low.y, high.y)}, {sides.top, sides.bottom});
  return combine_sides(x, y);
}

/// The position that puts the box of `body` in the top-left corner of `bounds`.
Vec2 get_min_position(const Body& body, const Rect& bounds) { return bounds.position() + body.pivot; }

AxisSides get_exceeded_sides(double position, Interval interval, AxisSides enabled) {
  return {.low = enabled.low && position < interval.low, .high = enabled.high && position > interval.high};
}

AxisSides wrap_axis(const BodyAxis& axis, Interval interval, AxisSides enabled) {
  const AxisSides crossed = {.low = enabled.low && axis.position < interval.low,
                             .high = enabled.high && axis.position >= interval.high};
  const double period = interval.high - interval.low;
  if (!(crossed.low || crossed.high) || period == 0) return {};
  const double shift = period * std::floor((axis.position - interval.low) / period);
  // The whole step is shifted, so that the body is interpolated as it enters, not across the bounds.
  axis.last_step = {axis.last_step.from - shift, axis.last_step.to - shift, axis.last_step.start - shift};
  axis.position -= shift;
  return crossed;
}

AxisSides clamp_axis(const BodyAxis& axis, Interval interval, AxisSides enabled) {
  const AxisSides exceeded = get_exceeded_sides(axis.position, interval, enabled);
  if (exceeded.low || exceeded.high) axis.set_step_end(exceeded.low ? interval.low : interval.high);
  if (exceeded.low) axis.velocity = std::max(axis.velocity, 0.0);
  if (exceeded.high) axis.velocity = std::min(axis.velocity, 0.0);
  return exceeded;
}

/// The motion of a body relative to a wall. Both members are positive into the wall.
struct Penetration {
  double depth;
  double velocity;
};

/// Solves for the time of impact, and integrates the rest of the step from there. Mirroring the position would add
/// energy to a falling body, which would then never come to rest. `acceleration` is positive into the wall.
Penetration solve_bounce(Penetration penetration, double acceleration, double restitution) {
  constexpr double min_bounce_height = 0.05;  // In pixels.
  constexpr int max_bounce_count = 100;
  const auto [depth, velocity] = penetration;
  if (velocity <= 0) return {.depth = 0, .velocity = velocity};
  if (acceleration == 0) return {.depth = -depth * restitution, .velocity = -velocity * restitution};

  double speed = std::sqrt(std::max(0.0, velocity * velocity - 2 * acceleration * depth));
  double time = 2 * depth / (velocity + speed);
  for (int bounce_index = 0; bounce_index < max_bounce_count; ++bounce_index) {
    speed *= restitution;
    if (speed * speed < 2 * acceleration * min_bounce_height) break;
    if (acceleration < 0 || time * acceleration < 2 * speed)
      return {.depth = (acceleration * time / 2 - speed) * time, .velocity = acceleration * time - speed};
    time -= 2 * speed / acceleration;
  }
  return {.depth = 0, .velocity = 0};
}

AxisSides bounce_axis(const BodyAxis& axis, Interval interval, AxisSides enabled, double restitution) {
  constexpr int max_crossing_count = 1000;
  AxisSides hit_sides;
  for (int crossing = 0; crossing < max_crossing_count; ++crossing) {
    const AxisSides exceeded = get_exceeded_sides(axis.position, interval, enabled);
    if (!exceeded.low && !exceeded.high) return hit_sides;
    hit_sides = {.low = hit_sides.low || exceeded.low, .high = hit_sides.high || exceeded.high};
    const double wall = exceeded.low ? interval.low : interval.high;
    const double sign = exceeded.low ? -1 : 1;
    const Penetration result = solve_bounce({.depth = (axis.position - wall) * sign, .velocity = axis.velocity * sign},
                                            axis.acceleration * sign, restitution);
    axis.set_step_end(wall + result.depth * sign);
    axis.velocity = result.velocity * sign + 0.0;  // Adding zero turns -0 into 0.
  }
  axis.set_step_end(std::clamp(axis.position, interval.low, interval.high));
  return hit_sides;
}

Rect transpose_rect(const Rect& rect) { return {rect.y, rect.x, rect.height, rect.width}; }

/// Sweeps `box` along x, from `start` to `axis.position`, and stops `axis` at the first solid. `to_axis_space` maps a
/// solid to the space of `box`, in which `axis` is x.
template <class ToAxisSpace>
AxisSides slide_axis(const BodyAxis& axis, double start, const Rect& box, std::span<const Rect> solids,
                     ToAxisSpace to_axis_space) {
  using detail::skin_width;
  const double displacement = axis.position - start;
  double free_distance = std::abs(displacement);
  for (const Rect& world_solid : solids) {
    const Rect solid = to_axis_space(world_solid);
    if (solid.y >= box.bottom() - skin_width || solid.bottom() <= box.y + skin_width) continue;
    const double separation = displacement > 0 ? solid.x - box.right() : box.x - solid.right();
    if (separation >= -skin_width) free_distance = std::min(free_distance, std::max(separation, 0.0));
  }
  if (free_distance == std::abs(displacement)) return {};
  axis.set_step_end(start + std::copysign(free_distance, displacement));
  if (axis.velocity * displacement > 0) axis.velocity = 0;
  return {.low = (displacement < 0), .high = (displacement > 0)};
}

}  // namespace

Sides wrap(Body& body, const Rect& bounds, Sides sides) {
  const Vec2 min_position = get_min_position(body, bounds);
  return apply_to_axes(body, min_position - body.size, min_position + bounds.size(), sides, wrap_axis);
}

Sides clamp(Body& body, const Rect& bounds, Sides sides) {
  const Vec2 min_position = get_min_position(body, bounds);
  return apply_to_axes(body, min_position, min_position + bounds.size() - body.size, sides, clamp_axis);
}

Sides clamp_center(Body& body, const Rect& bounds, Sides sides) {
  return clamp(body, {bounds.position() - body.size / 2, bounds.size() + body.size}, sides);
}

Sides bounce(Body& body, const Rect& bounds, double restitution, Sides sides) {
  const Vec2 min_position = get_min_position(body, bounds);
  return apply_to_axes(body, min_position, min_position + bounds.size() - body.size, sides,
                       [restitution](const BodyAxis& axis, Interval interval, AxisSides enabled) {
                         return bounce_axis(axis, interval, enabled, std::max(restitution, 0.0));
                       });
}

Sides slide(Body& body, std::span<const Rect> solids) {
  const BodyAxis x_axis = get_x_axis(body);
  const BodyAxis y_axis = get_y_axis(body);
  Vec2 start(x_axis.get_step_start(), y_axis.get_step_start());
  Rect start_box(start - body.pivot, body.size);
  Vec2 pivot = body.pivot;
  // `solids` may have been collected before or after the step.
  const Rect own_boxes[] = {start_box, body.box()};
  const detail::RectObstacles obstacles(solids, own_boxes);
  if (obstacles.overlaps_box(start_box) || detail::is_resized_through_wall(obstacles, body, start_box)) {
    const auto [offset, free_box] =
        detail::depenetrate(obstacles, {.box = start_box,
                                        .pivot = body.pivot,
                                        .previous_offset = detail::get_previous_offset(body, start_box),
                                        .has_gravity = body.acceleration.y > 0});
    const Vec2 end = free_box ? body.position + offset : start;
    x_axis.set_step_end(end.x);
    y_axis.set_step_end(end.y);
    if (!free_box) {
      body.velocity = {};
      body.internal_collision_box = body.box();
      return all_sides;
    }
    start += offset;
    start_box = *free_box;
    pivot = start - start_box.position();
  }
  const AxisSides x = slide_axis(x_axis, start.x, start_box, solids, [](const Rect& solid) { return solid; });
  const Rect box_after_x(Vec2(body.position.x, start.y) - pivot, start_box.size());
  const AxisSides y = slide_axis(y_axis, start.y, transpose_rect(box_after_x), solids, transpose_rect);
  body.internal_collision_box = body.box();
  return combine_sides(x, y);
}

}  // namespace lutin
