#pragma once

#include <cstddef>

#include "graphics/image/bitmap.hpp"

namespace lutin::detail {

struct RowRange {
  int begin = 0;
  int end = 0;
};

/// Composites the top-left `size` of `bitmap` over `background`, and writes it to `out` as opaque BGRA. Returns the
/// range of rows in which `out` changed. `stride` is in pixels.
RowRange copy_for_display(const Bitmap& bitmap, Size size, Pixel background, Pixel* out, std::ptrdiff_t stride);

}  // namespace lutin::detail
