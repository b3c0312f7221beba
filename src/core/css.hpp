// A tokenizer for CSS values, shared by the parsers of colors, filters and fonts.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "lutin/color.hpp"

namespace lutin::detail {

constexpr bool is_css_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Compares `word` with `keyword`, ignoring ASCII case. `keyword` must be in lower case.
[[nodiscard]] bool is_keyword(std::string_view word, std::string_view keyword);
/// Returns the index of `word` in `keywords`, ignoring ASCII case.
[[nodiscard]] std::optional<std::size_t> find_keyword(std::string_view word,
                                                      std::span<const std::string_view> keywords);

/// Consumes a number in CSS and SVG syntax from the start of `text`, without skipping whitespace. The result is always
/// finite.
[[nodiscard]] std::optional<double> take_number(std::string_view& text);

/// A number and its unit, which is "%" for a percentage and empty for a unitless number.
struct Quantity {
  double value = 0;
  std::string_view unit;

  /// Converts to degrees. Returns `std::nullopt` unless this is an angle or a unitless 0.
  [[nodiscard]] std::optional<double> degrees() const;
  /// Converts to pixels, with the font size `em`. Returns `std::nullopt` unless this is a length or a unitless 0.
  [[nodiscard]] std::optional<double> pixels(double em) const;
};

/// Each `take` function skips whitespace and comments, and then consumes the next token if it matches. Copy the scanner
/// for lookahead.
class CssScanner {
 public:
  explicit CssScanner(std::string_view text) : remaining_(text) {}

  [[nodiscard]] bool at_end();
  bool take(char delimiter);
  bool take_keyword(std::string_view keyword);
  /// Consumes an identifier. Returns "" if there is none.
  std::string_view take_word();
  /// Consumes a function name and its opening parenthesis. Returns the name, or "".
  std::string_view take_function();
  /// Consumes a closing parenthesis. The end of the text also closes a function.
  bool take_close() { return at_end() || take(')'); }
  /// Consumes a hash token. Returns the text after "#", or "".
  std::string_view take_hash();
  /// Consumes a quoted string. Returns its content with the escape sequences undecoded.
  std::optional<std::string_view> take_string();
  std::optional<Quantity> take_quantity();
  std::optional<Color> take_color();

 private:
  void skip_space();
  std::string_view take_front(std::size_t count);

  std::string_view remaining_;
};

}  // namespace lutin::detail
