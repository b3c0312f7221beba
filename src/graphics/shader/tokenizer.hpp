// A GLSL tokenizer for the passes that run before glslang. Each operator character is a separate token.
#pragma once

#include <string_view>
#include <vector>

namespace lutin::detail::effect {

struct Token {
  std::string_view text;  ///< A view into the source.
  int line;
};
using Tokens = std::vector<Token>;

/// Returns the tokens of each logical line of `glsl`, without whitespace and comments.
[[nodiscard]] std::vector<Tokens> split_lines(std::string_view glsl);

}  // namespace lutin::detail::effect
