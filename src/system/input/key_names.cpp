#include "system/input/key_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "core/numbers.hpp"

namespace lutin {
namespace {

/// Indexed by Key. Unassigned values have empty codes.
constexpr std::array<std::string_view, 256> key_codes = [] {
  std::array<std::string_view, 256> table{};
  const auto assign_codes = [&](Key first, std::string_view words) {
    for (auto key = static_cast<std::size_t>(first); !words.empty(); ++key) {
      table[key] = words.substr(0, words.find(' '));
      words.remove_prefix(std::min(words.size(), table[key].size() + 1));
    }
  };
  table.fill("");
  assign_codes(
      Key::a,
      "KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV "
      "KeyW KeyX KeyY KeyZ Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 "
      "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash");
  assign_codes(
      Key::semicolon,
      "Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 "
      "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp "
      "NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter "
      "Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0 NumpadDecimal "
      "IntlBackslash ContextMenu Power NumpadEqual F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24");
  assign_codes(Key::numpad_comma, "NumpadComma");
  assign_codes(Key::intl_ro, "IntlRo KanaMode IntlYen Convert NonConvert");
  assign_codes(Key::lang1, "Lang1 Lang2");
  assign_codes(Key::control_left, "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight");
  return table;
}();

struct ControlName {
  std::string_view code;
  std::string_view label;
};

constexpr std::array<ControlName, 5> mouse_names = {{{"MouseLeft", "Left click"},
                                                     {"MouseMiddle", "Middle click"},
                                                     {"MouseRight", "Right click"},
                                                     {"MouseBack", "Mouse back"},
                                                     {"MouseForward", "Mouse forward"}}};

constexpr std::array<ControlName, detail::pad_control_count> pad_names = {{
    {"PadSouth", "Pad A"},
    {"PadEast", "Pad B"},
    {"PadWest", "Pad X"},
    {"PadNorth", "Pad Y"},
    {"PadBack", "Back"},
    {"PadGuide", "Guide"},
    {"PadStart", "Start"},
    {"PadLeftClick", "L3"},
    {"PadRightClick", "R3"},
    {"PadLeftShoulder", "LB"},
    {"PadRightShoulder", "RB"},
    {"PadUp", "Pad up"},
    {"PadDown", "Pad down"},
    {"PadLeft", "Pad left"},
    {"PadRight", "Pad right"},
    {"PadLeftStickLeft", "Stick left"},
    {"PadLeftStickRight", "Stick right"},
    {"PadLeftStickUp", "Stick up"},
    {"PadLeftStickDown", "Stick down"},
    {"PadRightStickLeft", "R stick left"},
    {"PadRightStickRight", "R stick right"},
    {"PadRightStickUp", "R stick up"},
    {"PadRightStickDown", "R stick down"},
    {"PadLeftTrigger", "LT"},
    {"PadRightTrigger", "RT"},
}};

template <class Control, std::size_t Count>
std::optional<Binding> find_code(const std::array<ControlName, Count>& names, std::string_view code) {
  const auto found = std::ranges::find(names, code, &ControlName::code);
  if (found == names.end()) return {};
  return static_cast<Control>(found - names.begin());
}

/// `binding` must hold a Mouse or a Pad.
const ControlName& get_control_name(const Binding& binding) {
  if (const Mouse* button = std::get_if<Mouse>(&binding)) return mouse_names.at(static_cast<std::size_t>(*button));
  return pad_names.at(static_cast<std::size_t>(std::get<Pad>(binding)));
}

std::optional<Binding> parse_touch_zone(std::string_view code) {
  if (!code.starts_with("Touch:")) return {};
  Rect zone;
  for (double* field : {&zone.x, &zone.y, &zone.width, &zone.height}) {
    const std::size_t colon = code.find(':');
    if (colon == std::string_view::npos) return {};
    code.remove_prefix(colon + 1);
    const auto number = detail::parse_number<double>(code.substr(0, code.find(':')));
    if (!number) return {};
    *field = *number;
  }
  return zone;
}

bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }

/// Key caps are labeled in upper case. This handles Latin-1, Greek and Cyrillic.
char32_t to_upper(char32_t letter) {
  const auto is_in_range = [&](char32_t first, char32_t last) { return letter >= first && letter <= last; };
  const bool has_upper_case =
      is_in_range(U'a', U'z') || is_in_range(U'à', U'þ') || is_in_range(U'α', U'ω') || is_in_range(U'а', U'я');
  return has_upper_case && letter != U'÷' && letter != U'ς' ? letter - 32 : letter;
}

std::string encode_utf8(char32_t character) {
  if (character < 0x80) return {static_cast<char>(character)};
  std::string bytes;
  char32_t lead_byte_max = 0x3f;
  for (; character > lead_byte_max; lead_byte_max >>= 1) {
    bytes.insert(bytes.begin(), static_cast<char>(0x80 | (character & 0x3f)));
    character >>= 6;
  }
  return static_cast<char>(~lead_byte_max << 1 | character) + bytes;
}

char32_t get_us_character(Key key) {
  constexpr std::string_view characters = R"(abcdefghijklmnopqrstuvwxyz1234567890     -=[]\ ;'`,./)";
  const auto index = static_cast<std::size_t>(key) - static_cast<std::size_t>(Key::a);
  return index < characters.size() ? static_cast<char32_t>(characters[index]) : 0;
}

/// Converts "PageUp" to "Page Up".
std::string split_camel_case(std::string_view code) {
  std::string words;
  for (const char letter : code) {
    if (!words.empty() && is_lower(words.back()) && !is_lower(letter)) words += ' ';
    words += letter;
  }
  return words;
}

}  // namespace

