#pragma once

#include <cstdint>

namespace lutin {

/// The shape of the mouse pointer, for `App::set_cursor`.
enum class Cursor : std::uint8_t { arrow, hand, text, crosshair, move, resize_x, resize_y, hidden };

}  // namespace lutin
