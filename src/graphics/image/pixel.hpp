#pragma once

#include <cstdint>

#include "lutin/color.hpp"

namespace lutin::detail {

/// Premultiplied red, green, blue and alpha, from the lowest byte up.
using Pixel = std::uint32_t;

inline constexpr Pixel opaque_black = 0xff000000;
inline constexpr Pixel opaque_white = 0xffffffff;

/// 1.0 in the kernels' Q15 fixed-point multiplications.
inline constexpr std::int16_t q15_one = 32767;

/// Returns value * level / 255, rounded as the Q15 multiply instruction of every SIMD target rounds it. All renderers'
/// CPU code uses this rule.
constexpr std::uint32_t scale_level(std::uint32_t value, std::uint32_t level) {
  return (value * (level * 257 >> 1) + 0x4000) >> 15;
}

/// Maps `fraction` in [0, 1] to [0, 255], with clamping. NaN gives 0.
constexpr std::uint32_t to_level(double fraction) {
  if (fraction >= 1) return 255;
  return fraction > 0 ? (static_cast<std::uint32_t>(fraction * 510) + 1) / 2 : 0;
}

constexpr std::uint32_t get_alpha(Pixel pixel) { return pixel >> 24; }

constexpr Pixel premultiply(Color color, std::uint32_t opacity = 255) {
  const std::uint32_t alpha = opacity == 255 ? color.a : scale_level(color.a, opacity);
  if (alpha == 255) return color.r | color.g << 8 | color.b << 16 | alpha << 24;
  return scale_level(color.r, alpha) | scale_level(color.g, alpha) << 8 | scale_level(color.b, alpha) << 16 |
         alpha << 24;
}

}  // namespace lutin::detail
