// These functions use only addition, multiplication, division and square roots, which IEEE 754 specifies exactly. Each
// performs an exact or nearly exact range reduction, and then evaluates a short Taylor series that is accurate to about
// 1 ulp.

#include "lutin/math.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "lutin/assert.hpp"

namespace lutin::math {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
/// The rounding error of the constant `pi`.
constexpr double pi_low = 1.2246467991473532e-16;
/// ln 2 in two parts. `ln2_high` has enough trailing zero bits that its product with any binary exponent is exact.
constexpr double ln2_high = 0x1.62e42feep-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;

/// Returns the coefficients `scale` * `sign`^i / (`first` + `step` * i)!.
template <std::size_t N>
constexpr std::array<double, N> make_factorial_series(int first, int step, double scale, double sign) {
  std::array<double, N> terms{};
  double factorial = 1;
  int n = 1;
  for (double& term : terms) {
    for (; n <= first; ++n) factorial *= n;
    term = scale / factorial;
    first += step;
    scale *= sign;
  }
  return terms;
}

/// Returns the coefficients 1 / `first`, 1 / (`first` + 2), ...
template <std::size_t N>
constexpr std::array<double, N> make_odd_reciprocal_series(int first) {
  std::array<double, N> terms{};
  for (double& term : terms) {
    term = 1.0 / first;
    first += 2;
  }
  return terms;
}

/// Uses Estrin's scheme, which has a shorter dependency chain than Horner's.
template <std::size_t N>
[[gnu::always_inline]] inline double evaluate_polynomial(const std::array<double, N>& terms, double x) {
  if constexpr (N == 1) {
    return terms[0];
  } else {
    std::array<double, (N + 1) / 2> pairs{};
    pairs.back() = terms.back();
#pragma GCC unroll 8
    for (std::size_t i = 0; i < N / 2; ++i) pairs[i] = terms[2 * i] + terms[2 * i + 1] * x;
    return evaluate_polynomial(pairs, x * x);
  }
}

/// Rounds `x` to the nearest integer, for |x| < 2^31.
double round_to_integer(double x) {
  LUTIN_ASSERT(std::abs(x) < 0x1p31);
  constexpr double rounding_bias = 0x1.8p52;
  return (x + rounding_bias) - rounding_bias;
}

/// The unevaluated sum `high` + `low`, which has twice the precision of a double.
struct DoubleDouble {
  double high;
  double low;
};

DoubleDouble two_sum(double a, double b) {
  const double sum = a + b;
  const double b_virtual = sum - a;
  return {sum, (a - (sum - b_virtual)) + (b - b_virtual)};
}

/// Dekker's exact product, which splits each factor into 26-bit halves.
DoubleDouble two_product(double a, double b) {
  const auto split = [](double x) {
    const double scaled = x * (0x1p27 + 1);
    const double high = scaled - (scaled - x);
    return DoubleDouble{high, x - high};
  };
  const DoubleDouble x = split(a);
  const DoubleDouble y = split(b);
  const double product = a * b;
  return {product, (x.high * y.high - product) + x.high * y.low + x.low * y.high + x.low * y.low};
}

DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble sum = two_sum(a.high, b.high);
  return two_sum(sum.high, sum.low + a.low + b.low);
}

DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble product = two_product(a.high, b.high);
  return {product.high, product.low + (a.high * b.low + a.low * b.high)};
}

DoubleDouble operator/(double a, DoubleDouble b) {
  const double high = a / b.high;
  const DoubleDouble product = DoubleDouble{high, 0} * b;
  return {high, ((a - product.high) - product.low) / b.high};
}

/// Requires |angle| <= 2^20.
[[gnu::always_inline]] inline SinCos compute_sin_cos(double angle) {
  LUTIN_ASSERT(std::abs(angle) <= 0x1p20);
  // Cody-Waite reduction, with pi/2 in three parts. The products with the first two are exact.
  const double quarter_turns = round_to_integer(angle * (2 / pi));
  const double x = ((angle - quarter_turns * 0x1.921fb544p0) - quarter_turns * 0x42d18469p-64) -
                   quarter_turns * 0x898cc51701b839a2p-128;

  constexpr auto sin_terms = make_factorial_series<8>(3, 2, -1, -1);
  constexpr auto cos_terms = make_factorial_series<8>(2, 2, -1, -1);
  const double square = x * x;
  const auto sine = std::bit_cast<std::uint64_t>(x + x * square * evaluate_polynomial(sin_terms, square));
  const auto cosine = std::bit_cast<std::uint64_t>(1 + square * evaluate_polynomial(cos_terms, square));

  // The quadrant is unpredictable across many sprites, so the swap and the negation are branchless.
  const auto quadrant = static_cast<std::uint64_t>(static_cast<std::int64_t>(quarter_turns));
  const std::uint64_t swap = (sine ^ cosine) & (0 - (quadrant & 1));
  return {std::bit_cast<double>(sine ^ swap ^ ((quadrant & 2) << 62)),
          std::bit_cast<double>(cosine ^ swap ^ (((quadrant + 1) & 2) << 62))};
}

