#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "lutin/body.hpp"

namespace lutin {

/// Steps `ball` by `dt` seconds, and reflects its `circle()` from the first of `boxes` that it hits. Returns the index
/// of that box, or nothing. `restitution` is the fraction of the normal velocity that a bounce keeps.
///
/// A ball that starts inside a box is moved to the nearest position that is free of all boxes. A ball that hits a
/// second box stops there until the next tick, so that every hit is reported.
std::optional<std::size_t> move_and_bounce(Body& ball, double dt, std::span<const Rect> boxes, double restitution = 1);

}  // namespace lutin
