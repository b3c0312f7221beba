#pragma once

#include "lutin/image.hpp"

namespace bench {

inline lutin::Image make_tileset_image() {
  lutin::ImageData pixels({128, 128});
  for (int i = 0; i < 128 * 128; ++i) pixels.pixels()[i] = {i % 251, i % 241, i % 239};
  return lutin::Image(pixels);
}

}  // namespace bench
