// Extended grapheme clusters (Unicode Standard Annex #29): user-perceived characters.
#pragma once

#include <cstddef>
#include <string_view>

namespace lutin::detail {

/// The end of the grapheme that starts at the byte `start` of the UTF-8 `text`, or `text.size()` if none does.
[[nodiscard]] std::size_t find_grapheme_end(std::string_view text, std::size_t start);
/// The last boundary before the byte `offset`, or 0.
[[nodiscard]] std::size_t find_previous_boundary(std::string_view text, std::size_t offset);
[[nodiscard]] std::size_t count_graphemes(std::string_view text);

}  // namespace lutin::detail
