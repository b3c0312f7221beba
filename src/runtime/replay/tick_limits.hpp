#pragma once

#include <cstdint>

namespace lutin::detail {

/// The range of tick rates and frame rates, in hertz.
inline constexpr double min_rate = 0.01;
inline constexpr double max_rate = 10'000;
inline constexpr std::int64_t max_tick_count = 1'000'000'000'000;

}  // namespace lutin::detail
