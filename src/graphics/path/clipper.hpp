#pragma once

#include <span>

#include "graphics/path/bounding_box.hpp"
#include "graphics/path/polygons.hpp"

namespace lutin::detail {

/// Adding this bias rounds a float to 1/256 pixel. Since the precision does not depend on the coordinate's magnitude,
/// an integer translation does not change coverage.
inline constexpr float snap_bias = 32768;

/// Writes polygons, clamping the parts outside `clip_bounds` to its border. This preserves every winding number inside.
class Clipper {
 public:
  /// Empties `out`.
  Clipper(const IntRect& clip_bounds, Polygons& out);

  [[nodiscard]] const BoundingBox& bounds() const { return bounds_; }
  /// Whether the bounds contain `area`, to within less than the rounding of a point.
  [[nodiscard]] bool contains_with_tolerance(const BoundingBox& area) const {
    return bounds_.contains(area.inflated(-1.0 / 1024));
  }

  void add(Vec2 p) {
    if (is_inside_ && bounds_.contains(p)) [[likely]] {
      out_.points.push_back(quantize(p));
    } else {
      add_slow_path(p.x, p.y);
    }
    last_ = p;
  }
  /// Adds `points`, which are inside the bounds, as the previous point is.
  void add_inside(std::span<const Point> points);
  /// Moves the points of `other`, which has closed no polygon, here in reverse order.
  void take_reversed(Clipper& other);
  /// Ends a polygon. The next point begins another.
  void close();

 private:
  static Point quantize(Vec2 p) {
    return {static_cast<float>(p.x + snap_bias) - snap_bias, static_cast<float>(p.y + snap_bias) - snap_bias};
  }

  void add_slow_path(double x, double y);
  void add_clipped(Vec2 from, Vec2 to);
  void add_clamped(Vec2 p);

  BoundingBox bounds_;
  Polygons& out_;
  std::size_t polygon_start_ = 0;
  Vec2 first_;
  Vec2 last_;
  bool is_inside_ = false;  ///< Whether the polygon has a last point, and it is inside the bounds.
};

}  // namespace lutin::detail
