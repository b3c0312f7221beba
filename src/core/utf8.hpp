// UTF-8 decoding and encoding, for the modules that a game can use without linking a text shaper.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "lutin/assert.hpp"

namespace lutin::detail {

inline constexpr char32_t replacement_character = 0xfffd;

[[nodiscard]] constexpr bool is_utf8_lead_byte(char byte) { return (byte & 0xc0) != 0x80; }

/// Decodes the code point at the byte `offset`, and advances `offset` past it. A malformed sequence gives U+FFFD.
constexpr char32_t decode_code_point(std::string_view text, std::size_t& offset) {
  LUTIN_ASSERT(offset < text.size());
  const auto lead = static_cast<std::uint8_t>(text[offset++]);
  if (lead < 0x80) return lead;
  int remaining_bytes = std::countl_one(lead) - 1;
  char32_t code_point = lead & (0x3f >> remaining_bytes);
  const bool is_valid_lead = remaining_bytes >= 1 && remaining_bytes <= 3;
  for (; is_valid_lead && remaining_bytes > 0 && offset < text.size() && !is_utf8_lead_byte(text[offset]);
       --remaining_bytes)
    code_point = code_point << 6 | (text[offset++] & 0x3f);
  return is_valid_lead && remaining_bytes == 0 ? code_point : replacement_character;
}

// These return the byte offset of the adjacent code point, clamped to [0, `text.size()`].

[[nodiscard]] constexpr std::size_t find_next_code_point(std::string_view text, std::size_t offset) {
  if (offset < text.size()) decode_code_point(text, offset);
  return offset;
}
[[nodiscard]] constexpr std::size_t find_previous_code_point(std::string_view text, std::size_t offset) {
  if (offset > 0) --offset;
  while (offset > 0 && !is_utf8_lead_byte(text[offset])) --offset;
  return offset;
}

inline void append_utf8(char32_t code_point, std::string& output) {
  if (code_point == 0 || code_point > 0x10ffff || (code_point >= 0xd800 && code_point <= 0xdfff))
    code_point = replacement_character;
  const int continuation_count = static_cast<int>(code_point >= 0x80) + static_cast<int>(code_point >= 0x800) +
                                 static_cast<int>(code_point >= 0x10000);
  output += static_cast<char>(
      continuation_count == 0 ? code_point : 0xff80 >> continuation_count | code_point >> 6 * continuation_count);
  for (int shift = 6 * (continuation_count - 1); shift >= 0; shift -= 6)
    output += static_cast<char>(0x80 | (code_point >> shift & 0x3f));
}

}  // namespace lutin::detail
