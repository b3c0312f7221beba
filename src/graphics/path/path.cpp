#include "lutin/path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/finite.hpp"
#include "graphics/path/polygons.hpp"
#include "lutin/error.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

using detail::all_finite;
using detail::Verb;

[[noreturn, gnu::noinline]] void throw_negative_radius(const char* function, double radius) {
  throw Error(fmt::format("{}: radius must be >= 0, got {}", function, radius));
}

/// Returns the sweep in [0, tau] of an arc whose end angle is `delta` after its start, in its own direction.
double normalize_sweep(double delta) {
  // Rounding must neither open a gap in the circle from a to a + tau nor reduce its sweep to 0.
  constexpr double full_sweep_threshold = tau - 1e-9;
  if (delta >= 0) return delta > full_sweep_threshold ? tau : delta;
  const double remainder = std::fmod(-delta, tau);
  return remainder < full_sweep_threshold ? tau - remainder : tau;
}

/// Returns the radii clockwise from the top left, scaled uniformly so that none overlap.
std::array<Vec2, 4> resolve_corner_radii(std::span<const Vec2> input, Vec2 size) {
  const std::size_t count = input.size();
  std::array<Vec2, 4> radii = {input[0], input[1 % count], input[2 % count], input[count == 3 ? 1 : 3 % count]};
  double scale = 1;
  const auto limit_scale = [&scale](double side, double radius_sum) {
    if (radius_sum > std::abs(side)) scale = std::min(scale, std::abs(side) / radius_sum);
  };
  limit_scale(size.x, std::max(radii[0].x + radii[1].x, radii[2].x + radii[3].x));
  limit_scale(size.y, std::max(radii[1].y + radii[2].y, radii[3].y + radii[0].y));
  for (Vec2& radius : radii)
    radius = {std::copysign(radius.x * scale, size.x), std::copysign(radius.y * scale, size.y)};
  return radii;
}

}  // namespace

inline void PathBuilder::start_subpath(Vec2 point) {
  subpath_start_ = point;
  if (!verbs_.empty() && verbs_.back() == Verb::move) {
    points_.back() = point;
  } else {
    verbs_.push_back(Verb::move);
    points_.push_back(point);
  }
}

inline void PathBuilder::ensure_subpath(Vec2 point) {
  if (verbs_.empty()) {
    start_subpath(point);
  } else if (verbs_.back() == Verb::close) {
    start_subpath(subpath_start_);
  }
}

inline void PathBuilder::connect_to(Vec2 point) {
  ensure_subpath(point);
  if (points_.back() == point) return;
  verbs_.push_back(Verb::line);
  points_.push_back(point);
}

inline void PathBuilder::add_arc(Vec2 u, Vec2 v, double sweep, Vec2 end) {
  verbs_.push_back(Verb::arc);
  points_.push_back(u);
  points_.push_back(v);
  points_.emplace_back(sweep, 0);
  points_.push_back(end);
}

void PathBuilder::move_to(double x, double y) {
  if (all_finite(x, y)) start_subpath(transform_ * Vec2(x, y));
}

void PathBuilder::line_to(double x, double y) {
  if (all_finite(x, y)) connect_to(transform_ * Vec2(x, y));
}

void PathBuilder::quadratic_curve_to(double cx, double cy, double x, double y) {
  if (!all_finite(cx, cy, x, y)) return;
  const Vec2 control = transform_ * Vec2(cx, cy);
  ensure_subpath(control);
  verbs_.push_back(Verb::quad);
  points_.push_back(control);
  points_.push_back(transform_ * Vec2(x, y));
}

void PathBuilder::bezier_curve_to(double c1x, double c1y, double c2x, double c2y, double x, double y) {
  if (!all_finite(c1x, c1y, c2x, c2y, x, y)) return;
  const Vec2 control = transform_ * Vec2(c1x, c1y);
  ensure_subpath(control);
  verbs_.push_back(Verb::cubic);
  points_.push_back(control);
  points_.push_back(transform_ * Vec2(c2x, c2y));
  points_.push_back(transform_ * Vec2(x, y));
}

[[gnu::flatten]] void PathBuilder::arc(double x, double y, double radius, double start_angle, double end_angle,
                                       bool counterclockwise) {
  if (radius < 0 && all_finite(x, y, radius, start_angle, end_angle)) throw_negative_radius("arc", radius);
  ellipse(x, y, radius, radius, 0, start_angle, end_angle, counterclockwise);
}

