#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "graphics/display_list/mask.hpp"
#include "graphics/text/color_glyph.hpp"
#include "graphics/text/font_stack.hpp"
#include "lutin/path.hpp"

namespace lutin::detail {

/// A glyph, in its strike's pixels. It is an outline, a picture or a COLR tree, or none of them if it is blank.
struct Glyph {
  Path outline;
  Image picture;
  std::unique_ptr<const ColorGlyph> color_tree;  ///< `Strike::rasterize_color_tree` makes a picture of it.
  Rect bounds;
  bool colored = false;  ///< If false, `picture` is white and is tinted with the text color.
};

/// Blending is not gamma-correct, which thins light text. So each luminance class has masks with its own gamma.
enum class Luminance : std::uint8_t { dark, middle, light };
[[nodiscard]] Luminance classify_luminance(Color color);

/// The glyphs of a SizedFace at one pixel size. Each is loaded on first use.
class Strike {
 public:
  /// The number of subpixel positions in a pixel.
  static constexpr int phases = 4;

  struct Key {
    std::uint64_t face_serial = 0;
    std::int32_t size = 0;  ///< In 64ths of a pixel.
    float stretch = 1;      ///< Width over height.
    float embolden = 0;
    bool slant = false;
    bool hinted = false;  ///< Vertical hinting only: horizontal edges snap to pixel rows.
    Luminance luminance = Luminance::dark;
    std::uint8_t y_phase = 0;  ///< Masks are moved down by this many `phases` of a pixel.

    friend bool operator==(const Key&, const Key&) = default;
  };

  /// Adds the memory that it takes to `bytes`. It does not keep `face` alive: only a caller that holds the face can
  /// find the strike again.
  Strike(const Face& face, const Key& key, std::size_t& bytes);

  [[nodiscard]] double size() const { return key_.size / 64.0; }
  [[nodiscard]] const Glyph& glyph(std::uint16_t id);
  /// Returns glyph `id`, which has a `color_tree`, as a picture for text of `pixel_size` on screen.
  [[nodiscard]] const Glyph& rasterize_color_tree(std::uint16_t id, double pixel_size, Color text_color,
                                                  ColorGlyphRasterizer rasterize);
  /// Returns the coverage mask of glyph `id` at subpixel `phase`, relative to its origin. A blank glyph has width 0.
  [[nodiscard]] const Mask& mask(std::uint16_t id, int phase) {
    const std::size_t page = id / glyphs_per_page;
    if (page < pages_.size() && pages_[page]) {
      const Mask& cached = (*pages_[page])[id % glyphs_per_page][phase];
      if (cached.image != nullptr) return cached;
    }
    return add_mask(id, phase);
  }

 private:
  static constexpr std::size_t glyphs_per_page = 32;
  using Page = std::array<std::array<Mask, phases>, glyphs_per_page>;

  const Mask& add_mask(std::uint16_t id, int phase);
  /// Loads glyph `id` into the glyph slot of `face`. Returns false if it is missing or corrupt.
  bool load_glyph(FT_Face face, std::uint16_t id) const;
  Image make_image(FT_GlyphSlot slot);
  [[nodiscard]] std::optional<ColorGlyph> load_color_tree(FT_Face face, std::uint16_t id) const;

  const Face* face_;
  Key key_;
  std::size_t& bytes_;
  std::vector<std::unique_ptr<Page>> pages_;
  std::deque<Image> images_;  ///< Owns the images of the masks.
  std::unordered_map<std::uint16_t, Glyph> glyphs_;
  std::map<std::tuple<std::uint16_t, int, int>, Glyph> color_pictures_;  ///< By glyph ID, pixels per em and RGB.
};

/// The glyph cache of a TextContext.
class StrikeCache {
 public:
  /// In pixels. Larger text is neither hinted nor snapped to the pixel grid.
  static constexpr double max_fitted_size = 256;

  /// Returns `sized_face` scaled by `scale`, for glyphs that are only translated afterwards.
  [[nodiscard]] Strike& get_grid_fitted_strike(const SizedFace& sized_face, Vec2 scale, bool hinted,
                                               Luminance luminance = Luminance::dark, int y_phase = 0);
  /// Returns `sized_face` unhinted, for glyphs under an arbitrary transform.
  [[nodiscard]] Strike& get_scalable_strike(const SizedFace& sized_face);
  /// Evicts every strike if the cache exceeds its budget. Invalidates all strikes and glyphs.
  void trim();

 private:
  struct Hash {
    std::size_t operator()(const Strike::Key& key) const;
  };

  Strike& get_strike(const SizedFace& sized_face, double size, Strike::Key key);

  std::size_t bytes_ = 0;
  std::unordered_map<Strike::Key, Strike, Hash> strikes_;
};

}  // namespace lutin::detail
