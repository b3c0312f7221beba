#pragma once

#include <array>
#include <memory>

#include "core/int_rect.hpp"
#include "graphics/display_list/list.hpp"
#include "graphics/shader/ir.hpp"
#include "lutin/image.hpp"

namespace lutin::detail {

/// Rows for red, green, blue and alpha. Each has coefficients for the four straight-alpha channels in [0, 1], and an
/// offset.
using ColorMatrix = std::array<std::array<float, 5>, 4>;

/// A canvas's pixel storage and the renderer that draws on it. It is initially transparent.
class Surface {
 public:
  virtual ~Surface() = default;

  [[nodiscard]] virtual Size size() const = 0;
  virtual void render(const DisplayList& list) = 0;
  /// An immutable image of the current pixels. It is empty if the surface is empty.
  [[nodiscard]] virtual Image snapshot() = 0;
  /// Copies `box`, which must lie within the surface, to (`x`, `y`) in `to`.
  virtual void read(const IntRect& box, ImageData& to, int x, int y) = 0;

  /// Applies a Gaussian blur with the standard deviation `deviation`, in pixels. Pixels outside are transparent.
  virtual void blur(Vec2 deviation) = 0;
  /// Blurs alpha only, for a shadow. The color channels are unspecified afterwards.
  virtual void blur_alpha(Vec2 deviation) { blur(deviation); }
  virtual void recolor(const ColorMatrix& matrix) = 0;
  /// Replaces every pixel with the output of the effect in `call`.
  virtual void shade(const EffectCall& call) = 0;

  /// Creates another surface on the same renderer.
  [[nodiscard]] virtual std::unique_ptr<Surface> make_sibling(Size size) = 0;
  /// Changes the size and clears the pixels.
  virtual void reshape(Size size) = 0;
};

}  // namespace lutin::detail
