#pragma once

#include <optional>

#include "lutin/geometry.hpp"

// Continuous collision detection: the first hit of a ray or a shape that moves by `displacement` pixels. There is no
// tunneling, for any thickness and any distance. A tangential contact is not a hit. A shape that starts inside `target`
// hits at a `fraction` of 0, with a zero normal. If both shapes move, pass the relative displacement.

namespace lutin {

/// The time of impact and the contact normal.
struct Hit {
  double fraction = 0;  ///< The fraction of the displacement, in [0, 1], that precedes the contact.
  Vec2 normal;          ///< A unit vector that points out of the target.
};

/// Returns the first hit on `target` of the segment from `origin` to `origin + displacement`, or nothing.
[[nodiscard]] std::optional<Hit> raycast(Vec2 origin, Vec2 displacement, const Rect& target);
[[nodiscard]] std::optional<Hit> raycast(Vec2 origin, Vec2 displacement, const Circle& target);

/// Returns the first hit on `target` of `box` or `ball` as it moves by `displacement`, or nothing.
[[nodiscard]] std::optional<Hit> sweep(const Rect& box, Vec2 displacement, const Rect& target);
[[nodiscard]] std::optional<Hit> sweep(const Rect& box, Vec2 displacement, const Circle& target);
[[nodiscard]] std::optional<Hit> sweep(const Circle& ball, Vec2 displacement, const Rect& target);
[[nodiscard]] std::optional<Hit> sweep(const Circle& ball, Vec2 displacement, const Circle& target);

}  // namespace lutin
