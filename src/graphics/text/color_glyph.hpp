// A glyph of the COLR table, version 0 or 1, as a tree of clips, fills and blends. FreeType only parses version 1, with
// units that differ between its releases, so the table is read here.
#pragma once

#include <hb.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/int_rect.hpp"
#include "lutin/paint.hpp"
#include "lutin/path.hpp"

namespace lutin::detail {

/// A solid color or a gradient.
struct ColorFill {
  enum class Type : std::uint8_t { solid, linear, radial, sweep };
  /// With the values of the table.
  enum class Extend : std::uint8_t { pad, repeat, reflect };
  struct Stop {
    double offset = 0;
    std::optional<Color> color;  ///< Empty for the text's color.
    double alpha = 1;            ///< Multiplies the color's own.
  };

  Type type = Type::solid;
  Extend extend = Extend::pad;
  std::vector<Stop> stops;  ///< Sorted by offset, and not empty.
  /// From the glyph's pixels. For a linear gradient, x is then the offset. For the others, the origin is the (first)
  /// center, and y is up.
  Transform to_gradient;
  Vec2 center_delta;  ///< From the first circle to the second.
  double start = 0;   ///< The radius, or the angle in radians, at offset 0.
  double delta = 0;   ///< Its increase from offset 0 to 1.

  /// The color at `point`, which is in the glyph's pixels.
  [[nodiscard]] Color evaluate_color(Vec2 point, Color text_color) const;
};

/// Draws `fill` or `children`, inside `clip`. Coordinates are the glyph's pixels.
struct ColorNode {
  IntRect bounds;
  std::optional<Path> clip;
  std::optional<ColorFill> fill;
  std::vector<ColorNode> children;
  std::optional<Composite> blend;  ///< If set, the second of two children is blended onto the first, in isolation.
};

struct ColorGlyph {
  ColorNode root;
  bool uses_text_color = false;
  std::size_t byte_count = 0;  ///< An estimate of its memory.
};

/// A plain glyph in the same pixels as the result of `read_color_glyph`.
struct GlyphOutline {
  Path path;
  Rect bounds;
};

/// Returns nothing if `face` has no COLR record for `glyph_id`, or if the record is damaged, cyclic or unbounded.
/// `scale` is in pixels per font unit.
[[nodiscard]] std::optional<ColorGlyph> read_color_glyph(
    hb_face_t* face, std::uint16_t glyph_id, double scale,
    const std::function<GlyphOutline(std::uint16_t)>& load_outline);

/// Returns the pixels of `box`, with `root` scaled by `scale`. It takes a canvas, so the canvas module supplies it.
using ColorGlyphRasterizer = Image (*)(const ColorNode& root, double scale, const IntRect& box, Color text_color);

}  // namespace lutin::detail
