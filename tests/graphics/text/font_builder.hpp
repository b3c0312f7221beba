// Builds minimal TrueType files whose glyphs are rectangles, and measures drawn text.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/int_rect.hpp"
#include "lutin/canvas.hpp"

namespace lutin::test {

/// Each of `values` as a big-endian integer of `byte_count` bytes.
[[nodiscard]] std::string encode_integers(int byte_count, const std::vector<std::int64_t>& values);

/// A rectangle from the origin, in an em of 1,000 units. The glyph is empty if `width` is 0.
struct RectangleGlyph {
  int advance = 1000;
  int width = 0;
  int height = 0;
};

struct FontDescription {
  std::string family = "Test";
  int weight = 400;
  char first_character = 'A';
  std::vector<RectangleGlyph> glyphs;  ///< For consecutive characters, with glyph IDs from 1.
  std::map<std::string, std::string> extra_tables;
};

/// A font file, or a collection if there are several `fonts`.
[[nodiscard]] std::string encode_font_file(const std::vector<FontDescription>& fonts);
[[nodiscard]] Font make_font(const std::vector<FontDescription>& fonts);

/// Calls `draw` on a transparent canvas of 200 x 100, and returns the pixels.
[[nodiscard]] ImageData render_image(const std::function<void(Canvas&)>& draw);

struct CoverageStats {
  double area = 0;  ///< The sum of alpha, in pixels.
  Vec2 centroid;
  detail::IntRect bounds;
  int partial_pixel_count = 0;  ///< Pixels that are neither transparent nor opaque.
};
[[nodiscard]] CoverageStats measure_coverage(const ImageData& image);

}  // namespace lutin::test
