#include "value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>

namespace play {
namespace {

Value to_list(const lutin::Transform& t) { return {List{{t.a}, {t.b}, {t.c}, {t.d}, {t.e}, {t.f}}}; }

bool values_match(const Value& actual, const Value& expected, double tolerance) {
  if (const auto* matrix = actual.find<lutin::Transform>()) return values_match(to_list(*matrix), expected, tolerance);
  if (const auto* matrix = expected.find<lutin::Transform>()) return values_match(actual, to_list(*matrix), tolerance);
  const auto elements_match = [&](const Value& a, const Value& b) { return values_match(a, b, tolerance); };
  const auto equals_expected = [&]<class T>(const T& value) {
    const T* other = expected.find<T>();
    if (other == nullptr) return false;
    if constexpr (std::same_as<T, List>) {
      return std::ranges::equal(value, *other, elements_match);
    } else if constexpr (std::same_as<T, double>) {
      return value == *other || std::abs(value - *other) <= tolerance || (std::isnan(value) && std::isnan(*other));
    } else {
      return value == *other;
    }
  };
  return std::visit(equals_expected, actual.storage);
}

}  // namespace

int Value::to_int() const {
  const double number = as<double>();
  if (!(std::abs(number + 0.5) <= std::numeric_limits<int>::max() + 0.5)) throw_type_error();
  return static_cast<int>(number);
}

std::string Value::to_string() const {
  if (const auto* flag = find<bool>()) return *flag ? "true" : "false";
  if (const auto* number = find<double>()) return fmt::format("{}", *number);
  if (const auto* string = find<std::string>()) return '"' + *string + '"';
  if (const auto* matrix = find<lutin::Transform>()) return to_list(*matrix).to_string();
  const auto* list = find<List>();
  if (list == nullptr) return is_missing() ? "nothing" : "an object";
  std::string items;
  for (const Value& item : *list) items += (items.empty() ? "" : ", ") + item.to_string();
  return '[' + items + ']';
}

void Value::throw_type_error() const {
  throw ScriptError(is_missing() ? "an argument is missing" : to_string() + " has the wrong type");
}

void check_value(const Value& actual, const Value& expected, double tolerance) {
  if (values_match(actual, expected, tolerance)) return;
  throw ScriptError(fmt::format("got {}, expected {}{}", actual.to_string(), expected.to_string(),
                                tolerance > 0 ? fmt::format(" within {}", tolerance) : ""));
}

}  // namespace play
