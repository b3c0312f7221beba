// SIMD passes over one row of a Bitmap. They rely on its margins.
#pragma once

#include <cstddef>
#include <cstdint>

#include "graphics/image/pixel.hpp"

namespace lutin::detail {

void premultiply_row(const Color* from, int count, Pixel* to);
void unpremultiply_row(const Pixel* from, int count, Color* to);

/// Averages two rows, and if `halve_x` each horizontal pair too. `count` is the source width.
void halve_row(const Pixel* upper, const Pixel* lower, int count, bool halve_x, Pixel* to);

/// Writes the words of Opacity, `pitch` apart. Returns how many pixels are opaque.
int classify_row(const Pixel* row, int count, std::uint16_t* visible, std::uint16_t* opaque, std::ptrdiff_t pitch);

}  // namespace lutin::detail
