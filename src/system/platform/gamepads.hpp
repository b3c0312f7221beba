#pragma once

#include <SDL_events.h>

#include <array>
#include <memory>
#include <optional>

#include "lutin/input_event.hpp"

namespace lutin::detail {

/// Handles hotplugging: assigns each connected gamepad a player index, and the same index when it reconnects.
class Gamepads {
 public:
  /// If SDL's gamepad subsystem fails to initialize, no gamepad is ever reported.
  Gamepads();
  Gamepads(const Gamepads&) = delete;
  Gamepads& operator=(const Gamepads&) = delete;
  ~Gamepads();

  [[nodiscard]] std::optional<InputEvent> translate(const SDL_Event& event);
  void rumble(int player, double strength, double seconds);

 private:
  struct ControllerCloser {
    void operator()(SDL_GameController* pad) const { SDL_GameControllerClose(pad); }
  };
  struct PlayerSlot {
    std::unique_ptr<SDL_GameController, ControllerCloser> pad;
    SDL_JoystickID id = -1;
    SDL_JoystickGUID guid{};  ///< Of the last gamepad in this slot.
  };

  std::optional<InputEvent> connect(int device_index);
  [[nodiscard]] int find_player(SDL_JoystickID id) const;

  bool is_initialized_;
  std::array<PlayerSlot, max_players> slots_;
};

}  // namespace lutin::detail
