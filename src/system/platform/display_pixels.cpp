#include "system/platform/display_pixels.hpp"

#include <cstring>

#include "lutin/assert.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "system/platform/display_pixels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::ScalableTag<Pixel>;
using Pixels = hn::Vec<Lanes>;

/// Scales the channel of `background` at bit `Shift` by `factor`, in place, with the rounding of the CPU renderer's
/// blending.
template <int Shift>
HWY_INLINE Pixels scale_channel(Pixel background, Pixels factor) {
  const Lanes d;
  const Pixels product = hn::Mul(hn::Set(d, background >> Shift & 0xff), factor);
  return hn::ShiftLeft<Shift>(hn::ShiftRight<15>(hn::Add(product, hn::Set(d, 0x4000))));
}

HWY_INLINE Pixels to_opaque_bgra(Pixels pixels, Pixel background) {
  const Lanes d;
  const Pixels inverse_alpha = hn::ShiftRight<24>(hn::Not(pixels));
  if ((background & 0xffffff) != 0 && !hn::AllTrue(d, hn::Eq(inverse_alpha, hn::Zero(d)))) {
    const Pixels factor = hn::ShiftRight<1>(hn::Or(inverse_alpha, hn::ShiftLeft<8>(inverse_alpha)));
    pixels = hn::Add(pixels, hn::Or3(scale_channel<0>(background, factor), scale_channel<8>(background, factor),
                                     scale_channel<16>(background, factor)));
  }
  const Pixels red_and_blue = hn::And(pixels, hn::Set(d, 0x00ff00ff));
  return hn::Or3(hn::RotateRight<16>(red_and_blue), hn::And(pixels, hn::Set(d, 0xff00)), hn::Set(d, 0xff000000));
}

/// Converts `count` pixels. Returns whether `out` changed.
bool copy_row(const Pixel* in, std::size_t count, Pixel background, Pixel* out) {
  const Lanes d;
  const std::size_t lanes = hn::Lanes(d);
  Pixels difference = hn::Zero(d);
  std::size_t x = 0;
  for (; x + lanes <= count; x += lanes) {
    const Pixels pixels = to_opaque_bgra(hn::LoadU(d, in + x), background);
    difference = hn::Or(difference, hn::Xor(pixels, hn::LoadU(d, out + x)));
    hn::StoreU(pixels, d, out + x);
  }
  bool changed = !hn::AllTrue(d, hn::Eq(difference, hn::Zero(d)));
  if (x < count) {
    HWY_ALIGN Pixel tail[hn::MaxLanes(d)] = {};
    const std::size_t bytes = (count - x) * sizeof(Pixel);
    std::memcpy(tail, in + x, bytes);
    hn::Store(to_opaque_bgra(hn::Load(d, tail), background), d, tail);
    changed |= std::memcmp(out + x, tail, bytes) != 0;
    std::memcpy(out + x, tail, bytes);
  }
  return changed;
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lutin::detail {

HWY_EXPORT(copy_row);

RowRange copy_for_display(const Bitmap& bitmap, Size size, Pixel background, Pixel* out, std::ptrdiff_t stride) {
  LUTIN_ASSERT(size.width <= bitmap.size().width && size.height <= bitmap.size().height);
  RowRange changed;
  for (int y = 0; y < size.height; ++y) {
    if (HWY_DYNAMIC_DISPATCH(copy_row)(bitmap.row(y), static_cast<std::size_t>(size.width), background,
                                       out + y * stride)) {
      changed = {changed.end == 0 ? y : changed.begin, y + 1};
    }
  }
  return changed;
}

}  // namespace lutin::detail
#endif
