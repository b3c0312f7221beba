#include "graphics/path/clipper.hpp"

#include <algorithm>
#include <cmath>

#include "lutin/assert.hpp"

namespace lutin::detail {
namespace {

Vec2 transpose(Vec2 p) { return {p.y, p.x}; }

/// Returns the point of the line through `a` and `b` that has this `x`.
Vec2 intersect_vertical(Vec2 a, Vec2 b, double x) {
  // Using the intercept, from the nearer point, stays accurate when one or both points are very distant.
  const double slope = (b.y - a.y) / (b.x - a.x);
  const Vec2 nearer = std::abs(a.x) < std::abs(b.x) ? a : b;
  const double y = slope * x + (nearer.y - slope * nearer.x);
  return {x, std::max(std::min(a.y, b.y), std::min(y, std::max(a.y, b.y)))};
}

}  // namespace

Clipper::Clipper(const IntRect& clip_bounds, Polygons& out)
    : bounds_(BoundingBox::from_rect(clip_bounds.rect())), out_(out) {
  bounds_.add(bounds_.low);  // Empty bounds may be inverted.
  out_.points.clear();
  out_.ends.clear();
}

void Clipper::add_inside(std::span<const Point> points) {
  LUTIN_ASSERT(!points.empty());
  std::ranges::copy(points, out_.points.extend(points.size()));
  last_ = {points.back().x, points.back().y};
  is_inside_ = true;
}

void Clipper::take_reversed(Clipper& other) {
  add(other.last_);
  Buffer<Point>& points = other.out_.points;
  std::reverse_copy(points.begin(), points.end() - 1, out_.points.extend(points.size() - 1));
  last_ = other.first_;
  is_inside_ = bounds_.contains(last_);
  points.clear();
  other.is_inside_ = false;
}

void Clipper::close() {
  if (!is_inside_ || !bounds_.contains(first_)) add_clipped(last_, first_);
  if (out_.points.size() - polygon_start_ < 2) {
    out_.points.resize(polygon_start_);
  } else {
    out_.ends.push_back(static_cast<std::uint32_t>(out_.points.size()));
  }
  polygon_start_ = out_.points.size();
  is_inside_ = false;
}

void Clipper::add_slow_path(double x, double y) {
  if (out_.points.size() > polygon_start_) return add_clipped(last_, {x, y});
  first_ = {x, y};
  is_inside_ = bounds_.contains(first_);
  out_.points.push_back(quantize(bounds_.clamp(first_)));
}

void Clipper::add_clipped(Vec2 from, Vec2 to) {
  BoundingBox edge = {from, from};
  edge.add(to);
  if (!bounds_.is_disjoint(edge)) {
    const auto clip_to_rows = [&](Vec2 end) {
      const double y = bounds_.clamp(end).y;
      return y == end.y ? end : transpose(intersect_vertical(transpose(from), transpose(to), y));
    };
    const Vec2 entry = clip_to_rows(from);
    const Vec2 exit_point = clip_to_rows(to);
    add_clamped(entry);
    for (const Vec2 end : {entry, exit_point}) {
      const double x = bounds_.clamp(end).x;
      if (x != end.x && (entry.x < x) != (exit_point.x < x)) add_clamped(intersect_vertical(from, to, x));
    }
    add_clamped(exit_point);
  }
  add_clamped(to);
  is_inside_ = bounds_.contains(to);
}

void Clipper::add_clamped(Vec2 p) {
  const Point next = quantize(bounds_.clamp(p));
  Point& last = out_.points.back();
  if (next.x == last.x && next.y == last.y) return;
  // A run along the border needs only its two ends.
  if (out_.points.size() - polygon_start_ >= 2 && !is_inside_) {
    const Point before = out_.points[out_.points.size() - 2];
    if ((before.x == last.x && last.x == next.x) || (before.y == last.y && last.y == next.y)) {
      last = next;
      return;
    }
  }
  out_.points.push_back(next);
}

}  // namespace lutin::detail
