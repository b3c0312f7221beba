#include "graphics/gl/gpu.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <thread>
#include <utility>

#include "graphics/gl/shader_defines.hpp"
#include "lutin/error.hpp"

namespace lutin::detail::gl {
namespace {

constexpr std::array samplers = {std::pair(Unit::table, "table"), std::pair(Unit::atlas, "atlas"),
                                 std::pair(Unit::image, "image"), std::pair(Unit::tiles, "tiles"),
                                 std::pair(Unit::backdrop, "backdrop")};
/// Textures are updated on a dedicated unit, so that an update does not change a draw's bindings.
constexpr auto scratch_unit = static_cast<Unit>(samplers.size());

constexpr const char* es_preamble =
    "#version 300 es\n"
    "precision highp float;\n"
    "precision highp int;\n"
    "precision highp sampler2D;\n"
    "precision highp usampler2D;\n"
    "precision highp sampler2DArray;\n";

constexpr const char* common =
#include "common.glsl.inc"
    ;

std::string get_info_log(GLuint name, decltype(&glGetShaderInfoLog) get) {
  std::array<char, 2048> log{};
  get(name, log.size(), nullptr, log.data());
  return log.data();
}

}  // namespace

Gpu::Gpu(Context& context, GpuUsage& gpu_usage) : gl(context), usage(gpu_usage) {
  std::array<GLint, 2> viewport{};
  gl.get_integerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
  max_side = std::min({gl.get_integer(GL_MAX_TEXTURE_SIZE), viewport[0], viewport[1]});
}

bool Gpu::is_resetting() const { return gl.get_reset_status != nullptr && gl.get_reset_status() != GL_NO_ERROR; }

bool Gpu::was_reset() {
  was_reset_ = was_reset_ || is_resetting();
  return was_reset_;
}

void Gpu::wait_for_reset() const {
  constexpr int timeout_ms = 5000;
  for (int elapsed_ms = 0; elapsed_ms < timeout_ms && is_resetting(); ++elapsed_ms)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

// WebGL has no reset status, and its context-lost event arrives later. Until then, every query returns 0.
bool Gpu::is_lost() { return was_reset() || gl.get_integer(GL_MAX_TEXTURE_SIZE) == 0; }

Texture::Texture(Gpu& gpu, Size size, Format format, int layers)
    : gpu_(&gpu), size_(size), format_(format), layers_(layers) {
  const Api& gl = gpu.gl;
  gl.gen_textures(1, &name_);
  bind(scratch_unit);
  const bool words = format == Format::words;
  set_smooth(!words);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) gl.tex_parameteri(target(), wrap, GL_CLAMP_TO_EDGE);
  if (layers > 0) {
    gl.tex_image_3d(target(), 0, GL_RGBA8, size.width, size.height, layers, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  } else {
    gl.tex_image_2d(target(), 0, words ? GL_RGBA32UI : GL_RGBA8, size.width, size.height, 0,
                    words ? GL_RGBA_INTEGER : GL_RGBA, words ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE, nullptr);
  }
  // glGetError stalls the pipeline, so it is called only for allocations that are likely to fail.
  constexpr std::size_t min_checked_bytes = 16 << 20;
  const GLenum error = bytes() >= min_checked_bytes ? gl.get_error() : GL_NO_ERROR;
  if (error == GL_OUT_OF_MEMORY && !gpu.is_lost()) {
    gl.delete_textures(1, &name_);
    throw Error(fmt::format("out of GPU memory for a texture of {} x {} pixels", size.width, size.height));
  }
  if (error != GL_NO_ERROR) gpu.pending_error = error;
  gpu.usage.texture_bytes += bytes();
}

Texture& Texture::operator=(Texture&& other) noexcept {
  std::swap(gpu_, other.gpu_);
  std::swap(name_, other.name_);
  std::swap(framebuffer_, other.framebuffer_);
  std::swap(size_, other.size_);
  std::swap(format_, other.format_);
  std::swap(layers_, other.layers_);
  return *this;
}

Texture::~Texture() {
  if (gpu_ == nullptr) return;
  gpu_->gl.delete_framebuffers(1, &framebuffer_);
  gpu_->gl.delete_textures(1, &name_);
  gpu_->usage.texture_bytes -= bytes();
}

std::size_t Texture::bytes() const { return texel_bytes() * size_.width * size_.height * std::max(layers_, 1); }

void Texture::bind(Unit unit) const {
  gpu_->gl.active_texture(GL_TEXTURE0 + static_cast<GLenum>(unit));
  gpu_->gl.bind_texture(target(), name_);
}

void Texture::set_smooth(bool smooth) const {
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    gpu_->gl.tex_parameteri(target(), filter, smooth ? GL_LINEAR : GL_NEAREST);
}

void Texture::upload(const IntRect& box, const void* texels, std::ptrdiff_t stride, int layer) const {
  if (box.empty()) return;
  const Api& gl = gpu_->gl;
  bind(scratch_unit);
  gl.pixel_storei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(stride));
  const bool words = format_ == Format::words;
  if (layers_ > 0) {
    gl.tex_sub_image_3d(target(), 0, box.left, box.top, layer, box.width(), box.height(), 1, GL_RGBA, GL_UNSIGNED_BYTE,
                        texels);
  } else {
    gl.tex_sub_image_2d(target(), 0, box.left, box.top, box.width(), box.height(), words ? GL_RGBA_INTEGER : GL_RGBA,
                        words ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE, texels);
  }
  gpu_->usage.uploaded_bytes += texel_bytes() * box.width() * box.height();
}

void Texture::copy(const IntRect& box, const Texture& from, int x, int y) const {
  from.bind_framebuffer();
  bind(scratch_unit);
  gpu_->gl.copy_tex_sub_image_2d(GL_TEXTURE_2D, 0, box.left, box.top, x, y, box.width(), box.height());
}

void Texture::bind_framebuffer() const {
  const Api& gl = gpu_->gl;
  if (framebuffer_ != 0) return gl.bind_framebuffer(GL_FRAMEBUFFER, framebuffer_);
  gl.gen_framebuffers(1, &framebuffer_);
  gl.bind_framebuffer(GL_FRAMEBUFFER, framebuffer_);
  gl.framebuffer_texture_2d(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name_, 0);
  if (gl.check_framebuffer_status(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE && !gpu_->is_lost()) {
    gl.delete_framebuffers(1, &framebuffer_);
    framebuffer_ = 0;  // So that the next call throws too.
    throw Error(fmt::format("cannot create a framebuffer of {} x {} pixels: the GPU may be out of memory", size_.width,
                            size_.height));
  }
}

Program::Program(Gpu& gpu, const std::string& vertex, const std::string& fragment)
    : gl_(gpu.gl), name_(gl_.create_program()) {
  std::string log;
  for (const auto& [stage, body] : {std::pair(GL_VERTEX_SHADER, &vertex), {GL_FRAGMENT_SHADER, &fragment}}) {
    const std::array parts = {gl_.is_es() ? es_preamble : "#version 330 core\n", body->c_str()};
    const GLuint shader = gl_.create_shader(stage);
    gl_.shader_source(shader, parts.size(), parts.data(), nullptr);
    gl_.compile_shader(shader);
    log += get_info_log(shader, gl_.get_shader_info_log);
    gl_.attach_shader(name_, shader);
    gl_.delete_shader(shader);
  }
  gl_.link_program(name_);
  GLint linked = GL_FALSE;
  gl_.get_programiv(name_, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE && !gpu.is_lost()) {
    log += get_info_log(name_, gl_.get_program_info_log);
    gl_.delete_program(name_);
    throw Error(fmt::format("the OpenGL driver failed to compile or link a shader: {}", log));
  }
}

Program::Program(Gpu& gpu, const char* defines, const char* vertex, const char* fragment)
    : Program(gpu, get_shader_defines() + defines + common + vertex,
              get_shader_defines() + defines + common + fragment) {
  settings_ = get_uniform_location("settings");
  gl_.use_program(name_);
  for (const auto& [unit, sampler_name] : samplers)
    gl_.uniform1i(get_uniform_location(sampler_name), std::to_underlying(unit));
}

void Program::use(std::span<const Vector> settings) const {
  gl_.use_program(name_);
  if (!settings.empty())
    gl_.uniform_floats[3](settings_, static_cast<GLsizei>(settings.size()), settings.front().data());
}

}  // namespace lutin::detail::gl
