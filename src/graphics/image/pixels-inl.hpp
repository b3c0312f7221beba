// Arithmetic on vectors of pixels, compiled once for each instruction set. Everything here is integer or plain IEEE
// arithmetic, so each set gives the same bits.
#if defined(LUTIN_IMAGE_PIXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LUTIN_IMAGE_PIXELS_INL
#undef LUTIN_IMAGE_PIXELS_INL
#else
#define LUTIN_IMAGE_PIXELS_INL
#endif

#include <hwy/highway.h>

#include <cstdint>
#include <cstring>

#include "graphics/image/pixel.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using PixelTag = hn::CappedTag<Pixel, 16>;
inline constexpr PixelTag as_pixels;
inline constexpr hn::Rebind<std::int32_t, PixelTag> as_ints;
inline constexpr hn::Rebind<float, PixelTag> as_floats;
inline constexpr hn::Repartition<std::int16_t, PixelTag> as_shorts;
inline constexpr hn::Repartition<std::uint16_t, PixelTag> as_words;
inline constexpr hn::Repartition<std::uint8_t, PixelTag> as_bytes;
/// One byte for each pixel.
inline constexpr hn::Rebind<std::uint8_t, PixelTag> as_levels;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(as_pixels));

using Pixels = hn::Vec<PixelTag>;
using Ints = hn::Vec<decltype(as_ints)>;
using Floats = hn::Vec<decltype(as_floats)>;
using Shorts = hn::Vec<decltype(as_shorts)>;
/// For each pixel, a factor from 0 to `q15_one`, in both halves of its lane.
using Factors = Shorts;

HWY_INLINE Floats splat(float value) { return Set(as_floats, value); }
HWY_INLINE Ints splat(int value) { return Set(as_ints, value); }
HWY_INLINE Pixels splat(Pixel value) { return Set(as_pixels, value); }

/// NaN gives 0. (Min and Max treat it differently on each processor.)
HWY_INLINE Floats saturate(Floats x) { return Min(IfThenElseZero(x > splat(0.0F), x), splat(1.0F)); }

/// Pixels with 16 bits for each channel.
struct Channels {
  Shorts red_blue;
  Shorts green_alpha;
};

HWY_INLINE Channels widen(Pixels pixels) {
  return {BitCast(as_shorts, And(pixels, splat(0x00ff00ffU))),
          BitCast(as_shorts, hn::ShiftRight<8>(BitCast(as_words, pixels)))};
}

HWY_INLINE Pixels narrow(const Channels& c) {
  return BitCast(as_pixels, Or(c.red_blue, hn::ShiftLeft<8>(c.green_alpha)));
}

/// Copies byte `first` of each pixel to its bytes 0 and 2, and byte `second` to its bytes 1 and 3.
template <Pixel first, Pixel second = first>
HWY_INLINE Shorts spread(Pixels pixels) {
  constexpr Pixel pattern = (first | second << 8) * 0x10001;
  alignas(16) static constexpr Pixel order[] = {pattern, pattern + 0x04040404, pattern + 0x08080808,
                                                pattern + 0x0c0c0c0c};
  return BitCast(as_shorts, TableLookupBytes(pixels, LoadDup128(as_pixels, order)));
}

