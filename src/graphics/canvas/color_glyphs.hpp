#pragma once

#include "graphics/text/color_glyph.hpp"

namespace lutin::detail {

/// A ColorGlyphRasterizer. It draws on the CPU, so a glyph has the same pixels on every renderer.
[[nodiscard]] Image rasterize_color_glyph(const ColorNode& root, double scale, const IntRect& box, Color text_color);

}  // namespace lutin::detail
