// Debian's libunibreak 1.1 has no grapheme API, so the rules are applied here. The break properties are derived from
// HarfBuzz's general categories, as table 2 of the annex defines them.

#include "game/ui/graphemes.hpp"

#include <hb.h>

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/utf8.hpp"

namespace lutin::detail {
namespace {

enum class BreakProperty : std::uint8_t {
  other,
  control,
  extend,
  zero_width_joiner,
  regional_indicator,
  prepend,
  spacing_mark,
  hangul_l,
  hangul_v,
  hangul_t,
  hangul_lv,
  hangul_lvt,
};
using enum BreakProperty;

struct CodePointRange {
  char32_t first;
  char32_t last = first;
};

/// No real grapheme is longer. Without a limit, a length in graphemes would not bound a text's size.
constexpr int max_code_points = 32;

// Non-joiner, halfwidth voicing marks, skin tones and tags.
constexpr CodePointRange other_extenders[] = {{0x200c}, {0xff9e, 0xff9f}, {0x1f3fb, 0x1f3ff}, {0xe0020, 0xe007f}};
constexpr CodePointRange other_spacing_marks[] = {{0xe33}, {0xeb3}};
/// Of general category Mc, but graphemes of their own.
constexpr CodePointRange standalone_marks[] = {
    {0x102b, 0x102c}, {0x1038}, {0x1062, 0x1064}, {0x1067, 0x106d}, {0x1083}, {0x1087, 0x108c},  {0x108f},
    {0x109a, 0x109c}, {0x1a61}, {0x1a63, 0x1a64}, {0xaa7b},         {0xaa7d}, {0x11720, 0x11721}};
constexpr CodePointRange prepended[] = {{0x600, 0x605}, {0x6dd},   {0x70f},   {0x890, 0x891},    {0x8e2},
                                        {0xd4e},        {0x110bd}, {0x110cd}, {0x111c2, 0x111c3}};
/// The blocks that hold the Extended_Pictographic characters.
constexpr CodePointRange pictographs[] = {{0xa9},   {0xae},   {0x203c}, {0x2049},           {0x2122, 0x2bff},  {0x3030},
                                          {0x303d}, {0x3297}, {0x3299}, {0x1f000, 0x1f1e5}, {0x1f200, 0x1faff}};
// The viramas and consonants of Devanagari, Bengali, Gujarati, Oriya, Telugu, Malayalam, Myanmar and Khmer.
constexpr CodePointRange conjunct_linkers[] = {{0x94d}, {0x9cd}, {0xacd},  {0xb4d},
                                               {0xc4d}, {0xd4d}, {0x1039}, {0x17d2}};
constexpr CodePointRange conjunct_consonants[] = {{0x915, 0x939}, {0x958, 0x95f}, {0x978, 0x97f},   {0x995, 0x9b9},
                                                  {0x9dc, 0x9df}, {0x9f0, 0x9f1}, {0xa95, 0xab9},   {0xaf9},
                                                  {0xb15, 0xb39}, {0xb5c, 0xb5f}, {0xb71},          {0xc15, 0xc39},
                                                  {0xc58, 0xc5a}, {0xd15, 0xd3a}, {0x1000, 0x102a}, {0x1780, 0x17b3}};

bool contains(std::span<const CodePointRange> ranges, char32_t c) {
  return std::ranges::any_of(ranges, [c](const CodePointRange& range) { return c >= range.first && c <= range.last; });
}

BreakProperty get_break_property(char32_t c) {
  if (c == 0x200d) return zero_width_joiner;
  if (c >= 0x1f1e6 && c <= 0x1f1ff) return regional_indicator;
  if ((c >= 0x1100 && c <= 0x115f) || (c >= 0xa960 && c <= 0xa97c)) return hangul_l;
  if ((c >= 0x1160 && c <= 0x11a7) || (c >= 0xd7b0 && c <= 0xd7c6)) return hangul_v;
  if ((c >= 0x11a8 && c <= 0x11ff) || (c >= 0xd7cb && c <= 0xd7fb)) return hangul_t;
  if (c >= 0xac00 && c <= 0xd7a3) return (c - 0xac00) % 28 == 0 ? hangul_lv : hangul_lvt;
  if (contains(other_extenders, c)) return extend;
  if (contains(other_spacing_marks, c)) return spacing_mark;
  if (contains(prepended, c)) return prepend;
  switch (hb_unicode_general_category(hb_unicode_funcs_get_default(), c)) {
    case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK: return extend;
    case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK: return contains(standalone_marks, c) ? other : spacing_mark;
    case HB_UNICODE_GENERAL_CATEGORY_CONTROL:
    case HB_UNICODE_GENERAL_CATEGORY_FORMAT:
    case HB_UNICODE_GENERAL_CATEGORY_LINE_SEPARATOR:
    case HB_UNICODE_GENERAL_CATEGORY_PARAGRAPH_SEPARATOR: return control;
    default: return other;
  }
}

/// Rules GB6 to GB9b, which depend on two code points alone.
bool joins_pair(BreakProperty before, BreakProperty after) {
  if (after == extend || after == zero_width_joiner || after == spacing_mark || before == prepend) return true;
  if (before == hangul_l) return after == hangul_l || after == hangul_v || after == hangul_lv || after == hangul_lvt;
  if (before == hangul_lv || before == hangul_v) return after == hangul_v || after == hangul_t;
  return (before == hangul_lvt || before == hangul_t) && after == hangul_t;
}

/// The context that the rules need from the code points of a grapheme so far.
class Grapheme {
 public:
  explicit Grapheme(char32_t first) { append(first); }

