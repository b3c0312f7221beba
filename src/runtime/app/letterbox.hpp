#pragma once

#include <algorithm>
#include <cmath>

#include "lutin/color.hpp"
#include "lutin/geometry.hpp"

namespace lutin::detail {

inline constexpr Color letterbox_color = {0, 0, 0};

/// The largest rectangle of whole pixels with the aspect ratio of `size`, centered in `target_size`. Pixel art gets an
/// integer scale, unless it does not fit at scale 1.
[[nodiscard]] inline Rect fit_letterbox(Vec2 size, Vec2 target_size, bool is_pixel_art) {
  double scale = std::min(target_size.x / size.x, target_size.y / size.y);
  if (is_pixel_art && scale >= 1) scale = std::floor(scale);
  const Vec2 fitted(std::max(1.0, std::round(size.x * scale)), std::max(1.0, std::round(size.y * scale)));
  return {{std::floor((target_size.x - fitted.x) / 2), std::floor((target_size.y - fitted.y) / 2)}, fitted};
}

}  // namespace lutin::detail
