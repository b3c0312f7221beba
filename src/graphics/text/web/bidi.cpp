// A statically linked build uses ICU instead of FriBidi.
#include <unicode/ubidi.h>
#include <unicode/ustring.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <new>

#include "graphics/text/unicode.hpp"

// Stubs. ICU calls these only for text of unknown length, and in modes that are never set here. Its own definitions
// would link the character property tables.
std::int32_t u_strlen(const UChar* text) { return static_cast<std::int32_t>(std::u16string_view(text).size()); }
std::int32_t ubidi_writeReordered(UBiDi* /*pBiDi*/, UChar* /*dest*/, std::int32_t /*destSize*/,
                                  std::uint16_t /*options*/, UErrorCode* status) {
  *status = U_UNSUPPORTED_ERROR;
  return 0;
}

namespace lutin::detail {

void find_bidi_levels(Characters text, bool right_to_left, BidiBuffers& buffers) {
  std::vector<std::int8_t>& levels = buffers.levels;
  constexpr std::uint32_t first_rtl_code_point = 0x590;
  levels.assign(text.size(), 0);
  if (text.empty() || (!right_to_left && std::ranges::max(text) < first_rtl_code_point)) return;

  std::u16string units;
  for (const std::uint32_t c : text) {
    if (U16_LENGTH(c) == 1) {
      units += static_cast<char16_t>(c);
    } else {
      units += {U16_LEAD(c), U16_TRAIL(c)};
    }
  }
  UErrorCode status = U_ZERO_ERROR;
  const Owned<UBiDi, ubidi_close> bidi(ubidi_open());
  ubidi_setPara(bidi.get(), units.data(), static_cast<std::int32_t>(units.size()), right_to_left ? 1 : 0, nullptr,
                &status);
  const UBiDiLevel* found = ubidi_getLevels(bidi.get(), &status);
  if (U_FAILURE(status)) throw std::bad_alloc();
  for (std::size_t i = 0; i < text.size(); ++i) {
    levels[i] = static_cast<std::int8_t>(*found);
    found += U16_LENGTH(text[i]);
  }
}

}  // namespace lutin::detail
