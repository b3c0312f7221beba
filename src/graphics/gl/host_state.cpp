#include "graphics/gl/host_state.hpp"

#include <algorithm>

namespace lutin::detail::gl {
namespace {

// OpenGL ES has none of these.
constexpr GLenum polygon_mode = 0x0B40;
constexpr GLenum polygon_fill = 0x1B02;
constexpr GLenum polygon_smooth = 0x0B41;
constexpr GLenum color_logic_op = 0x0BF2;
constexpr GLenum framebuffer_srgb = 0x8DB9;
constexpr GLenum clip_distance = 0x3000;
constexpr GLenum alpha_test = 0x0BC0;
constexpr GLenum polygon_stipple = 0x0B42;
constexpr GLenum profile_mask = 0x9126;
constexpr int compatibility_profile = 2;
constexpr GLenum clip_origin = 0x935C;
constexpr GLenum clip_depth_mode = 0x935D;
constexpr GLenum lower_left = 0x8CA1;
constexpr GLenum unpack_swap_bytes = 0x0CF0;

}  // namespace

HostState::HostState(Context& context) : gl_(context), indexed_(context, gl_) {
  const auto add = [](std::vector<Setting>& settings, std::initializer_list<GLenum> names, GLint initial = 0) {
    for (const GLenum name : names) settings.push_back({name, initial});
  };
  add(integers_, {GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING,
                  GL_ARRAY_BUFFER_BINDING, GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
                  GL_ACTIVE_TEXTURE, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA,
                  GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA});
  add(pixel_store_, {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT}, 4);
  add(pixel_store_, {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_UNPACK_ROW_LENGTH,
                     GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES});
  add(capabilities_, {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD,
                      GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST, GL_STENCIL_TEST});
  if (gl_.is_es()) return;
  add(pixel_store_, {unpack_swap_bytes});
  add(capabilities_, {polygon_smooth, color_logic_op, framebuffer_srgb});
  for (GLenum i = 0; i < 8; ++i) add(capabilities_, {clip_distance + i});
  if ((gl_.get_integer(profile_mask) & compatibility_profile) != 0) add(capabilities_, {alpha_test, polygon_stipple});
}

GLuint HostState::get_saved_value(GLenum name) const {
  return static_cast<GLuint>(std::ranges::find(integers_, name, &Setting::name)->value);
}

void HostState::save_and_reset() {
  indexed_.save();
  for (Setting& integer : integers_) integer.value = gl_.get_integer(integer.name);
  for (Setting& setting : pixel_store_) {
    setting.value = gl_.get_integer(setting.name);
    gl_.pixel_storei(setting.name, setting.initial);
  }
  for (Setting& setting : capabilities_) {
    setting.value = gl_.is_enabled(setting.name);
    gl_.disable(setting.name);
  }
  for (GLuint unit = 0; unit < units_.size(); ++unit) {
    gl_.active_texture(GL_TEXTURE0 + unit);
    units_[unit] = {gl_.get_integer(GL_TEXTURE_BINDING_2D), gl_.get_integer(GL_TEXTURE_BINDING_2D_ARRAY),
                    gl_.get_integer(GL_SAMPLER_BINDING)};
    gl_.bind_sampler(unit, 0);
  }
  gl_.get_integerv(GL_VIEWPORT, viewport_.data());
  gl_.get_integerv(GL_COLOR_WRITEMASK, color_mask_.data());
  gl_.get_floatv(GL_COLOR_CLEAR_VALUE, clear_color_.data());
  if (gl_.polygon_mode != nullptr) {
    gl_.get_integerv(polygon_mode, polygon_mode_.data());
    gl_.polygon_mode(GL_FRONT_AND_BACK, polygon_fill);
  }
  if (gl_.clip_control != nullptr) {
    clip_control_ = {gl_.get_integer(clip_origin), gl_.get_integer(clip_depth_mode)};
    gl_.clip_control(lower_left, clip_control_[1]);
  }
  gl_.bind_buffer(GL_PIXEL_PACK_BUFFER, 0);
  gl_.bind_buffer(GL_PIXEL_UNPACK_BUFFER, 0);
  gl_.blend_equation(GL_FUNC_ADD);
  gl_.color_mask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void HostState::restore() const {
  for (GLuint unit = 0; unit < units_.size(); ++unit) {
    gl_.active_texture(GL_TEXTURE0 + unit);
    gl_.bind_texture(GL_TEXTURE_2D, units_[unit].image);
    gl_.bind_texture(GL_TEXTURE_2D_ARRAY, units_[unit].tiles);
    gl_.bind_sampler(unit, units_[unit].sampler);
  }
  gl_.active_texture(get_saved_value(GL_ACTIVE_TEXTURE));
  gl_.bind_framebuffer(GL_DRAW_FRAMEBUFFER, get_saved_value(GL_DRAW_FRAMEBUFFER_BINDING));
  gl_.bind_framebuffer(GL_READ_FRAMEBUFFER, get_saved_value(GL_READ_FRAMEBUFFER_BINDING));
  // A program that was deleted while in use was destroyed when Lutin unbound it.
  gl_.use_program(gl_.is_program(get_saved_value(GL_CURRENT_PROGRAM)) == GL_TRUE ? get_saved_value(GL_CURRENT_PROGRAM)
                                                                                 : 0);
  gl_.bind_vertex_array(get_saved_value(GL_VERTEX_ARRAY_BINDING));
  gl_.bind_buffer(GL_ARRAY_BUFFER, get_saved_value(GL_ARRAY_BUFFER_BINDING));
  gl_.bind_buffer(GL_PIXEL_PACK_BUFFER, get_saved_value(GL_PIXEL_PACK_BUFFER_BINDING));
  gl_.bind_buffer(GL_PIXEL_UNPACK_BUFFER, get_saved_value(GL_PIXEL_UNPACK_BUFFER_BINDING));
  gl_.blend_func_separate(get_saved_value(GL_BLEND_SRC_RGB), get_saved_value(GL_BLEND_DST_RGB),
                          get_saved_value(GL_BLEND_SRC_ALPHA), get_saved_value(GL_BLEND_DST_ALPHA));
  // Only glBlendEquation accepts the advanced equations, such as GL_MULTIPLY.
  const GLenum color = get_saved_value(GL_BLEND_EQUATION_RGB);
  const GLenum alpha = get_saved_value(GL_BLEND_EQUATION_ALPHA);
  if (color == alpha) {
    gl_.blend_equation(color);
  } else {
    gl_.blend_equation_separate(color, alpha);
  }
  for (const Setting& setting : pixel_store_) gl_.pixel_storei(setting.name, setting.value);
  for (const Setting& setting : capabilities_) (setting.value == GL_TRUE ? gl_.enable : gl_.disable)(setting.name);
  gl_.viewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
  gl_.color_mask(color_mask_[0], color_mask_[1], color_mask_[2], color_mask_[3]);
  gl_.clear_color(clear_color_[0], clear_color_[1], clear_color_[2], clear_color_[3]);
  if (gl_.polygon_mode != nullptr) gl_.polygon_mode(GL_FRONT_AND_BACK, polygon_mode_[0]);
  if (gl_.clip_control != nullptr) gl_.clip_control(clip_control_[0], clip_control_[1]);
  indexed_.restore();
}

}  // namespace lutin::detail::gl
