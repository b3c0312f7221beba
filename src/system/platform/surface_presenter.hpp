#pragma once

#include "system/platform/window.hpp"

struct SDL_Window;

namespace lutin::detail {

/// Presents the CPU renderer's pixels through the window's software surface, without a graphics driver.
class SurfacePresenter final : public Presenter {
 public:
  explicit SurfacePresenter(SDL_Window* window) : window_(window) {}

  void present(const Image& image, Color background) override;

  /// `present` sends only dirty rows to the display, unless this was called.
  void invalidate() override { needs_full_update_ = true; }

 private:
  SDL_Window* window_;
  bool needs_full_update_ = true;
};

}  // namespace lutin::detail
