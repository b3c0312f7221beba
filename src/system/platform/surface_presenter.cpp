#include "system/platform/surface_presenter.hpp"

#include <SDL_error.h>
#include <SDL_video.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "graphics/image/bitmap.hpp"
#include "lutin/error.hpp"
#include "system/platform/display_pixels.hpp"

namespace lutin::detail {
namespace {

[[noreturn]] void throw_surface_error() { throw Error(fmt::format("cannot draw in the window: {}", SDL_GetError())); }

/// The fallback for a display that is not 32-bit BGRA, such as a 16-bit or 30-bit one.
RowRange copy_through_sdl(const Bitmap& bitmap, Size size, Pixel background, SDL_Surface& surface) {
  std::vector<Pixel> bgra(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height));
  copy_for_display(bitmap, size, background, bgra.data(), size.width);
  if (SDL_ConvertPixels(size.width, size.height, SDL_PIXELFORMAT_ARGB8888, bgra.data(), size.width * 4,
                        surface.format->format, surface.pixels, surface.pitch) != 0) {
    throw_surface_error();
  }
  return {0, size.height};
}

}  // namespace

void SurfacePresenter::present(const Image& image, Color background) {
  SDL_Surface* surface = SDL_GetWindowSurface(window_);
  if (surface == nullptr) throw_surface_error();

  has_presented = true;
  const Bitmap& bitmap = *image.bitmap();
  const Size size = {std::min(image.width(), surface->w), std::min(image.height(), surface->h)};
  const Uint32 format = surface->format->format;
  RowRange rows = format == SDL_PIXELFORMAT_RGB888 || format == SDL_PIXELFORMAT_ARGB8888
                      ? copy_for_display(bitmap, size, premultiply(background), static_cast<Pixel*>(surface->pixels),
                                         surface->pitch / 4)
                      : copy_through_sdl(bitmap, size, premultiply(background), *surface);
  if (std::exchange(needs_full_update_, false)) rows = {0, surface->h};
  if (rows.begin == rows.end) return;

  const SDL_Rect area = {0, rows.begin, surface->w, rows.end - rows.begin};
  // This fails if the window was resized during the frame. The next frame then has a new surface.
  needs_full_update_ = SDL_UpdateWindowSurfaceRects(window_, &area, 1) != 0;
}

}  // namespace lutin::detail
