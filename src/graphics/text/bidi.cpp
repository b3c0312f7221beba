// The only user of FriBidi, which is under the LGPL: it is linked dynamically, and a static build replaces this file.
#include <fribidi.h>

#include <algorithm>
#include <new>

#include "graphics/text/unicode.hpp"

namespace lutin::detail {

void find_bidi_levels(Characters text, bool right_to_left, BidiBuffers& buffers) {
  auto& [levels, types, brackets] = buffers;
  levels.assign(text.size(), 0);
  const auto is_rtl = [](std::uint32_t c) { return FRIBIDI_IS_RTL(fribidi_get_bidi_type(c)) != 0; };
  if (text.empty() || (!right_to_left && std::ranges::none_of(text, is_rtl))) return;

  types.resize(text.size());
  brackets.resize(text.size());
  const auto size = static_cast<FriBidiStrIndex>(text.size());
  fribidi_get_bidi_types(text.data(), size, types.data());
  fribidi_get_bracket_types(text.data(), size, types.data(), brackets.data());
  FriBidiParType base = right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
  if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), size, &base, levels.data()) == 0) {
    throw std::bad_alloc();
  }
}

}  // namespace lutin::detail
