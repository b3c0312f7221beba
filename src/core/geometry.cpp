#include "lutin/geometry.hpp"

#include <algorithm>
#include <cmath>

#include "lutin/math.hpp"

namespace lutin {

Vec2 Vec2::polar(double angle, double length) {
  const auto [sin, cos] = math::sin_cos(angle);
  return Vec2(cos, sin) * length;
}

double Vec2::length() const { return std::sqrt(dot(*this, *this)); }

double Vec2::angle() const { return math::atan2(y, x); }

Vec2 Vec2::normalized() const {
  const double magnitude = length();
  return magnitude > 0 ? *this / magnitude : Vec2();
}

Vec2 Vec2::rotated(double radians) const { return Transform::rotation(radians).vector(*this); }

Transform Transform::rotation(double angle) {
  const auto [sin, cos] = math::sin_cos(angle);
  return {.a = cos, .b = sin, .c = -sin, .d = cos};
}

std::optional<Transform> Transform::inverse() const {
  const double reciprocal = 1 / determinant();
  if (!std::isfinite(reciprocal) || reciprocal == 0) return std::nullopt;
  return Transform{.a = d * reciprocal,
                   .b = -b * reciprocal,
                   .c = -c * reciprocal,
                   .d = a * reciprocal,
                   .e = (c * f - d * e) * reciprocal,
                   .f = (b * e - a * f) * reciprocal};
}

Rect Transform::bounds(const Rect& rect) const {
  const Vec2 x_edge = vector({rect.width, 0});
  const Vec2 y_edge = vector({0, rect.height});
  const Vec2 min_offset(std::min(x_edge.x, 0.0) + std::min(y_edge.x, 0.0),
                        std::min(x_edge.y, 0.0) + std::min(y_edge.y, 0.0));
  return {*this * rect.position() + min_offset,
          {std::abs(x_edge.x) + std::abs(y_edge.x), std::abs(x_edge.y) + std::abs(y_edge.y)}};
}

}  // namespace lutin
