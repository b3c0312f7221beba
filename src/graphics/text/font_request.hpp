// The font that a user asks for in CSS.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graphics/text/style.hpp"

namespace lutin::detail {

inline constexpr double initial_font_size = 10;

/// Large enough for any world unit, and small enough for the width of a line to fit a float.
inline constexpr double max_font_pixels = 1e9;
/// Browsers round a font's metrics to whole units. A smaller font than this is meant to be scaled up, and rounding
/// would distort it, so its metrics are exact.
inline constexpr double min_rounded_font_size = 6;

struct FaceStyle {
  float weight = 400;
  float width = 100;  ///< In percent of the normal width.
  bool italic = false;

  friend bool operator==(const FaceStyle&, const FaceStyle&) = default;
};

struct Family {
  std::string name;
  bool generic = false;  ///< A keyword such as `serif`, in lower case.
};

struct FontRequest {
  std::shared_ptr<const Face> face;  ///< If there is one, it stands for the first family.
  std::vector<Family> families = {{"sans-serif", true}};
  double size = initial_font_size;
  int weight = 400;
  bool italic = false;
  FontStretch stretch = FontStretch::normal;
  FontVariantCaps caps = FontVariantCaps::normal;
};

/// Reads the CSS `font` shorthand.
[[nodiscard]] std::optional<FontRequest> parse_font(std::string_view text);
[[nodiscard]] std::string serialize(const FontRequest& font, FontVariantCaps caps);

}  // namespace lutin::detail
