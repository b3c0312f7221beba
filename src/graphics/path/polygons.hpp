// The first stage of the rasterizer, which flattens outlines and strokes to polygons. coverage.hpp is the second.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/buffer.hpp"
#include "core/int_rect.hpp"
#include "lutin/path.hpp"

namespace lutin::detail {

constexpr std::size_t point_count(Verb verb) {
  constexpr std::array<std::uint8_t, 6> counts = {1, 1, 2, 3, 4, 0};
  return counts[static_cast<std::size_t>(verb)];
}

inline constexpr std::array unit_square_verbs{Verb::move, Verb::line, Verb::line, Verb::line};
inline constexpr std::array<Vec2, 4> unit_square_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
inline constexpr Outline unit_square{unit_square_verbs, unit_square_corners};

struct Point {
  float x;
  float y;
};

/// Closed polygons, whose last point joins their first.
struct Polygons {
  Buffer<Point> points;
  std::vector<std::uint32_t> ends;  ///< One past each polygon's last point.

  /// Calls `visit(from, to)` for each edge.
  template <class Visit>
  void for_each_edge(Visit visit) const {
    std::size_t next = 0;
    for (const std::size_t end : ends) {
      for (Point from = points[end - 1]; next < end; from = points[next++]) visit(from, points[next]);
    }
  }
};

struct Pen {
  double width = 1;
  LineCap cap = LineCap::butt;
  LineJoin join = LineJoin::miter;
  double miter_limit = 10;
  std::span<const double> dashes;  ///< The count is even, and may be 0.
  double dash_offset = 0;
  Transform transform;  ///< From pen space to the outline's space. The translation is ignored.
};

// Both functions replace `out` with polygons that lie inside `clip_bounds` and have the shape's winding numbers there,
// for coordinates of any magnitude. `outline` is in pixels. They allocate nothing once `out` and the thread's scratch
// buffers have grown.
void trace_fill(Outline outline, const IntRect& clip_bounds, Polygons& out);
/// Fill the result by the nonzero rule.
void trace_stroke(Outline outline, const Pen& pen, const IntRect& clip_bounds, Polygons& out);

/// Returns a conservative AABB of `outline`, expanded by `margin` and clamped to +-1e12.
[[nodiscard]] Rect bounds_of(Outline outline, double margin = 0);
[[nodiscard]] Rect compute_stroke_bounds(Outline outline, const Pen& pen);

/// Points on an edge are inside.
[[nodiscard]] bool fill_contains(Outline outline, FillRule rule, Vec2 point);
[[nodiscard]] bool stroke_contains(Outline outline, const Pen& pen, Vec2 point);

/// Appends the points of `outline`, under `transform`, to `out`. The verbs still apply to them.
void transform_points(Outline outline, const Transform& transform, std::vector<Vec2>& out);

}  // namespace lutin::detail
