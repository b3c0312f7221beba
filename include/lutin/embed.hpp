#pragma once

// Embeds Lutin's canvas in an application that has its own window and main loop.

#include <cstddef>
#include <cstdint>
#include <memory>

#include "lutin/canvas.hpp"

namespace lutin {

namespace detail::gl {
class Renderer;
}

/// A view of application-owned pixels of 4 bytes each, opaque or premultiplied.
struct PixelBuffer {
  /// The byte order in memory. SDL's ARGB8888 and XRGB8888 are `bgra`.
  enum class Order : std::uint8_t { rgba, bgra };

  void* pixels = nullptr;
  Size size;
  std::ptrdiff_t pitch = 4 * std::ptrdiff_t{size.width};  ///< Bytes from one row to the next.
  Order order = Order::rgba;
};

/// Composites `canvas` over `buffer`, aligned at the top-left corner. Throws Error if `buffer.pixels` is null or
/// `buffer.pitch` is shorter than a row.
void draw_over(const PixelBuffer& buffer, const Image& canvas);

/// Renders in an application-owned OpenGL 3.3 or ES 3.0 context. Every Lutin call restores the context's state. The
/// context must be current whenever this object, its canvases or their images are used or destroyed.
class GlHost {
 public:
  /// `get_proc_address` returns OpenGL functions by name, like `SDL_GL_GetProcAddress`. Throws Error if the context's
  /// version is too old.
  explicit GlHost(void* (*get_proc_address)(const char* name));

  /// Creates a transparent, GPU-rendered canvas of `size` pixels.
  [[nodiscard]] Canvas make_canvas(Size size) const;
  /// Composites `canvas` over the viewport of the bound framebuffer. Throws Error if it exceeds the maximum texture
  /// size.
  void draw_over(const Image& canvas) const;

 private:
  std::shared_ptr<const detail::gl::Renderer> renderer_;
};

}  // namespace lutin
