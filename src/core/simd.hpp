#pragma once

#include <cstdint>
#include <vector>

namespace lutin::detail {

/// Returns the Highway SIMD targets that both this build and this CPU support, best first.
[[nodiscard]] std::vector<std::int64_t> get_simd_targets();
/// Forces every kernel to dispatch to `target`; 0 selects the best. It must not be called while rendering.
void use_simd_target(std::int64_t target);

}  // namespace lutin::detail
