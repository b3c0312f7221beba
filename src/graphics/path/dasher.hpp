#pragma once

#include <span>

#include "graphics/path/bounding_box.hpp"
#include "graphics/path/contour.hpp"
#include "graphics/path/stroke_geometry.hpp"

namespace lutin::detail {

/// Splits centerlines into dashes. Outside `cull_bounds` it only advances the pattern.
class Dasher {
 public:
  /// Scratch buffers, reused between strokes.
  struct Runs {
    StrokeSamples current;
    StrokeSamples first;  ///< The first dash of a closed centerline, deferred in case the last dash joins it.
  };

  Dasher(const Pen& pen, const StrokeGeometry& geometry, const BoundingBox& cull_bounds, Runs& runs, Contour& contour);

  /// Whether the pattern has no visible gap.
  [[nodiscard]] bool is_solid() const { return period_ == 0; }
  void trace(std::span<const StrokeSample> samples, bool is_closed);

 private:
  [[nodiscard]] bool is_in_dash() const { return index_ % 2 == 0; }
  void advance_entry();
  void skip_distance(double distance);
  void add_segment(const StrokeSample& from, const StrokeSample& to);
  void split_segment(const StrokeSample& from, const StrokeSample& to, double length);
  void extend_dash(const StrokeSample& from, const StrokeSample& to);
  void end_dash();

  const Pen& pen_;
  const StrokeGeometry& geometry_;
  BoundingBox cull_bounds_;
  StrokeSamples& dash_;
  StrokeSamples& first_dash_;
  Contour& contour_;

  double scale_;  ///< From pattern lengths to the units of `StrokeGeometry::get_length`.
  double period_ = 0;
  double dash_budget_ = 0;
  std::size_t index_ = 0;
  double remaining_ = 0;        ///< The remaining length of the pattern entry at `index_`.
  bool is_first_dash_ = false;  ///< Whether the current dash began at the start of a closed centerline.
};

}  // namespace lutin::detail
