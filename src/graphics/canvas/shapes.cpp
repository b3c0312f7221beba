// Drawing rectangles, discs and paths.
#include <array>

#include "core/finite.hpp"
#include "graphics/canvas/painter.hpp"
#include "lutin/canvas.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

using detail::all_finite;
using detail::Verb;

/// Whether the fill of `outline` under `placement` contains `point`. If `pen` is not null, tests its stroke instead.
bool hit_test(detail::Outline outline, const Transform& placement, const Transform& user, Vec2 point, FillRule rule,
              const detail::Pen* pen) {
  if (!all_finite(point.x, point.y) || user.determinant() == 0) return false;
  thread_local std::vector<Vec2> transformed_points;
  transformed_points.clear();
  detail::transform_points(outline, placement, transformed_points);
  outline.points = transformed_points;
  return pen != nullptr ? stroke_contains(outline, *pen, point) : fill_contains(outline, rule, point);
}

}  // namespace

void Canvas::clear(Color color) { painter_->clear(detail::premultiply(color)); }

void Canvas::clear_rect(double x, double y, double width, double height) {
  if (all_finite(x, y, width, height)) painter_->clear_rect({x, y, width, height}, transform_);
}

void Canvas::fill_rect(double x, double y, double width, double height) {
  if (all_finite(x, y, width, height)) painter_->fill_rect({x, y, width, height}, transform_);
}

void Canvas::stroke_rect(double x, double y, double width, double height) {
  if (!all_finite(x, y, width, height) || (width == 0 && height == 0)) return;
  constexpr std::array verbs{Verb::move, Verb::line, Verb::line, Verb::line, Verb::close};
  const std::array<Vec2, 4> corners{{{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}};
  painter_->stroke_outline({verbs, corners}, transform_, transform_);
}

void Canvas::fill_circle(Vec2 center, double radius) {
  if (radius > 0) painter_->fill_circle(center, radius, transform_, painter_->state().fill);
}

void Canvas::fill_circles(std::span<const Dot> dots) { painter_->fill_circles(dots, transform_); }

void Canvas::stroke_circle(Vec2 center, double radius) {
  if (radius <= 0 || !all_finite(center.x, center.y, radius)) return;
  constexpr std::array verbs{Verb::move, Verb::arc, Verb::close};
  const Vec2 u = transform_.vector({radius, 0});
  const Vec2 start = transform_ * center + u;
  const std::array points{start, u, transform_.vector({0, radius}), Vec2(tau, 0), start};
  painter_->stroke_outline({verbs, points}, {}, transform_);
}

void Canvas::stroke_line(Vec2 from, Vec2 to) {
  if (!all_finite(from.x, from.y, to.x, to.y)) return;
  constexpr std::array verbs{Verb::move, Verb::line};
  const std::array points{transform_ * from, transform_ * to};
  if (points[0] != points[1]) painter_->stroke_outline({verbs, points}, {}, transform_);
}

void Canvas::fill_polygon(std::span<const Vec2> points, FillRule rule) {
  thread_local Path polygon;
  polygon.clear();
  for (const Vec2 point : points) polygon.line_to(point);
  fill(polygon, rule);
}

void Canvas::fill(FillRule rule) { painter_->fill_outline(outline(), {}, transform_, rule); }

void Canvas::fill(const Path& path, FillRule rule) {
  painter_->fill_outline(path.outline(), transform_, transform_, rule);
}

void Canvas::stroke() { painter_->stroke_outline(outline(), {}, transform_); }

void Canvas::stroke(const Path& path) { painter_->stroke_outline(path.outline(), transform_, transform_); }

void Canvas::clip(FillRule rule) { painter_->clip(outline(), {}, rule); }

void Canvas::clip(const Path& path, FillRule rule) { painter_->clip(path.outline(), transform_, rule); }

bool Canvas::is_point_in_path(double x, double y, FillRule rule) const {
  return hit_test(outline(), {}, transform_, {x, y}, rule, nullptr);
}

bool Canvas::is_point_in_path(const Path& path, double x, double y, FillRule rule) const {
  return hit_test(path.outline(), transform_, transform_, {x, y}, rule, nullptr);
}

bool Canvas::is_point_in_stroke(double x, double y) const {
  const detail::Pen pen = painter_->get_pen(transform_);
  return hit_test(outline(), {}, transform_, {x, y}, FillRule::nonzero, &pen);
}

bool Canvas::is_point_in_stroke(const Path& path, double x, double y) const {
  const detail::Pen pen = painter_->get_pen(transform_);
  return hit_test(path.outline(), transform_, transform_, {x, y}, FillRule::nonzero, &pen);
}

}  // namespace lutin
