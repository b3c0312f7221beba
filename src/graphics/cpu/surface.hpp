#pragma once

#include <memory>

#include "graphics/display_list/surface.hpp"

namespace lutin::detail {

/// Throws Error if no canvas can have this size.
[[nodiscard]] std::unique_ptr<Surface> make_cpu_surface(Size size);

}  // namespace lutin::detail
