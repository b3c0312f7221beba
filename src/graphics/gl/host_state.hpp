#pragma once

#include <array>
#include <vector>

#include "core/int_rect.hpp"
#include "graphics/gl/api.hpp"
#include "graphics/gl/indexed_state.hpp"
#include "graphics/shader/ir.hpp"

namespace lutin::detail::gl {

/// The state of a borrowed context that Lutin modifies or that affects its rendering.
class HostState {
 public:
  explicit HostState(Context& context);

  /// Saves the state, then resets it to a new context's defaults.
  void save_and_reset();
  void restore() const;

  [[nodiscard]] GLuint framebuffer() const { return get_saved_value(GL_DRAW_FRAMEBUFFER_BINDING); }
  [[nodiscard]] IntRect viewport() const {
    return IntRect::from_size({viewport_[2], viewport_[3]}).moved(viewport_[0], viewport_[1]);
  }

 private:
  struct Setting {
    GLenum name;
    GLint initial = 0;
    GLint value = 0;
  };
  struct TextureUnit {
    GLint image;
    GLint tiles;
    GLint sampler;
  };

  [[nodiscard]] GLuint get_saved_value(GLenum name) const;

  Api gl_;
  IndexedState indexed_;
  std::vector<Setting> integers_;
  std::vector<Setting> pixel_store_;
  std::vector<Setting> capabilities_;
  std::array<TextureUnit, EffectCode::max_images> units_{};
  std::array<GLint, 4> viewport_{};
  std::array<GLint, 4> color_mask_{};
  std::array<GLint, 2> polygon_mode_{};
  std::array<GLint, 2> clip_control_{};
  std::array<GLfloat, 4> clear_color_{};
};

}  // namespace lutin::detail::gl
