// Queries on an outline: bounds, hit tests and transformation.
#include <algorithm>
#include <cmath>

#include "graphics/path/bounding_box.hpp"
#include "graphics/path/curve.hpp"
#include "graphics/path/polygons.hpp"

namespace lutin::detail {
namespace {

// A hit test flattens the shape as drawing does, but magnified about the point and clipped to 2 x 2 pixels.
constexpr double magnification = 1024;
constexpr IntRect hit_test_bounds = {-1, -1, 1, 1};

Outline magnify_about(Outline outline, Vec2 point) {
  thread_local std::vector<Vec2> points;
  points.clear();
  transform_points(outline, Transform::scaling({magnification, magnification}) * Transform::translation(-point),
                   points);
  return {outline.verbs, points};
}

bool touches_origin(Vec2 from, Vec2 to) {
  constexpr double tolerance = 0.125;  // Slightly more than the flattening error.
  const Vec2 edge = to - from;
  const double t = edge == Vec2() ? 0 : std::clamp(-dot(from, edge) / dot(edge, edge), 0.0, 1.0);
  return lerp(from, to, t).length() <= tolerance;
}

bool contains_origin(const Polygons& polygons, FillRule rule) {
  int winding = 0;
  bool is_on_edge = false;
  polygons.for_each_edge([&](Point start, Point end) {
    const Vec2 from(start.x, start.y);
    const Vec2 to(end.x, end.y);
    is_on_edge = is_on_edge || touches_origin(from, to);
    const bool is_downward = to.y > 0;
    if ((from.y > 0) != is_downward && (cross(from, to) > 0) == is_downward) winding += is_downward ? 1 : -1;
  });
  return is_on_edge || (rule == FillRule::nonzero ? winding != 0 : winding % 2 != 0);
}

/// Extends `aabb` by the extrema of an arc on each axis, excluding its end points.
void add_arc_extrema(BoundingBox& aabb, Vec2 from, const Vec2* arc) {
  const Vec2 u = clamp_finite(arc[0]);
  const Vec2 v = clamp_finite(arc[1]);
  const Vec2 half_size(Vec2(u.x, v.x).length(), Vec2(u.y, v.y).length());
  if (arc[2].x > pi / 2) {
    aabb.add(from - u - half_size);
    aabb.add(from - u + half_size);
  } else {
    // A short arc lies within its tangents, and this factor is at least tan(sweep / 2).
    aabb.add(from + v * (arc[2].x * 2 / pi));
  }
}

}  // namespace

Rect bounds_of(Outline outline, double margin) {
  if (outline.points.empty()) return {};
  const Vec2* points = outline.points.data();
  BoundingBox aabb = {clamp_finite(*points), clamp_finite(*points)};
  for (const Verb verb : outline.verbs) {
    const Vec2* end = points + point_count(verb);
    if (verb == Verb::arc) {
      add_arc_extrema(aabb, clamp_finite(points[-1]), points);
      points = end - 1;
    }
    for (; points != end; ++points) aabb.add(clamp_finite(*points));
  }
  // A Rect that started at -1e30 would lose its other side to rounding.
  constexpr double max_coordinate = 1e12;
  const BoundingBox limits = {{-max_coordinate, -max_coordinate}, {max_coordinate, max_coordinate}};
  aabb = aabb.inflated(clamp_finite(margin));
  return {limits.clamp(aabb.low), limits.clamp(aabb.high) - limits.clamp(aabb.low)};
}

bool fill_contains(Outline outline, FillRule rule, Vec2 point) {
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) return false;
  thread_local Polygons polygons;
  trace_fill(magnify_about(outline, point), hit_test_bounds, polygons);
  return contains_origin(polygons, rule);
}

bool stroke_contains(Outline outline, const Pen& pen, Vec2 point) {
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) return false;
  thread_local Polygons polygons;
  Pen magnified = pen;
  magnified.transform = Transform::scaling({magnification, magnification}) * pen.transform;
  trace_stroke(magnify_about(outline, point), magnified, hit_test_bounds, polygons);
  return contains_origin(polygons, FillRule::nonzero);
}

void transform_points(Outline outline, const Transform& transform, std::vector<Vec2>& out) {
  // Large text has thousands of points and no arcs, so a branchless loop transforms all entries, and arcs are corrected
  // afterwards.
  const std::size_t first = out.size();
  out.resize(first + outline.points.size());
  const std::span<Vec2> transformed = std::span(out).subspan(first);
  std::ranges::transform(outline.points, transformed.begin(),
                         [transform](Vec2 point) { return transform * clamp_finite(point); });
  if (!std::ranges::contains(outline.verbs, Verb::arc)) return;
  for (std::size_t index = 0; const Verb verb : outline.verbs) {
    if (verb == Verb::arc) {
      transformed[index] = transform.vector(outline.points[index]);
      transformed[index + 1] = transform.vector(outline.points[index + 1]);
      transformed[index + 2] = outline.points[index + 2];
    }
    index += point_count(verb);
  }
}

}  // namespace lutin::detail
