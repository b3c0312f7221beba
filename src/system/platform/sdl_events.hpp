#pragma once

#include <SDL_events.h>

#include <optional>

#include "lutin/input_event.hpp"

namespace lutin::detail {

/// Converts a keyboard, mouse, touch or drop `event`, and frees the memory that it owns. Returns `std::nullopt` for
/// other events.
[[nodiscard]] std::optional<InputEvent> translate_input_event(const SDL_Event& event, Size window_size);

}  // namespace lutin::detail
