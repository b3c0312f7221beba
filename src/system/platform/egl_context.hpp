#pragma once

#include <memory>

#include "graphics/gl/context.hpp"

namespace lutin::detail {

enum class GlDialect : char { any, desktop, es };

/// Creates a headless GL context, on a GPU if there is one. Throws Error if there is no driver.
[[nodiscard]] std::unique_ptr<gl::Context> make_offscreen_context(GlDialect dialect = GlDialect::any);

}  // namespace lutin::detail
