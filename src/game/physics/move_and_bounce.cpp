#include <algorithm>
#include <utility>

#include "game/physics/depenetration.hpp"
#include "game/physics/sweep_and_respond.hpp"
#include "lutin/bounce.hpp"
#include "lutin/overlap.hpp"
#include "lutin/sweep.hpp"

namespace lutin {
namespace {

struct IndexedHit : Hit {
  std::size_t box_index = 0;
};

std::optional<IndexedHit> find_first_hit(const Circle& ball, Vec2 displacement, std::span<const Rect> boxes) {
  // Of two simultaneous hits, the one whose normal most opposes `displacement` is first. Otherwise the floor that a
  // ball rolls on would mask every wall.
  const auto get_sort_key = [&](const Hit& hit) {
    return std::pair(hit.fraction, hit.normal == Vec2() ? -1e300 : dot(displacement, hit.normal));
  };
  std::optional<IndexedHit> first_hit;
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    const std::optional<Hit> hit = sweep(ball, displacement, boxes[index]);
    if (hit && (!first_hit || get_sort_key(*hit) < get_sort_key(*first_hit))) first_hit = {*hit, index};
  }
  return first_hit;
}

/// The minimum translation vector (MTV) that separates `ball` from `box`, which it overlaps.
Vec2 get_minimum_translation(const Circle& ball, const Rect& box) {
  const Vec2 to_center = ball.center - nearest(box, ball.center);
  if (to_center != Vec2()) return to_center.normalized() * ball.radius - to_center;
  const Rect expanded = box.inset(-ball.radius);
  const auto [x, y] = ball.center;
  return std::ranges::min(
      {Vec2(0, expanded.y - y), Vec2(0, expanded.bottom() - y), Vec2(expanded.x - x, 0), Vec2(expanded.right() - x, 0)},
      {}, &Vec2::length);
}

/// Frees the AABB of the circle of `ball` from `boxes`. If it fits nowhere nearby, only its center is freed.
Vec2 depenetrate_bounds(const Body& ball, std::span<const Rect> boxes) {
  const Circle circle = ball.circle();
  const Rect bounds = Rect::around(circle.center, Vec2(2, 2) * circle.radius);
  const detail::DepenetrationInput input{.box = bounds,
                                         .pivot = ball.position - bounds.position(),
                                         .previous_offset = detail::get_previous_offset(ball, ball.box()),
                                         .has_gravity = ball.acceleration.y > 0};
  return detail::depenetrate(detail::RectObstacles(boxes), input).offset;
}

/// Frees `ball`, which overlaps `box`, from all of `boxes`.
Vec2 depenetrate_ball(const Body& ball, const Rect& box, std::span<const Rect> boxes) {
  const Circle circle = ball.circle();
  const Vec2 offset = depenetrate_bounds(ball, boxes);
  // The circle's own minimum translation is shorter at a corner, and fits where the bounding box does not.
  const Vec2 shortest = get_minimum_translation(circle, box);
  const Circle moved{circle.center + shortest, circle.radius - detail::max_contact_depth};
  const bool is_same_direction = dot(shortest, offset) > 0 || (offset == Vec2() && !box.contains(circle.center));
  const bool is_visible = !detail::RectObstacles(boxes).cast_box(Rect(circle.center + offset, {}), shortest - offset);
  const bool is_free = std::ranges::none_of(boxes, [&](const Rect& other) { return overlaps(moved, other); });
  return is_same_direction && is_visible && is_free ? shortest : offset;
}

}  // namespace

std::optional<std::size_t> move_and_bounce(Body& ball, double dt, std::span<const Rect> boxes, double restitution) {
  // The second sweep only stops the ball. The next tick bounces from that box and reports it.
  constexpr int max_sweep_count = 2;
  if (detail::is_resized_through_wall(detail::RectObstacles(boxes), ball, ball.box())) {
    ball.position += depenetrate_bounds(ball, boxes);
    ball.internal_collision_box = ball.box();
  }
  const Body initial = ball;
  const Circle start = ball.circle();
  ball.step(dt);
  const Vec2 displacement = ball.center() - start.center;

  std::optional<std::size_t> box_index;
  const auto find_hit = [&](const detail::SweptMotion& motion) {
    return find_first_hit({start.center + motion.traveled, start.radius}, motion.remaining, boxes);
  };
  const auto reflect = [&](const IndexedHit& hit, detail::SweptMotion& motion) {
    if (box_index) return;
    box_index = hit.box_index;
    Vec2 normal = hit.normal;
    if (normal == Vec2()) {  // The ball starts inside the box.
      const Rect& box = boxes[hit.box_index];
      motion.traveled = depenetrate_ball(initial, box, boxes);
      normal = (motion.traveled != Vec2() ? motion.traveled : get_minimum_translation(start, box)).normalized();
    }
    motion.remaining = detail::clip_vector(motion.remaining, normal, restitution);
    ball.velocity = detail::clip_vector(ball.velocity, normal, restitution);
  };
  const Vec2 traveled = detail::sweep_and_respond({.remaining = displacement}, max_sweep_count, find_hit, reflect);
  if (box_index) ball.end_step_at(ball.position + (traveled - displacement));
  ball.internal_collision_box = ball.box();
  return box_index;
}

}  // namespace lutin