  [[nodiscard]] bool accepts(char32_t c) const {
    const BreakProperty property = get_break_property(c);
    if (last_property_ == control || property == control) return base_ == '\r' && c == '\n';  // GB3 to GB5
    if (joins_pair(last_property_, property)) return true;
    if (has_linker_ && contains(conjunct_consonants, base_) && contains(conjunct_consonants, c)) return true;  // GB9c
    if (property == regional_indicator) return last_property_ == regional_indicator && indicator_count_ == 1;  // GB12
    return last_property_ == zero_width_joiner && contains(pictographs, base_) && contains(pictographs, c);    // GB11
  }

  void append(char32_t c) {
    last_property_ = get_break_property(c);
    if (last_property_ == regional_indicator) ++indicator_count_;
    if (last_property_ == extend || last_property_ == zero_width_joiner) {
      has_linker_ = has_linker_ || contains(conjunct_linkers, c);
      if (c == 0x200c && contains(conjunct_consonants, base_)) base_ = 0;  // A non-joiner prevents a conjunct.
    } else {
      base_ = c;
      has_linker_ = false;
    }
  }

 private:
  char32_t base_ = 0;  ///< The last code point that is not an extender.
  BreakProperty last_property_ = other;
  bool has_linker_ = false;
  int indicator_count_ = 0;
};

}  // namespace

std::size_t find_grapheme_end(std::string_view text, std::size_t start) {
  if (start >= text.size()) return text.size();
  std::size_t end = start;
  Grapheme grapheme(decode_code_point(text, end));
  for (int count = 1; count < max_code_points && end < text.size(); ++count) {
    std::size_t next_end = end;
    const char32_t c = decode_code_point(text, next_end);
    if (!grapheme.accepts(c)) break;
    grapheme.append(c);
    end = next_end;
  }
  return end;
}

std::size_t find_previous_boundary(std::string_view text, std::size_t offset) {
  std::size_t boundary = 0;
  for (std::size_t next = 0; next < std::min(offset, text.size()); next = find_grapheme_end(text, next))
    boundary = next;
  return boundary;
}

std::size_t count_graphemes(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t start = 0; start < text.size(); start = find_grapheme_end(text, start)) ++count;
  return count;
}

}  // namespace lutin::detail