std::string_view key_code(Key key) { return key_codes[static_cast<std::uint8_t>(key)]; }

std::optional<Key> key_from_code(std::string_view code) {
  const auto found = std::find(key_codes.begin(), key_codes.end(), code);
  if (code.empty() || found == key_codes.end()) return {};
  return static_cast<Key>(found - key_codes.begin());
}

std::string detail::get_binding_code(const Binding& binding) {
  if (const Key* key = std::get_if<Key>(&binding)) return std::string(key_code(*key));
  const Rect* zone = std::get_if<Rect>(&binding);
  if (zone == nullptr) return std::string(get_control_name(binding).code);
  return fmt::format("Touch:{}:{}:{}:{}", zone->x, zone->y, zone->width, zone->height);
}

std::optional<Binding> detail::binding_from_code(std::string_view code) {
  if (const auto key = key_from_code(code)) return *key;
  if (code.starts_with("Mouse")) return find_code<Mouse>(mouse_names, code);
  return code.starts_with("Pad") ? find_code<Pad>(pad_names, code) : parse_touch_zone(code);
}

std::string detail::get_binding_label(const Binding& binding) {
  if (const Key* key = std::get_if<Key>(&binding)) return get_key_label(*key, 0);
  return std::string(std::holds_alternative<Rect>(binding) ? "Touch" : get_control_name(binding).label);
}

std::string detail::get_key_label(Key key, char32_t character) {
  // Every layout labels the top row with digits, although AZERTY needs Shift to type them.
  if (character == 0 || (key >= Key::digit1 && key <= Key::digit0)) character = get_us_character(key);
  if (character > U' ' && character != 0x7f) return encode_utf8(to_upper(character));

  const std::string_view code = key_code(key);
  if (key == Key::escape) return "Esc";
  if (code.starts_with("Arrow")) return std::string(code.substr(5));
  if (key < Key::control_left) return split_camel_case(code);
  const std::string_view side = code.ends_with("Left") ? "Left" : "Right";
  return split_camel_case(std::string(side).append(code.substr(0, code.size() - side.size())));
}

std::string_view detail::suggest_key_code(std::string_view word) {
  const auto equals_ignoring_case = [](char a, char b) {
    return (is_upper(a) ? a + 32 : a) == (is_upper(b) ? b + 32 : b);
  };
  const std::string text(word);
  for (const std::string& candidate : {text, "Key" + text, "Digit" + text, "Arrow" + text, text + "Left"}) {
    for (const std::string_view code : key_codes) {
      if (std::equal(code.begin(), code.end(), candidate.begin(), candidate.end(), equals_ignoring_case)) return code;
    }
  }
  return {};
}

}  // namespace lutin
