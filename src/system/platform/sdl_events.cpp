#include "system/platform/sdl_events.hpp"

#include <memory>

namespace lutin::detail {
namespace {

using Kind = InputEvent::Kind;

std::optional<InputEvent> translate_key_event(const SDL_KeyboardEvent& event) {
  // Up to SDL_SCANCODE_RGUI, SDL's scancodes are USB HID usage IDs.
  if (event.keysym.scancode > SDL_SCANCODE_RGUI) return {};
  const SDL_Scancode code = event.keysym.scancode;
  const auto key = static_cast<Key>(code == SDL_SCANCODE_NONUSHASH ? SDL_SCANCODE_BACKSLASH : code);
  if (event.state == SDL_RELEASED) return InputEvent{.kind = Kind::key_release, .key = key};
  return InputEvent{.kind = event.repeat != 0 ? Kind::key_repeat : Kind::key_press, .key = key};
}

InputEvent translate_touch_event(const SDL_TouchFingerEvent& event, Vec2 window_size) {
  const auto touch_id = static_cast<int>(event.fingerId & 0x7fffffff);
  if (event.type == SDL_FINGERUP) return {.kind = Kind::lift, .index = touch_id};
  return {.kind = Kind::touch, .index = touch_id, .value = {event.x * window_size.x, event.y * window_size.y}};
}

}  // namespace

std::optional<InputEvent> translate_input_event(const SDL_Event& event, Size window_size) {
  switch (event.type) {
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
      // A touchpad also reports touches, but they are not in window coordinates.
      if (SDL_GetTouchDeviceType(event.tfinger.touchId) > SDL_TOUCH_DEVICE_DIRECT) return {};
      return translate_touch_event(event.tfinger, window_size);
    case SDL_TEXTEDITING: return InputEvent{.kind = Kind::compose, .text = event.edit.text};
    case SDL_TEXTEDITING_EXT: {
      const std::unique_ptr<char, decltype(&SDL_free)> text(event.editExt.text, SDL_free);
      return InputEvent{.kind = Kind::compose, .text = text.get()};
    }
    case SDL_DROPFILE: {
      const std::unique_ptr<char, decltype(&SDL_free)> path(event.drop.file, SDL_free);
      return InputEvent{.kind = Kind::drop, .text = path.get()};
    }
    case SDL_DROPTEXT: SDL_free(event.drop.file); return {};
    case SDL_KEYDOWN:
    case SDL_KEYUP: return translate_key_event(event.key);
    case SDL_TEXTINPUT: return InputEvent{.kind = Kind::text, .text = event.text.text};
    case SDL_MOUSEMOTION: return InputEvent{.kind = Kind::move, .value = {event.motion.x, event.motion.y}};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.button > SDL_BUTTON_X2) return {};
      return InputEvent{.kind = event.button.state == SDL_PRESSED ? Kind::mouse_press : Kind::mouse_release,
                        .button = static_cast<Mouse>(event.button.button - SDL_BUTTON_LEFT)};
    case SDL_MOUSEWHEEL:
      return InputEvent{.kind = Kind::wheel, .value = {event.wheel.preciseX + 0.0, 0.0 - event.wheel.preciseY}};
    default: return {};
  }
}

}  // namespace lutin::detail
