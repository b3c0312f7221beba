#pragma once

#include <string>

#include "lutin/image.hpp"

namespace play {

/// Describes how `image` differs from another rasterizer's `reference`. Returns "" if anti-aliasing explains the
/// difference.
[[nodiscard]] std::string describe_mismatch(const lutin::ImageData& image, const lutin::ImageData& reference);

}  // namespace play
