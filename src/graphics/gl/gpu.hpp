// RAII wrappers for the textures and programs of one context.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "core/int_rect.hpp"
#include "graphics/gl/api.hpp"
#include "graphics/gl/usage.hpp"
#include "graphics/image/pixel.hpp"

namespace lutin::detail::gl {

/// The texture unit of each sampler in common.glsl.
enum class Unit : std::uint8_t { table, atlas, image, tiles, backdrop };

struct Gpu {
  Gpu(Context& context, GpuUsage& gpu_usage);

  /// Whether the driver has ever reported a reset.
  [[nodiscard]] bool was_reset();
  /// Whether the context is lost, in which case failures are ignored because it will be rebuilt.
  [[nodiscard]] bool is_lost();
  /// Whether a reset is in progress. A new context must not be created until it completes.
  [[nodiscard]] bool is_resetting() const;
  void wait_for_reset() const;

  Api gl;
  GpuUsage& usage;
  GLenum pending_error = GL_NO_ERROR;  ///< An error that the out-of-memory check consumed.
  int max_side;                        ///< The maximum width and height of a render target.

 private:
  bool was_reset_ = false;  ///< A driver may report it only once.
};

class Texture {
 public:
  enum class Format : std::uint8_t {
    pixels,
    words,  ///< Four unsigned integers in each texel.
  };

  Texture() = default;
  /// The contents are undefined. If `layers` > 0 it is an array texture, and `format` must be `pixels`.
  Texture(Gpu& gpu, Size size, Format format = Format::pixels, int layers = 0);
  Texture(Texture&& other) noexcept { *this = std::move(other); }
  Texture& operator=(Texture&& other) noexcept;
  ~Texture();

  explicit operator bool() const { return gpu_ != nullptr; }
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int layers() const { return layers_; }
  [[nodiscard]] std::size_t bytes() const;

  void bind(Unit unit) const;
  /// Selects linear or nearest filtering. This texture must be the one that was bound last.
  void set_smooth(bool smooth) const;
  /// Replaces `box` with rows that are `stride` texels apart.
  void upload(const IntRect& box, const void* texels, std::ptrdiff_t stride, int layer = 0) const;
  /// Replaces `box` with the same-sized region at (`x`, `y`) in `from`, and leaves the framebuffer of `from` bound.
  void copy(const IntRect& box, const Texture& from, int x = 0, int y = 0) const;
  /// Binds it as the draw and read framebuffer. Throws Error if the framebuffer is incomplete.
  void bind_framebuffer() const;

 private:
  [[nodiscard]] GLenum target() const { return layers_ > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D; }
  [[nodiscard]] std::size_t texel_bytes() const { return format_ == Format::words ? 16 : 4; }

  Gpu* gpu_ = nullptr;
  GLuint name_ = 0;
  mutable GLuint framebuffer_ = 0;
  Size size_;
  Format format_ = Format::pixels;
  int layers_ = 0;
};

/// A linked vertex and fragment shader, whose parameters are one uniform array of vec4.
class Program {
 public:
  using Vector = std::array<float, 4>;

  /// A built-in program. The generated defines, `defines` and common.glsl precede each shader. Throws Error with the
  /// compiler's log.
  Program(Gpu& gpu, const char* defines, const char* vertex, const char* fragment);
  /// `vertex` and `fragment` are complete shaders without a #version line.
  Program(Gpu& gpu, const std::string& vertex, const std::string& fragment);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { gl_.delete_program(name_); }

  void use(std::span<const Vector> settings = {}) const;
  [[nodiscard]] GLint get_uniform_location(const char* uniform) const {
    return gl_.get_uniform_location(name_, uniform);
  }

 private:
  const Api& gl_;
  GLuint name_;
  GLint settings_ = -1;
};

constexpr Program::Vector make_vector(double x, double y, double z = 0, double w = 0) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z), static_cast<float>(w)};
}

constexpr Program::Vector make_vector(Pixel pixel) {
  return make_vector((pixel & 255) / 255.0, (pixel >> 8 & 255) / 255.0, (pixel >> 16 & 255) / 255.0,
                     (pixel >> 24) / 255.0);
}

}  // namespace lutin::detail::gl
