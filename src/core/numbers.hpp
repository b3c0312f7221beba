#pragma once

#include <charconv>
#include <cmath>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>

namespace lutin::detail {

/// Equivalent to std::from_chars, which some standard libraries lack for floating point. Overflow gives infinity.
std::from_chars_result read_number(const char* first, const char* last, double& number);

template <class T>
  requires std::is_integral_v<T>
std::from_chars_result read_number(const char* first, const char* last, T& number) {
  return std::from_chars(first, last, number);
}

/// Parses all of `text` as a finite number, independently of the locale. Returns `std::nullopt` on failure.
template <class T>
[[nodiscard]] std::optional<T> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  T number{};
  const char* const last = std::to_address(text.end());
  const auto [end, error] = read_number(std::to_address(text.begin()), last, number);
  if (error != std::errc() || end != last || !std::isfinite(static_cast<double>(number))) return {};
  return number;
}

}  // namespace lutin::detail
