#include "runtime/replay/replay_line.hpp"

#include <algorithm>

#include "runtime/storage/json.hpp"

namespace lutin::detail {

std::string quote_token(std::string_view token) { return to_json(token.substr(0, 40)); }

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

std::string_view ReplayLine::read_token(std::string_view expected, std::string_view delimiters) {
  if (empty()) throw Error(fmt::format("{} is missing", expected));
  const std::size_t length = remaining_.starts_with('"') ? find_string_length() : remaining_.find_first_of(delimiters);
  const std::string_view token = remaining_.substr(0, length);
  advance(token.size());
  return token;
}

Value ReplayLine::read_json(std::string_view expected) {
  const std::string_view token = read_token(expected);
  if (auto value = value_from_json(token)) return *value;
  throw Error(fmt::format("{} is not {} in JSON", quote_token(token), expected));
}

std::string ReplayLine::read_name(std::string_view expected, std::string_view delimiters) {
  return remaining_.starts_with('"') ? read_json(expected).text() : std::string(read_token(expected, delimiters));
}

std::string ReplayLine::read_text() {
  if (remaining_.starts_with('"')) return read_json("text").text();
  const std::string_view text = remaining_.substr(0, std::min(remaining_.find(" #"), remaining_.find("\t#")));
  remaining_ = {};
  return std::string(text.substr(0, text.find_last_not_of(whitespace) + 1));
}

std::string ReplayLine::read_key() {
  std::string name = read_name("NAME=VALUE", " \t=");
  if (!remaining_.starts_with('=')) throw Error(fmt::format("{} needs = and a value", quote_token(name)));
  remaining_.remove_prefix(1);
  if (!remaining_.starts_with('#')) advance(0);
  return name;
}

void ReplayLine::expect_end() const {
  if (!empty()) throw Error(fmt::format("{} is left over at the end of the line", quote_token(remaining_)));
}

std::size_t ReplayLine::find_string_length() const {
  for (std::size_t index = 1; index < remaining_.size(); index += remaining_[index] == '\\' ? 2 : 1) {
    if (remaining_[index] == '"') return index + 1;
  }
  throw Error("a quotation mark is not closed");
}

void ReplayLine::advance(std::size_t count) {
  remaining_.remove_prefix(std::min(remaining_.size(), remaining_.find_first_not_of(whitespace, count)));
  if (remaining_.starts_with('#')) remaining_ = {};
}

}  // namespace lutin::detail
