// Converts shaped lines to drawable glyphs. Axis-aligned text of a moderate size is hinted and positioned as in
// browsers: on a pixel row, with quarter-pixel positions along it. A solid fill uses a cached mask for each glyph. A
// stroke uses the same outlines and positions, so the two match. Any other text uses its exact outline.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/buffer.hpp"
#include "core/int_rect.hpp"
#include "graphics/display_list/mask.hpp"
#include "graphics/text/color_glyph.hpp"
#include "lutin/path.hpp"

namespace lutin::detail {

class Strike;
class StrikeCache;
class TextShaper;
struct Line;
struct ShapedGlyph;

/// Glyphs in device pixels. It points into the strike cache, so paint it before the next `reset` or trim.
class GlyphDrawList {
 public:
  struct Picture {
    const Image* image;
    Transform place;  ///< Of the unit square.
    bool colored;     ///< It keeps its own colors, where others take the text's.
  };
  struct Options {
    IntRect seen;                  ///< Glyphs that cannot reach these pixels are left out.
    std::optional<Color> color;    ///< If the text is filled with one. Otherwise there are no masks.
    bool on_whole_pixels = false;  ///< Each line starts on a whole pixel, and so does each glyph of a pixel font.
    ColorGlyphRasterizer rasterize_color_glyph = nullptr;
  };

  explicit GlyphDrawList(StrikeCache& strikes) : strikes_(strikes) {}

  /// Empties the list, sets its `options`, and trims the strike cache.
  void reset(const Options& options);
  /// `transform` maps the line's units to pixels.
  void add(const TextShaper& shaper, const Line& line, Transform transform);

  Buffer<Mask> masks;
  Path outline;
  std::vector<Picture> pictures;

 private:
  void add_masks(Strike& strike, std::span<const ShapedGlyph> glyphs, const Transform& transform, IntRect origins,
                 int x_steps);
  /// `pixel_size` is the font size on screen.
  void add_glyph(Strike& strike, std::uint16_t id, const Transform& transform, double pixel_size);

  StrikeCache& strikes_;
  Options options_;
};

/// Text that can be painted. Its shadow is laid out separately, so that it is snapped to pixels too.
class TextDrawable {
 public:
  /// Returns the glyphs that may intersect `seen` when translated by `shift` pixels.
  [[nodiscard]] virtual const GlyphDrawList& set(const IntRect& seen, Vec2 shift) const = 0;

 protected:
  ~TextDrawable() = default;
};

/// Returns the AABB of the glyphs of `line`, in user units.
[[nodiscard]] Rect compute_ink_bounds(StrikeCache& strikes, const TextShaper& shaper, const Line& line);

}  // namespace lutin::detail
