#include "graphics/canvas/grid_fitter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "graphics/display_list/pixel_grid.hpp"
#include "graphics/path/bounding_box.hpp"

namespace lutin::detail {
namespace {

/// In the canvas's units. It exceeds the rounding of a stroke's polygons.
constexpr double integer_tolerance = 1.0 / 128;

/// In pixels. It exceeds the error of a rotation by a right angle.
bool is_zero(double length) { return std::abs(length) < 1e-6; }

bool is_axis_aligned(Vec2 edge) { return is_zero(edge.x) != is_zero(edge.y); }

bool is_axis_aligned(const Transform& t) { return (is_zero(t.b) && is_zero(t.c)) || (is_zero(t.a) && is_zero(t.d)); }

/// Whether every segment of a stroke of `outline` is an axis-aligned line.
bool is_rectilinear(Outline outline) {
  const Vec2* next = outline.points.data();
  const Vec2* start = next;
  for (const Verb verb : outline.verbs) {
    if (verb == Verb::move) {
      start = next;
    } else if (verb == Verb::line || verb == Verb::close) {
      const Vec2 edge = (verb == Verb::line ? *next : *start) - next[-1];
      if (!is_zero(edge.x) && !is_zero(edge.y)) return false;
    } else {
      return false;
    }
    next += point_count(verb);
  }
  return true;
}

}  // namespace

void GridFitter::Axis::set_lengths(int unit_count, int pixel_count) {
  boundaries.clear();
  density = unit_count > 0 && pixel_count > 0 ? static_cast<double>(pixel_count) / unit_count : 1;
  inverse_density = 1 / density;
  origin = 0;
  if (density == std::floor(density)) return;
  // The fractional parts of the integer coordinates are the multiples of 1 / period.
  const int period = unit_count / std::gcd(unit_count, pixel_count);
  const double tie = 1 - edge_rounding_bias;
  const double distance = std::round(tie * period) / period - tie;
  const double min_distance = std::min(0.001, 0.5 / period);
  if (std::abs(distance) < min_distance) origin = std::copysign(min_distance, distance) - distance;
  for (int unit = 0; unit <= unit_count; ++unit)
    boundaries.push_back(static_cast<float>(round_edge(unit * density + origin)));
}

double GridFitter::Axis::fit(double coordinate) const {
  const double units = (coordinate - origin) * inverse_density + integer_tolerance;
  if (!(units >= 0 && units < static_cast<double>(boundaries.size()))) return coordinate;
  const auto index = static_cast<std::size_t>(units);
  const double fraction = units - static_cast<double>(index) - integer_tolerance;
  const double low = boundaries[index];
  if (fraction < integer_tolerance) return low;
  return index + 1 < boundaries.size() ? low + fraction * (boundaries[index + 1] - low) : coordinate;
}

double GridFitter::Axis::fit_offset(double offset) const {
  return std::abs(offset) >= 0.5 && !boundaries.empty() && is_integer(offset + origin) ? std::round(offset) : offset;
}

bool GridFitter::Axis::is_integer(double coordinate) const {
  const double units = (coordinate - origin) * inverse_density + integer_tolerance;
  return units - std::floor(units) < 2 * integer_tolerance;
}

bool GridFitter::Axis::collapses(double low, double high) const {
  return density < 1 && fit(high) - fit(low) < (high - low) / 2;
}

bool GridFitter::Axis::collapses_any(std::vector<double>& coordinates) const {
  if (density >= 1) return false;
  std::ranges::sort(coordinates);
  const auto is_lost = [this](double low, double high) { return high - low > 0.9 * density && collapses(low, high); };
  return std::ranges::adjacent_find(coordinates, is_lost) != coordinates.end();
}

void GridFitter::set_sizes(Size logical_size, Size buffer_size) {
  x_.set_lengths(logical_size.width, buffer_size.width);
  y_.set_lengths(logical_size.height, buffer_size.height);
  is_active_ = !x_.boundaries.empty() || !y_.boundaries.empty();
}

/// Fitting changes a figure's size by up to a pixel as it moves, which would make a particle flicker. So a small figure
/// is fitted only where it has an edge at an integer coordinate.
GridFitter::AxisMask GridFitter::select_axes(Vec2 low, Vec2 high) const {
  constexpr double max_particle_size = 4;
  const bool is_particle =
      high.x - low.x < max_particle_size * x_.density && high.y - low.y < max_particle_size * y_.density;
  const auto is_fitted = [&](const Axis& axis, double from, double to) {
    return (!is_particle || axis.is_integer(from) || axis.is_integer(to)) && !axis.collapses(from, to);
  };
  return (is_fitted(x_, low.x, high.x) ? x_axis : 0) | (is_fitted(y_, low.y, high.y) ? y_axis : 0);
}

Transform GridFitter::fit_box(const Transform& box) const {
  if (!is_axis_aligned(box)) return box;
  BoundingBox aabb = {{box.e, box.f}, {box.e, box.f}};
  aabb.add(box * Vec2(1, 1));
  auto [low, high] = aabb;
  const AxisMask axes = select_axes(low, high);
  if ((axes & x_axis) != 0) {
    low.x = x_.fit(low.x);
    high.x = x_.fit(high.x);
  }
  if ((axes & y_axis) != 0) {
    low.y = y_.fit(low.y);
    high.y = y_.fit(high.y);
  }
  return Transform::from_rect({low, high - low});
}

bool GridFitter::mark_edge(std::size_t from, std::size_t to) {
  const Vec2 edge = points_[to] - points_[from];
  if (!is_axis_aligned(edge)) return false;
  if (is_zero(edge.x)) {
    vertical_edge_xs_.push_back(points_[to].x);
  } else {
    horizontal_edge_ys_.push_back(points_[to].y);
  }
  point_axes_[from] = point_axes_[to] = x_axis | y_axis;
  return true;
}

std::size_t GridFitter::mark_subpath(std::span<const Verb> verbs, std::size_t first) {
  std::size_t last = first;
  bool has_aligned_edge = false;
  BoundingBox aabb = {points_[first], points_[first]};
  for (const Verb verb : verbs.subspan(1)) {
    last += point_count(verb);
    aabb.add(points_[last]);
    if (verb == Verb::line) has_aligned_edge |= mark_edge(last - 1, last);
  }
  has_aligned_edge |= mark_edge(last, first);
  if (!has_aligned_edge) return last + 1;

  // A tile, such as a hexagon, shares its other vertices with the axis-aligned edges of its neighbors. A polygon with
  // more vertices may approximate a curve, which fitting them would make uneven.
  constexpr std::size_t max_tile_verb_count = 10;
  const AxisMask axes = select_axes(aabb.low, aabb.high);
  const AxisMask common_axes = verbs.size() <= max_tile_verb_count ? axes : 0;
  if (points_[first] == points_[last]) point_axes_[first] = point_axes_[last] |= point_axes_[first];
  for (std::size_t next = first; const Verb verb : verbs) {
    next += point_count(verb);
    AxisMask& end = point_axes_[next - 1];
    end = (end & axes) | common_axes;
    // A control point follows its end point, which keeps an axis-aligned tangent.
    if (verb == Verb::quad) point_axes_[next - 2] = point_axes_[next - 3] | end;
    if (verb == Verb::cubic) {
      point_axes_[next - 3] = point_axes_[next - 4];
      point_axes_[next - 2] = end;
    }
  }
  return last + 1;
}

Outline GridFitter::fit_points(std::span<const Verb> verbs) {
  point_axes_.assign(points_.size(), 0);
  vertical_edge_xs_.clear();
  horizontal_edge_ys_.clear();
  std::size_t first = 0;
  for (auto start = verbs.begin(); start != verbs.end();) {
    const auto end = std::find(start + 1, verbs.end(), Verb::move);
    first = mark_subpath({start, end}, first);
    start = end;
  }
  const AxisMask axes =
      (x_.collapses_any(vertical_edge_xs_) ? 0 : x_axis) | (y_.collapses_any(horizontal_edge_ys_) ? 0 : y_axis);
  for (std::size_t i = 0; i < points_.size(); ++i) {
    if ((point_axes_[i] & axes & x_axis) != 0) points_[i].x = x_.fit(points_[i].x);
    if ((point_axes_[i] & axes & y_axis) != 0) points_[i].y = y_.fit(points_[i].y);
  }
  return {verbs, points_};
}

Outline GridFitter::fit_outline(Outline outline, const Transform& transform) {
  points_.clear();
  transform_points(outline, transform, points_);
  return fit_points(outline.verbs);
}

bool GridFitter::accepts_pen(const Pen& pen) const {
  const Transform& t = pen.transform;
  const double scale = std::min(std::abs(t.a + t.c) * x_.inverse_density, std::abs(t.b + t.d) * y_.inverse_density);
  return pen.cap != LineCap::round && pen.dashes.empty() && is_axis_aligned(t) &&
         pen.width * scale > 1 - integer_tolerance;
}

std::optional<Outline> GridFitter::fit_stroke(Outline outline, const Transform& transform, const Pen& pen) {
  if (!accepts_pen(pen) || pen.join == LineJoin::round) return std::nullopt;
  points_.clear();
  transform_points(outline, transform, points_);
  if (!is_rectilinear({outline.verbs, points_})) return std::nullopt;
  constexpr IntRect rasterizer_range = {-32767, -32767, 32767, 32767};
  trace_stroke({outline.verbs, points_}, pen, rasterizer_range, stroke_polygons_);
  points_.clear();
  for (const Point point : stroke_polygons_.points) points_.emplace_back(point.x, point.y);
  verbs_.clear();
  for (const std::uint32_t end : stroke_polygons_.ends) {
    verbs_.push_back(Verb::move);
    verbs_.resize(end, Verb::line);
  }
  return fit_points(verbs_);
}

}  // namespace lutin::detail
