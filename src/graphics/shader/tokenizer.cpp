#include "graphics/shader/tokenizer.hpp"

#include <algorithm>

namespace lutin::detail::effect {
namespace {

std::size_t get_token_length(std::string_view rest) {
  constexpr std::string_view number_characters = ".0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  if (rest.starts_with("//")) return rest.find('\n');
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size()) + 2;
  if (rest.starts_with("\\\n")) return 2;
  const bool is_number = rest.substr(rest[0] == '.' ? 1 : 0, 1).find_first_of("0123456789") == 0;
  return std::max<std::size_t>(1, rest.find_first_not_of(is_number ? number_characters : number_characters.substr(1)));
}

}  // namespace

std::vector<Tokens> split_lines(std::string_view glsl) {
  std::vector<Tokens> lines(1);
  for (int line = 1; !glsl.empty();) {
    const std::string_view text = glsl.substr(0, get_token_length(glsl));
    const bool is_comment = text[0] == '/' && text.size() > 1;
    if (text == "\n") lines.emplace_back();
    if (!is_comment && text.find_first_of(" \t\v\f\n\\") != 0) lines.back().push_back({text, line});
    line += static_cast<int>(std::ranges::count(text, '\n'));
    glsl.remove_prefix(text.size());
  }
  return lines;
}

}  // namespace lutin::detail::effect
