#include "core/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "lutin/error.hpp"

namespace lutin {
namespace {

void check_kind(const Value& value, Value::Kind kind) {
  if (!detail::is_convertible_to(value, kind))
    throw Error(fmt::format("'{}' is not {}", value.to_string(), detail::describe_kind(kind)));
}

}  // namespace

std::string_view detail::describe_kind(Value::Kind kind) {
  constexpr std::array<std::string_view, 4> descriptions = {"true or false", "a whole number", "a number", "text"};
  return descriptions[static_cast<std::size_t>(kind)];
}

bool Value::boolean() const {
  check_kind(*this, Kind::boolean);
  return integer_ != 0;
}

std::int64_t Value::integer() const {
  check_kind(*this, Kind::integer);
  return integer_;
}

double Value::number() const {
  check_kind(*this, Kind::number);
  return number_;
}

const std::string& Value::text() const {
  check_kind(*this, Kind::text);
  return text_;
}

void Value::throw_out_of_range() const {
  throw Error(fmt::format("{} is outside the range of the requested type", to_string()));
}

std::string Value::to_string() const {
  if (kind_ == Kind::boolean) return integer_ != 0 ? "true" : "false";
  if (kind_ == Kind::integer) return std::to_string(integer_);
  return kind_ == Kind::number ? fmt::format("{}", number_) : text_;
}

std::string to_fixed(double number, int digits) {
  std::string text = fmt::format("{:.{}f}", number, std::clamp(digits, 0, 100));
  if (text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos) text.erase(0, 1);
  return text;
}

}  // namespace lutin
