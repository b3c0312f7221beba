#pragma once

#include <cstdint>

#include "lutin/geometry.hpp"

namespace lutin {

/// Fractal gradient (Perlin) noise in [-1, 1], with features about one unit wide. It is identical on every platform.
struct Noise {
  std::uint64_t seed = 0;
  int octaves = 1;  ///< Each octave doubles the frequency and halves the amplitude. Clamped to [1, 24].

  /// Returns the noise at (`x`, `y`, `z`), or 0 if a coordinate is not finite.
  [[nodiscard]] double at(double x, double y = 0, double z = 0) const;
  /// Returns the noise at (`point.x`, `point.y`, `z`). Pass a time as `z` to animate it.
  [[nodiscard]] double at(Vec2 point, double z = 0) const { return at(point.x, point.y, z); }
};

}  // namespace lutin
