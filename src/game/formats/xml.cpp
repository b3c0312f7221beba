#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "core/nesting.hpp"
#include "game/formats/document.hpp"

namespace lutin::detail {
namespace {

void check_depth(std::size_t depth, std::size_t offset) {
  if (depth >= max_nesting_depth)
    throw SyntaxError{offset, fmt::format("elements are nested past the limit of {} deep", max_nesting_depth)};
}

/// pugixml builds its whole DOM before returning, at twenty times the size of a file of empty tags. This prescan
/// rejects simple excessive nesting first. It may underestimate the depth, but never overestimates it.
void prescan_depth(std::string_view text) {
  if (text.substr(0, 4).contains('\0')) return;  // UTF-16
  std::size_t depth = 0;
  for (std::size_t position = text.find('<'); position != std::string_view::npos;) {
    const std::string_view tag = text.substr(position);
    std::size_t length = 1;
    if (tag.starts_with("<!--") || tag.starts_with("<![") || tag.starts_with("<?")) {
      length = std::min(tag.find(tag[1] == '?' ? "?>" : tag[2] == '-' ? "-->" : "]]>"), tag.size());
    } else if (tag.starts_with("</")) {
      depth -= std::min<std::size_t>(depth, 1);
    } else if (!tag.starts_with("<!") && !tag.substr(0, tag.find('<', 1)).contains("/>")) {
      check_depth(depth++, position);
    }
    position = text.find('<', position + length);
  }
}

void add_element(Tree& tree, pugi::xml_node element, std::size_t depth) {
  const auto offset = static_cast<std::size_t>(element.offset_debug() - 1);
  check_depth(depth, offset);
  const std::size_t index = tree.entries.size();
  tree.add(NodeKind::object, element.name(), element.child_value(), offset);
  for (const pugi::xml_attribute attribute : element.attributes()) {
    tree.add(NodeKind::text, attribute.name(), attribute.value(), offset);
  }
  for (const pugi::xml_node child : element.children()) {
    if (child.type() == pugi::node_element) add_element(tree, child, depth + 1);
  }
  tree.entries[index].end = static_cast<std::uint32_t>(tree.entries.size());
}

}  // namespace

Tree parse_xml(std::string_view text) {
  prescan_depth(text);
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
  if (!result) {
    const auto offset = static_cast<std::size_t>(result.offset);
    throw SyntaxError{
        offset, offset + 1 >= text.size() ? "the XML is cut short" : fmt::format("bad XML: {}", result.description())};
  }
  Tree tree;
  tree.text_pool.reserve(text.size());
  add_element(tree, document.document_element(), 0);
  return tree;
}

}  // namespace lutin::detail
