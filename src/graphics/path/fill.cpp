#include <array>
#include <cmath>

#include "graphics/path/clipper.hpp"
#include "graphics/path/curve.hpp"
#include "graphics/path/sampling.hpp"

namespace lutin::detail {
namespace {

/// The maximum distance, in pixels, between a chord and its curve.
constexpr double tolerance = 0.08;

class Flattener {
 public:
  Flattener(const IntRect& clip_bounds, Polygons& out) : clipper_(clip_bounds, out) {}

  void begin_subpath(Vec2 position) { clipper_.add(position); }
  void add_line(Vec2 to) { clipper_.add(to); }
  void end_subpath(bool /*is_closed*/) { clipper_.close(); }

  void add_curve(const Cubic& cubic) {
    const BoundingBox hull = cubic.get_hull_bounds();
    if (clipper_.bounds().is_disjoint(hull)) {
      clipper_.add(cubic.to);
      return;
    }
    const double segment_estimate = std::sqrt(cubic.get_max_second_derivative() / (12 * tolerance));
    if (segment_estimate < max_segment_count - 1) {
      if (segment_estimate >= 0.25)
        add_interior_points(cubic, 2 + static_cast<int>(segment_estimate), clipper_.contains_with_tolerance(hull));
      clipper_.add(cubic.to);
      return;
    }
    const auto [first_half, second_half] = cubic.subdivide();
    add_curve(first_half);
    add_curve(second_half);
  }

 private:
  void add_interior_points(const Cubic& cubic, int count, bool is_inside) {
    // On average, a chord lies inside its curve by h * h / 12 of the second derivative. Moving the interior points
    // outwards by that distance preserves the area with fewer segments. They also compensate for the fixed end points.
    const double h = 1.0 / count;
    const double shift = h / (12 * (count - 1));
    Polynomial curve(cubic);
    curve.c -= curve.a * (6 * shift);
    curve.d -= curve.b * (2 * shift);
    if (is_inside) {
      std::array<Point, max_segment_count> points;
      sample_curve(curve, count, clipper_.bounds(), points.data());
      clipper_.add_inside(std::span(points).first(count - 1));
    } else {
      for (int i = 1; i < count; ++i) clipper_.add(curve.at(i * h));
    }
  }

  Clipper clipper_;
};

}  // namespace

void trace_fill(Outline outline, const IntRect& clip_bounds, Polygons& out) {
  Flattener flattener(clip_bounds, out);
  visit_outline(outline, flattener);
}

}  // namespace lutin::detail
