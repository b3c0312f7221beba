#pragma once

namespace lutin {

/// Half a turn, in radians.
inline constexpr double pi = 3.14159265358979323846;
/// A full turn, in radians.
inline constexpr double tau = 2 * pi;

/// Deterministic elementary functions: unlike the standard library's, their results are bit-identical on every
/// platform, so a simulation that uses them replays anywhere. (`std::sqrt`, `std::floor` and `std::fmod` are exact, so
/// they are deterministic too.) An argument outside a function's domain gives NaN.
namespace math {

/// The sine and the cosine of one angle.
struct SinCos {
  double sin;
  double cos;
};

/// Returns the sine and the cosine of `angle` radians, for the cost of one of them.
[[nodiscard]] SinCos sin_cos(double angle);
/// Returns the sine of `angle` radians.
[[nodiscard]] double sin(double angle);
/// Returns the cosine of `angle` radians.
[[nodiscard]] double cos(double angle);
/// Returns the tangent of `angle` radians.
[[nodiscard]] double tan(double angle);
/// Returns the arc sine of `x` in radians, in [-pi/2, pi/2].
[[nodiscard]] double asin(double x);
/// Returns the arc cosine of `x` in radians, in [0, pi].
[[nodiscard]] double acos(double x);
/// Returns the angle of the vector (`x`, `y`) in radians, in [-pi, pi].
[[nodiscard]] double atan2(double y, double x);
/// Returns e raised to the power `x`.
[[nodiscard]] double exp(double x);
/// Returns the natural logarithm of `x`.
[[nodiscard]] double log(double x);
/// Returns `base` raised to the power `exponent`.
[[nodiscard]] double pow(double base, double exponent);

}  // namespace math
}  // namespace lutin
