// Case mapping, for synthesizing small caps in a font that has none.
#pragma once

#include "lutin/text.hpp"

namespace lutin::detail {

/// Returns the uppercase of a Latin, Greek, Cyrillic or Armenian `character`. Any other is returned unchanged.
[[nodiscard]] char32_t to_uppercase(char32_t character);

[[nodiscard]] bool is_small_capital(char32_t character, FontVariantCaps caps);

}  // namespace lutin::detail
