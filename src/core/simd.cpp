#include "core/simd.hpp"

#include <hwy/targets.h>

namespace lutin::detail {

std::vector<std::int64_t> get_simd_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

void use_simd_target(std::int64_t target) {
  (void)get_simd_targets();  // Cache the CPU's real targets before overriding Highway's detection.
  hwy::SetSupportedTargetsForTest(target);
}

}  // namespace lutin::detail
