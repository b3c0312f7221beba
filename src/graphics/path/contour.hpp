#pragma once

#include <span>

#include "graphics/path/clipper.hpp"
#include "graphics/path/stroke_geometry.hpp"

namespace lutin::detail {

/// Traces the boundary of the area that a run of samples sweeps: forwards on the left side and backwards on the right.
/// Every part has the same winding direction, and parts overlap only where they must, since coverage would count an
/// overlap twice.
class Contour {
 public:
  /// Scratch buffers, reused between strokes.
  struct Sides {
    Buffer<Point> left_points;
    Buffer<Point> right_points;
    Polygons right;
  };

  Contour(const Pen& pen, const StrokeGeometry& geometry, const IntRect& clip_bounds, Sides& sides, Polygons& out)
      : pen_(pen), geometry_(geometry), sides_(sides), left_(clip_bounds, out), right_(clip_bounds, sides.right) {}

  [[nodiscard]] const Clipper& clipper() const { return left_; }
  /// If `is_closed`, `samples` ends with a corner that leads back to its first element.
  void trace(std::span<const StrokeSample> samples, bool is_closed);

 private:
  [[nodiscard]] double find_crossing_side(const StrokeSample& from, const StrokeSample& to) const;
  void add_evolute(std::span<const StrokeSample> samples, double inward);
  void add_join(const StrokeSample& from, const StrokeSample& to, double min_chord_length);
  void add_arc(Clipper& side, Vec2 center, Vec2 from, Vec2 to, double direction) const;
  void add_cap(Vec2 position, Vec2 tangent);

  const Pen& pen_;
  const StrokeGeometry& geometry_;
  const Sides& sides_;
  Clipper left_;  ///< Writes the result, and appends the right side at the end of each run.
  Clipper right_;
};

}  // namespace lutin::detail
