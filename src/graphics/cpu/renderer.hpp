#pragma once

#include "graphics/display_list/list.hpp"

namespace lutin::detail {

/// Renders `list` into `target`, which must have no concurrent reader.
void render_on_cpu(const DisplayList& list, Bitmap& target);

/// If `enabled` is false, every draw uses the generic kernel and nothing is culled. The pixels must be identical.
void set_cpu_fast_paths_enabled(bool enabled);

}  // namespace lutin::detail
