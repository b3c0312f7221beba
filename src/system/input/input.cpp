#include "lutin/input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "lutin/error.hpp"

namespace lutin {
namespace {

using detail::ButtonState;
using Kind = InputEvent::Kind;

/// Combines two controls of one action. The result is not released while either is held.
ButtonState combine_states(ButtonState a, ButtonState b) {
  const bool held = a.held || b.held;
  return {.held = held, .pressed = a.pressed || b.pressed, .released = !held && (a.released || b.released)};
}

/// A touch presses `zone` by beginning inside it or by moving into it.
ButtonState get_zone_state(const Touch& touch, const Rect& zone) {
  const bool was_inside = !touch.pressed && zone.contains(touch.previous);
  const bool is_inside = zone.contains(touch.position);
  const bool held = is_inside && !touch.released;
  return {.held = held, .pressed = is_inside && !was_inside, .released = (was_inside || is_inside) && !held};
}

Vec2 clamp_to_unit_length(Vec2 v) { return dot(v, v) > 1 ? v.normalized() : v; }

template <class States>
void clear_edges(States& states) {
  for (ButtonState& state : states) state = {.held = state.held};
}

}  // namespace

Action::Action(std::string name, std::vector<Binding> bindings, std::optional<int> player)
    : data_(std::make_shared<Data>(
          Data{.name = std::move(name), .defaults = bindings, .bindings = std::move(bindings), .player = player})) {}

Input::Input(double dead_zone) {
  set_dead_zone(dead_zone);
  // Enough capacity for a typical tick, so that the steady state does not allocate.
  events_.reserve(64);
  touches_.reserve(max_touches);
}

void Input::set_dead_zone(double radius) {
  if (!(radius >= 0 && radius < 1)) throw Error(fmt::format("set_dead_zone: radius must be in [0, 1), got {}", radius));
  for (Gamepad& pad : gamepads_) pad.dead_zone_ = radius;
}

const Gamepad& Input::gamepad(int player) const {
  if (player < 0 || player >= max_players) {
    throw Error(fmt::format("gamepad: player must be in [0, {}], got {}", max_players - 1, player));
  }
  return gamepads_[static_cast<std::size_t>(player)];
}

std::span<const Gamepad> Input::get_gamepads(std::optional<int> player) const {
  if (player) return {&gamepad(*player), 1};
  return gamepads_;
}

ButtonState Input::get_state(const Binding& control, std::optional<int> player) const {
  if (const Key* key = std::get_if<Key>(&control)) return keys_[static_cast<std::uint8_t>(*key)];
  if (const Mouse* button = std::get_if<Mouse>(&control)) return buttons_.at(static_cast<std::uint8_t>(*button));
  ButtonState combined;
  if (const Pad* pad_control = std::get_if<Pad>(&control)) {
    for (const Gamepad& pad : get_gamepads(player)) combined = combine_states(combined, pad.get_state(*pad_control));
  } else {
    for (const Touch& touch : touches_)
      combined = combine_states(combined, get_zone_state(touch, std::get<Rect>(control)));
  }
  return combined;
}

ButtonState Input::get_state(const Action& action) const {
  ButtonState combined;
  for (const Binding& binding : action.bindings())
    combined = combine_states(combined, get_state(binding, action.player()));
  return combined;
}

double Input::value(const Binding& control, std::optional<int> player) const {
  const Pad* pad_control = std::get_if<Pad>(&control);
  if (pad_control == nullptr) return held(control) || pressed(control) ? 1 : 0;
  double max_value = 0;
  for (const Gamepad& pad : get_gamepads(player)) max_value = std::max(max_value, pad.value(*pad_control));
  return max_value;
}

double Input::value(const Action& action) const {
  double max_value = 0;
  for (const Binding& binding : action.bindings()) max_value = std::max(max_value, value(binding, action.player()));
  return max_value;
}

Vec2 Input::direction() const {
  const auto get_max_value = [this](Key arrow, Key letter, Pad button, Pad stick) {
    return std::max({value(arrow), value(letter), value(button), value(stick)});
  };
  return clamp_to_unit_length({get_max_value(Key::arrow_right, Key::d, Pad::right, Pad::left_stick_right) -
                                   get_max_value(Key::arrow_left, Key::a, Pad::left, Pad::left_stick_left),
                               get_max_value(Key::arrow_down, Key::s, Pad::down, Pad::left_stick_down) -
                                   get_max_value(Key::arrow_up, Key::w, Pad::up, Pad::left_stick_up)});
}

Vec2 Input::direction(const Steering& steering) const {
  return clamp_to_unit_length({axis(steering.left, steering.right), axis(steering.up, steering.down)});
}

std::optional<Binding> Input::any_pressed() const {
  for (const InputEvent& event : events_) {
    if (event.kind == Kind::key_press) return event.key;
    if (event.kind == Kind::mouse_press) return event.button;
  }
  for (std::size_t control = 0; control < detail::pad_control_count; ++control) {
    if (pressed(static_cast<Pad>(control))) return static_cast<Pad>(control);
  }
  return {};
}

bool Input::has_event(Kind kind) const { return std::ranges::contains(events_, kind, &InputEvent::kind); }

void Input::next_tick() {
  if (events_.empty()) return;
  clear_edges(keys_);
  clear_edges(buttons_);
  for (Gamepad& pad : gamepads_) clear_edges(pad.controls_);
  std::erase_if(touches_, [](const Touch& touch) { return touch.released; });
  for (Touch& touch : touches_)
    touch = {.id = touch.id, .position = touch.position, .start = touch.start, .previous = touch.position};
  previous_pointer_ = pointer_;
  wheel_ = {};
  text_.clear();
  dropped_files_.clear();
  events_.clear();
}

bool Input::apply(const InputEvent& event) {
  if (!std::isfinite(event.value.x) || !std::isfinite(event.value.y) || !update_state(event)) return false;
  events_.push_back(event);
  return true;
}

bool Input::update_state(const InputEvent& event) {
  ButtonState& key = keys_[static_cast<std::uint8_t>(event.key)];
  switch (event.kind) {
    case Kind::key_press:
    case Kind::key_release: return !key_code(event.key).empty() && key.set_down(event.kind == Kind::key_press);
    case Kind::key_repeat: key.repeated |= key.held; return key.held;
    case Kind::mouse_press:
    case Kind::mouse_release:
      return buttons_.at(static_cast<std::uint8_t>(event.button)).set_down(event.kind == Kind::mouse_press);
    case Kind::move: pointer_ = event.value; return true;
    case Kind::wheel: wheel_ += event.value; return true;
    case Kind::text:
      text_ += event.text;
      composition_.clear();
      return true;
    case Kind::compose: return std::exchange(composition_, event.text) != event.text;
    case Kind::drop: dropped_files_.push_back(event.text); return true;
    case Kind::close: return !close_requested();
    case Kind::focus_lost: return std::exchange(has_focus_, false);
    case Kind::focus_gained: return !std::exchange(has_focus_, true);
    case Kind::touch:
    case Kind::lift: return update_touch(event);
    default: return update_gamepad(event);
  }
}

bool Input::update_gamepad(const InputEvent& event) {
  if (event.index < 0 || event.index >= max_players) return false;
  Gamepad& pad = gamepads_[static_cast<std::size_t>(event.index)];
  if (event.kind == Kind::pad_disconnect) {
    if (!pad.connected_) return false;
    pad.disconnect();
    return true;
  }
  bool changed = !pad.connected_;
  if (event.kind == Kind::pad_axis) {
    changed = pad.set_axis(event.axis, event.value.x);
  } else if (event.kind != Kind::pad_connect) {
    changed = event.pad < Pad::left_stick_left &&
              pad.controls_[static_cast<std::size_t>(event.pad)].set_down(event.kind == Kind::pad_press);
  }
  pad.connected_ |= changed;  // A manually written replay may omit the connect event.
  return changed;
}

bool Input::update_touch(const InputEvent& event) {
  const auto touch = std::ranges::find_if(touches_, [&](const Touch& t) { return t.id == event.index && !t.released; });
  if (touch == touches_.end()) {
    if (event.kind == Kind::lift || touches_.size() == max_touches) return false;
    touches_.push_back(
        {.id = event.index, .position = event.value, .start = event.value, .previous = event.value, .pressed = true});
  } else if (event.kind == Kind::lift) {
    touch->released = true;
  } else {
    touch->position = event.value;
  }
  return true;
}

std::span<const Binding> Action::bindings() const { return data_->bindings; }

std::span<const Touch> Input::touches() const { return touches_; }
std::span<const std::string> Input::dropped_files() const { return dropped_files_; }
std::span<const InputEvent> Input::events() const { return events_; }

}  // namespace lutin
