#include "lutin/sweep.hpp"

#include <cmath>

#include "game/physics/swept_sat.hpp"
#include "lutin/overlap.hpp"

namespace lutin {

std::optional<Hit> sweep(const Rect& box, Vec2 displacement, const Rect& target) {
  const detail::SweptSat sat(box, displacement, target);
  if (!sat.has_hit() || !std::isfinite(displacement.x + displacement.y + box.right() + box.bottom()))
    return std::nullopt;
  return sat.starts_inside() ? Hit{} : sat.get_hit();
}

std::optional<Hit> raycast(Vec2 origin, Vec2 displacement, const Rect& target) {
  return sweep(Rect(origin, {}), displacement, target);
}

std::optional<Hit> raycast(Vec2 origin, Vec2 displacement, const Circle& target) {
  const Vec2 center_to_origin = origin - target.center;
  if (center_to_origin.length() < target.radius - detail::epsilon) return Hit{};
  const double closing_rate = -dot(center_to_origin, displacement);
  const double squared_tangent_length = dot(center_to_origin, center_to_origin) - target.radius * target.radius;
  const double discriminant = closing_rate * closing_rate - dot(displacement, displacement) * squared_tangent_length;
  if (!(closing_rate > 0 && discriminant > 0)) return std::nullopt;
  const double fraction = std::max(squared_tangent_length / (closing_rate + std::sqrt(discriminant)), 0.0);
  if (fraction > 1) return std::nullopt;
  return Hit{fraction, (center_to_origin + displacement * fraction).normalized()};
}

std::optional<Hit> sweep(const Circle& ball, Vec2 displacement, const Circle& target) {
  return raycast(ball.center, displacement, Circle{target.center, ball.radius + target.radius});
}

// Casts the ball's center against the Minkowski sum of `target` and `ball`: two boxes, and a circle at each corner.
std::optional<Hit> sweep(const Circle& ball, Vec2 displacement, const Rect& target) {
  const double radius = ball.radius;
  std::optional<Hit> first_hit;
  const auto record_hit = [&](const std::optional<Hit>& hit) {
    if (hit && (!first_hit || hit->fraction < first_hit->fraction)) first_hit = hit;
  };
  record_hit(sweep(Rect::around(ball.center, {2 * radius, 0}), displacement, target));
  record_hit(sweep(Rect::around(ball.center, {0, 2 * radius}), displacement, target));
  for (const double x : {target.x, target.right()}) {
    for (const double y : {target.y, target.bottom()})
      record_hit(raycast(ball.center, displacement, Circle{{x, y}, radius}));
  }
  return first_hit;
}

std::optional<Hit> sweep(const Rect& box, Vec2 displacement, const Circle& target) {
  std::optional<Hit> hit = sweep(target, -displacement, box);
  if (hit) hit->normal = -hit->normal;
  return hit;
}

}  // namespace lutin
