// Interprets the IR on the CPU. Each instruction processes a span of pixels with SIMD, which amortizes the dispatch.
#pragma once

#include "graphics/image/bitmap.hpp"
#include "graphics/shader/ir.hpp"

namespace lutin::detail {

/// Shades every pixel of `target`, which must not be an image of `call`. Throws Error if loops exceed `max_repeats`.
void run_effect(const EffectCall& call, Bitmap& target);

/// Returns the result of `op` on `a`, `b` and `c`, for constant folding. `op` must depend only on its operands.
[[nodiscard]] std::uint32_t evaluate(Op op, std::uint32_t a, std::uint32_t b, std::uint32_t c);

}  // namespace lutin::detail
