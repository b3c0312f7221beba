#pragma once

#include <cstdint>
#include <string>

#include "lutin/gamepad.hpp"
#include "lutin/geometry.hpp"
#include "lutin/keys.hpp"

namespace lutin {

/// One event from an input device or the window. A replay is a sequence of these.
struct InputEvent {
  /// The event type, which determines the fields that are used.
  enum class Kind : std::uint8_t {
    key_press,
    key_repeat,
    key_release,
    mouse_press,
    mouse_release,
    move,
    wheel,
    text,
    compose,  ///< The input method's (IME) preedit text changed.
    pad_connect,
    pad_disconnect,
    pad_press,
    pad_release,
    pad_axis,
    touch,  ///< A touch began or moved.
    lift,   ///< A touch ended.
    drop,   ///< A file was dropped on the window.
    close,  ///< The player or the system requested that the window close.
    focus_lost,
    focus_gained,
  };

  Kind kind = Kind::move;
  Key key{};
  Mouse button{};
  Pad pad{};
  PadAxis axis{};
  int index = 0;     ///< The player index, or the touch ID.
  Vec2 value;        ///< The pointer or touch position, the wheel delta, or in x the axis value.
  std::string text;  ///< The typed text or the file path, in UTF-8.

  friend bool operator==(const InputEvent&, const InputEvent&) = default;
};

}  // namespace lutin