/// Converts 8-bit levels that are duplicated in both bytes of each 16-bit lane.
HWY_INLINE Factors doubled_to_factors(Shorts doubled) {
  return BitCast(as_shorts, hn::ShiftRight<1>(BitCast(as_words, doubled)));
}
HWY_INLINE Factors alpha_factors(Pixels pixels) { return doubled_to_factors(spread<3>(pixels)); }
HWY_INLINE Factors complement(Factors factors) { return Xor(factors, Set(as_shorts, q15_one)); }
/// From the low 16 bits of each lane.
HWY_INLINE Factors to_factors(Ints values) { return spread<0, 1>(BitCast(as_pixels, values)); }
/// Rounds `values` in [0, 2^23] into the low 23 bits. This is faster than a conversion.
HWY_INLINE Ints rounded_bits(Floats values) { return BitCast(as_ints, values + splat(0x1p23F)); }
/// Converts `values` in [0, 1].
HWY_INLINE Factors to_factors(Floats values) { return to_factors(rounded_bits(values * splat(float{q15_one}))); }
/// Converts Q15 `values`, which may be out of range but are not NaN.
HWY_INLINE Factors clamp_to_factors(Floats values) {
  return to_factors(rounded_bits(Min(Max(values, splat(0.0F)), splat(float{q15_one}))));
}
HWY_INLINE Factors load_levels(const std::uint8_t* levels) {
  return doubled_to_factors(spread<0>(PromoteTo(as_pixels, LoadU(as_levels, levels))));
}

/// `scale_level` for each channel.
HWY_INLINE Channels scale(const Channels& c, const Channels& factors) {
  return {MulFixedPoint15(c.red_blue, factors.red_blue), MulFixedPoint15(c.green_alpha, factors.green_alpha)};
}
HWY_INLINE Channels scale(const Channels& c, Factors factors) { return scale(c, Channels{factors, factors}); }
HWY_INLINE Pixels scale(Pixels pixels, Factors factors) { return narrow(scale(widen(pixels), factors)); }

/// Each channel as a factor of its own.
HWY_INLINE Channels channel_factors(Pixels pixels) {
  const Channels c = widen(pixels);
  const Shorts duplicate_byte = Set(as_shorts, 257);
  return {doubled_to_factors(c.red_blue * duplicate_byte), doubled_to_factors(c.green_alpha * duplicate_byte)};
}

HWY_INLINE Channels mix(const Channels& from, const Channels& to, Factors t) {
  return {from.red_blue + MulFixedPoint15(to.red_blue - from.red_blue, t),
          from.green_alpha + MulFixedPoint15(to.green_alpha - from.green_alpha, t)};
}

HWY_INLINE Pixels add(Pixels a, Pixels b) {
  return BitCast(as_pixels, SaturatedAdd(BitCast(as_bytes, a), BitCast(as_bytes, b)));
}

HWY_INLINE Pixels premultiplied(Pixels straight) {
  return scale(Or(straight, splat(0xff000000U)), alpha_factors(straight));
}

/// Pixels as planar floats in [0, 1].
struct Planes {
  Floats r;
  Floats g;
  Floats b;
  Floats a;
};

template <int shift>
HWY_INLINE Floats plane(Pixels pixels) {
  return ConvertTo(as_floats, BitCast(as_ints, And(hn::ShiftRight<shift>(pixels), splat(255U)))) * splat(1.0F / 255);
}

/// Not premultiplied.
HWY_INLINE Planes straight_planes(Pixels pixels) {
  const Floats alpha = plane<24>(pixels);
  const Floats divisor = Max(alpha, splat(1.0F / 255));
  return {plane<0>(pixels) / divisor, plane<8>(pixels) / divisor, plane<16>(pixels) / divisor, alpha};
}

HWY_INLINE Pixels to_levels(Floats x) {
  return BitCast(as_pixels, ConvertTo(as_ints, saturate(x) * splat(255.0F) + splat(0.5F)));
}

HWY_INLINE Pixels pack(const Planes& p) {
  return Or(Or(to_levels(p.r), hn::ShiftLeft<8>(to_levels(p.g))),
            Or(hn::ShiftLeft<16>(to_levels(p.b)), hn::ShiftLeft<24>(to_levels(p.a))));
}

/// One bit for each lane, lowest first.
template <class Tag>
HWY_INLINE std::uint32_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::uint8_t bytes[8] = {};
  StoreMaskBits(tag, mask, bytes);
  std::uint32_t bits = 0;
  std::memcpy(&bits, bytes, (hn::MaxLanes(Tag()) + 7) / 8);
  return bits;
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
