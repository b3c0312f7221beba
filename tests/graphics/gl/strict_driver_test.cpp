// Driver behavior that the specifications allow but llvmpipe never shows.
#include <gtest/gtest.h>

#include <string_view>
#include <utility>

#include "graphics/canvas/screen.hpp"
#include "graphics/gl/api.hpp"
#include "graphics/gl/renderer.hpp"
#include "lutin/error.hpp"
#include "system/platform/egl_context.hpp"

namespace lutin {
namespace {

/// How the simulated driver differs from the real one.
struct Quirks {
  bool has_reset_status = true;
  bool has_pending_reset = false;  ///< Cleared by the first poll.
  bool link_succeeds = true;
  bool answers_queries = true;
  GLenum framebuffer_status = GL_FRAMEBUFFER_COMPLETE;
  GLint viewport_side = 4096;
};

class QuirkyContext final : public detail::gl::Context {
 public:
  static inline Quirks quirks;

  bool make_current() override { return real_->make_current(); }
  void rebuild() override {
    real_->rebuild();
    quirks = {};
  }

  void* get_proc_address(const char* name) override {
    const std::string_view function = name;
    if (function.starts_with("glGetGraphicsResetStatus"))
      return quirks.has_reset_status ? reinterpret_cast<void*>(get_reset_status) : nullptr;
    if (function == "glCheckFramebufferStatus") return reinterpret_cast<void*>(get_framebuffer_status);
    if (function == "glGetProgramiv") return reinterpret_cast<void*>(get_link_status);
    if (function != "glGetIntegerv") return real_->get_proc_address(name);
    real_get_integers = reinterpret_cast<decltype(real_get_integers)>(real_->get_proc_address(name));
    return reinterpret_cast<void*>(get_integers);
  }

 private:
  static GLenum get_reset_status() {
    constexpr GLenum unknown_reset = 0x8255;
    return std::exchange(quirks.has_pending_reset, false) ? unknown_reset : GL_NO_ERROR;
  }
  static GLenum get_framebuffer_status(GLenum /*target*/) { return quirks.framebuffer_status; }
  static void get_link_status(GLuint /*program*/, GLenum /*name*/, GLint* linked) {
    *linked = quirks.link_succeeds ? 1 : 0;
  }
  static void get_integers(GLenum name, GLint* values) {
    if (quirks.answers_queries) real_get_integers(name, values);
    if (name == GL_MAX_VIEWPORT_DIMS) values[0] = values[1] = quirks.viewport_side;
  }

  static inline decltype(&glGetIntegerv) real_get_integers = nullptr;
  std::unique_ptr<Context> real_ = detail::make_offscreen_context();
};

Quirks& quirks = QuirkyContext::quirks;

detail::gl::Renderer make_renderer(const Quirks& initial_quirks = {}) {
  quirks = initial_quirks;
  return detail::gl::Renderer(std::make_unique<QuirkyContext>());
}

/// Requires a new framebuffer and a new shader.
void draw_blended(const detail::gl::Renderer& gl) {
  Canvas canvas = detail::make_canvas(gl.make_surface({8, 8}));
  canvas.set_global_composite_operation(Composite::multiply);
  canvas.fill_rect(0, 0, 4, 4);
  canvas.flush();
}

TEST(StrictDriver, RecoversFromResetReportedOnceDuringLink) {
  const auto gl = make_renderer();
  quirks = {.has_pending_reset = true, .link_succeeds = false};
  draw_blended(gl);
  EXPECT_TRUE(gl.recover());
  EXPECT_FALSE(gl.recover());
}

TEST(StrictDriver, IgnoresFailuresBeforeContextLossIsReported) {
  const auto gl = make_renderer({.has_reset_status = false});
  quirks = {.link_succeeds = false, .answers_queries = false, .framebuffer_status = GL_FRAMEBUFFER_UNSUPPORTED};
  EXPECT_NO_THROW(draw_blended(gl));
}

TEST(StrictDriver, ThrowsWhenLinkFails) {
  const auto gl = make_renderer();
  quirks.link_succeeds = false;
  EXPECT_THROW(draw_blended(gl), Error);
}

TEST(StrictDriver, ThrowsRepeatedlyForIncompleteFramebuffer) {
  for (const GLenum status : {GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT, GL_FRAMEBUFFER_UNSUPPORTED}) {
    const auto gl = make_renderer({.framebuffer_status = status});
    for (int i = 0; i < 2; ++i) EXPECT_THROW((void)gl.make_surface({8, 8}), Error);
  }
}

TEST(StrictDriver, RendersCanvasWiderThanMaxViewportOnCpu) {
  const auto gl = make_renderer({.viewport_side = 64});
  Canvas canvas = detail::make_canvas(gl.make_surface({100, 8}));
  canvas.fill_rect(90, 0, 10, 4);
  EXPECT_EQ(canvas.get_image_data(99, 0, 1, 1).at(0, 0), Color("black"));
  EXPECT_EQ(gl.usage().draw_calls, 0);
}

TEST(StrictDriver, PresentThrowsForCanvasWiderThanMaxViewport) {
  const auto gl = make_renderer({.viewport_side = 64});
  Canvas canvas = detail::make_canvas(gl.make_surface({100, 8}));
  canvas.fill_rect(90, 0, 10, 4);
  EXPECT_THROW(gl.present(canvas, {}), Error);
}

}  // namespace
}  // namespace lutin
