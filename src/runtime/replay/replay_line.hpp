#pragma once

#include <fmt/core.h>

#include <limits>
#include <string>
#include <string_view>

#include "core/numbers.hpp"
#include "lutin/error.hpp"
#include "lutin/value.hpp"

namespace lutin::detail {

/// A token of a file, quoted and shortened for an error message.
[[nodiscard]] std::string quote_token(std::string_view token);

/// Removes the first line, with its line break, from `text`, and returns it without the line break.
std::string_view take_line(std::string_view& text);

/// Tokenizes one line of a replay. A # that starts a token starts a comment. Each function throws Error if the line
/// does not continue with what it reads, which `expected` describes.
class ReplayLine {
 public:
  static constexpr std::string_view whitespace = " \t";

  explicit ReplayLine(std::string_view text) : remaining_(text) { advance(0); }

  [[nodiscard]] bool empty() const { return remaining_.empty(); }
  [[nodiscard]] bool starts_with_number() const {
    return !empty() && std::string_view("0123456789-+.").contains(remaining_.front());
  }

  std::string_view read_token(std::string_view expected, std::string_view delimiters = whitespace);

  template <class T>
  T read_number(std::string_view expected, T min = std::numeric_limits<T>::lowest(),
                T max = std::numeric_limits<T>::max()) {
    const std::string_view token = read_token(expected);
    const auto value = parse_number<T>(token);
    if (!value) throw Error(fmt::format("{} is not {}", quote_token(token), expected));
    if (*value < min || *value > max)
      throw Error(fmt::format("{} must be from {} to {}, not {}", expected, min, max, token));
    return *value;
  }

  Value read_json(std::string_view expected);
  /// A JSON string, or else one token.
  std::string read_name(std::string_view expected, std::string_view delimiters = whitespace);
  /// A JSON string, or else the rest of the line.
  std::string read_text();
  /// The NAME and the = of NAME=VALUE.
  std::string read_key();
  void expect_end() const;

 private:
  [[nodiscard]] std::size_t find_string_length() const;
  /// Skips `count` characters, and the whitespace or comment after them.
  void advance(std::size_t count);

  std::string_view remaining_;
};

}  // namespace lutin::detail
