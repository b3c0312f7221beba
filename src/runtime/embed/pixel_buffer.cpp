#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "graphics/image/bitmap.hpp"
#include "lutin/embed.hpp"
#include "lutin/error.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/embed/pixel_buffer.cpp"
#include <hwy/foreach_target.h>

#include "graphics/cpu/blends-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

/// `destination` may be unaligned, and has no padding.
void blend_row(const Pixel* source, int count, bool swap_red_blue, std::byte* destination) {
  const auto blend_vector = [&](int x, std::size_t bytes) HWY_ATTR {
    Channels paint = widen(Load(as_pixels, source + x));
    if (swap_red_blue) paint.red_blue = Reverse2(as_shorts, paint.red_blue);
    HWY_ALIGN Pixel pixels[lanes] = {};
    std::memcpy(pixels, destination + x * sizeof(Pixel), bytes);
    Store(blend_over(narrow(paint), Load(as_pixels, pixels)), as_pixels, pixels);
    std::memcpy(destination + x * sizeof(Pixel), pixels, bytes);
  };
  int x = 0;
  for (; x + lanes <= count; x += lanes) blend_vector(x, lanes * sizeof(Pixel));
  if (x < count) blend_vector(x, (count - x) * sizeof(Pixel));
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lutin {
namespace detail {

HWY_EXPORT(blend_row);

void blend_row(const Pixel* source, int count, bool swap_red_blue, std::byte* destination) {
  HWY_DYNAMIC_DISPATCH(blend_row)(source, count, swap_red_blue, destination);
}

}  // namespace detail

void draw_over(const PixelBuffer& buffer, const Image& canvas) {
  const int width = std::min(buffer.size.width, canvas.width());
  const int height = std::min(buffer.size.height, canvas.height());
  if (width <= 0 || height <= 0) return;
  if (buffer.pixels == nullptr) throw Error("draw_over: buffer.pixels must not be null");
  if (std::abs(buffer.pitch) / 4 < buffer.size.width) {
    throw Error(fmt::format("draw_over: |buffer.pitch| must be >= {} (4 bytes per pixel), got {}",
                            4 * std::ptrdiff_t{buffer.size.width}, buffer.pitch));
  }
  canvas.bitmap()->fetch();
  for (int y = 0; y < height; ++y) {
    detail::blend_row(canvas.bitmap()->row(y), width, buffer.order == PixelBuffer::Order::bgra,
                      static_cast<std::byte*>(buffer.pixels) + y * buffer.pitch);
  }
}

}  // namespace lutin
#endif
