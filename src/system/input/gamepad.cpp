#include "lutin/gamepad.hpp"

#include <algorithm>

namespace lutin {
namespace {

// Hysteresis: with a single threshold, an axis that rests near it would generate repeated presses.
constexpr double press_threshold = 0.55;
constexpr double release_threshold = 0.4;

/// Each `Pad` value from `left_stick_left` on is one direction of an axis.
struct HalfAxis {
  PadAxis axis;
  double sign;
};

constexpr auto first_half_axis = static_cast<std::size_t>(Pad::left_stick_left);
constexpr std::array<HalfAxis, detail::pad_control_count - first_half_axis> half_axes = {{{PadAxis::left_x, -1},
                                                                                          {PadAxis::left_x, 1},
                                                                                          {PadAxis::left_y, -1},
                                                                                          {PadAxis::left_y, 1},
                                                                                          {PadAxis::right_x, -1},
                                                                                          {PadAxis::right_x, 1},
                                                                                          {PadAxis::right_y, -1},
                                                                                          {PadAxis::right_y, 1},
                                                                                          {PadAxis::left_trigger, 1},
                                                                                          {PadAxis::right_trigger, 1}}};

}  // namespace

bool detail::ButtonState::set_down(bool down) {
  if (held == down) return false;
  held = down;
  pressed |= down;
  released |= !down;
  repeated |= down;
  return true;
}

double Gamepad::value(Pad control) const {
  if (control < Pad::left_stick_left) return held(control) || pressed(control) ? 1 : 0;
  const auto [axis, sign] = half_axes[static_cast<std::size_t>(control) - first_half_axis];
  if (control >= Pad::left_trigger) return raw(axis);
  const Vec2 deflection = axis <= PadAxis::left_y ? left_stick() : right_stick();
  return std::max(0.0, sign * (axis == PadAxis::left_x || axis == PadAxis::right_x ? deflection.x : deflection.y));
}

Vec2 Gamepad::read_stick(PadAxis x_axis, PadAxis y_axis) const {
  // A radial dead zone preserves the direction. A per-axis dead zone would snap it to the nearest axis.
  const Vec2 deflection(raw(x_axis), raw(y_axis));
  const double length = deflection.length();
  if (length <= dead_zone_) return {};
  return deflection / length * std::min(1.0, (length - dead_zone_) / (1 - dead_zone_));
}

bool Gamepad::set_axis(PadAxis axis, double position) {
  position = std::clamp(position, axis >= PadAxis::left_trigger ? 0.0 : -1.0, 1.0);
  if (raw(axis) == position) return false;
  axes_[static_cast<std::size_t>(axis)] = position;
  for (std::size_t index = 0; index < half_axes.size(); ++index) {
    detail::ButtonState& control = controls_[first_half_axis + index];
    if (half_axes[index].axis == axis)
      control.set_down(position * half_axes[index].sign > (control.held ? release_threshold : press_threshold));
  }
  return true;
}

void Gamepad::disconnect() {
  for (detail::ButtonState& control : controls_) control.set_down(false);
  axes_ = {};
  connected_ = false;
}

}  // namespace lutin
