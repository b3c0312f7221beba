#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "lutin/color.hpp"
#include "lutin/geometry.hpp"
#include "lutin/image.hpp"

namespace lutin {

class Assets;
class Canvas;
class FileSource;

namespace detail {
struct BitmapGlyphs;
}

/// The layout of a font image: equal cells in row-major order.
struct FontGrid {
  Size cell;                  ///< In pixels.
  std::string characters;     ///< The character of each cell, in UTF-8.
  bool proportional = false;  ///< Whether each glyph is trimmed to its non-transparent columns.
  int gap = 0;                ///< Pixels added between characters, and between lines.
};

/// Options for `BitmapFont::draw`.
struct BitmapTextOptions {
  Color color = {255, 255, 255};  ///< Multiplies each pixel.
  double scale = 1;
  Vec2 align;  ///< The normalized anchor point of the text: {0, 0} is its top left, {0.5, 0.5} its center.
};

/// A font whose glyphs are image regions. Copies are cheap. A missing character is drawn as the font's fallback glyph,
/// or else as its "?".
class BitmapFont {
 public:
  /// Takes the glyphs from `image`. Throws Error if it has fewer cells than `grid.characters` has characters.
  BitmapFont(const Image& image, const FontGrid& grid);

  /// Reads the AngelCode BMFont file (text, XML or JSON) at `path`, from `files` if given. Throws Error on failure.
  [[nodiscard]] static BitmapFont load(std::string_view path);
  [[nodiscard]] static BitmapFont load(std::string_view path, FileSource& files);

  /// The distance between the tops of consecutive lines, in pixels.
  [[nodiscard]] double line_height() const;
  /// The width of the longest line of `text` and the total height, in pixels at scale 1.
  [[nodiscard]] Vec2 measure(std::string_view text) const;
  /// Draws the UTF-8 `text` at `position`, with a line break at each newline. Alignment offsets are rounded to whole
  /// font pixels, so glyphs stay sharp.
  void draw(Canvas& canvas, std::string_view text, Vec2 position, const BitmapTextOptions& options = {}) const;

 private:
  friend struct AssetLoader<BitmapFont>;
  explicit BitmapFont(std::shared_ptr<detail::BitmapGlyphs> glyphs) : glyphs_(std::move(glyphs)) {}

  std::shared_ptr<detail::BitmapGlyphs> glyphs_;
};

template <>
struct AssetLoader<BitmapFont> {
  static BitmapFont load(Assets& assets, std::string_view name);
  static void refresh(const BitmapFont& held, BitmapFont& fresh);
};

}  // namespace lutin
