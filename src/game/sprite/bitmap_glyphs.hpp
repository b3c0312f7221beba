#pragma once

#include <cstdint>
#include <unordered_map>

#include "lutin/image.hpp"

namespace lutin::detail {

struct BitmapGlyphs {
  struct Glyph {
    Image image;  ///< Empty for a space.
    Rect source;
    Vec2 offset;  ///< Relative to the pen position, which is at the top of the line.
    double advance = 0;
  };

  /// The id, -1, that BMFont gives to the glyph for missing characters.
  static constexpr char32_t fallback_id = ~char32_t{0};

  static std::uint64_t make_kerning_key(char32_t first, char32_t second) { return std::uint64_t{first} << 32 | second; }

  double line_height = 0;
  double gap = 0;  ///< Between characters and lines, and not after the last.
  std::unordered_map<char32_t, Glyph> glyphs;
  std::unordered_map<std::uint64_t, double> kerning;
};

}  // namespace lutin::detail
