#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "lutin/geometry.hpp"

namespace lutin {

// clang-format off
/// A gamepad control, named by position: `south` is A on an Xbox controller and cross on a PlayStation controller.
/// Each stick direction and each trigger also acts as a digital button.
enum class Pad : std::uint8_t {
  south, east, west, north, back, guide, start, left_click, right_click, left_shoulder, right_shoulder,
  up, down, left, right,
  left_stick_left, left_stick_right, left_stick_up, left_stick_down,
  right_stick_left, right_stick_right, right_stick_up, right_stick_down,
  left_trigger, right_trigger,
};
// clang-format on

/// An analog axis. Stick axes are in [-1, 1], positive right and down. Triggers are in [0, 1].
enum class PadAxis : std::uint8_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger };

/// The number of gamepad slots. Player indices are in [0, `max_players`).
inline constexpr int max_players = 8;

namespace detail {

inline constexpr std::size_t pad_control_count = static_cast<std::size_t>(Pad::right_trigger) + 1;

/// The level and the edges of a key or button in one tick.
struct ButtonState {
  bool held = false;
  bool pressed = false;
  bool released = false;
  bool repeated = false;

  /// Sets `held` to `down` and records the edge. Returns false if the state is unchanged.
  bool set_down(bool down);
};

}  // namespace detail

/// The state of one player's gamepad in the current tick. A disconnected gamepad reports neutral values.
class Gamepad {
 public:
  /// Returns whether a gamepad is assigned to this player.
  [[nodiscard]] bool connected() const { return connected_; }
  /// Returns whether `control` is down.
  [[nodiscard]] bool held(Pad control) const { return get_state(control).held; }
  /// Returns whether `control` went down since the previous tick.
  [[nodiscard]] bool pressed(Pad control) const { return get_state(control).pressed; }
  /// Returns whether `control` went up since the previous tick.
  [[nodiscard]] bool released(Pad control) const { return get_state(control).released; }
  /// Returns the analog value of `control`, in [0, 1].
  [[nodiscard]] double value(Pad control) const;
  /// Returns the left stick's deflection: zero inside the radial dead zone, and rescaled outside it to a length in (0,
  /// 1].
  [[nodiscard]] Vec2 left_stick() const { return read_stick(PadAxis::left_x, PadAxis::left_y); }
  /// Returns the right stick's deflection, with the same dead zone as `left_stick`.
  [[nodiscard]] Vec2 right_stick() const { return read_stick(PadAxis::right_x, PadAxis::right_y); }
  /// Returns the value of `axis` as the device reports it, with no dead zone.
  [[nodiscard]] double raw(PadAxis axis) const { return axes_[static_cast<std::size_t>(axis)]; }

 private:
  friend class Input;

  [[nodiscard]] const detail::ButtonState& get_state(Pad control) const {
    return controls_[static_cast<std::size_t>(control)];
  }
  [[nodiscard]] Vec2 read_stick(PadAxis x_axis, PadAxis y_axis) const;
  bool set_axis(PadAxis axis, double position);
  void disconnect();

  std::array<detail::ButtonState, detail::pad_control_count> controls_{};
  std::array<double, 6> axes_{};
  double dead_zone_ = 0;
  bool connected_ = false;
};

}  // namespace lutin
