#include "graphics/text/unicode.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

constexpr char32_t zero_width_joiner = 0x200d;
constexpr char32_t text_selector = 0xfe0e;
constexpr char32_t emoji_selector = 0xfe0f;

/// The ranges of the Basic Multilingual Plane (BMP) that have the property Emoji_Presentation.
constexpr auto bmp_emoji_ranges = std::to_array<std::pair<char16_t, char16_t>>(
    {{0x231a, 0x231b}, {0x23e9, 0x23ec}, {0x23f0, 0x23f0}, {0x23f3, 0x23f3}, {0x25fd, 0x25fe}, {0x2614, 0x2615},
     {0x2648, 0x2653}, {0x267f, 0x267f}, {0x2693, 0x2693}, {0x26a1, 0x26a1}, {0x26aa, 0x26ab}, {0x26bd, 0x26be},
     {0x26c4, 0x26c5}, {0x26ce, 0x26ce}, {0x26d4, 0x26d4}, {0x26ea, 0x26ea}, {0x26f2, 0x26f3}, {0x26f5, 0x26f5},
     {0x26fa, 0x26fa}, {0x26fd, 0x26fd}, {0x2705, 0x2705}, {0x270a, 0x270b}, {0x2728, 0x2728}, {0x274c, 0x274c},
     {0x274e, 0x274e}, {0x2753, 0x2755}, {0x2757, 0x2757}, {0x2795, 0x2797}, {0x27b0, 0x27b0}, {0x27bf, 0x27bf},
     {0x2b1b, 0x2b1c}, {0x2b50, 0x2b50}, {0x2b55, 0x2b55}});

constexpr bool is_in_range(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }
constexpr bool is_regional_indicator(char32_t c) { return is_in_range(c, 0x1f1e6, 0x1f1ff); }
constexpr bool is_skin_tone(char32_t c) { return is_in_range(c, 0x1f3fb, 0x1f3ff); }
constexpr bool is_tag(char32_t c) { return is_in_range(c, 0xe0020, 0xe007f); }
constexpr bool is_pictograph(char32_t c) { return is_in_range(c, 0x1f000, 0x1faff); }

hb_unicode_general_category_t get_category(char32_t c) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), c);
}

bool extends_cluster(char32_t previous, char32_t c) {
  if (c < 0x300) return false;
  if (c == zero_width_joiner || c == zero_width_joiner - 1 || is_skin_tone(c) || is_tag(c)) return true;
  if (previous == zero_width_joiner && (is_pictograph(c) || is_in_range(c, 0x2190, 0x2bff))) return true;
  const hb_unicode_general_category_t category = get_category(c);
  return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK || category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

}  // namespace

void throw_text_too_long(std::size_t bytes) {
  throw Error(fmt::format("a text of {} bytes is past the limit of {}", bytes, max_text_bytes));
}

void DecodedText::decode(std::string_view text) {
  check_length(text);
  hb_buffer_clear_contents(buffer_.get());
  hb_buffer_add_utf8(buffer_.get(), text.data(), static_cast<int>(text.size()), 0, -1);
  unsigned count = 0;
  const hb_glyph_info_t* items = hb_buffer_get_glyph_infos(buffer_.get(), &count);
  characters.clear();
  offsets.clear();
  for (const hb_glyph_info_t& item : std::span(items, count)) {
    characters.push_back(item.codepoint);
    offsets.push_back(item.cluster);
  }
  offsets.push_back(static_cast<std::uint32_t>(text.size()));
}

std::size_t find_cluster_end(Characters text, std::size_t start) {
  std::size_t end = start + 1;
  if (end < text.size() && is_regional_indicator(text[start]) && is_regional_indicator(text[end])) ++end;
  while (end < text.size() && extends_cluster(text[end - 1], text[end])) ++end;
  return end;
}

bool has_emoji_modifier(Characters cluster) {
  return cluster.size() > 1 && (cluster[1] == emoji_selector || is_skin_tone(cluster[1]));
}

bool is_emoji(Characters cluster) {
  if (cluster.size() > 1 && cluster[1] == text_selector) return false;
  const char32_t first = cluster.front();
  return has_emoji_modifier(cluster) || is_pictograph(first) || std::ranges::any_of(bmp_emoji_ranges, [&](auto range) {
           return is_in_range(first, range.first, range.second);
         });
}

bool is_default_ignorable(char32_t c) {
  return c >= soft_hyphen && (get_category(c) == HB_UNICODE_GENERAL_CATEGORY_FORMAT || c == 0x34f ||
                              is_in_range(c, 0xfe00, emoji_selector) || is_in_range(c, 0xe0100, 0xe01ef));
}

bool is_cursive(hb_script_t script) {
  constexpr std::array cursive = {HB_SCRIPT_ARABIC, HB_SCRIPT_HANIFI_ROHINGYA, HB_SCRIPT_MANDAIC, HB_SCRIPT_MONGOLIAN,
                                  HB_SCRIPT_NKO,    HB_SCRIPT_PHAGS_PA,        HB_SCRIPT_SYRIAC};
  return std::ranges::contains(cursive, script);
}

}  // namespace lutin::detail
