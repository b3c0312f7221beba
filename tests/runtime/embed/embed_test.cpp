#include "lutin/embed.hpp"

#include <gtest/gtest.h>

#include "graphics/gl/api.hpp"
#include "lutin/error.hpp"
#include "system/platform/egl_context.hpp"

namespace lutin {
namespace {

TEST(PixelBuffer, BlendsOnlyInsideBufferInEitherByteOrder) {
  Canvas canvas(40, 9);
  canvas.clear({255, 0, 0, 128});
  for (const auto order : {PixelBuffer::Order::rgba, PixelBuffer::Order::bgra}) {
    ImageData memory({24, 3}, {0, 200, 0});
    draw_over({.pixels = &memory.at(1, 0), .size = {21, 2}, .pitch = 96, .order = order}, canvas);
    const Color expected = order == PixelBuffer::Order::rgba ? Color(128, 100, 0) : Color(0, 100, 128);
    for (int i = 0; i < 72; ++i)
      EXPECT_EQ(memory.pixels()[i], i < 48 && i % 24 >= 1 && i % 24 < 22 ? expected : Color(0, 200, 0)) << i;
  }
}

TEST(PixelBuffer, ThrowsForNullPixels) { EXPECT_THROW(draw_over({nullptr, {9, 9}}, Canvas(40, 9)), Error); }

TEST(PixelBuffer, ThrowsForPitchShorterThanRow) {
  ImageData memory({9, 9});
  EXPECT_THROW(draw_over({.pixels = memory.pixels().data(), .size = {9, 9}, .pitch = 35}, Canvas(40, 9)), Error);
}

class Host : public testing::TestWithParam<detail::GlDialect> {};
INSTANTIATE_TEST_SUITE_P(Gl, Host, testing::Values(detail::GlDialect::desktop, detail::GlDialect::es));

TEST_P(Host, IsolatesHostStateFromCanvas) {
  static detail::gl::Context* current = nullptr;
  const auto context = detail::make_offscreen_context(GetParam());
  current = context.get();
  current->make_current();
  const detail::gl::Api gl(*context);

  GLuint texture = 0;
  GLuint framebuffer = 0;
  GLuint buffer = 0;
  gl.gen_textures(1, &texture);
  gl.active_texture(GL_TEXTURE2);
  gl.bind_texture(GL_TEXTURE_2D, texture);
  gl.tex_image_2d(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  gl.gen_framebuffers(1, &framebuffer);
  gl.bind_framebuffer(GL_FRAMEBUFFER, framebuffer);
  gl.framebuffer_texture_2d(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  gl.clear_color(0, 0, 1, 1);
  gl.clear(GL_COLOR_BUFFER_BIT);
  gl.viewport(4, 0, 4, 8);
  gl.gen_buffers(1, &buffer);
  for (const GLenum target : {GL_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER}) gl.bind_buffer(target, buffer);
  for (const GLenum capability : {GL_SCISSOR_TEST, GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_DEPTH_TEST})
    gl.enable(capability);
  gl.blend_func(GL_DST_COLOR, GL_ZERO);
  gl.blend_equation_separate(GL_MIN, GL_MAX);
  gl.color_mask(GL_FALSE, GL_TRUE, GL_TRUE, GL_FALSE);
  gl.pixel_storei(GL_UNPACK_SKIP_ROWS, 3);
  constexpr GLenum upper_left = 0x8CA2;
  constexpr GLenum zero_to_one = 0x935F;
  constexpr GLenum clip_distance = 0x3000;
  if (gl.clip_control != nullptr) gl.clip_control(upper_left, zero_to_one);
  constexpr GLenum unpack_swap_bytes = 0x0CF0;
  if (!gl.is_es()) {
    gl.enable(clip_distance);
    gl.pixel_storei(unpack_swap_bytes, GL_TRUE);
  }

  const auto capture_state = [&] {
    std::vector<GLint> values;
    for (const GLenum name : {GL_ACTIVE_TEXTURE,
                              GL_TEXTURE_BINDING_2D,
                              GL_DRAW_FRAMEBUFFER_BINDING,
                              GL_READ_FRAMEBUFFER_BINDING,
                              GL_VIEWPORT,
                              GL_ARRAY_BUFFER_BINDING,
                              GL_PIXEL_UNPACK_BUFFER_BINDING,
                              GL_VERTEX_ARRAY_BINDING,
                              GL_CURRENT_PROGRAM,
                              GL_BLEND,
                              GL_SCISSOR_TEST,
                              GL_CULL_FACE,
                              GL_RASTERIZER_DISCARD,
                              GL_DEPTH_TEST,
                              GL_DITHER,
                              GL_BLEND_SRC_RGB,
                              GL_BLEND_DST_ALPHA,
                              GL_BLEND_EQUATION_ALPHA,
                              GL_COLOR_WRITEMASK,
                              GL_COLOR_CLEAR_VALUE,
                              GL_UNPACK_SKIP_ROWS,
                              GL_UNPACK_ROW_LENGTH,
                              GL_PACK_ROW_LENGTH}) {
      values.resize(values.size() + 4);
      gl.get_integerv(name, &values[values.size() - 4]);
    }
    return values;
  };
  const std::vector<GLint> before = capture_state();
  {
    const GlHost host([](const char* name) { return current->get_proc_address(name); });
    Canvas canvas = host.make_canvas({4, 8});
    EXPECT_EQ(capture_state(), before);
    canvas.set_filter("invert()");
    canvas.draw_image(Image(ImageData({4, 4}, "magenta")), 0, 0);
    canvas.apply_effect(Effect("vec4 effect(vec4 color, vec2 uv) { return color.grba; }"));
    EXPECT_EQ(canvas.get_image_data(0, 0, 1, 1).at(0, 0), Color("red"));
    EXPECT_EQ(capture_state(), before);
    host.draw_over(canvas);
  }
  EXPECT_EQ(capture_state(), before);
  ImageData framebuffer_pixels({8, 8});
  gl.read_pixels(0, 0, 8, 8, GL_RGBA, GL_UNSIGNED_BYTE, framebuffer_pixels.pixels().data());
  for (int i = 0; i < 64; ++i)
    EXPECT_EQ(framebuffer_pixels.pixels()[i], Color(i % 8 >= 4 && i >= 32 ? "red" : "blue")) << i;
  EXPECT_EQ(gl.get_error(), GLenum{GL_NO_ERROR});
}

TEST_P(Host, PreservesIndexedState) {
  static detail::gl::Context* current = nullptr;
  const auto context = detail::make_offscreen_context(GetParam());
  current = context.get();
  current->make_current();
  const detail::gl::Api gl(*context);
  if (gl.get_version() < (gl.is_es() ? 32 : 41)) GTEST_SKIP() << "The driver has no indexed state.";
  const auto call = [&]<class... Args>(const char* name, Args... args) {
    reinterpret_cast<void (*)(Args...)>(context->get_proc_address(name))(args...);
  };
  const auto get_integers = [&](GLenum name, GLuint index) {
    std::array<GLint, 4> values{};
    call("glGetIntegeri_v", name, index, values.data());
    return values;
  };
  const auto is_enabled = reinterpret_cast<GLboolean (*)(GLenum, GLuint)>(context->get_proc_address("glIsEnabledi"));
  const GLboolean yes = GL_TRUE;
  const GLboolean no = GL_FALSE;
  const GLint multiply = 0x9294;
  const GLint equation = gl.has_extension("GL_KHR_blend_equation_advanced") ? multiply : GL_MIN;
  gl.blend_equation(equation);
  call("glEnablei", GLenum{GL_BLEND}, 1U);
  call("glColorMaski", 2U, yes, no, yes, no);
  call("glBlendFunci", 3U, GLenum{GL_DST_COLOR}, GLenum{GL_ONE});
  call("glBlendEquationi", 3U, GLenum{GL_MAX});
  if (!gl.is_es()) {
    call("glViewportIndexedf", 5U, 1.0F, 2.0F, 3.0F, 4.0F);
    call("glEnablei", GLenum{GL_SCISSOR_TEST}, 5U);
  }

  const GlHost host([](const char* name) { return current->get_proc_address(name); });
  Canvas canvas = host.make_canvas({4, 4});
  canvas.set_fill_style("red");
  canvas.fill_rect(0, 0, 2, 2);
  EXPECT_EQ(canvas.get_image_data(0, 0, 1, 1).at(0, 0), Color("red"));

  EXPECT_EQ(std::pair(is_enabled(GL_BLEND, 0), is_enabled(GL_BLEND, 1)), std::pair(no, yes));
  EXPECT_EQ(get_integers(GL_COLOR_WRITEMASK, 2), (std::array{1, 0, 1, 0}));
  EXPECT_EQ(get_integers(GL_BLEND_SRC_RGB, 3)[0], GL_DST_COLOR);
  EXPECT_EQ(get_integers(GL_BLEND_EQUATION_RGB, 0)[0], equation);
  EXPECT_EQ(get_integers(GL_BLEND_EQUATION_ALPHA, 3)[0], GL_MAX);
  if (!gl.is_es()) {
    EXPECT_EQ(get_integers(GL_VIEWPORT, 5), (std::array{1, 2, 3, 4}));
    EXPECT_EQ(is_enabled(GL_SCISSOR_TEST, 5), yes);
  }
  EXPECT_EQ(gl.get_error(), GLenum{GL_NO_ERROR});
}

}  // namespace
}  // namespace lutin
