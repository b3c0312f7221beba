#pragma once

#include <cstdint>

namespace lutin::detail {

struct GpuUsage {
  std::uint64_t draw_calls = 0;      ///< Cumulative.
  std::uint64_t uploaded_bytes = 0;  ///< Cumulative.
  std::uint64_t texture_bytes = 0;   ///< Currently allocated.
};

}  // namespace lutin::detail
