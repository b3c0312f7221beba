// The rule that rounds a hard edge to a pixel boundary. gl/shaders/quad.vert implements the same rule.
#pragma once

#include <cmath>

namespace lutin::detail {

/// Halves round up, as in browsers. The excess makes two tiles agree on a shared edge that is within an ulp of a half.
inline constexpr double edge_rounding_bias = 0.5 + 1.0 / 300;

[[nodiscard]] inline double round_edge(double coordinate) { return std::floor(coordinate + edge_rounding_bias); }

}  // namespace lutin::detail
