#include "graphics/gl/indexed_state.hpp"

#include <optional>
#include <string>

namespace lutin::detail::gl {
namespace {

constexpr GLenum max_viewports = 0x825B;
constexpr std::array<GLenum, 6> blending = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                            GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

/// The suffix of a feature's function names, or nullopt if the context lacks the feature.
using Suffix = std::optional<std::string>;

struct Features {
  Suffix enables;  ///< Indexed enable, disable and color mask.
  Suffix blending;
  Suffix viewports;
};

Features get_features(const Api& gl) {
  Features features;
  if (gl.is_es()) {
    if (gl.has_extension("GL_EXT_draw_buffers_indexed")) features.enables = "EXT";
    if (gl.has_extension("GL_OES_draw_buffers_indexed")) features.enables = "OES";
    if (gl.get_version() >= 32) features.enables = "";
    features.blending = features.enables;
    if (gl.has_extension("GL_OES_viewport_array")) features.viewports = "OES";
  } else {
    features.enables = "";
    if (gl.has_extension("GL_ARB_draw_buffers_blend")) features.blending = "ARB";
    if (gl.get_version() >= 40) features.blending = "";
    if (gl.get_version() >= 41 || gl.has_extension("GL_ARB_viewport_array")) features.viewports = "";
  }
  return features;
}

}  // namespace

IndexedState::IndexedState(Context& context, const Api& gl) {
  const auto load = [&](const char* name, const Suffix& suffix, auto& function) {
    if (suffix) context.load((name + *suffix).c_str(), function);
    return function != nullptr;
  };
  const Features features = get_features(gl);
  if (!(load("glGetIntegeri_v", "", get_integers_) && load("glIsEnabledi", features.enables, is_enabled_) &&
        load("glEnablei", features.enables, enable_) && load("glDisablei", features.enables, disable_) &&
        load("glColorMaski", features.enables, color_mask_)))
    return;
  buffers_.resize(gl.get_integer(GL_MAX_DRAW_BUFFERS));
  if (load("glBlendEquationi", features.blending, blend_equation_) &&
      load("glBlendEquationSeparatei", features.blending, blend_equations_))
    load("glBlendFuncSeparatei", features.blending, blend_factors_);
  if (load("glGetFloati_v", features.viewports, get_floats_) &&
      load("glViewportIndexedfv", features.viewports, viewport_))
    viewports_.resize(gl.get_integer(max_viewports));
}

void IndexedState::save() {
  for (GLuint index = 0; index < buffers_.size(); ++index) {
    DrawBuffer& buffer = buffers_[index];
    buffer.blend_enabled = is_enabled_(GL_BLEND, index) == GL_TRUE;
    get_integers_(GL_COLOR_WRITEMASK, index, buffer.color_mask.data());
    if (blend_factors_ == nullptr) continue;
    for (std::size_t i = 0; i < blending.size(); ++i) get_integers_(blending[i], index, &buffer.blending[i]);
  }
  for (GLuint index = 0; index < viewports_.size(); ++index) {
    viewports_[index].scissor_enabled = is_enabled_(GL_SCISSOR_TEST, index) == GL_TRUE;
    get_floats_(GL_VIEWPORT, index, viewports_[index].box.data());
  }
}

void IndexedState::restore() const {
  for (GLuint index = 0; index < buffers_.size(); ++index) {
    const auto& [blend_enabled, mask, saved] = buffers_[index];
    set_enabled(GL_BLEND, index, blend_enabled);
    color_mask_(index, mask[0], mask[1], mask[2], mask[3]);
    if (blend_factors_ == nullptr) continue;
    blend_factors_(index, saved[0], saved[1], saved[2], saved[3]);
    if (saved[4] == saved[5]) {
      blend_equation_(index, saved[4]);
    } else {
      blend_equations_(index, saved[4], saved[5]);
    }
  }
  for (GLuint index = 0; index < viewports_.size(); ++index) {
    set_enabled(GL_SCISSOR_TEST, index, viewports_[index].scissor_enabled);
    viewport_(index, viewports_[index].box.data());
  }
}

}  // namespace lutin::detail::gl
