#pragma once

#include <span>

#include "lutin/body.hpp"
#include "lutin/geometry.hpp"

// Responses of a body to axis-aligned boundaries. They correct the last step, so call them after `Body::step`.

namespace lutin {

/// A set of sides of a box. It converts to true if it is not empty.
struct Sides {
  bool left = false;
  bool right = false;
  bool top = false;
  bool bottom = false;

  constexpr explicit operator bool() const { return left || right || top || bottom; }
  friend constexpr bool operator==(Sides, Sides) = default;
};

/// The set of all four sides.
inline constexpr Sides all_sides = {.left = true, .right = true, .top = true, .bottom = true};

/// Returns the `sides` of `bounds` that `box` is entirely beyond.
[[nodiscard]] constexpr Sides outside(const Rect& box, const Rect& bounds, Sides sides = all_sides) {
  return {.left = sides.left && box.right() < bounds.x,
          .right = sides.right && box.x > bounds.right(),
          .top = sides.top && box.bottom() < bounds.y,
          .bottom = sides.bottom && box.y > bounds.bottom()};
}

// `wrap`, `clamp`, `clamp_center` and `bounce` apply only to the `sides` of `bounds`, and return those that were hit.

/// Moves `body` to the opposite side of `bounds` when its box is entirely beyond a side. The overshoot is kept.
Sides wrap(Body& body, const Rect& bounds, Sides sides = all_sides);
/// Clamps the box of `body` to `bounds`, and removes its velocity into a side that it hits.
Sides clamp(Body& body, const Rect& bounds, Sides sides = all_sides);
/// Like `clamp`, but for the center of `body`.
Sides clamp_center(Body& body, const Rect& bounds, Sides sides = all_sides);
/// Reflects `body` at its time of impact with a side of `bounds`, and integrates the rest of the step. `restitution` is
/// the fraction of the normal velocity that a bounce keeps. A body that accelerates into a side comes to rest there.
Sides bounce(Body& body, const Rect& bounds, double restitution = 1, Sides sides = all_sides);
/// Sweeps the last step of `body` along x and then along y, and stops each axis at the first of `solids`, however thin.
/// Returns the sides of `body` that were blocked. A body that began the step inside a solid is depenetrated first. A
/// solid that equals the body's own box, before or after the step, is not an overlap.
Sides slide(Body& body, std::span<const Rect> solids);

}  // namespace lutin
