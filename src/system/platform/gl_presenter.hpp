#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include "graphics/gl/renderer.hpp"
#include "system/platform/window.hpp"

struct SDL_Window;

namespace lutin::detail {

/// Presents through the GL renderer. An OpenGL window needs its attributes at creation, so this class creates the
/// window.
class GlPresenter final : public Presenter {
 public:
  using WindowFactory = std::function<std::shared_ptr<SDL_Window>(std::uint32_t flags)>;

  /// Creates a hidden window with `make_window`. Throws Error if there is no driver.
  [[nodiscard]] static std::unique_ptr<GlPresenter> open(const WindowFactory& make_window);
  GlPresenter(std::shared_ptr<SDL_Window> window, std::unique_ptr<gl::Context> context);

  [[nodiscard]] const std::shared_ptr<SDL_Window>& window() const { return window_; }
  [[nodiscard]] const gl::Renderer* gl() const override { return &renderer_; }
  void present(const Image& image, Color background) override;
  bool set_vsync(bool enabled) override;

 private:
  std::shared_ptr<SDL_Window> window_;
  gl::Renderer renderer_;
  std::pair<bool, void*> last_vsync_request_;  ///< Includes the context, since a new one has its own swap interval.
  bool is_vsync_enabled_ = false;
};

}  // namespace lutin::detail
