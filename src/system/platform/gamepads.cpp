#include "system/platform/gamepads.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>

namespace lutin::detail {

using Kind = InputEvent::Kind;

// Pad and PadAxis have the same values as SDL's buttons and axes.
static_assert(static_cast<int>(Pad::right) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
static_assert(static_cast<int>(PadAxis::right_trigger) == SDL_CONTROLLER_AXIS_TRIGGERRIGHT);

Gamepads::Gamepads() {
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  is_initialized_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

Gamepads::~Gamepads() {
  slots_ = {};
  if (is_initialized_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

int Gamepads::find_player(SDL_JoystickID id) const {
  const auto slot = std::ranges::find(slots_, id, &PlayerSlot::id);
  return slot == slots_.end() ? -1 : static_cast<int>(slot - slots_.begin());
}

std::optional<InputEvent> Gamepads::connect(int device_index) {
  const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device_index);
  if (id < 0 || find_player(id) >= 0) return {};
  const SDL_JoystickGUID guid = SDL_JoystickGetDeviceGUID(device_index);
  auto slot = std::ranges::find_if(slots_, [&](const PlayerSlot& candidate) {
    return !candidate.pad && std::ranges::equal(candidate.guid.data, guid.data);
  });
  if (slot == slots_.end())
    slot = std::ranges::find_if(slots_, [](const PlayerSlot& candidate) { return !candidate.pad; });
  if (slot == slots_.end()) return {};
  slot->pad.reset(SDL_GameControllerOpen(device_index));
  if (!slot->pad) return {};
  slot->id = id;
  slot->guid = guid;
  return InputEvent{.kind = Kind::pad_connect, .index = find_player(id)};
}

std::optional<InputEvent> Gamepads::translate(const SDL_Event& event) {
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED: return connect(event.cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED: {
      const int player = find_player(event.cdevice.which);
      if (player < 0) return {};
      slots_[player] = {.guid = slots_[player].guid};
      return InputEvent{.kind = Kind::pad_disconnect, .index = player};
    }
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      if (event.cbutton.button > SDL_CONTROLLER_BUTTON_DPAD_RIGHT) return {};
      return InputEvent{.kind = event.cbutton.state == SDL_PRESSED ? Kind::pad_press : Kind::pad_release,
                        .pad = static_cast<Pad>(event.cbutton.button),
                        .index = find_player(event.cbutton.which)};
    case SDL_CONTROLLERAXISMOTION:
      // Quantizing to 0.001 is imperceptible, and keeps recordings small.
      return InputEvent{.kind = Kind::pad_axis,
                        .axis = static_cast<PadAxis>(event.caxis.axis),
                        .index = find_player(event.caxis.which),
                        .value = {std::round(event.caxis.value * 1000.0 / SDL_JOYSTICK_AXIS_MAX) / 1000, 0}};
    default: return {};
  }
}

void Gamepads::rumble(int player, double strength, double seconds) {
  if (player < 0 || player >= max_players || !slots_[player].pad || !(strength >= 0 && seconds >= 0)) return;
  const auto level = static_cast<Uint16>(std::min(strength, 1.0) * 0xffff);
  SDL_GameControllerRumble(slots_[player].pad.get(), level, level, static_cast<Uint32>(std::min(seconds, 60.0) * 1000));
}

}  // namespace lutin::detail
