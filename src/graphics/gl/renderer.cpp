#include "graphics/gl/renderer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "graphics/cpu/surface.hpp"
#include "graphics/gl/device.hpp"
#include "graphics/image/rows.hpp"
#include "lutin/error.hpp"

namespace lutin::detail::gl {
namespace {

class GlSurface final : public Surface {
 public:
  GlSurface(std::shared_ptr<Device> device, Size size) : device_(std::move(device)) { reshape(size); }

  [[nodiscard]] Size size() const override { return bitmap_ ? bitmap_->size() : cpu_fallback_->size(); }

  void render(const DisplayList& list) override {
    if (!bitmap_) return cpu_fallback_->render(list);
    device_->draw(list, bitmap_);
  }

  Image snapshot() override { return bitmap_ ? Image(bitmap_) : cpu_fallback_->snapshot(); }

  void read(const IntRect& box, ImageData& to, int x, int y) override {
    if (!bitmap_) return cpu_fallback_->read(box, to, x, y);
    std::vector<Pixel> pixels(static_cast<std::size_t>(box.width()) * box.height() + Bitmap::margin);
    device_->read(*bitmap_, box, pixels.data(), box.width());
    for (int row = 0; row < box.height(); ++row) {
      unpremultiply_row(&pixels[static_cast<std::size_t>(row) * box.width()], box.width(), &to.at(x, y + row));
    }
  }

  void blur(Vec2 deviation) override {
    if (!bitmap_) return cpu_fallback_->blur(deviation);
    device_->blur(bitmap_, deviation);
  }

  void recolor(const ColorMatrix& matrix) override {
    if (!bitmap_) return cpu_fallback_->recolor(matrix);
    device_->recolor(bitmap_, matrix);
  }

  void shade(const EffectCall& call) override {
    if (!bitmap_) return cpu_fallback_->shade(call);
    device_->shade(bitmap_, call);
  }

  std::unique_ptr<Surface> make_sibling(Size size) override { return std::make_unique<GlSurface>(device_, size); }

  void reshape(Size size) override {
    check_image_size(size.width, size.height);
    const bool fits =
        !IntRect::from_size(size).empty() && std::max(size.width, size.height) <= device_->activate().max_side;
    cpu_fallback_ = fits ? nullptr : make_cpu_surface(size);
    bitmap_.reset();  // Releases the render target for reuse.
    if (fits) bitmap_ = device_->acquire_cleared(size);
  }

 private:
  std::shared_ptr<Device> device_;
  Device::BitmapPtr bitmap_;
  std::unique_ptr<Surface>
      cpu_fallback_;  ///< Replaces `bitmap_` if the size is empty or exceeds the maximum texture size.
};

}  // namespace

Renderer::Renderer(std::unique_ptr<Context> context) : device_(Device::create(std::move(context))) {}

std::unique_ptr<Surface> Renderer::make_surface(Size size) const { return std::make_unique<GlSurface>(device_, size); }

void Renderer::present(const Image& image, Color background) const { device_->present(image.bitmap(), background); }

void Renderer::overlay(const Image& image) const { device_->overlay(image.bitmap()); }

bool Renderer::recover() const { return device_->recover(); }

void Renderer::finish() const { device_->activate().gl.finish(); }

void Renderer::check_errors() const {
  Gpu& gpu = device_->activate();
  if (const GLenum error = gpu.pending_error != GL_NO_ERROR ? gpu.pending_error : gpu.gl.get_error())
    throw Error(fmt::format("OpenGL reports error {:#06x}", error));
}

std::string Renderer::get_driver_name() const {
  const Api& gl = device_->activate().gl;
  return fmt::format("{}, {}", gl.get_text(GL_RENDERER), gl.get_text(GL_VERSION));
}

bool Renderer::is_hardware() const {
  constexpr std::array software_renderers = {"llvmpipe",   "softpipe",     "SwiftShader",
                                             "Software R", "Basic Render", "GDI Generic"};
  const std::string_view name = device_->activate().gl.get_text(GL_RENDERER);
  return std::ranges::none_of(software_renderers, [&](const char* substring) { return name.contains(substring); });
}

GpuUsage Renderer::usage() const { return device_->usage(); }

void Renderer::limit_texture_side(int side) const {
  int& limit = device_->activate().max_side;
  limit = std::min(limit, side);
}

}  // namespace lutin::detail::gl
