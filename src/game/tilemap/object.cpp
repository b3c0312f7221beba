#include <algorithm>

#include "lutin/map.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

/// Appends to `points` the outline of a rounded rectangle of `size`, with elliptical corners of `radii`.
void append_rounded_rect(Vec2 size, Vec2 radii, std::vector<Vec2>& points) {
  constexpr int segment_count = 6;
  for (int quadrant = 0; quadrant < 4; ++quadrant) {
    const Vec2 center(quadrant == 0 || quadrant == 3 ? size.x - radii.x : radii.x,
                      quadrant < 2 ? size.y - radii.y : radii.y);
    for (int step = 0; step <= segment_count; ++step) {
      const Vec2 direction = Vec2::polar((quadrant * segment_count + step) * (pi / 2 / segment_count));
      points.push_back(center + Vec2(direction.x * radii.x, direction.y * radii.y));
    }
  }
}

}  // namespace

Transform MapObject::transform() const {
  return Transform::translation(position) * Transform::rotation(angle) * slant * Transform::translation(-pivot);
}

void MapObject::outline(std::vector<Vec2>& corners) const {
  corners.clear();
  switch (shape) {
    case Shape::point: corners = {pivot}; break;
    case Shape::polygon:
    case Shape::polyline: corners = points; break;
    case Shape::ellipse: append_rounded_rect(size, size / 2, corners); break;
    case Shape::capsule: append_rounded_rect(size, Vec2(1, 1) * std::min(size.x, size.y) / 2, corners); break;
    default: corners = {{0, 0}, {size.x, 0}, size, {0, size.y}};
  }
  const Transform to_map = transform();
  for (Vec2& corner : corners) corner = to_map * corner;
}

std::vector<Vec2> MapObject::outline() const {
  std::vector<Vec2> corners;
  outline(corners);
  return corners;
}

Rect MapObject::box() const {
  if (points.empty()) return transform().bounds({{}, size});
  const Transform to_map = transform();
  Vec2 min_corner = to_map * points.front();
  Vec2 max_corner = min_corner;
  for (const Vec2 point : points) {
    const Vec2 transformed = to_map * point;
    min_corner = {std::min(min_corner.x, transformed.x), std::min(min_corner.y, transformed.y)};
    max_corner = {std::max(max_corner.x, transformed.x), std::max(max_corner.y, transformed.y)};
  }
  return {min_corner, max_corner - min_corner};
}

}  // namespace lutin
