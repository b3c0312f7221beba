// BMFont's text is its XML without the brackets: each line is a tag, and then name=value pairs.

#include <algorithm>

#include "game/formats/document.hpp"

namespace lutin::detail {

Tree parse_tagged_lines(std::string_view text) {
  Tree tree;
  std::size_t position = 0;
  const auto skip = [&](std::string_view characters) {
    position = std::min(text.find_first_not_of(characters, position), text.size());
  };
  const auto take_until = [&](std::string_view characters) {
    const std::size_t start = position;
    position = std::min(text.find_first_of(characters, position), text.size());
    return text.substr(start, position - start);
  };
  const auto take = [&](char character) {
    const bool found = position < text.size() && text[position] == character;
    position += found ? 1 : 0;
    return found;
  };
  const auto end_entry = [&](std::size_t entry) {
    tree.entries[entry].end = static_cast<std::uint32_t>(tree.entries.size());
  };

  tree.add(NodeKind::object, "font", {}, 0);
  for (skip(" \t\r\n"); position < text.size(); skip(" \t\r\n")) {
    const std::size_t line = tree.entries.size();
    const std::size_t line_start = position;
    tree.add(NodeKind::object, take_until(" \t\r\n"), {}, line_start);
    for (skip(" \t\r"); position < text.size() && text[position] != '\n'; skip(" \t\r")) {
      const std::size_t start = position;
      const std::string_view name = take_until("= \t\r\n");
      if (!take('=')) continue;
      const bool is_quoted = take('"');
      tree.add(NodeKind::text, name, take_until(is_quoted ? "\"\n" : " \t\r\n"), start);
      if (is_quoted) take('"');
    }
    end_entry(line);
  }
  end_entry(0);
  return tree;
}

}  // namespace lutin::detail
