#pragma once

#include "lutin/color.hpp"

namespace lutin {

/// A vertex for `Canvas::draw_mesh`. `x` and `y` are in user space.
struct Vertex {
  float x = 0;
  float y = 0;
  float u = 0;                    ///< The texture coordinate: 0 at the image's left edge, 1 at its right.
  float v = 0;                    ///< 0 at the image's top edge, 1 at its bottom.
  Color color = {255, 255, 255};  ///< Multiplies the image.
};

}  // namespace lutin
