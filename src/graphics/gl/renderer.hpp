// The GL renderer's interface to the other modules. It includes no OpenGL header.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "graphics/display_list/surface.hpp"
#include "graphics/gl/context.hpp"
#include "graphics/gl/usage.hpp"

namespace lutin::detail::gl {

class Device;

/// Copies and their surfaces share one context. All may be used only on the thread that created the renderer.
class Renderer {
 public:
  /// Throws Error if the context's version is too old, or a shader fails to compile.
  explicit Renderer(std::unique_ptr<Context> context);

  /// Throws Error if `size` is not a valid canvas size.
  [[nodiscard]] std::unique_ptr<Surface> make_surface(Size size) const;
  /// Draws `image` over `background` on the default framebuffer, which has the same size.
  void present(const Image& image, Color background) const;
  /// Composites `image` over the framebuffer and viewport of a borrowed context.
  void overlay(const Image& image) const;
  /// Rebuilds the context if it was lost, and returns whether it did. All surfaces are then blank.
  [[nodiscard]] bool recover() const;

  /// Blocks until the GPU has executed all submitted commands.
  void finish() const;
  /// Throws Error if OpenGL has reported an error since the last call.
  void check_errors() const;

  /// The GL_RENDERER and GL_VERSION strings.
  [[nodiscard]] std::string get_driver_name() const;
  [[nodiscard]] bool is_hardware() const;
  [[nodiscard]] GpuUsage usage() const;
  /// Simulates a driver whose maximum texture size is `side`. Call it before drawing.
  void limit_texture_side(int side) const;

 private:
  std::shared_ptr<Device> device_;
};

}  // namespace lutin::detail::gl
