#pragma once

#include <cstdint>
#include <span>

namespace lutin::detail {

/// A positioned glyph, in pixels from the left end of the alphabetic baseline. `sized_face` indexes the FontStack.
struct ShapedGlyph {
  float x;
  float y;
  std::uint16_t id;
  std::uint16_t sized_face;
};

/// One line of text, with its glyphs from left to right.
struct Line {
  std::span<const ShapedGlyph> glyphs;
  double width = 0;
  bool has_fallback = false;  ///< Whether any glyph may use a face other than the primary one.
};

}  // namespace lutin::detail
