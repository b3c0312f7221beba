// raylib's window needs a display, but its renderer runs on any context.
#include <raylib.h>
#include <rlgl.h>

#include <cstring>

#include "gl/backend.hpp"
#include "system/platform/egl_context.hpp"

namespace bench {
namespace {

std::unique_ptr<lutin::detail::gl::Context> context;

Color convert_color(lutin::Color c) { return {c.r, c.g, c.b, c.a}; }

Texture2D make_texture(lutin::ImageData data) {
  const Texture2D texture =
      LoadTextureFromImage({data.pixels().data(), data.width(), data.height(), 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});
  SetTextureFilter(texture, TEXTURE_FILTER_BILINEAR);
  SetTextureWrap(texture, TEXTURE_WRAP_CLAMP);
  return texture;
}

class RaylibBackend final : public GlBackend {
 public:
  explicit RaylibBackend(const Scene& scene) : scene_(scene) {
    const auto [width, height] = scene.workload.canvas;
    SetTraceLogLevel(LOG_ERROR);
    context = lutin::detail::make_offscreen_context(lutin::detail::GlDialect::desktop);
    context->make_current();
    rlLoadExtensions(reinterpret_cast<void*>(+[](const char* name) { return context->get_proc_address(name); }));
    rlglInit(width, height);
    target_ = LoadRenderTexture(width, height);
    BeginTextureMode(target_);
    for (const lutin::ImageData& data : scene.images) textures_.push_back(make_texture(data));
    if (scene.workload.kind == Kind::dots) textures_ = {make_texture(make_disc_image(scene.workload))};
    // raylib's font size is ascent plus descent, which is 1.164 em in DejaVu Sans.
    font_size_ = static_cast<float>(scene.workload.size) * 1.164F;
    if (scene.workload.kind == Kind::text) font_ = LoadFontEx(BENCH_FONT, static_cast<int>(font_size_) + 1, nullptr, 0);
  }

  void draw() override {
    ClearBackground(convert_color(background_color));
    const auto size = static_cast<float>(scene_.workload.size);
    const std::vector<Item>& items = scene_.items;
    switch (scene_.workload.kind) {
      case Kind::sprites:
        for (const Item& item : items) DrawTextureV(textures_[item.image], {item.x, item.y}, WHITE);
        break;
      case Kind::rotated_sprites:
        for (const Item& item : items) {
          const float side = size * item.b;
          DrawTexturePro(textures_[0], {0, 0, size, size}, {item.x, item.y, side, side}, {side / 2, side / 2},
                         item.a * RAD2DEG, WHITE);
        }
        break;
      case Kind::dots:
        for (const Item& item : items)
          DrawTextureV(textures_[0], {item.x - size / 2 - 1, item.y - size / 2 - 1}, convert_color(item.color));
        break;
      default:
        for (std::size_t i = 0; i < items.size(); ++i) {
          DrawTextEx(font_, scene_.lines[i].c_str(), {items[i].x, items[i].y - size + 1},
                     static_cast<float>(font_.baseSize), 0, convert_color(items[i].color));
        }
    }
    rlDrawRenderBatchActive();
  }

  lutin::ImageData read_pixels() override {
    const auto [width, height] = scene_.workload.canvas;
    unsigned char* pixels = rlReadScreenPixels(width, height);
    lutin::ImageData data({width, height});
    std::memcpy(static_cast<void*>(data.pixels().data()), pixels, data.pixels().size_bytes());
    MemFree(pixels);
    return data;
  }

  void* get_proc_address(const char* name) override { return context->get_proc_address(name); }

 private:
  const Scene& scene_;
  RenderTexture2D target_{};
  std::vector<Texture2D> textures_;
  Font font_{};
  float font_size_;
};

}  // namespace

std::unique_ptr<GlBackend> make_backend(const Scene& scene) {
  return is_bulk(scene.workload) ? nullptr : std::make_unique<RaylibBackend>(scene);
}

}  // namespace bench
