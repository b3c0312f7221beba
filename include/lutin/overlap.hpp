#pragma once

#include "lutin/geometry.hpp"

// Static intersection tests. Two shapes overlap if their interiors intersect, so shapes that only touch do not.

namespace lutin {

/// Whether the AABBs `a` and `b` overlap.
[[nodiscard]] constexpr bool overlaps(const Rect& a, const Rect& b) {
  return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

/// Whether `box` contains `point`. Its left and top sides are inclusive.
[[nodiscard]] constexpr bool overlaps(const Rect& box, Vec2 point) { return box.contains(point); }

/// Whether `point` is strictly inside `circle`.
[[nodiscard]] constexpr bool overlaps(const Circle& circle, Vec2 point) {
  return dot(point - circle.center, point - circle.center) < circle.radius * circle.radius;
}

/// Whether the circles `a` and `b` overlap.
[[nodiscard]] constexpr bool overlaps(const Circle& a, const Circle& b) {
  return overlaps(Circle{a.center, a.radius + b.radius}, b.center);
}

/// The point of `box` that is nearest to `point`.
[[nodiscard]] constexpr Vec2 nearest(const Rect& box, Vec2 point) {
  const auto clamp_value = [](double value, double low, double high) {
    if (value < low) return low;
    return value > high ? high : value;
  };
  return {clamp_value(point.x, box.x, box.right()), clamp_value(point.y, box.y, box.bottom())};
}

/// Whether `circle` overlaps `box`.
[[nodiscard]] constexpr bool overlaps(const Circle& circle, const Rect& box) {
  return overlaps(circle, nearest(box, circle.center));
}

/// The same tests, with the arguments swapped.
[[nodiscard]] constexpr bool overlaps(const Rect& box, const Circle& circle) { return overlaps(circle, box); }
[[nodiscard]] constexpr bool overlaps(Vec2 point, const Rect& box) { return overlaps(box, point); }
[[nodiscard]] constexpr bool overlaps(Vec2 point, const Circle& circle) { return overlaps(circle, point); }

}  // namespace lutin
