#pragma once

#include <span>
#include <string>
#include <string_view>

#include "lutin/value.hpp"

namespace lutin::detail {

/// Such as "a whole number".
[[nodiscard]] std::string_view describe_kind(Value::Kind kind);
/// Whether `value` can be read as `kind`.
[[nodiscard]] inline bool is_convertible_to(const Value& value, Value::Kind kind) {
  return value.kind() == kind || (value.kind() == Value::Kind::integer && kind == Value::Kind::number);
}

/// "a, b, c", or "none".
template <class Items, class Name>
[[nodiscard]] std::string join_names(const Items& items, Name name) {
  std::string list;
  for (const auto& item : items) list.append(list.empty() ? "" : ", ").append(name(item));
  return list.empty() ? "none" : list;
}

}  // namespace lutin::detail
