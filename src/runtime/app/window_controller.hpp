#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/app/game_instance.hpp"
#include "runtime/app/notification.hpp"
#include "runtime/devtools/overlay.hpp"
#include "system/platform/window.hpp"

namespace lutin::detail {

/// Connects a window to the active game. It routes events to the hotkeys, the overlay, the tool and the simulation's
/// queue, and presents frames with the letterbox, the overlay and vsync.
class WindowController {
 public:
  struct PollResult {
    bool is_close_requested = false;
  };

  /// The arguments must outlive it, and `context` must have a window.
  WindowController(const RunContext& context, Simulation& simulation, const Timings& timings)
      : context_(context), window_(*context.window), simulation_(simulation), timings_(timings) {}

  /// Gives the window the title and size of a game that has become active, and the default cursor.
  void activate_game(const Settings& settings);
  [[nodiscard]] PollResult poll_events(GameInstance& game);

  /// Marks what the window shows as out of date.
  void invalidate() { needs_present_ = true; }
  [[nodiscard]] bool needs_present() const { return needs_present_; }
  /// Shows `message` over the game for a while, unless it is empty.
  void notify_player(std::string message, Nanoseconds now) { notification_.update(std::move(message), now); }
  /// Presents the game's canvas if the window is visible and out of date. Returns whether it waited for vsync.
  bool present(GameInstance& game);
  /// Presents the loading screen.
  void present_progress(std::string_view title, std::size_t loaded_count, std::size_t total_count);

  /// While the developer has frozen the game, it ticks only when a single step is requested.
  [[nodiscard]] bool is_frozen() const { return is_frozen_; }
  bool take_step_request();

 private:
  [[nodiscard]] Vec2 get_pixel_density() const;
  [[nodiscard]] Transform get_window_to_canvas(GameInstance& game) const;
  [[nodiscard]] bool is_overlay_visible(GameInstance& game) const;
  [[nodiscard]] OverlayContent get_overlay_content(GameInstance& game) const;
  void release_keys(GameInstance& game);
  void handle_input(GameInstance& game, InputEvent event);
  /// These return whether they have consumed `event`.
  bool handle_hotkey(GameInstance& game, const InputEvent& event);
  bool handle_tool_event(GameInstance& game, const InputEvent& event);
  [[nodiscard]] bool is_paste_shortcut(const InputEvent& event) const;
  Canvas& clear_back_buffer(Color color);

  const RunContext& context_;
  Window& window_;
  Simulation& simulation_;
  const Timings& timings_;
  Overlay overlay_;
  Notification notification_;
  std::optional<Canvas> back_buffer_;  ///< Of the window's size, for a frame that is more than the game's canvas.
  bool needs_present_ = false;
  bool is_alt_held_ = false;
  bool is_command_held_ = false;
  bool is_frozen_ = false;
  int requested_step_count_ = 0;
};

}  // namespace lutin::detail
