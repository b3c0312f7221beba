// Grid fitting, for a buffer whose size is not an integer multiple of the canvas's. There an integer coordinate falls
// inside a pixel, and two anti-aliased edges that meet at it would let the background through. So axis-aligned edges go
// through a piecewise linear map that takes each integer coordinate to the pixel boundary at which an image's edge is
// rounded. The map is continuous and monotonic, so motion stays smooth, and it moves no point by over half a pixel.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "graphics/path/polygons.hpp"

namespace lutin::detail {

/// Every coordinate that it takes or returns is in the buffer's pixels.
class GridFitter {
 public:
  void set_sizes(Size logical_size, Size buffer_size);

  /// If false, nothing needs fitting.
  [[nodiscard]] bool is_active() const { return is_active_; }
  /// Where the canvas's origin is. It is within 0.001 px of the buffer's, and keeps every integer coordinate far enough
  /// from a tie that the floats of two adjacent images round to the same boundary.
  [[nodiscard]] Vec2 origin() const { return {x_.origin, y_.origin}; }

  /// Whether a stroke with `pen` can have axis-aligned edges at integer coordinates on both of its sides.
  [[nodiscard]] bool accepts_pen(const Pen& pen) const;
  /// Fits the unit square under `box`, if it is axis-aligned.
  [[nodiscard]] Transform fit_box(const Transform& box) const;
  /// Rounds a displacement that is an integer in the canvas's units, so that fitted edges stay fitted.
  [[nodiscard]] Vec2 fit_offset(Vec2 offset) const { return {x_.fit_offset(offset.x), y_.fit_offset(offset.y)}; }
  /// `outline` under `transform`, fitted. The result is valid until the next call of this or `fit_stroke`.
  [[nodiscard]] Outline fit_outline(Outline outline, const Transform& transform);
  /// The same for the region of a stroke, to be filled by the nonzero rule. Nothing unless its edges are axis-aligned.
  [[nodiscard]] std::optional<Outline> fit_stroke(Outline outline, const Transform& transform, const Pen& pen);

 private:
  struct Axis {
    double density = 1;
    double inverse_density = 1;
    double origin = 0;
    std::vector<float> boundaries;  ///< For each integer coordinate. Empty if `density` is an integer.

    void set_lengths(int unit_count, int pixel_count);
    [[nodiscard]] double fit(double coordinate) const;
    [[nodiscard]] double fit_offset(double offset) const;
    [[nodiscard]] bool is_integer(double coordinate) const;
    /// Whether fitting would shrink the interval to less than half, which needs `density < 1`.
    [[nodiscard]] bool collapses(double low, double high) const;
    /// The same for any interval of about one unit or more between two of `coordinates`, which it sorts.
    [[nodiscard]] bool collapses_any(std::vector<double>& coordinates) const;
  };

  /// Bits for the axes on which a point is fitted.
  using AxisMask = std::uint8_t;
  static constexpr AxisMask x_axis = 1;
  static constexpr AxisMask y_axis = 2;

  [[nodiscard]] AxisMask select_axes(Vec2 low, Vec2 high) const;
  /// Records the edge from `points_[from]` to `points_[to]`, if it is axis-aligned, and returns whether it is.
  bool mark_edge(std::size_t from, std::size_t to);
  /// Sets `point_axes_` for the subpath whose first point is `points_[first]`. Returns the index after its last.
  std::size_t mark_subpath(std::span<const Verb> verbs, std::size_t first);
  /// Fits `points_` in place.
  Outline fit_points(std::span<const Verb> verbs);

  Axis x_;
  Axis y_;
  bool is_active_ = false;
  std::vector<Verb> verbs_;
  std::vector<Vec2> points_;
  std::vector<AxisMask> point_axes_;
  std::vector<double> vertical_edge_xs_;
  std::vector<double> horizontal_edge_ys_;
  Polygons stroke_polygons_;
};

}  // namespace lutin::detail
