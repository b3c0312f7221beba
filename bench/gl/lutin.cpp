#include <fmt/core.h>

#include <algorithm>

#include "gl/backend.hpp"
#include "graphics/canvas/screen.hpp"
#include "graphics/gl/renderer.hpp"
#include "system/platform/egl_context.hpp"

namespace bench {
namespace {

using namespace lutin;

class LutinBackend final : public GlBackend {
 public:
  LutinBackend(const Scene& scene, std::unique_ptr<detail::gl::Context> context)
      : scene_(scene),
        context_(*context),
        gl_(std::move(context)),
        canvas_(detail::make_canvas(gl_.make_surface(scene.workload.canvas))) {
    for (const ImageData& data : scene.images) images_.emplace_back(data);
    canvas_.set_font(Font::load(BENCH_FONT), scene.workload.size);
  }

  void draw() override {
    before_ = gl_.usage();
    canvas_.clear(background_color);
    draw_items(scene_.items, static_cast<float>(scene_.workload.size) / 2);
    canvas_.flush();
  }

  ImageData read_pixels() override { return canvas_.snapshot().data(); }
  void* get_proc_address(const char* name) override { return context_.get_proc_address(name); }

  [[nodiscard]] std::string get_details() const override {
    return fmt::format("draw calls: {}, uploaded: {:.2f} MB", gl_.usage().draw_calls - before_.draw_calls,
                       static_cast<double>(gl_.usage().uploaded_bytes - before_.uploaded_bytes) / 1e6);
  }

 private:
  void draw_items(const std::vector<Item>& items, float half) {
    const Kind kind = scene_.workload.kind;
    if (is_bulk(scene_.workload)) {
      stamps_.resize(items.size());
      std::ranges::transform(items, stamps_.begin(), [](const Item& item) { return Stamp{item.x, item.y}; });
      canvas_.draw_images(images_[0], stamps_);
    } else if (kind == Kind::sprites) {
      for (const Item& item : items) canvas_.draw_image(images_[item.image], item.x, item.y);
    } else if (kind == Kind::rotated_sprites) {
      for (const Item& item : items) {
        canvas_.draw_image(images_[item.image], {item.x, item.y},
                           {.pivot = Vec2(half, half), .scale = {item.b, item.b}, .angle = item.a});
      }
    } else if (kind == Kind::dots) {
      dots_.resize(items.size());
      std::ranges::transform(items, dots_.begin(),
                             [&](const Item& item) { return Dot{item.x, item.y, half, item.color}; });
      canvas_.fill_circles(dots_);
    } else {
      for (std::size_t i = 0; i < items.size(); ++i) {
        canvas_.set_fill_style(items[i].color);
        canvas_.fill_text(scene_.lines[i], items[i].x, items[i].y);
      }
    }
  }

  const Scene& scene_;
  detail::gl::Context& context_;
  detail::gl::Renderer gl_;
  Canvas canvas_;
  std::vector<Image> images_;
  std::vector<Stamp> stamps_;
  std::vector<Dot> dots_;
  detail::GpuUsage before_;
};

}  // namespace

std::unique_ptr<GlBackend> make_backend(const Scene& scene) {
  return std::make_unique<LutinBackend>(scene, lutin::detail::make_offscreen_context());
}

}  // namespace bench
