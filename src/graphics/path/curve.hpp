// Every curve is converted to cubic Beziers, so that filling, stroking and measuring each handle one type.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "graphics/path/bounding_box.hpp"
#include "graphics/path/polygons.hpp"
#include "lutin/math.hpp"

namespace lutin::detail {

struct Cubic {
  Vec2 from;
  Vec2 first;
  Vec2 second;
  Vec2 to;

  [[nodiscard]] BoundingBox get_hull_bounds() const {
    BoundingBox hull = {from, from};
    hull.add(first);
    hull.add(second);
    hull.add(to);
    return hull;
  }

  /// A chord over a step h in t deviates from the curve by at most this value * h * h / 8.
  [[nodiscard]] double get_max_second_derivative() const {
    const Vec2 at_start = from - first * 2 + second;
    const Vec2 at_end = first - second * 2 + to;
    return 6 * std::sqrt(std::max(dot(at_start, at_start), dot(at_end, at_end)));
  }

  [[nodiscard]] std::pair<Cubic, Cubic> subdivide() const {
    const Vec2 a = (from + first) / 2;
    const Vec2 b = (first + second) / 2;
    const Vec2 c = (second + to) / 2;
    const Vec2 ab = (a + b) / 2;
    const Vec2 bc = (b + c) / 2;
    const Vec2 middle = (ab + bc) / 2;
    return {{from, a, ab, middle}, {middle, bc, c, to}};
  }
};

/// A cubic as a t^3 + b t^2 + c t + d.
struct Polynomial {
  Vec2 a;
  Vec2 b;
  Vec2 c;
  Vec2 d;

  explicit Polynomial(const Cubic& curve)
      : a(curve.to - curve.from + (curve.first - curve.second) * 3),
        b((curve.from - curve.first * 2 + curve.second) * 3),
        c((curve.first - curve.from) * 3),
        d(curve.from) {}

  [[nodiscard]] Vec2 at(double t) const { return ((a * t + b) * t + c) * t + d; }
  [[nodiscard]] Vec2 velocity(double t) const { return (a * (3 * t) + b * 2) * t + c; }
};

/// A curve that needs more segments is subdivided first, so that its parts outside the clip bounds can be culled.
inline constexpr int max_segment_count = 64;

/// Clamps `number` to a range whose products cannot overflow. NaN, which only an overflow produces, becomes the lower
/// limit.
inline double clamp_finite(double number) {
  constexpr double limit = 1e38;
  return std::max(-limit, std::min(number, limit));
}
inline Vec2 clamp_finite(Vec2 p) { return {clamp_finite(p.x), clamp_finite(p.y)}; }

/// Visits an arc as cubics. `arc` points to the four points of a `Verb::arc`.
void visit_arc(Vec2 from, const Vec2* arc, auto& visitor) {
  const Vec2 u = clamp_finite(arc[0]);
  const Vec2 v = clamp_finite(arc[1]);
  const double sweep = arc[2].x;

  // A cubic deviates from a quarter circle by 1/3700 of the radius. Each halving of the angle divides that by 64.
  int segments_per_turn = 4;
  const double size_squared = std::max(dot(u, u), dot(v, v));
  double max_radius = 64;
  while (size_squared > max_radius * max_radius && segments_per_turn < 128) {
    segments_per_turn *= 2;
    max_radius *= 64;
  }
  const int count = 1 + static_cast<int>(sweep / tau * segments_per_turn * 0.999);

  const auto [half_sin, half_cos] = math::sin_cos(sweep / count / 2);
  const double handle = 4 * half_sin / (3 * (1 + half_cos));
  const double sin = 2 * half_sin * half_cos;
  const double cos = 1 - 2 * half_sin * half_sin;
  const Vec2 center = from - u;
  Vec2 radius = u;
  Vec2 tangent = v;
  for (int i = 1; i <= count; ++i) {
    const Vec2 first = from + tangent * handle;
    const Vec2 rotated = radius * cos + tangent * sin;
    tangent = tangent * cos - radius * sin;
    radius = rotated;
    const Vec2 to = i < count ? center + radius : clamp_finite(arc[3]);
    visitor.add_curve(Cubic{from, first, to - tangent * handle, to});
    from = to;
  }
}

/// For each subpath with a segment, calls `visitor.begin_subpath(point)`, then `add_line(to)` or `add_curve(cubic)` for
/// each segment, and then `end_subpath(is_closed)`.
void visit_outline(Outline outline, auto& visitor) {
  const Vec2* points = outline.points.data();
  Vec2 current;
  bool is_open = false;
  for (const Verb verb : outline.verbs) {
    const bool is_segment = verb != Verb::move && verb != Verb::close;
    if (is_segment && !is_open) visitor.begin_subpath(current);
    if (!is_segment && is_open) visitor.end_subpath(verb == Verb::close);
    is_open = is_segment;
    if (verb == Verb::close) continue;

    const Vec2 to = clamp_finite(points[point_count(verb) - 1]);
    if (verb == Verb::line) {
      visitor.add_line(to);
    } else if (verb == Verb::quad) {
      const Vec2 control = clamp_finite(points[0]);
      visitor.add_curve(Cubic{current, lerp(control, current, 1.0 / 3), lerp(control, to, 1.0 / 3), to});
    } else if (verb == Verb::cubic) {
      visitor.add_curve(Cubic{current, clamp_finite(points[0]), clamp_finite(points[1]), to});
    } else if (verb == Verb::arc) {
      visit_arc(current, points, visitor);
    }
    current = to;
    points += point_count(verb);
  }
  if (is_open) visitor.end_subpath(false);
}

}  // namespace lutin::detail
