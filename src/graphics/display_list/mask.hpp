#pragma once

#include <cstdint>

#include "core/int_rect.hpp"
#include "lutin/image.hpp"

namespace lutin::detail {

/// A white image that is tinted and drawn unscaled at a pixel position. It caches the image's slot and size because a
/// page of text has thousands of masks.
struct Mask {
  const Image* image = nullptr;
  std::uint32_t slot = 0;  ///< The slot of the image's bitmap.
  std::int16_t width = 0;
  std::int16_t height = 0;
  int x = 0;
  int y = 0;

  [[nodiscard]] IntRect box() const { return {x, y, x + width, y + height}; }
};

}  // namespace lutin::detail
