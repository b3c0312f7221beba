// A fast path for shaping. Most game text is ASCII, to which HarfBuzz applies only pair kerning in most fonts. This
// table finds the pairs for which that holds from the font's GSUB and GPOS lookups, and shapes each pair once. Text of
// such pairs then takes a few nanoseconds a character, with the same result as HarfBuzz.
#pragma once

#include <hb.h>

#include <array>
#include <atomic>
#include <cstdint>

#include "graphics/text/handles.hpp"

namespace lutin::detail {

/// A lazily filled kerning cache. It is thread-safe.
class PairTable {
 public:
  static constexpr char32_t character_count = 128;
  /// The sentinel that precedes the first character.
  static constexpr char32_t start = 0;
  /// The kerning of a pair that needs the shaper.
  static constexpr int needs_shaping = INT16_MAX;

  struct Letter {
    std::uint16_t glyph = 0;  ///< 0 if the character needs the shaper.
    std::int16_t advance = 0;
  };

  explicit PairTable(hb_font_t* font);

  [[nodiscard]] Letter letter(char32_t character) const {
    return character < character_count ? letters_[character] : Letter();
  }

  /// Returns the kerning in font units. `first` is `start`, or the second character of a pair that needed no shaping.
  /// `buffer` is scratch memory.
  [[nodiscard]] int kerning(char32_t first, char32_t second, const ShaperBuffer& buffer) const {
    std::atomic<std::int16_t>& entry = kernings_[first * character_count + second];
    int value = entry.load(std::memory_order_relaxed);
    if (value == unknown) [[unlikely]] {
      value = measure_kerning(first, second, buffer);
      entry.store(static_cast<std::int16_t>(value), std::memory_order_relaxed);
    }
    return value;
  }

 private:
  static constexpr int unknown = INT16_MIN;

  void mark_contextual(hb_face_t* face, const hb_set_t* ascii_glyphs);
  void mark_pairs(const hb_set_t* input_glyphs, const hb_set_t* context_glyphs);
  [[nodiscard]] int measure_kerning(char32_t first, char32_t second, const ShaperBuffer& buffer) const;

  hb_font_t* font_;
  std::array<Letter, character_count> letters_;
  mutable std::array<std::atomic<std::int16_t>, std::size_t{character_count} * character_count> kernings_;
};

}  // namespace lutin::detail
