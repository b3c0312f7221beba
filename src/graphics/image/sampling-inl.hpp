// Nearest and bilinear texture sampling, which the CPU renderer and the shader interpreter share. Coordinates are
// fixed-point, with 8 fractional bits.
#if defined(LUTIN_IMAGE_SAMPLING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LUTIN_IMAGE_SAMPLING_INL
#undef LUTIN_IMAGE_SAMPLING_INL
#else
#define LUTIN_IMAGE_SAMPLING_INL
#endif

#include <cstring>

#include "core/int_rect.hpp"
#include "graphics/image/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

/// Clamps `coordinate` to the texels [`low`, `high`) and converts it to fixed point.
HWY_INLINE Ints to_fixed(Floats coordinate, int low, int high) {
  const Floats clamped_coordinate =
      Min(Max(coordinate, splat(static_cast<float>(low))), splat(static_cast<float>(high - 1)));
  return ConvertTo(as_ints, clamped_coordinate * splat(256.0F));
}
HWY_INLINE Ints get_integer_part(Ints fixed) { return hn::ShiftRight<8>(fixed); }
HWY_INLINE Factors get_fraction(Ints fixed) { return hn::ShiftLeft<7>(And(to_factors(fixed), Set(as_shorts, 255))); }

HWY_INLINE Channels mix(Pixels from, Pixels to, Factors t) { return mix(widen(from), widen(to), t); }

/// A vector of samples at arbitrary coordinates, in three stages. Scalar loads of two texels are faster than hardware
/// gathers if the loads for many vectors are issued before any result is used.
template <bool smooth>
class Samples {
 public:
  HWY_INLINE void locate(Floats u, Floats v, const IntRect& texels, Ints stride) {
    const Ints x = to_fixed(u, texels.left, texels.right);
    const Ints y = to_fixed(v, texels.top, texels.bottom);
    Store(x, as_ints, x_);
    Store(y, as_ints, y_);
    Store(BitCast(as_pixels, get_integer_part(y) * stride + get_integer_part(x)), as_pixels, index_);
  }

  HWY_INLINE void load(const Pixel* pixels, std::ptrdiff_t stride) {
#pragma GCC unroll 16
    for (int lane = 0; lane < lanes; ++lane) {
      const Pixel index = index_[lane];
      if constexpr (smooth) {
        std::memcpy(upper_ + 2 * lane, pixels + index, 2 * sizeof(Pixel));
        std::memcpy(lower_ + 2 * lane, pixels + stride + index, 2 * sizeof(Pixel));
      } else {
        upper_[lane] = pixels[index];
      }
    }
  }

  [[nodiscard]] HWY_INLINE Pixels mixed() const {
    if constexpr (!smooth) return Load(as_pixels, upper_);
    const auto mix_pairs = [x_fraction = get_fraction(Load(as_ints, x_))](const Pixel* pairs) {
      const Pixels low = Load(as_pixels, pairs);
      const Pixels high = Load(as_pixels, pairs + lanes);
      return mix(ConcatEven(as_pixels, high, low), ConcatOdd(as_pixels, high, low), x_fraction);
    };
    return narrow(mix(mix_pairs(upper_), mix_pairs(lower_), get_fraction(Load(as_ints, y_))));
  }

 private:
  HWY_ALIGN std::int32_t x_[lanes];
  HWY_ALIGN std::int32_t y_[lanes];
  HWY_ALIGN Pixel index_[lanes];
  HWY_ALIGN Pixel upper_[2 * lanes];
  HWY_ALIGN Pixel lower_[2 * lanes];
};

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
