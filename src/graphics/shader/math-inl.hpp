// The elementary functions of effects, to about single precision. They use only basic arithmetic, so the results are
// bit-identical on every instruction set.
#if defined(LUTIN_SHADER_MATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LUTIN_SHADER_MATH_INL
#undef LUTIN_SHADER_MATH_INL
#else
#define LUTIN_SHADER_MATH_INL
#endif

#include <numbers>

#include "graphics/image/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

// Highway's Min and Max handle NaN differently on each architecture. These are deterministic.
HWY_INLINE Floats portable_min(Floats a, Floats b) { return IfThenElse(a < b, a, b); }
HWY_INLINE Floats portable_max(Floats a, Floats b) { return IfThenElse(a > b, a, b); }
HWY_INLINE Floats portable_clamp(Floats x, float low, float high) {
  return portable_min(portable_max(x, splat(low)), splat(high));
}

/// Horner's method. The coefficients are in ascending order of degree.
template <class... Rest>
HWY_INLINE Floats evaluate_polynomial(Floats x, float first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return splat(first);
  } else {
    return splat(first) + x * evaluate_polynomial(x, rest...);
  }
}

/// Returns the sine of `turns`, which is in [-0.25, 0.25].
HWY_INLINE Floats evaluate_sine_series(Floats turns) {
  const Floats x = turns * splat(2 * std::numbers::pi_v<float>);
  return x * evaluate_polynomial(x * x, 1.0F, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880, -1.0F / 39916800);
}

HWY_INLINE Floats reduce_to_turns(Floats angle) {
  const Floats turns = angle * splat(std::numbers::inv_pi_v<float> / 2);
  return turns - Round(turns);
}

HWY_INLINE Floats portable_sin(Floats angle) {
  const Floats turns = reduce_to_turns(angle);
  return evaluate_sine_series(CopySign(portable_min(Abs(turns), splat(0.5F) - Abs(turns)), turns));
}

HWY_INLINE Floats portable_cos(Floats angle) {
  return evaluate_sine_series(splat(0.25F) - Abs(reduce_to_turns(angle)));
}

HWY_INLINE Floats portable_exp2(Floats x) {
  const Floats clamped_x = portable_clamp(x, -125, 127);
  const Floats exponent = Round(clamped_x);
  const Floats mantissa = evaluate_polynomial((clamped_x - exponent) * splat(std::numbers::ln2_v<float>), 1.0F, 1.0F,
                                              1.0F / 2, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720);
  const Floats scale = BitCast(as_floats, hn::ShiftLeft<23>(rounded_bits(exponent + splat(127.0F))));
  return IfThenElseZero(x > splat(-125.0F), mantissa * scale);
}

/// Returns -1e30 unless `x` > 0.
HWY_INLINE Floats portable_log2(Floats x) {
  constexpr int sqrt_half_bits = 0x3f3504f3;
  const Ints bits = BitCast(as_ints, Abs(x));
  const Ints exponent = hn::ShiftRight<23>(bits - splat(sqrt_half_bits));
  const Floats mantissa = BitCast(as_floats, bits - hn::ShiftLeft<23>(exponent));
  const Floats s = (mantissa - splat(1.0F)) / (mantissa + splat(1.0F));
  const Floats mantissa_log = s * evaluate_polynomial(s * s, 2.0F, 2.0F / 3, 2.0F / 5, 2.0F / 7, 2.0F / 9);
  return IfThenElse(x > splat(0.0F),
                    ConvertTo(as_floats, exponent) + mantissa_log * splat(std::numbers::log2e_v<float>), splat(-1e30F));
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
