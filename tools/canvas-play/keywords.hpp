// The canvas standard's keywords for each enum, indexed by enumerator.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "lutin/canvas.hpp"

namespace play {

constexpr auto get_keywords(lutin::FillRule) { return std::array{"nonzero", "evenodd"}; }
constexpr auto get_keywords(lutin::LineCap) { return std::array{"butt", "round", "square"}; }
constexpr auto get_keywords(lutin::LineJoin) { return std::array{"miter", "round", "bevel"}; }
constexpr auto get_keywords(lutin::Repetition) { return std::array{"repeat", "repeat-x", "repeat-y", "no-repeat"}; }
constexpr auto get_keywords(lutin::SmoothingQuality) { return std::array{"low", "medium", "high"}; }
constexpr auto get_keywords(lutin::TextAlign) { return std::array{"start", "end", "left", "right", "center"}; }
constexpr auto get_keywords(lutin::Direction) { return std::array{"inherit", "ltr", "rtl"}; }
constexpr auto get_keywords(lutin::FontKerning) { return std::array{"auto", "normal", "none"}; }

constexpr auto get_keywords(lutin::TextBaseline) {
  return std::array{"alphabetic", "top", "hanging", "middle", "ideographic", "bottom"};
}

constexpr auto get_keywords(lutin::TextRendering) {
  return std::array{"auto", "optimizeSpeed", "optimizeLegibility", "geometricPrecision"};
}

constexpr auto get_keywords(lutin::FontStretch) {
  return std::array{"ultra-condensed", "extra-condensed", "condensed",      "semi-condensed", "normal",
                    "semi-expanded",   "expanded",        "extra-expanded", "ultra-expanded"};
}

constexpr auto get_keywords(lutin::FontVariantCaps) {
  return std::array{"normal",          "small-caps", "all-small-caps", "petite-caps",
                    "all-petite-caps", "unicase",    "titling-caps"};
}

constexpr auto get_keywords(lutin::Composite) {
  return std::array{"source-over",
                    "source-in",
                    "source-out",
                    "source-atop",
                    "destination-over",
                    "destination-in",
                    "destination-out",
                    "destination-atop",
                    "lighter",
                    "copy",
                    "xor",
                    "clear",
                    "multiply",
                    "screen",
                    "overlay",
                    "darken",
                    "lighten",
                    "color-dodge",
                    "color-burn",
                    "hard-light",
                    "soft-light",
                    "difference",
                    "exclusion",
                    "hue",
                    "saturation",
                    "color",
                    "luminosity"};
}

template <class Enum>
std::optional<Enum> from_keyword(std::string_view word) {
  constexpr auto words = get_keywords(Enum());
  const auto found = std::find(words.begin(), words.end(), word);
  return found == words.end() ? std::nullopt : std::optional(static_cast<Enum>(found - words.begin()));
}

}  // namespace play
