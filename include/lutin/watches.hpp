#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "lutin/geometry.hpp"
#include "lutin/value.hpp"

namespace lutin {

/// Values that a game publishes after each tick. The overlay shows them, the report prints them, and the state hash
/// covers them.
class Watches {
 public:
  template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
  void operator()(std::string_view name, T value) {
    add(name, {}) = Value(value);
  }
  void operator()(std::string_view name, std::string_view text);
  /// Publishes NAME.x and NAME.y.
  void operator()(std::string_view name, Vec2 point);

  [[nodiscard]] std::span<const NamedValue> all() const;
  [[nodiscard]] bool has(std::string_view name) const;
  /// The last of that name, such as the top scene's. Throws Error, listing the names there are, if this is none of
  /// them.
  [[nodiscard]] const Value& operator[](std::string_view name) const;

  /// Keeps the memory, so that publishing the same names again allocates nothing.
  void clear() { count_ = 0; }

 private:
  Value& add(std::string_view name, std::string_view suffix);

  std::vector<NamedValue> slots_;
  std::size_t count_ = 0;
};

}  // namespace lutin
