#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "lutin/assert.hpp"

namespace lutin {

// clang-format off
/// A physical key (scancode), independent of the keyboard layout: `Key::w` is labeled Z on an AZERTY keyboard.
/// The names follow the W3C's `KeyboardEvent.code`, and the values are USB HID usage IDs.
enum class Key : std::uint8_t {
  none,
  a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  digit1, digit2, digit3, digit4, digit5, digit6, digit7, digit8, digit9, digit0,
  enter, escape, backspace, tab, space, minus, equal, bracket_left, bracket_right, backslash,
  semicolon = 51, quote, backquote, comma, period, slash, caps_lock,
  f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  print_screen, scroll_lock, pause, insert, home, page_up, delete_forward, end, page_down,
  arrow_right, arrow_left, arrow_down, arrow_up,
  num_lock, numpad_divide, numpad_multiply, numpad_subtract, numpad_add, numpad_enter,
  numpad1, numpad2, numpad3, numpad4, numpad5, numpad6, numpad7, numpad8, numpad9, numpad0, numpad_decimal,
  intl_backslash, context_menu, power, numpad_equal,
  f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24,
  numpad_comma = 133, intl_ro = 135, kana_mode, intl_yen, convert, non_convert, lang1 = 144, lang2,
  control_left = 224, shift_left, alt_left, meta_left, control_right, shift_right, alt_right, meta_right,
};
// clang-format on

/// Returns the top-row key for `digit`, which must be in [0, 9].
[[nodiscard]] constexpr Key digit_key(int digit) {
  LUTIN_ASSERT(digit >= 0 && digit <= 9);
  return static_cast<Key>(static_cast<int>(Key::digit1) + (digit + 9) % 10);
}

/// A mouse button.
enum class Mouse : std::uint8_t { left, middle, right, back, forward };

/// Returns the W3C code of `key`, such as "KeyW" or "ArrowUp", or "" if it has none. To show a key to the player, use
/// `App::label`.
[[nodiscard]] std::string_view key_code(Key key);
/// Returns the key with the W3C code `code`, or `std::nullopt` if there is none. The match is case-sensitive.
[[nodiscard]] std::optional<Key> key_from_code(std::string_view code);

}  // namespace lutin
