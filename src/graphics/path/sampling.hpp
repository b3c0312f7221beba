// Most polygon vertices come from curves that need no clipping, so those are evaluated with SIMD. Both functions take
// `count` <= `max_segment_count` equal steps in t, and write the end point of each step but the last.
#pragma once

#include <cstdint>

#include "graphics/path/curve.hpp"
#include "graphics/path/stroke_geometry.hpp"

namespace lutin::detail {

/// `points` has capacity for `max_segment_count` elements.
void sample_curve(const Polynomial& curve, int count, const BoundingBox& clip_bounds, Point* points);

/// Writes the `left` and `right` offset curves. Returns a bit for each step, lowest first, that is set if a chord is
/// insufficient there: the tangent turns too far, or the inner offset may reverse. The last step's bit is always set.
[[nodiscard]] std::uint64_t sample_offset_curves(const Polynomial& curve, int count, const StrokeGeometry& geometry,
                                                 const BoundingBox& clip_bounds, Point* left, Point* right);

}  // namespace lutin::detail
