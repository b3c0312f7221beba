#pragma once

#include "lutin/geometry.hpp"

namespace lutin::detail {

/// Returns whether all `values` are finite, with a single branch: x * 0 is 0 unless x is infinite or NaN.
template <Number... Values>
constexpr bool all_finite(Values... values) {
  return (... + (values * 0.0)) == 0;
}

constexpr bool all_finite(const Transform& t) { return all_finite(t.a, t.b, t.c, t.d, t.e, t.f); }

}  // namespace lutin::detail
