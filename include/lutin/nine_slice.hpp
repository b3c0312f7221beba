#pragma once

#include <string_view>

#include "lutin/color.hpp"
#include "lutin/geometry.hpp"
#include "lutin/image.hpp"

namespace lutin {

class Canvas;
class Sheet;

/// A resizable panel (9-patch). The corners of `sprite` keep their size, and its edges and center fill the rest.
struct NineSlice {
  Sprite sprite;
  Rect center;         ///< The resizable region, in pixels of `sprite`.
  bool tiled = false;  ///< Whether the edges and the center repeat instead of stretching.

  /// Uses all of `image`, with `border` pixels on each side. Throws Error if `border` < 0 or leaves no center.
  [[nodiscard]] static NineSlice of(const Image& image, double border);
  /// Uses the Aseprite slice named `slice`, at the index `frame`. Throws Error if it is missing or is not a 9-slice.
  [[nodiscard]] static NineSlice of(const Sheet& sheet, std::string_view slice, int frame = 0);

  /// Fills `box`, multiplied by `tint`. The corners are scaled down if `box` is too small for them.
  void draw(Canvas& canvas, const Rect& box, Color tint = {255, 255, 255}) const;
};

}  // namespace lutin
