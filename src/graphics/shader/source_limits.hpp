#pragma once

#include <cstddef>
#include <string_view>

namespace lutin::detail::effect {

/// The maximum number of scalars in an effect's variables.
inline constexpr std::size_t max_slots = 8192;

/// Throws Error, with `name` and the line, if `glsl` would make glslang take excessive time or overflow the stack.
void check_source_limits(std::string_view glsl, std::string_view name);

}  // namespace lutin::detail::effect
