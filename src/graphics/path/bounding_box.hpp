#pragma once

#include <algorithm>
#include <utility>

#include "lutin/geometry.hpp"

namespace lutin::detail {

/// An axis-aligned bounding box (AABB), stored as two corners. Unlike a Rect, it keeps one side exact when the other is
/// very distant.
struct BoundingBox {
  Vec2 low;
  Vec2 high;

  [[nodiscard]] static BoundingBox from_rect(const Rect& box) { return {box.position(), {box.right(), box.bottom()}}; }

  void add(Vec2 p) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }

  [[nodiscard]] BoundingBox inflated(double margin) const {
    return {low - Vec2(margin, margin), high + Vec2(margin, margin)};
  }
  [[nodiscard]] bool contains(Vec2 p) const { return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y; }
  [[nodiscard]] bool contains(const BoundingBox& other) const { return contains(other.low) && contains(other.high); }
  [[nodiscard]] bool is_disjoint(const BoundingBox& other) const {
    return other.high.x < low.x || other.low.x > high.x || other.high.y < low.y || other.low.y > high.y;
  }
  [[nodiscard]] Vec2 clamp(Vec2 p) const { return {std::clamp(p.x, low.x, high.x), std::clamp(p.y, low.y, high.y)}; }

  /// Returns the parameter interval of the segment that is inside (Liang-Barsky). first > second if it is empty.
  [[nodiscard]] std::pair<double, double> clip_segment(Vec2 from, Vec2 to) const {
    double t_enter = 0;
    double t_exit = 1;
    if (contains(from) && contains(to)) return {t_enter, t_exit};
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      const double to_low = low.*axis - from.*axis;
      const double to_high = high.*axis - from.*axis;
      const double step = to.*axis - from.*axis;
      if (step != 0) {
        t_enter = std::max(t_enter, std::min(to_low / step, to_high / step));
        t_exit = std::min(t_exit, std::max(to_low / step, to_high / step));
      } else if (to_low > 0 || to_high < 0) {
        return {1, 0};
      }
    }
    return {t_enter, t_exit};
  }
};

}  // namespace lutin::detail