void PathBuilder::ellipse(double x, double y, double radius_x, double radius_y, double rotation, double start_angle,
                          double end_angle, bool counterclockwise) {
  if (!all_finite(x, y, radius_x, radius_y, rotation, start_angle, end_angle)) return;
  if (radius_x < 0 || radius_y < 0) throw_negative_radius("ellipse", std::min(radius_x, radius_y));

  Transform axes = {radius_x, 0, 0, radius_y, 0, 0};
  if (rotation != 0) axes = Transform::rotation(rotation) * axes;
  if (start_angle != 0) axes = axes * Transform::rotation(start_angle);
  const double direction = counterclockwise ? -1 : 1;
  const Vec2 u = transform_.vector({axes.a, axes.b});
  const Vec2 v = transform_.vector({axes.c, axes.d}) * direction;
  const Vec2 center = transform_ * Vec2(x, y);
  connect_to(center + u);

  const double sweep = normalize_sweep((end_angle - start_angle) * direction);
  if (sweep == tau) {
    add_arc(u, v, sweep, center + u);
  } else if (sweep > 0) {
    const auto [sin, cos] = math::sin_cos(sweep);
    add_arc(u, v, sweep, center + u * cos + v * sin);
  }
}

void PathBuilder::arc_to(double x1, double y1, double x2, double y2, double radius) {
  if (!all_finite(x1, y1, x2, y2, radius)) return;
  if (radius < 0) throw_negative_radius("arc_to", radius);
  const Vec2 corner = transform_ * Vec2(x1, y1);
  ensure_subpath(corner);

  const Vec2 in = transform_.inverse().value_or(Transform::scaling({})).vector(corner - points_.back()).normalized();
  const Vec2 out = Vec2(x2 - x1, y2 - y1).normalized();
  const double sin = std::abs(cross(in, out));
  const double cos = dot(in, out);
  // Nearly collinear points count as collinear, as in Chromium: the arc would be very distant or too short to see.
  if (!(sin > 1.0 / 4096) || radius == 0) {
    connect_to(corner);
    return;
  }
  const double tangent_length = radius * (1 - cos) / sin;
  const Vec2 outward = Vec2(in.y, -in.x) * std::copysign(radius, cross(in, out));
  connect_to(corner - transform_.vector(in * tangent_length));
  add_arc(transform_.vector(outward), transform_.vector(in * radius), math::atan2(sin, cos),
          corner + transform_.vector(out * tangent_length));
}

void PathBuilder::rect(double x, double y, double width, double height) {
  if (!all_finite(x, y, width, height)) return;
  start_subpath(transform_ * Vec2(x, y));
  for (const Vec2 corner : {Vec2(x + width, y), Vec2(x + width, y + height), Vec2(x, y + height)}) {
    verbs_.push_back(Verb::line);
    points_.push_back(transform_ * corner);
  }
  verbs_.push_back(Verb::close);
}

void PathBuilder::round_rect(double x, double y, double width, double height, double radius) {
  const Vec2 radii(radius, radius);
  round_rect(x, y, width, height, {&radii, 1});
}

void PathBuilder::round_rect(double x, double y, double width, double height, std::span<const Vec2> radii) {
  if (!all_finite(x, y, width, height)) return;
  if (radii.empty() || radii.size() > 4) {
    throw Error(fmt::format("round_rect: radii must have 1 to 4 elements, got {}", radii.size()));
  }
  for (const Vec2 radius : radii) {
    if (!all_finite(radius.x, radius.y)) return;
    if (radius.x < 0 || radius.y < 0) throw_negative_radius("round_rect", std::min(radius.x, radius.y));
  }

  const auto add_corner = [this](Vec2 corner, Vec2 in, Vec2 out) {
    connect_to(transform_ * (corner - in));
    if (in == Vec2() && out == Vec2()) return;
    add_arc(transform_.vector(-out), transform_.vector(in), pi / 2, transform_ * (corner + out));
  };
  const auto [top_left, top_right, bottom_right, bottom_left] = resolve_corner_radii(radii, {width, height});
  start_subpath(transform_ * Vec2(x + top_left.x, y));
  add_corner({x + width, y}, {top_right.x, 0}, {0, top_right.y});
  add_corner({x + width, y + height}, {0, bottom_right.y}, {-bottom_right.x, 0});
  add_corner({x, y + height}, {-bottom_left.x, 0}, {0, -bottom_left.y});
  add_corner({x, y}, {0, -top_left.y}, {top_left.x, 0});
  close_path();
  subpath_start_ = transform_ * Vec2(x, y);
}

void PathBuilder::close_path() {
  if (!verbs_.empty() && verbs_.back() != Verb::close && verbs_.back() != Verb::move) verbs_.push_back(Verb::close);
}

void PathBuilder::append(detail::Outline other, const Transform& transform) {
  std::size_t next = points_.size();
  verbs_.insert(verbs_.end(), other.verbs.begin(), other.verbs.end());
  detail::transform_points(other, transform, points_);
  for (const Verb verb : other.verbs) {
    if (verb == Verb::move) subpath_start_ = points_[next];
    next += detail::point_count(verb);
  }
}

void Path::add_path(const Path& path, const Transform& transform) {
  if (!all_finite(transform)) return;
  if (&path == this) {
    append(Path(path).outline(), transform);
  } else {
    append(path.outline(), transform);
  }
}

}  // namespace lutin
