// Particles are stored and drawn in floats. Far from the world's origin, those are relative to a nearer origin.
#pragma once

#include <cmath>

#include "lutin/geometry.hpp"

namespace lutin {
class Canvas;
}

namespace lutin::detail {

/// The largest coordinate that is kept in a float alone. Its rounding error is at most 1/8192 px.
inline constexpr float max_local_coordinate = 4096;
/// Local origins are multiples of this, which a float holds exactly up to 1.7e10.
inline constexpr float local_origin_spacing = 1024;
/// Larger coordinates, and infinities, get no local origin.
inline constexpr float max_world_coordinate = 1e30F;

/// The origin for `coordinate`: 0 if it is within `max_local_coordinate`.
[[nodiscard]] inline float choose_local_origin(double coordinate) {
  const double distance = std::abs(coordinate);
  if (!(distance > max_local_coordinate && distance < max_world_coordinate)) return 0;
  return static_cast<float>(std::round(coordinate / local_origin_spacing) * local_origin_spacing);
}

/// Translates `canvas` to a local origin near its view, and returns that origin.
Vec2 translate_to_local_origin(Canvas& canvas);

}  // namespace lutin::detail
