#pragma once

#include "lutin/math.hpp"

namespace lutin::detail {

/// Exponential decay: the solution of dv/dt = a - `rate` v over `time` seconds, as coefficients of the initial velocity
/// and of the acceleration a.
struct Decay {
  double factor;           ///< e^(-rate time)
  double integral;         ///< The integral of the decay factor over `time`.
  double second_integral;  ///< The second integral.

  Decay(double rate, double time) {
    const double x = rate * time;
    if (x > -0.01 && x < 0.01) {
      // Near zero the closed forms suffer catastrophic cancellation, and the Taylor series needs few terms.
      const double series = (1 - x / 3 * (1 - x / 4 * (1 - x / 5 * (1 - x / 6 * (1 - x / 7))))) / 2;
      second_integral = time * time * series;
      integral = time - rate * second_integral;
      factor = 1 - rate * integral;
    } else {
      factor = math::exp(-x);
      integral = (1 - factor) / rate;
      second_integral = (time - integral) / rate;
    }
  }

  template <class T>
  [[nodiscard]] T velocity(T initial_velocity, T acceleration) const {
    return initial_velocity * factor + acceleration * integral;
  }
  template <class T>
  [[nodiscard]] T distance(T initial_velocity, T acceleration) const {
    return initial_velocity * integral + acceleration * second_integral;
  }
};

}  // namespace lutin::detail
