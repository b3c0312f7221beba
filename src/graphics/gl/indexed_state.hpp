#pragma once

#include <array>
#include <vector>

#include "graphics/gl/api.hpp"

namespace lutin::detail::gl {

/// The per-draw-buffer and per-viewport state, which a non-indexed GL call overwrites for every index.
class IndexedState {
 public:
  IndexedState(Context& context, const Api& gl);

  void save();
  void restore() const;

 private:
  struct DrawBuffer {
    bool blend_enabled = false;
    std::array<GLint, 4> color_mask{};
    std::array<GLint, 6> blending{};  ///< Four factors and two equations.
  };
  struct Viewport {
    bool scissor_enabled = false;
    std::array<GLfloat, 4> box{};
  };

  void set_enabled(GLenum name, GLuint index, bool enabled) const { (enabled ? enable_ : disable_)(name, index); }

  // Each is empty unless the context has such state.
  std::vector<DrawBuffer> buffers_;
  std::vector<Viewport> viewports_;

  decltype(&glGetIntegeri_v) get_integers_ = nullptr;
  void(GL_APIENTRY* get_floats_)(GLenum, GLuint, GLfloat*) = nullptr;
  GLboolean(GL_APIENTRY* is_enabled_)(GLenum, GLuint) = nullptr;
  void(GL_APIENTRY* enable_)(GLenum, GLuint) = nullptr;
  void(GL_APIENTRY* disable_)(GLenum, GLuint) = nullptr;
  void(GL_APIENTRY* color_mask_)(GLuint, GLboolean, GLboolean, GLboolean, GLboolean) = nullptr;
  void(GL_APIENTRY* blend_factors_)(GLuint, GLenum, GLenum, GLenum, GLenum) = nullptr;
  void(GL_APIENTRY* blend_equation_)(GLuint, GLenum) = nullptr;
  void(GL_APIENTRY* blend_equations_)(GLuint, GLenum, GLenum) = nullptr;
  void(GL_APIENTRY* viewport_)(GLuint, const GLfloat*) = nullptr;
};

}  // namespace lutin::detail::gl
