#pragma once

#include <initializer_list>
#include <map>

#include "graphics/gl/gpu.hpp"

namespace lutin::detail::gl {

/// The full-screen passes in pass.frag.
enum class Pass : std::uint8_t { present, overlay, downsample, recolor, shrink, blur };

class PassRunner {
 public:
  explicit PassRunner(Gpu& gpu);
  ~PassRunner() { gpu_.gl.delete_vertex_arrays(1, &no_attributes_); }

  /// Renders `pass` from `source` into `box` of the bound framebuffer, with `settings` as its uniforms.
  void run(Pass pass, const Texture& source, const IntRect& box, std::initializer_list<Program::Vector> settings);
  /// Runs the current program for each pixel of `box`. Its vertex shader must be equivalent to pass.vert.
  void draw_fullscreen(const IntRect& box, bool blends = false) const;

 private:
  Gpu& gpu_;
  GLuint no_attributes_ = 0;
  std::map<Pass, Program> programs_;  ///< Each is compiled on first use.
};

}  // namespace lutin::detail::gl
