#include "graphics/shader/zero_initialization.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "graphics/shader/tokenizer.hpp"

namespace lutin::detail::effect {
namespace {

constexpr auto precision_qualifiers = std::to_array<std::string_view>({"highp", "mediump", "lowp"});
/// The other keywords that can precede an identifier in a function body and are not types.
constexpr auto non_type_keywords =
    std::to_array<std::string_view>({"return", "else", "do", "case", "const", "precision"});

class ZeroInitializer {
 public:
  explicit ZeroInitializer(std::string_view glsl) : unwritten_(glsl) {
    for (const Tokens& line : split_lines(glsl)) {
      if (!line.empty() && line.front().text != "#") tokens_.insert(tokens_.end(), line.begin(), line.end());
    }
  }

  std::string rewrite_source() {
    std::string prologue;
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      const std::string_view text = get_text(index);
      if (text == "out") prologue += make_parameter_initializer(index + 1);
      if (text == ";") prologue.clear();
      if (text == ")" && get_text(index + 1) == "{") {
        insert_after(index + 1, std::exchange(prologue, {}));
        const std::size_t body_end = skip_group(index + 1);
        rewrite_body(index + 2, body_end);
        index = body_end - 1;
      }
    }
    return output_.append(unwritten_);
  }

 private:
  /// Empty past the last token.
  [[nodiscard]] std::string_view get_text(std::size_t index) const {
    return index < tokens_.size() ? tokens_[index].text : "";
  }

  [[nodiscard]] bool is_identifier(std::size_t index) const {
    const char first = index < tokens_.size() ? tokens_[index].text.front() : ' ';
    return first == '_' || (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
  }

  [[nodiscard]] bool is_precision_qualifier(std::size_t index) const {
    return std::ranges::contains(precision_qualifiers, get_text(index));
  }

  /// Returns the index after the token at `index`, or after its closing bracket if it is an opening one.
  [[nodiscard]] std::size_t skip_group(std::size_t index) const {
    int depth = 0;
    do {
      const std::string_view text = get_text(index++);
      if (text == "(" || text == "[" || text == "{") ++depth;
      if (text == ")" || text == "]" || text == "}") --depth;
    } while (depth > 0 && index < tokens_.size());
    return index;
  }

  [[nodiscard]] std::size_t skip_array_size(std::size_t index) const {
    return get_text(index) == "[" ? skip_group(index) : index;
  }

  [[nodiscard]] std::string join_tokens(std::size_t first, std::size_t end) const {
    std::string text;
    for (std::size_t index = first; index < end; ++index) (text += ' ') += get_text(index);
    return text;
  }

  std::string make_variable_name() { return fmt::format("{}{}", zero_variable_prefix, variable_count_++); }

  /// Calls must be in the order of `index`.
  void insert_after(std::size_t index, std::string_view text) {
    const std::string_view token = tokens_[index].text;
    const auto length = static_cast<std::size_t>(std::to_address(token.end()) - std::to_address(unwritten_.begin()));
    output_.append(unwritten_.substr(0, length)).append(text);
    unwritten_.remove_prefix(length);
  }

  /// For `out T name[N]`, with T at `type`, returns "T zero[N]; name = zero;".
  std::string make_parameter_initializer(std::size_t type) {
    if (is_precision_qualifier(type)) ++type;
    const std::size_t name = skip_array_size(type + 1);
    if (!is_identifier(name)) return "";
    return fmt::format("{0} {1}{2}; {3} = {1};", join_tokens(type, name), make_variable_name(),
                       join_tokens(name + 1, skip_array_size(name + 1)), get_text(name));
  }

  void rewrite_body(std::size_t index, std::size_t end) {
    while (index < end) {
      const std::size_t name = skip_array_size(index + 1);
      if (get_text(index) == "struct") {
        index = skip_group(is_identifier(index + 1) ? index + 2 : index + 1);
      } else if (is_identifier(index) && is_identifier(name) && !is_precision_qualifier(index) &&
                 !std::ranges::contains(non_type_keywords, get_text(index))) {
        index = rewrite_declarators(name, end);
      } else {
        ++index;
      }
    }
  }

  /// Turns each `name[N]` of a declaration into `zero[N], name[N] = zero`. Returns the index after the last one.
  std::size_t rewrite_declarators(std::size_t name, std::size_t end) {
    while (name < end) {
      std::size_t index = skip_array_size(name + 1);
      const auto at_separator = [&] { return get_text(index) == "," || get_text(index) == ";"; };
      if (index < end && at_separator()) {
        const std::string zero = make_variable_name();
        insert_after(name - 1, fmt::format(" {}{}, ", zero, join_tokens(name + 1, index)));
        insert_after(index - 1, " = " + zero);
      }
      while (index < end && !at_separator()) index = skip_group(index);
      if (get_text(index) != ",") return index;
      name = index + 1;
    }
    return name;
  }

  Tokens tokens_;               ///< Without preprocessor directives.
  std::string_view unwritten_;  ///< The part of the source that has not been copied to `output_`.
  std::string output_;
  int variable_count_ = 0;
};

}  // namespace

std::string add_zero_initializers(std::string_view glsl) { return ZeroInitializer(glsl).rewrite_source(); }

}  // namespace lutin::detail::effect
