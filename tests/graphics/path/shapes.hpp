// Random paths, and reference implementations of polygon measurements.
#pragma once

#include <cmath>
#include <vector>

#include "graphics/path/polygons.hpp"
#include "lutin/random.hpp"

namespace lutin::detail {

inline constexpr IntRect default_bounds = {0, 0, 200, 200};

void for_each_edge(const Polygons& polygons, const auto& visit) {
  const auto point = [&](std::size_t i) { return Vec2(polygons.points[i].x, polygons.points[i].y); };
  std::size_t first = 0;
  for (const std::size_t end : polygons.ends) {
    for (std::size_t i = first; i < end; ++i) visit(point(i), point(i + 1 < end ? i + 1 : first));
    first = end;
  }
}

/// Returns the shoelace area, in which a region counts by its winding number.
inline double compute_area(const Polygons& polygons) {
  double doubled_area = 0;
  for_each_edge(polygons, [&](Vec2 from, Vec2 to) { doubled_area += cross(from, to); });
  return std::abs(doubled_area) / 2;
}

inline int get_winding_number(const Polygons& polygons, Vec2 p) {
  int winding = 0;
  for_each_edge(polygons, [&](Vec2 from, Vec2 to) {
    const bool down = to.y > p.y;
    if ((from.y > p.y) != down && (cross(from - p, to - p) > 0) == down) winding += down ? 1 : -1;
  });
  return winding;
}

inline Polygons flatten_fill(const Path& path, const IntRect& clip_bounds = default_bounds) {
  Polygons polygons;
  trace_fill(path.outline(), clip_bounds, polygons);
  return polygons;
}

inline Polygons flatten_stroke(const Path& path, const Pen& pen, const IntRect& clip_bounds = default_bounds) {
  Polygons polygons;
  trace_stroke(path.outline(), pen, clip_bounds, polygons);
  return polygons;
}

/// A random chain of cubics, and a reference polyline evaluated from the Bernstein form.
struct RandomCurve {
  RandomCurve(Random& random, const Rect& area, int curve_count) : polyline{random.point_in(area)} {
    path.move_to(polyline[0].x, polyline[0].y);
    for (int curve = 0; curve < curve_count; ++curve) {
      const Vec2 a = polyline.back();
      const Vec2 b = random.point_in(area);
      const Vec2 c = random.point_in(area);
      const Vec2 d = random.point_in(area);
      path.bezier_curve_to(b.x, b.y, c.x, c.y, d.x, d.y);
      for (int i = 1; i <= 128; ++i) {
        const double t = i / 128.0;
        const double s = 1 - t;
        polyline.push_back(a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t));
      }
    }
  }

  /// Returns the distance after transformation by `metric`.
  [[nodiscard]] double distance_to(Vec2 p, const Transform& metric = {}) const {
    double min_squared = INFINITY;
    Vec2 from = metric.vector(polyline[0] - p);
    for (std::size_t i = 1; i < polyline.size(); ++i) {
      const Vec2 to = metric.vector(polyline[i] - p);
      const Vec2 nearest = lerp(from, to, std::clamp(-dot(from, to - from) / dot(to - from, to - from), 0.0, 1.0));
      min_squared = std::min(min_squared, dot(nearest, nearest));
      from = to;
    }
    return std::sqrt(min_squared);
  }

  std::vector<Vec2> polyline;
  Path path;
};

}  // namespace lutin::detail