/// Accurate to about 1e-15 until adjacent doubles are a radian apart. Beyond that, the result is still on the unit
/// circle.
[[gnu::noinline]] SinCos compute_sin_cos_large(double angle) {
  if (!std::isfinite(angle)) return {not_a_number, not_a_number};
  const double remainder = std::fmod(angle, tau);
  const double turns = (angle - remainder) / tau;
  return compute_sin_cos(remainder - std::fmod(turns * (2 * pi_low), tau));
}

/// Requires `x` in [0, 1].
double compute_atan(double x) {
  LUTIN_ASSERT(x >= 0 && x <= 1);
  static constexpr std::array atan_of_eighths{0.0,
                                              0.12435499454676144,
                                              0.24497866312686414,
                                              0.35877067027057225,
                                              0.4636476090008061,
                                              0.5585993153435624,
                                              0.6435011087932844,
                                              0.7188299996216245,
                                              0.7853981633974483};
  constexpr auto terms = make_odd_reciprocal_series<9>(3);
  const auto eighths = static_cast<std::size_t>(x * 8);
  const double table_argument = static_cast<double>(eighths) / 8;
  const double t = (x - table_argument) / (1 + x * table_argument);
  return atan_of_eighths[eighths] + (t - t * t * t * evaluate_polynomial(terms, -t * t));
}

double compute_exp(DoubleDouble x) {
  if (std::isnan(x.high)) return not_a_number;
  if (std::abs(x.high) > 750) return x.high > 0 ? infinity : 0;
  constexpr auto terms = make_factorial_series<13>(2, 1, 1, 1);
  const double binary_exponent = round_to_integer(x.high * (1 / (ln2_high + ln2_low)));
  const auto [r, low] = two_sum(x.high - binary_exponent * ln2_high, x.low - binary_exponent * ln2_low);
  const DoubleDouble linear = two_sum(1, r);
  return std::ldexp(linear.high + (linear.low + low * linear.high + r * r * evaluate_polynomial(terms, r)),
                    static_cast<int>(binary_exponent));
}

/// Requires a finite `x` > 0. `pow` scales the result to a magnitude of up to 750, so it needs the extra precision.
DoubleDouble compute_log(double x) {
  LUTIN_ASSERT(x > 0 && x < infinity);
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < 0.7071) {
    mantissa *= 2;
    --exponent;
  }
  // log(mantissa) = 2 (s + s^3 / 3 + s^5 / 5 + ...)
  constexpr auto terms = make_odd_reciprocal_series<11>(5);
  constexpr DoubleDouble third{1.0 / 3, 0x1p-54 / 3};
  const DoubleDouble s = (mantissa - 1) / two_sum(mantissa, 1);
  const DoubleDouble square = s * s;
  const DoubleDouble half_log =
      s + s * square * (third + DoubleDouble{square.high * evaluate_polynomial(terms, square.high), 0});
  return two_sum(exponent * ln2_high, exponent * ln2_low) + DoubleDouble{2 * half_log.high, 2 * half_log.low};
}

}  // namespace

SinCos sin_cos(double angle) {
  const double magnitude = std::abs(angle);
  if (magnitude < 0x1p-27) return {angle, 1};
  return magnitude <= 0x1p20 ? compute_sin_cos(angle) : compute_sin_cos_large(angle);
}

double sin(double angle) { return sin_cos(angle).sin; }

double cos(double angle) { return sin_cos(angle).cos; }

double tan(double angle) {
  const SinCos result = sin_cos(angle);
  return result.sin / result.cos;
}

double asin(double x) { return atan2(x, std::sqrt((1 - x) * (1 + x))); }

double acos(double x) { return atan2(std::sqrt((1 - x) * (1 + x)), x); }

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  const double abs_x = std::abs(x);
  const double abs_y = std::abs(y);
  double slope = 0;
  if (abs_y != 0) slope = abs_x == abs_y ? 1 : std::min(abs_x, abs_y) / std::max(abs_x, abs_y);

  double angle = compute_atan(slope);
  if (abs_y > abs_x) {
    angle = pi / 2 + (pi_low / 2 + (x < 0 ? angle : -angle));
  } else if (std::signbit(x)) {
    angle = pi + (pi_low - angle);
  }
  return std::copysign(angle, y);
}

double exp(double x) { return compute_exp({x, 0}); }

double log(double x) {
  if (x == 0) return -infinity;
  if (x == infinity) return infinity;
  return x > 0 ? compute_log(x).high : not_a_number;
}

double pow(double base, double exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (std::isnan(base) || std::isnan(exponent)) return not_a_number;
  if (exponent == 2) return base * base;

  const double magnitude = std::abs(base);
  const bool is_zero_or_infinite = magnitude == 0 || magnitude == infinity;
  if (base < 0 && !is_zero_or_infinite && std::floor(exponent) != exponent) return not_a_number;
  const double sign = std::signbit(base) && std::abs(std::fmod(exponent, 2)) == 1 ? -1 : 1;
  if (magnitude == 1) return sign;
  if (is_zero_or_infinite || std::abs(exponent) > 0x1p70)
    return sign * ((magnitude > 1) == (exponent > 0) ? infinity : 0);
  return sign * compute_exp(compute_log(magnitude) * DoubleDouble{exponent, 0});
}

}  // namespace lutin::math
