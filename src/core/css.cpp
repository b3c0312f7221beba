#include "core/css.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <span>

#include "lutin/math.hpp"

#include "core/numbers.hpp"

namespace lutin::detail {
namespace {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr bool is_letter(char c) {
  return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

constexpr char peek(std::string_view text, std::size_t index) { return index < text.size() ? text[index] : '\0'; }

std::size_t skip_digits(std::string_view text, std::size_t index) {
  while (is_digit(peek(text, index))) ++index;
  return index;
}

std::size_t skip_name(std::string_view text, std::size_t index) {
  while (is_letter(peek(text, index)) || is_digit(peek(text, index)) || peek(text, index) == '-') ++index;
  return index;
}

std::size_t get_identifier_length(std::string_view text) {
  const char first = peek(text, 0);
  const bool is_identifier = is_letter(first) || (first == '-' && (is_letter(peek(text, 1)) || peek(text, 1) == '-'));
  return is_identifier ? skip_name(text, 1) : 0;
}

struct Unit {
  std::string_view name;
  double scale;
};

std::optional<double> convert_unit(const Quantity& quantity, std::span<const Unit> units) {
  if (quantity.unit.empty() && quantity.value == 0) return 0;
  for (const Unit& unit : units) {
    if (is_keyword(quantity.unit, unit.name)) return quantity.value * unit.scale;
  }
  return std::nullopt;
}

}  // namespace

bool is_keyword(std::string_view word, std::string_view keyword) {
  return std::ranges::equal(word, keyword, {}, to_lower);
}

std::optional<std::size_t> find_keyword(std::string_view word, std::span<const std::string_view> keywords) {
  const auto found =
      std::ranges::find_if(keywords, [&](std::string_view keyword) { return is_keyword(word, keyword); });
  return found == keywords.end() ? std::nullopt : std::optional<std::size_t>(found - keywords.begin());
}

std::optional<double> take_number(std::string_view& text) {
  const bool negative = peek(text, 0) == '-';
  const std::size_t start = negative || peek(text, 0) == '+' ? 1 : 0;
  std::size_t end = skip_digits(text, start);
  if (peek(text, end) == '.' && is_digit(peek(text, end + 1))) end = skip_digits(text, end + 1);
  if (end == start) return std::nullopt;

  if (to_lower(peek(text, end)) == 'e') {
    const char sign = peek(text, end + 1);
    const std::size_t exponent = end + (sign == '-' || sign == '+' ? 2 : 1);
    if (is_digit(peek(text, exponent))) end = skip_digits(text, exponent);
  }
  // Browsers clamp numbers to the range of a float.
  constexpr double max_value = std::numeric_limits<float>::max();
  double value = 0;
  read_number(text.data() + start, text.data() + end, value);
  text.remove_prefix(end);
  return std::min(value, max_value) * (negative ? -1 : 1);
}

std::optional<double> Quantity::degrees() const {
  static constexpr auto units = std::to_array<Unit>({{"deg", 1}, {"rad", 180 / pi}, {"grad", 0.9}, {"turn", 360}});
  return convert_unit(*this, units);
}

std::optional<double> Quantity::pixels(double em) const {
  return convert_unit(*this, std::to_array<Unit>({{"px", 1},
                                                  {"pt", 96.0 / 72},
                                                  {"pc", 16},
                                                  {"in", 96},
                                                  {"cm", 96 / 2.54},
                                                  {"mm", 96 / 25.4},
                                                  {"q", 96 / 101.6},
                                                  {"em", em},
                                                  {"rem", 16},
                                                  {"ex", em / 2},
                                                  {"ch", em / 2}}));
}

void CssScanner::skip_space() {
  while (!remaining_.empty()) {
    if (is_css_space(remaining_.front())) {
      remaining_.remove_prefix(1);
    } else if (remaining_.starts_with("/*")) {
      const std::size_t end = remaining_.find("*/", 2);
      remaining_.remove_prefix(end == std::string_view::npos ? remaining_.size() : end + 2);
    } else {
      return;
    }
  }
}

std::string_view CssScanner::take_front(std::size_t count) {
  const std::string_view front = remaining_.substr(0, count);
  remaining_.remove_prefix(front.size());
  return front;
}

bool CssScanner::at_end() {
  skip_space();
  return remaining_.empty();
}

bool CssScanner::take(char delimiter) {
  if (at_end() || remaining_.front() != delimiter) return false;
  remaining_.remove_prefix(1);
  return true;
}

bool CssScanner::take_keyword(std::string_view keyword) {
  CssScanner lookahead = *this;
  if (!is_keyword(lookahead.take_word(), keyword)) return false;
  *this = lookahead;
  return true;
}

std::string_view CssScanner::take_word() {
  skip_space();
  const std::size_t length = get_identifier_length(remaining_);
  return peek(remaining_, length) == '(' ? std::string_view() : take_front(length);
}

std::string_view CssScanner::take_function() {
  skip_space();
  const std::size_t length = get_identifier_length(remaining_);
  return length > 0 && peek(remaining_, length) == '(' ? take_front(length + 1).substr(0, length) : std::string_view();
}

std::string_view CssScanner::take_hash() {
  return take('#') ? take_front(skip_name(remaining_, 0)) : std::string_view();
}

std::optional<std::string_view> CssScanner::take_string() {
  skip_space();
  const char quote = peek(remaining_, 0);
  if (quote != '"' && quote != '\'') return std::nullopt;
  std::size_t end = 1;
  while (end < remaining_.size() && remaining_[end] != quote) end += remaining_[end] == '\\' ? 2 : 1;
  return take_front(end + 1).substr(1, end - 1);
}

std::optional<Quantity> CssScanner::take_quantity() {
  skip_space();
  const std::optional<double> value = take_number(remaining_);
  if (!value) return std::nullopt;
  return Quantity{*value, take_front(remaining_.starts_with('%') ? 1 : get_identifier_length(remaining_))};
}

}  // namespace lutin::detail
