#pragma once

#include "graphics/shader/module.hpp"

namespace lutin::detail::effect {

/// Compiles `module` for both renderers. Throws Error, with `name` and the line, for an unsupported construct.
[[nodiscard]] EffectCode lower(const Module& module, const std::string& name);

}  // namespace lutin::detail::effect
