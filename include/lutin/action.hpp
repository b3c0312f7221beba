#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "lutin/gamepad.hpp"
#include "lutin/geometry.hpp"
#include "lutin/keys.hpp"

namespace lutin {

class Saves;

/// A control that triggers an action. A Rect is a touch zone, in the canvas's logical pixels.
using Binding = std::variant<Key, Mouse, Pad, Rect>;

/// A named input action that is independent of the device: query it with `input.pressed(jump)`. Copies share their
/// state.
class Action {
 public:
  /// Constructs an action that any of `bindings` triggers. If `player` is set, only that player's gamepad is read.
  Action(std::string name, std::vector<Binding> bindings, std::optional<int> player = {});

  /// Returns the name that was passed to the constructor.
  [[nodiscard]] const std::string& name() const { return data_->name; }
  /// Returns the current bindings. `Actions::rebind` and `Actions::reset` invalidate the span.
  [[nodiscard]] std::span<const Binding> bindings() const;
  /// Returns the index of the player whose gamepad is read, or `std::nullopt` for all gamepads.
  [[nodiscard]] std::optional<int> player() const { return data_->player; }

  friend bool operator==(const Action&, const Action&) = default;

 private:
  friend class Actions;

  struct Data {
    std::string name;
    std::vector<Binding> defaults;
    std::vector<Binding> bindings;
    std::optional<int> player;
  };
  std::shared_ptr<Data> data_;
};

/// Four actions that form a direction, for `Input::direction`.
struct Steering {
  Action up;
  Action down;
  Action left;
  Action right;
};

/// A registry of actions that the player can rebind.
class Actions {
 public:
  /// Persists changed bindings in `saves`, which must outlive this object.
  explicit Actions(Saves& saves) : saves_(saves) {}

  /// Returns the action `name`, and creates it with `defaults` on first use. Throws Error if it exists with a different
  /// `player`.
  Action add(std::string_view name, std::vector<Binding> defaults, std::optional<int> player = {});
  /// Adds "Up", "Down", "Left" and "Right", bound to the arrow keys, WASD, the d-pad and the left stick.
  Steering add_steering();
  /// Returns every action that has been added.
  [[nodiscard]] std::span<const Action> all() const;

  /// Makes `binding` the primary binding of `action` for its device class: keyboard and mouse, gamepad, or touch. If
  /// another action had `binding`, it receives the replaced binding, or shares `binding` if it would otherwise be
  /// unreachable.
  void rebind(const Action& action, const Binding& binding);
  /// Restores the default bindings of every action.
  void reset();

 private:
  void save(const Action& action);

  Saves& saves_;
  std::vector<Action> actions_;
};

}  // namespace lutin
