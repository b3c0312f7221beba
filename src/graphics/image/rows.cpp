#include "graphics/image/rows.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "graphics/image/rows.cpp"
#include <hwy/foreach_target.h>

#include "graphics/image/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

/// Converts `count` pixels, and touches no memory past them.
template <class Convert>
HWY_INLINE void convert_row(const void* from, int count, void* to, Convert convert) {
  const auto step = [&](std::size_t offset, std::size_t bytes) {
    HWY_ALIGN Pixel pixels[lanes] = {};
    std::memcpy(pixels, static_cast<const char*>(from) + offset * sizeof(Pixel), bytes);
    const Pixels loaded = Load(as_pixels, pixels);
    if (!AllTrue(as_pixels, hn::ShiftRight<24>(loaded) == splat(255U))) Store(convert(loaded), as_pixels, pixels);
    std::memcpy(static_cast<char*>(to) + offset * sizeof(Pixel), pixels, bytes);
  };
  int x = 0;
  for (; x + lanes <= count; x += lanes) step(x, lanes * sizeof(Pixel));
  if (x < count) step(x, (count - x) * sizeof(Pixel));
}

void premultiply_row(const Color* from, int count, Pixel* to) {
  convert_row(from, count, to, [](Pixels pixels) { return premultiplied(pixels); });
}

void unpremultiply_row(const Pixel* from, int count, Color* to) {
  convert_row(from, count, to, [](Pixels pixels) { return pack(straight_planes(pixels)); });
}

void halve_row(const Pixel* upper, const Pixel* lower, int count, bool halve_x, Pixel* to) {
  const int step = halve_x ? 2 : 1;
  for (int x = 0; x < count; x += step * lanes) {
    Channels sum{Set(as_shorts, 2), Set(as_shorts, 2)};
    for (const Pixel* row : {upper, lower}) {
      Pixels left = LoadU(as_pixels, row + x);
      Pixels right = left;
      if (halve_x) {
        const Pixels next = LoadU(as_pixels, row + x + lanes);
        right = ConcatOdd(as_pixels, next, left);
        left = ConcatEven(as_pixels, next, left);
        right = IfThenElse(FirstN(as_pixels, std::min((count - x) / 2, lanes)), right, left);
      }
      for (const Channels& c : {widen(left), widen(right)}) {
        sum = {sum.red_blue + c.red_blue, sum.green_alpha + c.green_alpha};
      }
    }
    StoreU(narrow({hn::ShiftRight<2>(sum.red_blue), hn::ShiftRight<2>(sum.green_alpha)}), as_pixels, to + x / step);
  }
}

int classify_row(const Pixel* row, int count, std::uint16_t* visible, std::uint16_t* opaque, std::ptrdiff_t pitch) {
  int opaque_count = 0;
  for (int x = 0; x < count; x += 16, visible += pitch, opaque += pitch) {
    std::uint32_t transparent_bits = 0;
    std::uint32_t opaque_bits = 0;
    for (int lane = 0; lane < 16; lane += lanes) {
      const Pixels pixels = Load(as_pixels, row + x + lane);
      transparent_bits |= bits_of(as_pixels, pixels == splat(0U)) << lane;
      opaque_bits |= bits_of(as_pixels, hn::ShiftRight<24>(pixels) == splat(255U)) << lane;
    }
    const std::uint32_t valid_bits = (1U << std::min(count - x, 16)) - 1;
    *visible = static_cast<std::uint16_t>(~transparent_bits & valid_bits);
    *opaque = static_cast<std::uint16_t>(opaque_bits & valid_bits);
    opaque_count += std::popcount(opaque_bits & valid_bits);
  }
  return opaque_count;
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lutin::detail {

HWY_EXPORT(premultiply_row);
HWY_EXPORT(unpremultiply_row);
HWY_EXPORT(halve_row);
HWY_EXPORT(classify_row);

void premultiply_row(const Color* from, int count, Pixel* to) {
  HWY_DYNAMIC_DISPATCH(premultiply_row)(from, count, to);
}

void unpremultiply_row(const Pixel* from, int count, Color* to) {
  HWY_DYNAMIC_DISPATCH(unpremultiply_row)(from, count, to);
}

void halve_row(const Pixel* upper, const Pixel* lower, int count, bool halve_x, Pixel* to) {
  HWY_DYNAMIC_DISPATCH(halve_row)(upper, lower, count, halve_x, to);
}

int classify_row(const Pixel* row, int count, std::uint16_t* visible, std::uint16_t* opaque, std::ptrdiff_t pitch) {
  return HWY_DYNAMIC_DISPATCH(classify_row)(row, count, visible, opaque, pitch);
}

}  // namespace lutin::detail
#endif
