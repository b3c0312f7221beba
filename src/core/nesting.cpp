#include "core/nesting.hpp"

#include <algorithm>

namespace lutin::detail {
namespace {

using namespace std::string_view_literals;

/// Returns the offset of the last byte of the string or comment that starts at `offset`.
std::size_t skip_string_or_comment(std::string_view text, std::size_t offset) {
  if (text[offset] == '"') {
    for (++offset; offset < text.size() && text[offset] != '"';) offset += text[offset] == '\\' ? 2 : 1;
    return offset;
  }
  if (text.substr(offset).starts_with("/*")) return std::min(text.find("*/", offset + 2), text.size()) + 1;
  return std::min(text.find_first_of("\n\r\0"sv, offset), text.size());
}

}  // namespace

std::optional<std::size_t> find_excessive_json_nesting(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    const char character = text[offset];
    if (character == '"' || character == '/') offset = skip_string_or_comment(text, offset);
    if ((character == '[' || character == '{') && ++depth > max_nesting_depth) return offset;
    if ((character == ']' || character == '}') && depth > 0) --depth;
  }
  return std::nullopt;
}

}  // namespace lutin::detail
