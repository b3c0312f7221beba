#pragma once

#include <GLES3/gl3.h>

#include <array>
#include <string_view>

#include "graphics/gl/context.hpp"

namespace lutin::detail::gl {

// clang-format off
#define LUTIN_GL_FUNCTIONS(X) \
  X(active_texture, glActiveTexture) \
  X(attach_shader, glAttachShader) \
  X(bind_buffer, glBindBuffer) \
  X(bind_framebuffer, glBindFramebuffer) \
  X(bind_sampler, glBindSampler) \
  X(bind_texture, glBindTexture) \
  X(bind_vertex_array, glBindVertexArray) \
  X(blend_equation, glBlendEquation) \
  X(blend_equation_separate, glBlendEquationSeparate) \
  X(blend_func, glBlendFunc) \
  X(blend_func_separate, glBlendFuncSeparate) \
  X(buffer_data, glBufferData) \
  X(check_framebuffer_status, glCheckFramebufferStatus) \
  X(clear, glClear) \
  X(clear_color, glClearColor) \
  X(color_mask, glColorMask) \
  X(compile_shader, glCompileShader) \
  X(copy_tex_sub_image_2d, glCopyTexSubImage2D) \
  X(create_program, glCreateProgram) \
  X(create_shader, glCreateShader) \
  X(delete_buffers, glDeleteBuffers) \
  X(delete_framebuffers, glDeleteFramebuffers) \
  X(delete_program, glDeleteProgram) \
  X(delete_shader, glDeleteShader) \
  X(delete_textures, glDeleteTextures) \
  X(delete_vertex_arrays, glDeleteVertexArrays) \
  X(disable, glDisable) \
  X(draw_arrays, glDrawArrays) \
  X(draw_arrays_instanced, glDrawArraysInstanced) \
  X(enable, glEnable) \
  X(enable_vertex_attrib_array, glEnableVertexAttribArray) \
  X(finish, glFinish) \
  X(framebuffer_texture_2d, glFramebufferTexture2D) \
  X(gen_buffers, glGenBuffers) \
  X(gen_framebuffers, glGenFramebuffers) \
  X(gen_textures, glGenTextures) \
  X(gen_vertex_arrays, glGenVertexArrays) \
  X(get_error, glGetError) \
  X(get_floatv, glGetFloatv) \
  X(get_integerv, glGetIntegerv) \
  X(get_program_info_log, glGetProgramInfoLog) \
  X(get_programiv, glGetProgramiv) \
  X(get_shader_info_log, glGetShaderInfoLog) \
  X(get_string, glGetString) \
  X(get_stringi, glGetStringi) \
  X(get_uniform_location, glGetUniformLocation) \
  X(is_enabled, glIsEnabled) \
  X(is_program, glIsProgram) \
  X(link_program, glLinkProgram) \
  X(pixel_storei, glPixelStorei) \
  X(read_pixels, glReadPixels) \
  X(shader_source, glShaderSource) \
  X(tex_image_2d, glTexImage2D) \
  X(tex_image_3d, glTexImage3D) \
  X(tex_parameteri, glTexParameteri) \
  X(tex_sub_image_2d, glTexSubImage2D) \
  X(tex_sub_image_3d, glTexSubImage3D) \
  X(uniform1i, glUniform1i) \
  X(use_program, glUseProgram) \
  X(vertex_attrib_divisor, glVertexAttribDivisor) \
  X(vertex_attrib_int_pointer, glVertexAttribIPointer) \
  X(vertex_attrib_pointer, glVertexAttribPointer) \
  X(viewport, glViewport)
// clang-format on

/// The function pointers of one context. All but the last three exist in both OpenGL 3.3 and OpenGL ES 3.0.
struct Api {
  /// `context` must be current. Throws Error if its version is too old or a required function is missing.
  explicit Api(Context& context);

#define LUTIN_GL_DECLARE(member, function) \
  decltype(&(function)) member = nullptr;  // NOLINT(bugprone-macro-parentheses)
  LUTIN_GL_FUNCTIONS(LUTIN_GL_DECLARE)
#undef LUTIN_GL_DECLARE
  // Indexed by the vector's length minus 1.
  std::array<decltype(&glUniform1fv), 4> uniform_floats{};
  std::array<decltype(&glUniform1uiv), 4> uniform_uints{};
  /// Null on OpenGL ES.
  void(GL_APIENTRY* polygon_mode)(GLenum face, GLenum mode) = nullptr;
  /// Null unless the driver supports clip control, which can flip the y axis.
  void(GL_APIENTRY* clip_control)(GLenum origin, GLenum depth) = nullptr;
  /// Null if the driver cannot report a context reset.
  GLenum(GL_APIENTRY* get_reset_status)() = nullptr;

  [[nodiscard]] const char* get_text(GLenum name) const;
  [[nodiscard]] int get_integer(GLenum name) const;
  [[nodiscard]] bool is_es() const;
  /// 10 × major + minor: 33 for 3.3.
  [[nodiscard]] int get_version() const;
  [[nodiscard]] bool has_extension(std::string_view name) const;

  /// Replaces the glDelete* functions with no-ops.
  void disable_deletion();
};

}  // namespace lutin::detail::gl
