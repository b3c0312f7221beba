// System font lookup. The first call loads the system's font configuration, so avoid unnecessary calls.
#pragma once

#include "graphics/text/face.hpp"
#include "graphics/text/unicode.hpp"

namespace lutin::detail {

/// Returns the best match for `style` in `family` or in a metric-compatible family, or null if neither is installed.
[[nodiscard]] SharedFace find_system_family(const Family& family, const FaceStyle& style);

/// Returns the system's preferred face among those that cover every visible character of `cluster`, or null.
[[nodiscard]] SharedFace find_system_fallback(Characters cluster, bool emoji, const FaceStyle& style,
                                              const char* language);

}  // namespace lutin::detail
