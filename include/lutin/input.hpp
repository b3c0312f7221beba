// Input state is a pure function of the InputEvents applied to it, and changes only between ticks. A replay therefore
// needs only the events, and a test needs no window.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lutin/action.hpp"
#include "lutin/gamepad.hpp"
#include "lutin/geometry.hpp"
#include "lutin/input_event.hpp"
#include "lutin/keys.hpp"

namespace lutin {

/// A touch point, in the canvas's logical pixels. It is listed from the tick in which it begins to the tick in which it
/// ends.
struct Touch {
  int id = 0;
  Vec2 position;
  Vec2 start;             ///< The position at which the touch began.
  Vec2 previous;          ///< The position in the previous tick.
  bool pressed = false;   ///< The touch began in this tick.
  bool released = false;  ///< The touch ended in this tick.
};

/// The state of all input devices in one tick. A control that goes down and up between two ticks is both pressed and
/// released in the second.
class Input {
 public:
  /// The maximum number of simultaneous touches. Further ones are ignored.
  static constexpr std::size_t max_touches = 16;

  /// Calls `set_dead_zone(dead_zone)`.
  explicit Input(double dead_zone = 0.2);

  // `control` is a Key, a Mouse button, a Pad control of any player, or a Rect touch zone.

  /// Returns whether `control` is down.
  [[nodiscard]] bool held(const Binding& control) const { return get_state(control).held; }
  /// Returns whether `control` went down since the previous tick.
  [[nodiscard]] bool pressed(const Binding& control) const { return get_state(control).pressed; }
  /// Returns whether `control` went up since the previous tick.
  [[nodiscard]] bool released(const Binding& control) const { return get_state(control).released; }
  /// Returns whether any binding of `action` is down.
  [[nodiscard]] bool held(const Action& action) const { return get_state(action).held; }
  /// Returns whether any binding of `action` went down since the previous tick.
  [[nodiscard]] bool pressed(const Action& action) const { return get_state(action).pressed; }
  /// Returns whether a binding of `action` went up since the previous tick, and none is still down.
  [[nodiscard]] bool released(const Action& action) const { return get_state(action).released; }
  /// Returns whether `key` was pressed or auto-repeated since the previous tick. Use it for text editing.
  [[nodiscard]] bool repeated(Key key) const { return get_state(key).repeated; }
  /// Returns the analog value of `control`, in [0, 1]. A button press shorter than a tick gives 1 for that tick. If
  /// `player` is set, only that player's gamepad is read.
  [[nodiscard]] double value(const Binding& control, std::optional<int> player = {}) const;
  /// Returns the maximum analog value of the bindings of `action`.
  [[nodiscard]] double value(const Action& action) const;

  /// Returns `value(positive) - value(negative)`, in [-1, 1].
  [[nodiscard]] double axis(const Binding& negative, const Binding& positive) const {
    return value(positive) - value(negative);
  }
  [[nodiscard]] double axis(const Action& negative, const Action& positive) const {
    return value(positive) - value(negative);
  }
  /// Returns the direction of the arrow keys, WASD, the d-pads and the left sticks, with a length of at most 1.
  [[nodiscard]] Vec2 direction() const;
  /// Returns the direction of the four actions of `steering`, with a length of at most 1.
  [[nodiscard]] Vec2 direction(const Steering& steering) const;

  /// Returns the pointer position in the canvas's logical pixels. It is outside the canvas over the letterbox, and
  /// until the pointer first moves.
  [[nodiscard]] Vec2 pointer() const { return pointer_; }
  /// Returns the wheel movement since the previous tick, in notches. Positive y scrolls down.
  [[nodiscard]] Vec2 wheel() const { return wheel_; }
  /// Returns the active touches. The primary touch also emulates the mouse.
  [[nodiscard]] std::span<const Touch> touches() const;
  /// Returns the gamepad of `player`. Throws Error unless `player` is in [0, `max_players`).
  [[nodiscard]] const Gamepad& gamepad(int player = 0) const;

  /// Returns the UTF-8 text that was typed or pasted since the previous tick.
  [[nodiscard]] std::string_view text() const { return text_; }
  /// Returns the uncommitted (preedit) text of the input method (IME). Draw it at the caret.
  [[nodiscard]] std::string_view composition() const { return composition_; }

  /// Returns the paths of the files that were dropped on the window since the previous tick.
  [[nodiscard]] std::span<const std::string> dropped_files() const;

  /// Returns whether the window was asked to close. The run ends after this tick, unless the game calls
  /// `App::postpone_close`.
  [[nodiscard]] bool close_requested() const { return has_event(InputEvent::Kind::close); }
  /// Returns whether the window lost the keyboard focus since the previous tick.
  [[nodiscard]] bool focus_lost() const { return has_event(InputEvent::Kind::focus_lost); }
  /// Returns whether the window has the keyboard focus. It is true until the focus is first lost.
  [[nodiscard]] bool has_focus() const { return has_focus_; }

  /// Returns a key, button or gamepad control that was pressed in this tick, if any. Use it for "press any key" and for
  /// rebinding.
  [[nodiscard]] std::optional<Binding> any_pressed() const;
  /// Returns the events since the previous tick, in order.
  [[nodiscard]] std::span<const InputEvent> events() const;
  /// Returns the pointer position before `events()` were applied.
  [[nodiscard]] Vec2 previous_pointer() const { return previous_pointer_; }

  /// Begins a tick by clearing the per-tick state. The game loop calls this and `apply`; a test may call them too.
  void next_tick();
  /// Applies `event`. Returns false, with no effect, if it is invalid in the current state, such as the release of a
  /// key that is up.
  bool apply(const InputEvent& event);
  /// Sets the `radius` of the sticks' dead zone. Throws Error unless it is in [0, 1).
  void set_dead_zone(double radius);

 private:
  [[nodiscard]] detail::ButtonState get_state(const Binding& control, std::optional<int> player = {}) const;
  [[nodiscard]] detail::ButtonState get_state(const Action& action) const;
  [[nodiscard]] std::span<const Gamepad> get_gamepads(std::optional<int> player) const;
  [[nodiscard]] bool has_event(InputEvent::Kind kind) const;
  bool update_state(const InputEvent& event);
  bool update_gamepad(const InputEvent& event);
  bool update_touch(const InputEvent& event);

  std::array<detail::ButtonState, 256> keys_{};
  std::array<detail::ButtonState, 5> buttons_{};
  std::array<Gamepad, max_players> gamepads_{};
  std::vector<Touch> touches_;
  Vec2 pointer_ = {-1, -1};
  Vec2 previous_pointer_ = pointer_;
  Vec2 wheel_;
  std::string text_;
  std::string composition_;
  std::vector<std::string> dropped_files_;
  std::vector<InputEvent> events_;
  bool has_focus_ = true;
};

}  // namespace lutin
