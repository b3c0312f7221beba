#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "lutin/text.hpp"

namespace lutin::detail {

/// A CSS length, which keeps its unit because some units follow the font.
struct Spacing {
  float value = 0;
  std::uint8_t unit = 0;

  friend bool operator==(Spacing, Spacing) = default;
};

struct Language {
  std::string tag;  ///< As it was set.
  /// The language, script and region subtags of `tag`, or empty. HarfBuzz keeps every tag that it is given until the
  /// program ends, so it gets only these.
  std::string shaping_tag;
};

/// The settings, beside the font, that decide which glyphs are drawn and how far apart.
struct TextOptions {
  Spacing letter_spacing;
  Spacing word_spacing;
  std::shared_ptr<const Language> language;  ///< Null for "inherit".
  Direction direction = Direction::inherit;
  FontKerning kerning = FontKerning::automatic;
  FontStretch stretch = FontStretch::normal;
  FontVariantCaps caps = FontVariantCaps::normal;
  TextRendering rendering = TextRendering::automatic;

  /// Null if no language is known.
  [[nodiscard]] const char* get_shaping_language() const {
    return language && !language->shaping_tag.empty() ? language->shaping_tag.c_str() : nullptr;
  }

  friend bool operator==(const TextOptions&, const TextOptions&) = default;
};

/// The part of a canvas's state that concerns text.
struct TextStyle {
  std::shared_ptr<const FontRequest> font;  ///< Null for the initial font.
  TextOptions options;
  TextAlign align = TextAlign::start;
  TextBaseline baseline = TextBaseline::alphabetic;
};

[[nodiscard]] Language parse_language(std::string_view tag);

[[nodiscard]] std::optional<Spacing> parse_spacing(std::string_view text);
[[nodiscard]] std::string serialize(Spacing spacing);

/// The lengths of a font that CSS has units for, in pixels.
struct FontUnits {
  double em;
  double ex;
  double ch;
  double cap;
};
[[nodiscard]] double to_pixels(Spacing spacing, const FontUnits& units);

}  // namespace lutin::detail
