#pragma once

#include <initializer_list>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "lutin/value.hpp"

namespace lutin {

class App;

namespace detail {

struct TunableSlot {
  std::string name;
  Value value;  ///< With `choices`, either one of them or its index.
  double min = std::numeric_limits<double>::lowest();
  double max = std::numeric_limits<double>::max();
  std::vector<std::string> choices;
  Value default_value = value;  ///< As declared.
  Value initial = value;        ///< After the assignments that preceded the declaration.
  bool changed = false;

  /// Throws Error if the tunable cannot have this value.
  void assign(const Value& new_value);
};

[[nodiscard]] std::shared_ptr<TunableSlot> declare_tunable(App& app, TunableSlot slot);
/// So that a name in `--set` is not found wrong before the run ends.
void expect_later_tunables(App& app);

}  // namespace detail

/// A named value that `--set`, a replay or the overlay can change. Declare it in the game or in a scene, and use
/// it as a `T`. It keeps its value when the game restarts. Two declarations with the same name, default and range are
/// one tunable. If they differ, the later one replaces the earlier, or throws Error if both are made in the same tick.
///
///     Tunable<double> speed{app, "speed", 100, 0, 1000};
///     Tunable<bool> trail{app, "trail", false};
///     Tunable<Mode> mode{app, "mode", Mode::wrap, {"bounce", "wrap"}};
template <class T>
class Tunable {
 public:
  Tunable(App& app, std::string_view name, const T& initial)
    requires std::is_same_v<T, bool> || std::is_same_v<T, std::string>
      : Tunable(app, {.name = std::string(name), .value = initial}) {}
  /// A number from `min` to `max`, both included.
  Tunable(App& app, std::string_view name, T initial, T min = std::numeric_limits<T>::lowest(),
          T max = std::numeric_limits<T>::max())
    requires std::is_arithmetic_v<T> && (!std::is_same_v<T, bool>)
      : Tunable(app, {std::string(name), initial, static_cast<double>(min), static_cast<double>(max)}) {}
  /// One of `choices`, which for an enum are the names of its values from 0 up.
  Tunable(App& app, std::string_view name, const T& initial, std::initializer_list<std::string_view> choices)
    requires std::is_enum_v<T> || std::is_same_v<T, std::string>
      : Tunable(app, {.name = std::string(name), .value = initial, .choices = {choices.begin(), choices.end()}}) {}

  [[nodiscard]] T get() const { return slot_->value.template as<T>(); }
  operator T() const { return get(); }
  /// Throws Error if the value is out of range.
  void set(const T& value) { slot_->assign(value); }
  /// Whether this tick is the first to see a change from the overlay or a replay.
  [[nodiscard]] bool changed() const { return slot_->changed; }

  [[nodiscard]] double min() const { return slot_->min; }
  [[nodiscard]] double max() const { return slot_->max; }

 private:
  Tunable(App& app, detail::TunableSlot slot) : slot_(detail::declare_tunable(app, std::move(slot))) {}

  std::shared_ptr<detail::TunableSlot> slot_;
};

}  // namespace lutin
