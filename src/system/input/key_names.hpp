// Names of keys and buttons: stable codes for replays and saves, and labels for prompts.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "lutin/action.hpp"

namespace lutin::detail {

/// Indexed by PadAxis.
inline constexpr std::array<std::string_view, 6> axis_codes = {"LeftX",  "LeftY",       "RightX",
                                                               "RightY", "LeftTrigger", "RightTrigger"};

/// Returns the code of `binding`, which has no spaces: "KeyW", "MouseLeft", "PadSouth" or "Touch:0:0:80:40".
[[nodiscard]] std::string get_binding_code(const Binding& binding);
[[nodiscard]] std::optional<Binding> binding_from_code(std::string_view code);

/// Returns the display label of `key`. `character` is the code point that the active layout assigns to it, or 0 to
/// assume the US layout.
[[nodiscard]] std::string get_key_label(Key key, char32_t character);
/// Returns the display label of `binding`, assuming the US layout.
[[nodiscard]] std::string get_binding_label(const Binding& binding);

/// Returns the key code that an inexact `word` such as "left", "w" or "SPACE" probably means, or "".
[[nodiscard]] std::string_view suggest_key_code(std::string_view word);

}  // namespace lutin::detail
