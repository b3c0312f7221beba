#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lutin {

namespace detail {
class Face;
struct FontRequest;
class FontSet;
using FaceList = std::vector<std::shared_ptr<const Face>>;
}  // namespace detail

enum class TextAlign : std::uint8_t { start, end, left, right, center };
enum class TextBaseline : std::uint8_t { alphabetic, top, hanging, middle, ideographic, bottom };
enum class Direction : std::uint8_t { inherit, ltr, rtl };  ///< There is no page, so `inherit` is left to right.
enum class FontKerning : std::uint8_t { automatic, normal, none };
enum class TextRendering : std::uint8_t { automatic, optimize_speed, optimize_legibility, geometric_precision };

enum class FontStretch : std::uint8_t {
  ultra_condensed,
  extra_condensed,
  condensed,
  semi_condensed,
  normal,
  semi_expanded,
  expanded,
  extra_expanded,
  ultra_expanded,
};

enum class FontVariantCaps : std::uint8_t {
  normal,
  small_caps,
  all_small_caps,
  petite_caps,
  all_petite_caps,
  unicase,
  titling_caps,
};

/// The faces of a font file: one, or several for a collection. Copies are cheap, and any number of threads can draw
/// them.
class Font {
 public:
  /// The regular default face, which needs no file.
  Font() = default;

  /// Reads a TrueType, OpenType, WOFF or WOFF2 file, or a collection. Paths are UTF-8.
  [[nodiscard]] static Font load(std::string_view path);
  /// The same from memory, which is copied. `name` stands for the file in errors.
  [[nodiscard]] static Font decode(std::span<const std::byte> bytes, std::string_view name = "font");

  /// The family name of the first face.
  [[nodiscard]] std::string family() const;
  /// One Font for each face, in the order of the file. `Canvas::set_font` draws with a Font's first face.
  [[nodiscard]] std::vector<Font> faces() const;

 private:
  friend class Canvas;
  [[nodiscard]] const std::shared_ptr<const detail::FaceList>& face_list() const;

  std::shared_ptr<const detail::FaceList> faces_;
};

/// Distances in pixels from the point that the text would be drawn at, as the standard defines them.
struct TextMetrics {
  double width = 0;
  double actual_bounding_box_left = 0;
  double actual_bounding_box_right = 0;
  double actual_bounding_box_ascent = 0;
  double actual_bounding_box_descent = 0;
  double font_bounding_box_ascent = 0;
  double font_bounding_box_descent = 0;
  double em_height_ascent = 0;
  double em_height_descent = 0;
  double hanging_baseline = 0;
  double alphabetic_baseline = 0;
  double ideographic_baseline = 0;
};

/// How a paragraph is broken into lines.
struct Wrap {
  double width = std::numeric_limits<double>::infinity();  ///< The longest that a line may be.
  double line_height = 0;                                  ///< In pixels. 0 takes the font's own.
};

}  // namespace lutin
