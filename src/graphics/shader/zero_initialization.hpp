// GLSL leaves a variable without an initializer undefined, and Lutin defines it as zero. Lowering zeroes a function's
// variables at each call. That does not cover a declaration in a loop body, or an `out` parameter of a call in one, and
// SPIR-V does not record where a variable was declared. So this pass adds explicit initializers to the source.
#pragma once

#include <string>
#include <string_view>

namespace lutin::detail::effect {

/// Each initializer is a variable of the same type whose name has this prefix. It is never written, so it is zero.
inline constexpr std::string_view zero_variable_prefix = "lutin_internal_zero";

/// Returns `glsl` with an initializer for each local variable and `out` parameter. Line numbers are unchanged. Macros
/// are not expanded, so the result does not compile if a macro makes a statement look like a declaration.
[[nodiscard]] std::string add_zero_initializers(std::string_view glsl);

}  // namespace lutin::detail::effect
