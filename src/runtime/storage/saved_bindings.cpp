// Rebinding of actions, and the persistence of the player's bindings.
#include <algorithm>
#include <utility>

#include "lutin/action.hpp"
#include "lutin/error.hpp"
#include "lutin/saves.hpp"
#include "system/input/key_names.hpp"

namespace lutin {
namespace {

std::string get_save_key(std::string_view action) { return "controls." + std::string(action); }

/// Keys and the pointer count as one device.
bool is_same_device(const Binding& a, const Binding& b) {
  return std::holds_alternative<Pad>(a) == std::holds_alternative<Pad>(b) &&
         std::holds_alternative<Rect>(a) == std::holds_alternative<Rect>(b);
}

/// `nullopt` if any code is unknown, as when a later version wrote it.
std::optional<std::vector<Binding>> parse_bindings(std::string_view codes) {
  std::vector<Binding> bindings;
  while (!codes.empty()) {
    const std::string_view code = codes.substr(0, codes.find(' '));
    const auto binding = detail::binding_from_code(code);
    if (!binding) return {};
    bindings.push_back(*binding);
    codes.remove_prefix(std::min(codes.size(), code.size() + 1));
  }
  return bindings;
}

}  // namespace

Action Actions::add(std::string_view name, std::vector<Binding> defaults, std::optional<int> player) {
  const auto known = std::ranges::find(actions_, name, &Action::name);
  if (known != actions_.end()) {
    if (known->player() == player) return *known;
    throw Error("the action '" + known->name() + "' is another player's: give each player's a name of its own");
  }
  const Action& action = actions_.emplace_back(std::string(name), std::move(defaults), player);
  if (const auto codes = saves_.get<std::string>(get_save_key(name))) {
    action.data_->bindings = parse_bindings(*codes).value_or(action.data_->defaults);
  }
  return action;
}

Steering Actions::add_steering() {
  return {add("Up", {Key::arrow_up, Key::w, Pad::up, Pad::left_stick_up}),
          add("Down", {Key::arrow_down, Key::s, Pad::down, Pad::left_stick_down}),
          add("Left", {Key::arrow_left, Key::a, Pad::left, Pad::left_stick_left}),
          add("Right", {Key::arrow_right, Key::d, Pad::right, Pad::left_stick_right})};
}

void Actions::rebind(const Action& action, const Binding& binding) {
  std::vector<Binding>& bindings = action.data_->bindings;
  const Binding chosen = binding;  // `binding` may be one of those that move.
  const auto first =
      std::ranges::find_if(bindings, [&](const Binding& candidate) { return is_same_device(candidate, chosen); });
  const std::optional<Binding> replaced = first == bindings.end() ? std::nullopt : std::optional(*first);
  const auto existing = std::ranges::find(bindings, chosen);
  if (existing != bindings.end()) {
    std::iter_swap(first, existing);
    return save(action);
  }
  (replaced ? *first : bindings.emplace_back()) = chosen;
  save(action);

  for (const Action& other : actions_) {
    std::vector<Binding>& other_bindings = other.data_->bindings;
    const auto conflict = std::ranges::find(other_bindings, chosen);
    const bool is_other_gamepad = std::holds_alternative<Pad>(chosen) && other.player() != action.player();
    if (other == action || conflict == other_bindings.end() || is_other_gamepad) continue;
    if (replaced) {
      *conflict = *replaced;
    } else if (std::ranges::count_if(other_bindings,
                                     [&](const Binding& candidate) { return is_same_device(candidate, chosen); }) > 1) {
      other_bindings.erase(conflict);
    }
    save(other);
  }
}

void Actions::reset() {
  for (const Action& action : actions_) {
    action.data_->bindings = action.data_->defaults;
    save(action);
  }
}

void Actions::save(const Action& action) {
  // Defaults are not saved, so that a later version of the game can improve them.
  if (action.data_->bindings == action.data_->defaults) return saves_.erase(get_save_key(action.name()));
  std::string codes;
  for (const Binding& binding : action.bindings())
    codes.append(codes.empty() ? "" : " ").append(detail::get_binding_code(binding));
  saves_.set(get_save_key(action.name()), codes);
}

std::span<const Action> Actions::all() const { return actions_; }

}  // namespace lutin
