// The Unicode character properties and algorithms that text layout needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graphics/text/handles.hpp"

namespace lutin::detail {

using Characters = std::span<const std::uint32_t>;

inline constexpr char32_t no_break_space = 0xa0;
inline constexpr char32_t soft_hyphen = 0xad;

inline constexpr std::size_t max_text_bytes = std::size_t{16} << 20;

[[noreturn]] void throw_text_too_long(std::size_t bytes);
inline void check_length(std::string_view text) {
  if (text.size() > max_text_bytes) throw_text_too_long(text.size());
}

/// UTF-8 text decoded to code points. An instance reuses its buffers between calls.
class DecodedText {
 public:
  /// Each byte that is not valid UTF-8 becomes U+FFFD.
  void decode(std::string_view text);

  std::vector<std::uint32_t> characters;
  std::vector<std::uint32_t> offsets;  ///< The byte offset of each character, followed by the total byte count.

 private:
  ShaperBuffer buffer_{hb_buffer_create()};
};

/// Returns the end index of the grapheme cluster at `start`: a letter with its marks, an emoji sequence or a flag.
[[nodiscard]] std::size_t find_cluster_end(Characters text, std::size_t start);
/// Whether `cluster` has emoji presentation (a color glyph) rather than text presentation.
[[nodiscard]] bool is_emoji(Characters cluster);
/// Whether `cluster` requests emoji presentation explicitly, with U+FE0F or a skin tone modifier.
[[nodiscard]] bool has_emoji_modifier(Characters cluster);
/// Whether `character` needs no glyph, such as a joiner or a variation selector.
[[nodiscard]] bool is_default_ignorable(char32_t character);
/// Whether `c` is a space, a tab or a line break. Single-line text draws each as a space.
[[nodiscard]] constexpr bool is_white_space(char32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}
/// Whether `script` joins its letters, in which case letter spacing does not apply.
[[nodiscard]] bool is_cursive(hb_script_t script);

struct BidiBuffers {
  std::vector<std::int8_t> levels;  ///< The embedding level of each character. Odd levels are right-to-left.
  // Scratch memory of the implementation.
  std::vector<std::uint32_t> types;
  std::vector<std::uint32_t> brackets;
};

/// Runs the Unicode bidirectional algorithm on `text`, and overwrites `buffers.levels`.
void find_bidi_levels(Characters text, bool right_to_left, BidiBuffers& buffers);

}  // namespace lutin::detail
