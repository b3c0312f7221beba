#include "graphics/text/letter_case.hpp"

#include <hb.h>

#include <array>

namespace lutin::detail {
namespace {

struct CaseRange {
  char32_t first;
  char32_t last;
  char32_t first_uppercase;
};

/// Lowercase ranges whose uppercase is not the preceding code point. `towupper` maps these only in some locales.
constexpr auto case_ranges = std::to_array<CaseRange>({{U'a', U'z', U'A'},
                                                       {U'à', U'þ', U'À'},
                                                       {U'ÿ', U'ÿ', U'Ÿ'},
                                                       {U'ı', U'ı', U'I'},
                                                       {U'ά', U'ά', U'Ά'},
                                                       {U'έ', U'ί', U'Έ'},
                                                       {U'ς', U'ς', U'Σ'},
                                                       {U'α', U'ϋ', U'Α'},
                                                       {U'ό', U'ό', U'Ό'},
                                                       {U'ύ', U'ώ', U'Ύ'},
                                                       {U'а', U'я', U'А'},
                                                       {U'ѐ', U'џ', U'Ѐ'},
                                                       {U'ա', U'ֆ', U'Ա'}});

bool has_category(hb_unicode_general_category_t category, char32_t c) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), c) == category;
}

}  // namespace

char32_t to_uppercase(char32_t c) {
  if (!has_category(HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER, c)) return c;
  for (const CaseRange& range : case_ranges) {
    if (c >= range.first && c <= range.last) return c - range.first + range.first_uppercase;
  }
  const bool is_in_alternating_block =
      (c > 0x100 && c < 0x250) || (c > 0x460 && c < 0x530) || (c > 0x1e00 && c < 0x1f00);
  return is_in_alternating_block && has_category(HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER, c - 1) ? c - 1 : c;
}

bool is_small_capital(char32_t c, FontVariantCaps caps) {
  if (caps == FontVariantCaps::all_small_caps || caps == FontVariantCaps::all_petite_caps) return true;
  return (to_uppercase(c) != c) != (caps == FontVariantCaps::unicase);
}

}  // namespace lutin::detail
