// The collision response loop: sweep a shape, advance it to the time of impact, redirect the rest of the displacement,
// and repeat. `move_and_slide` and `move_and_bounce` differ only in the shape and in the response.
//
// Recorded replays depend on the order of the floating-point operations here.
#pragma once

#include <algorithm>

#include "lutin/geometry.hpp"

namespace lutin::detail {

/// A displacement that is partly applied.
struct SweptMotion {
  Vec2 traveled;
  Vec2 remaining;
};

/// Removes the component of `vector` that points into the surface with the unit `normal`, and adds the fraction
/// `restitution` of it in the opposite direction. A `restitution` of 0 slides, and 1 reflects.
[[nodiscard]] inline Vec2 clip_vector(Vec2 vector, Vec2 normal, double restitution = 0) {
  return vector - normal * ((1 + restitution) * std::min(dot(vector, normal), 0.0));
}

/// Applies `motion.remaining` in at most `max_sweep_count` sweeps, and returns the final `traveled`.
///
/// `find_hit(motion)` returns the first Hit, if any, of the shape that is offset by `traveled` and moves by
/// `remaining`. `respond(hit, motion)` is called at the time of impact, and redirects `remaining`.
template <class FindHit, class Respond>
[[nodiscard]] Vec2 sweep_and_respond(SweptMotion motion, int max_sweep_count, FindHit find_hit, Respond respond) {
  for (int sweep_index = 0; sweep_index < max_sweep_count; ++sweep_index) {
    const auto hit = find_hit(motion);
    if (!hit) return motion.traveled + motion.remaining;
    motion.traveled += motion.remaining * hit->fraction;
    motion.remaining *= 1 - hit->fraction;
    respond(*hit, motion);
  }
  return motion.traveled;
}

}  // namespace lutin::detail
