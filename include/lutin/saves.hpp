#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "lutin/value.hpp"

namespace lutin {

using SavedValues = std::map<std::string, Value, std::less<>>;

namespace detail {

struct SaveData {
  int version = 1;
  SavedValues values;
};

/// Values by name. `nullopt` means that the name is erased.
using SaveChanges = std::map<std::string, std::optional<Value>, std::less<>>;

class SaveManager;
class SaveStore;

}  // namespace detail

/// Named values that persist between runs. The app writes the changes to `app.saves` at the end of each tick, and after
/// the game's destructor.
class Saves {
 public:
  /// Keeps its values in memory only.
  Saves();
  explicit Saves(detail::SaveData data);
  /// Reads the save in `directory`, if there is one, or its backup if it is damaged. Throws Error, and changes no file,
  /// if both are damaged or the save has a version later than `version`.
  explicit Saves(std::string_view directory, int version = 1);
  Saves(Saves&& other) noexcept;
  /// `app.saves` keeps its directory, and takes only the values of `other`.
  Saves& operator=(Saves&& other) noexcept;
  /// Writes the remaining changes. A failure is printed to standard error.
  ~Saves();

  /// Throws Error if the value exists but is not a `T`, or is outside the range of `T`.
  template <class T>
  [[nodiscard]] std::optional<T> get(std::string_view name) const {
    const Value* value = find(name, Value(T{}).kind());
    if (value == nullptr) return std::nullopt;
    if (!value->is_in_range<T>()) throw_wrong_type(name, "in the range of the requested type");
    return value->as<T>();
  }
  /// `T` must be named, since a `fallback` of 0 would otherwise select `int` for a value that may be fractional.
  template <class T>
  [[nodiscard]] T get(std::string_view name, const std::type_identity_t<T>& fallback) const {
    return get<T>(name).value_or(fallback);
  }
  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] const SavedValues& all() const { return data_.values; }
  /// The save version of the values that were read.
  [[nodiscard]] int version_read() const { return data_.version; }
  /// Describes the recovery if the save file was damaged when it was read. Otherwise it is empty.
  [[nodiscard]] const std::string& recovery_message() const { return recovery_message_; }

  /// Throws Error if `value` is not finite, or if `name` or `value` is text that is not UTF-8.
  void set(std::string_view name, const Value& value);
  void erase(std::string_view name);
  /// Erases every value.
  void clear();

  /// Writes the changes atomically, and returns when they are on the disk. Values that another process has saved under
  /// other names are kept. Throws Error on failure, and the changes then remain pending.
  void write();
  [[nodiscard]] bool has_changes() const { return !previous_values_.empty(); }

 private:
  friend class detail::SaveManager;

  [[nodiscard]] const Value* find(std::string_view name, Value::Kind kind) const;
  [[noreturn]] void throw_wrong_type(std::string_view name, std::string_view expected) const;
  [[nodiscard]] detail::SaveChanges get_changes() const;
  void swap(Saves& other) noexcept;

  detail::SaveData data_;
  detail::SaveChanges previous_values_;       ///< For each pending change, the value that it replaced.
  std::unique_ptr<detail::SaveStore> store_;  ///< Null if the values are in memory only.
  std::string recovery_message_;
  bool is_managed_ = false;  ///< Whether it is `app.saves`.
};

}  // namespace lutin
