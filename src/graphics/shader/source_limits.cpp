// glslang has no resource limits and no timeout, and a few macros or structs can grow exponentially. So this pass
// expands the macros within a token budget, and measures the result. It takes every branch of an #if, and leaves all
// other errors to glslang.
#include "graphics/shader/source_limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/numbers.hpp"
#include "graphics/shader/tokenizer.hpp"
#include "lutin/error.hpp"

namespace lutin::detail::effect {
namespace {

constexpr std::size_t max_tokens = 200'000;
constexpr int max_macro_depth = 100;
constexpr int max_operators = 4096;

using TokenSpan = std::span<const Token>;

struct LimitError {
  int line;
  std::string cause;
};

/// Consumes the parenthesized list at the start of `input`, and returns its comma-separated items.
std::vector<TokenSpan> take_list(TokenSpan& input) {
  std::vector<TokenSpan> items;
  std::size_t start = 1;
  std::size_t index = 0;
  for (int depth = 0; index < input.size() && (index == 0 || depth > 0); ++index) {
    const std::string_view text = input[index].text;
    depth += static_cast<int>(text == "(") - static_cast<int>(text == ")");
    if (depth > 1 || (depth == 1 && text != ",")) continue;
    items.push_back(input.subspan(start, index - start));
    start = index + 1;
  }
  input = input.subspan(index);
  return items;
}

class MacroExpander {
 public:
  Tokens expand_lines(std::span<const Tokens> lines) {
    Tokens out;
    Tokens pending;
    for (const Tokens& line : lines) {
      if (line.size() > 2 && line[0].text == "#" && line[1].text == "define") {
        expand(std::exchange(pending, {}), out, 0);
        define(line[2].text, TokenSpan(line).subspan(3));
      } else {
        pending.insert(pending.end(), line.begin(), line.end());
      }
    }
    expand(pending, out, 0);
    return out;
  }

 private:
  struct Macro {
    std::optional<std::vector<TokenSpan>> parameters;
    TokenSpan body;
    bool is_expanding = false;
  };

  void define(std::string_view name, TokenSpan rest) {
    Macro& macro = macros_[name] = {};
    if (!rest.empty() && rest[0].text == "(" && std::to_address(rest[0].text.begin()) == std::to_address(name.end()))
      macro.parameters = take_list(rest);
    macro.body = rest;
  }

  void count_tokens(std::size_t tokens) {
    token_count_ += tokens;
    if (token_count_ > max_tokens)
      throw LimitError{line_, fmt::format("macros expand past the limit of {} tokens", max_tokens)};
  }

  void expand(TokenSpan input, Tokens& out, int depth) {
    if (depth > max_macro_depth)
      throw LimitError{line_, fmt::format("macros are nested past the limit of {} deep", max_macro_depth)};
    count_tokens(input.size());
    const std::size_t first = out.size();
    while (!input.empty()) {
      if (depth == 0) line_ = input[0].line;
      // The name of a function-like macro may result from another expansion, so a call is detected at its "(".
      const bool is_call = input[0].text == "(" && out.size() > first;
      const auto found = macros_.find(is_call ? out.back().text : input[0].text);
      if (found == macros_.end() || found->second.is_expanding || found->second.parameters.has_value() != is_call) {
        out.push_back({input[0].text, line_});
        input = input.subspan(1);
        continue;
      }
      Macro& macro = found->second;
      if (is_call) {
        out.pop_back();
      } else {
        input = input.subspan(1);
      }
      const Tokens body = substitute_arguments(macro, is_call ? take_list(input) : std::vector<TokenSpan>(), depth);
      macro.is_expanding = true;
      expand(body, out, depth + 1);
      macro.is_expanding = false;
    }
  }

  Tokens substitute_arguments(const Macro& macro, const std::vector<TokenSpan>& arguments, int depth) {
    std::map<std::string_view, Tokens> values;
    for (std::size_t i = 0; macro.parameters && i < std::min(arguments.size(), macro.parameters->size()); ++i) {
      if (const TokenSpan name = (*macro.parameters)[i]; !name.empty())
        expand(arguments[i], values[name[0].text], depth + 1);
    }
    Tokens body;
    for (const Token& token : macro.body) {
      const auto value = values.find(token.text);
      const TokenSpan replacement = value != values.end() ? TokenSpan(value->second) : TokenSpan(&token, 1);
      count_tokens(std::max<std::size_t>(replacement.size(), 1));
      body.insert(body.end(), replacement.begin(), replacement.end());
    }
    return body;
  }

  std::map<std::string_view, Macro> macros_;
  std::size_t token_count_ = 0;
  int line_ = 1;
};

/// glslang recurses once for each operator of an expression, so a long statement would overflow the stack.
void check_statements(TokenSpan input) {
  int operator_count = 0;
  for (const auto& [text, line] : input) {
    if (text == ";") operator_count = 0;
    if (text.size() == 1 && text.find_first_of("+-*/%&|^<>=!~?,([.") == 0 && ++operator_count > max_operators)
      throw LimitError{line, fmt::format("a statement is past the limit of {} operators and commas", max_operators)};
  }
}

/// Counts a vector as one scalar, so it rejects only structs that certainly exceed `max_slots`.
void check_structs(TokenSpan input) {
  std::map<std::string_view, double> sizes;
  for (std::size_t index = 0; index + 2 < input.size(); ++index) {
    if (input[index].text != "struct") continue;
    const Token& name = input[index + 1];
    double size = 0;
    double member_size = 1;
    double array_length = 1;
    for (index += 2; index < input.size() && input[index].text != "}"; ++index) {
      const std::string_view text = input[index].text;
      if (const auto type = sizes.find(text); type != sizes.end()) member_size = type->second;
      if (input[index - 1].text == "[") array_length *= parse_number<int>(text).value_or(1);
      if (text == "," || text == ";") size += member_size * std::exchange(array_length, 1);
      if (text == ";") member_size = 1;
    }
    if (size > max_slots)
      throw LimitError{name.line, fmt::format("a struct is past the limit of {} numbers", max_slots)};
    sizes[name.text] = size;
  }
}

}  // namespace

void check_source_limits(std::string_view glsl, std::string_view name) {
  try {
    const Tokens tokens = MacroExpander().expand_lines(split_lines(glsl));
    check_statements(tokens);
    check_structs(tokens);
  } catch (const LimitError& error) {
    throw Error(fmt::format("{}:{}: {}", name, error.line, error.cause));
  }
}

}  // namespace lutin::detail::effect
