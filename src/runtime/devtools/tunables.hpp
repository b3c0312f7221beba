#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lutin/error.hpp"
#include "lutin/tunable.hpp"

namespace lutin::detail {

/// A tunable's new value, as text.
struct Assignment {
  std::string name;
  std::string text;
  std::string source;        ///< The file and line, or empty for the command line.
  bool is_optional = false;  ///< Whether the tunable may have been removed from the game since it was recorded.
};

/// Formats `value` as `--set` would take it for this tunable.
[[nodiscard]] std::string format_tunable_value(const TunableSlot& slot, const Value& value);

/// The tunables of one game.
class Tunables {
 public:
  /// Each of `assignments` takes effect when its tunable is declared. Of two for one name, the later counts.
  explicit Tunables(const std::vector<Assignment>& assignments);

  /// Throws Error if the name is invalid, or conflicts with another declaration.
  [[nodiscard]] std::shared_ptr<TunableSlot> declare(TunableSlot slot);
  /// Throws if an assignment that is not optional names no tunable.
  void check_all_declared() const;

  /// Throws if there is no such tunable and `assignment` is not optional, or if its value is invalid.
  void assign(const Assignment& assignment);
  void begin_tick();

  [[nodiscard]] std::span<const std::shared_ptr<TunableSlot>> all() const { return slots_; }
  /// The assignments whose tunables have not been declared.
  [[nodiscard]] std::vector<Assignment> get_pending_assignments() const;

  bool expects_later_declarations =
      false;  ///< Whether the game has scenes or its own loop, which may declare some later.
  /// From a replay, or null. Each replaces the default of one declaration, which consumes it unless it is the last for
  /// its name.
  std::vector<Assignment>* recorded_defaults = nullptr;
  /// Called for each declaration whose value a recording's `set` lines do not determine.
  std::function<void(const TunableSlot& slot)> on_default_used;

 private:
  [[nodiscard]] std::shared_ptr<TunableSlot> find(std::string_view name) const;
  [[nodiscard]] TunableSlot& get_slot(const Assignment& assignment) const;
  [[nodiscard]] std::optional<Assignment> take_recorded_default(const std::string& name) const;
  /// Returns whether an assignment alone determines the value.
  bool set_initial_value(TunableSlot& slot, bool is_redeclared) const;
  void store_assignment(const Assignment& assignment);

  std::vector<Assignment> assignments_;  ///< The latest for each name.
  std::vector<std::shared_ptr<TunableSlot>> slots_;
  std::vector<const TunableSlot*> declared_in_tick_;
  bool has_ticked_ = false;
};

}  // namespace lutin::detail
