// A stroke is the area that a line segment sweeps as it follows a path, normal to it. Stroking has three stages: the
// path is sampled into a centerline, the dasher splits that into runs, and each run is offset into a contour. Positions
// stay in pixels, and only tangents and lengths are in pen space, so the cost depends on the output and not on the
// transform.
#pragma once

#include <cmath>

#include "graphics/path/polygons.hpp"

namespace lutin::detail {

/// A point of the centerline, with its tangent.
struct StrokeSample {
  Vec2 position;
  Vec2 tangent;               ///< A unit vector in pen space.
  double skipped_length = 0;  ///< The arc length from the previous sample, if a culled curve lies between them.
  bool is_corner = false;     ///< Whether a join connects it to the previous sample, which has the same position.
  /// The range of precomputed offset points, on each side, between the previous sample and this one.
  std::uint16_t offset_point_count = 0;
  std::uint32_t first_offset_point = 0;
};

using StrokeSamples = Buffer<StrokeSample>;

/// Returns the largest singular value of `transform`: the most that it lengthens a vector.
[[nodiscard]] double get_max_scale(const Transform& transform);

/// Values derived from a Pen.
struct StrokeGeometry {
  explicit StrokeGeometry(const Pen& pen);

  /// Returns the vector from the centerline to the edge that is on the left in pen space.
  [[nodiscard]] Vec2 get_left_offset(Vec2 tangent) const { return pen_to_offset.vector({tangent.y, -tangent.x}); }
  [[nodiscard]] double get_length(Vec2 pixels) const {
    const Vec2 v = to_pen.vector(pixels);
    return std::sqrt(dot(v, v));
  }
  /// Returns the unit vector in pen space along `pixels`, or zero if `pixels` is zero.
  [[nodiscard]] Vec2 get_tangent(Vec2 pixels) const {
    const Vec2 v = to_pen.vector(pixels);
    const double squared = dot(v, v);
    return squared > 0 ? v * (1 / std::sqrt(squared)) : Vec2();
  }

  double max_scale;         ///< The maximum length, in pixels, of one pen unit.
  double radius;            ///< The maximum offset from the centerline, in pixels. 0 if the pen draws nothing.
  Transform to_pen;         ///< From pixels to pen space, in units of 1 / max_scale.
  Transform pen_to_offset;  ///< From the unit circle in pen space to offsets in pixels.
  double max_angle;         ///< The maximum angle between samples that keeps the outer edge smooth.
  double max_angle_cos;
  double max_angle_sin;
};

}  // namespace lutin::detail
