#pragma once

#include <algorithm>
#include <cmath>

#include "lutin/geometry.hpp"

namespace lutin::detail {

/// An axis-aligned rectangle of pixels: the half-open ranges [left, right) and [top, bottom).
struct IntRect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] static constexpr IntRect from_size(Size size) { return {0, 0, size.width, size.height}; }

  [[nodiscard]] constexpr int width() const { return right - left; }
  [[nodiscard]] constexpr int height() const { return bottom - top; }
  [[nodiscard]] constexpr Size size() const { return {width(), height()}; }
  [[nodiscard]] constexpr bool empty() const { return right <= left || bottom <= top; }
  [[nodiscard]] constexpr Rect rect() const { return {left, top, width(), height()}; }
  [[nodiscard]] constexpr IntRect moved(int x, int y) const { return {left + x, top + y, right + x, bottom + y}; }
  [[nodiscard]] constexpr IntRect inflated(int margin) const {
    return {left - margin, top - margin, right + margin, bottom + margin};
  }

  /// Returns the pixels of this rectangle that `area` overlaps. `area` may have any magnitude, and NaN gives an empty
  /// result.
  [[nodiscard]] IntRect intersect_rounded_out(const Rect& area) const {
    if (!(area.x < right && area.y < bottom && area.right() > left && area.bottom() > top)) return {};
    return {static_cast<int>(std::floor(std::max<double>(area.x, left))),
            static_cast<int>(std::floor(std::max<double>(area.y, top))),
            static_cast<int>(std::ceil(std::min<double>(area.right(), right))),
            static_cast<int>(std::ceil(std::min<double>(area.bottom(), bottom)))};
  }

  /// Returns the intersection, which may have a negative size.
  friend constexpr IntRect operator&(const IntRect& a, const IntRect& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right), std::min(a.bottom, b.bottom)};
  }
  /// Returns the bounding rectangle of the union. An empty operand is ignored.
  friend constexpr IntRect operator|(const IntRect& a, const IntRect& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right), std::max(a.bottom, b.bottom)};
  }
  friend constexpr bool operator==(const IntRect&, const IntRect&) = default;
};

/// Returns whether `area` contains every pixel of `pixels` entirely.
constexpr bool covers(const Rect& area, const IntRect& pixels) {
  return area.x <= pixels.left && area.y <= pixels.top && area.right() >= pixels.right &&
         area.bottom() >= pixels.bottom;
}

}  // namespace lutin::detail
