// Whole-bitmap filters. See Surface for their semantics.
#pragma once

#include "graphics/display_list/surface.hpp"
#include "graphics/image/bitmap.hpp"

namespace lutin::detail {

/// Blurs the channels in the bit mask `channels`, and zeroes the others.
void blur_bitmap(Bitmap& bitmap, Vec2 deviation, Pixel channels);
void recolor_bitmap(Bitmap& bitmap, const ColorMatrix& matrix);

}  // namespace lutin::detail
