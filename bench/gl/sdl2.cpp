#include <SDL.h>

#include <numbers>
#include <stdexcept>

#include "gl/backend.hpp"

namespace bench {
namespace {

template <class T>
T* check_not_null(T* pointer) {
  if (pointer == nullptr) throw std::runtime_error(std::string("SDL: ") + SDL_GetError());
  return pointer;
}

class SdlBackend final : public GlBackend {
 public:
  explicit SdlBackend(const Scene& scene) : scene_(scene) {
    const auto [width, height] = scene.workload.canvas;
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window* window = check_not_null(SDL_CreateWindow("", 0, 0, width, height, SDL_WINDOW_OPENGL));
    renderer_ = check_not_null(SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED));
    for (const lutin::ImageData& data : scene.images)
      add_texture(scene.workload.kind == Kind::dots ? make_disc_image(scene.workload) : data);
  }

  void draw() override {
    SDL_SetRenderDrawColor(renderer_, background_color.r, background_color.g, background_color.b, 255);
    SDL_RenderClear(renderer_);
    const auto size = static_cast<float>(scene_.workload.size);
    const Kind kind = scene_.workload.kind;
    for (const Item& item : scene_.items) {
      SDL_Texture* texture = textures_[item.image];
      if (kind == Kind::sprites) {
        const SDL_FRect box{item.x, item.y, size, size};
        SDL_RenderCopyF(renderer_, texture, nullptr, &box);
        continue;
      }
      const float side = kind == Kind::rotated_sprites ? size * item.b : size + 2;
      const SDL_FRect box{item.x - side / 2, item.y - side / 2, side, side};
      if (kind == Kind::rotated_sprites) {
        SDL_RenderCopyExF(renderer_, texture, nullptr, &box, item.a * 180 / std::numbers::pi, nullptr, SDL_FLIP_NONE);
      } else {
        SDL_SetTextureColorMod(texture, item.color.r, item.color.g, item.color.b);
        SDL_RenderCopyF(renderer_, texture, nullptr, &box);
      }
    }
    SDL_RenderFlush(renderer_);
  }

  lutin::ImageData read_pixels() override {
    lutin::ImageData data(scene_.workload.canvas);
    SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGBA32, data.pixels().data(), 4 * data.width());
    for (lutin::Color& pixel : data.pixels()) pixel.a = 255;
    return data;
  }

  void* get_proc_address(const char* name) override { return SDL_GL_GetProcAddress(name); }

 private:
  void add_texture(const lutin::ImageData& data) {
    SDL_Texture* texture = check_not_null(
        SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, data.width(), data.height()));
    SDL_UpdateTexture(texture, nullptr, data.pixels().data(), 4 * data.width());
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    textures_.push_back(texture);
  }

  const Scene& scene_;
  SDL_Renderer* renderer_;
  std::vector<SDL_Texture*> textures_;
};

}  // namespace

std::unique_ptr<GlBackend> make_backend(const Scene& scene) {
  return scene.workload.kind == Kind::text || is_bulk(scene.workload) ? nullptr : std::make_unique<SdlBackend>(scene);
}

}  // namespace bench
