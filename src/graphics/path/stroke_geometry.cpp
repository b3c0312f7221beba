#include "graphics/path/stroke_geometry.hpp"

#include <algorithm>

#include "graphics/path/curve.hpp"

namespace lutin::detail {

double get_max_scale(const Transform& t) {
  return (Vec2(t.a + t.d, t.b - t.c).length() + Vec2(t.a - t.d, t.b + t.c).length()) / 2;
}

StrokeGeometry::StrokeGeometry(const Pen& pen)
    : max_scale(get_max_scale(pen.transform)), radius(clamp_finite(pen.width / 2 * max_scale)) {
  const Transform& t = pen.transform;
  const Transform shape = {t.a / max_scale, t.b / max_scale, t.c / max_scale, t.d / max_scale, 0, 0};
  if (!(std::abs(shape.determinant()) > 1e-30)) radius = 0;
  to_pen = shape.inverse().value_or(Transform());
  pen_to_offset = Transform::scaling({radius, radius}) * shape;

  // A chord over an angle a deviates from its circle by radius * a * a / 8.
  constexpr double tolerance = 0.08;
  max_angle = std::clamp(std::sqrt(8 * tolerance / radius), 1.0 / 256, 0.6);
  max_angle_cos = 1 - max_angle * max_angle / 2;
  max_angle_sin = std::sqrt(1 - max_angle_cos * max_angle_cos);
}

}  // namespace lutin::detail
