#pragma once

#include "lutin/math.hpp"

namespace lutin {

/// An easing function. It maps normalized time `t` in [0, 1] to normalized progress.
using Ease = double (*)(double t);

/// Easing functions. `in` accelerates from rest, `out` decelerates to rest, and `in_out` does both.
namespace ease {

/// Constant speed.
constexpr double linear(double t) { return t; }
/// Quadratic ease-in.
constexpr double in_quad(double t) { return t * t; }
/// Cubic ease-in.
constexpr double in_cubic(double t) { return t * t * t; }
/// Sinusoidal ease-in.
inline double in_sine(double t) { return 1 - math::cos(t * pi / 2); }
/// Ease-in that first undershoots to about -0.1.
constexpr double in_back(double t) { return t * t * (2.7 * t - 1.7); }
/// An oscillation of increasing amplitude.
inline double in_elastic(double t) { return t * t * t * t * math::cos((1 - t) * 3 * tau); }
/// Four parabolic bounces, each twice as long and four times as high as the previous one.
constexpr double in_bounce(double t) {
  double half_width = 4.0 / 11;
  double apex_time = 1;
  for (int bounce = 0; bounce < 3 && t < apex_time - half_width; ++bounce) {
    apex_time -= half_width * 1.5;
    half_width /= 2;
  }
  return (half_width * half_width - (t - apex_time) * (t - apex_time)) * (11.0 / 4) * (11.0 / 4);
}

/// Returns the ease-out counterpart of the ease-in function `In`, at `t`.
template <Ease In>
double out(double t) {
  return 1 - In(1 - t);
}

/// Applies `In` for `t` < 0.5, and its ease-out counterpart after that.
template <Ease In>
double in_out(double t) {
  return t < 0.5 ? In(2 * t) / 2 : 1 - In(2 - 2 * t) / 2;
}

// The ease-out and ease-in-out forms of the functions above.
inline constexpr Ease out_quad = out<in_quad>;
inline constexpr Ease out_cubic = out<in_cubic>;
inline constexpr Ease out_sine = out<in_sine>;
inline constexpr Ease out_back = out<in_back>;
inline constexpr Ease out_elastic = out<in_elastic>;
inline constexpr Ease out_bounce = out<in_bounce>;
inline constexpr Ease in_out_quad = in_out<in_quad>;
inline constexpr Ease in_out_cubic = in_out<in_cubic>;
inline constexpr Ease in_out_sine = in_out<in_sine>;

}  // namespace ease
}  // namespace lutin
