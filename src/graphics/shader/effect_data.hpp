#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "graphics/shader/ir.hpp"

namespace lutin::detail {

/// The state that all copies of an Effect share. `mutex` guards the other members. A draw renders from a snapshot, so
/// it never holds the lock while shading, and never writes to this object.
struct EffectData {
  mutable std::mutex mutex;
  EffectState state;
  std::vector<std::string> removed_uniforms;  ///< Names that a hot reload removed, or whose type it changed.

  [[nodiscard]] EffectState take_snapshot() const {
    const std::scoped_lock lock(mutex);
    return state;
  }
};

}  // namespace lutin::detail
