// The parts of Tiled's files that maps, tilesets and templates share. Its XML and JSON mostly use the same names.
#pragma once

#include <string>
#include <string_view>

#include "game/formats/document.hpp"
#include "lutin/map.hpp"

namespace lutin::detail::tiled {

/// Returns the children of `owner`: in XML the elements named `element`, and in JSON the items of `array`.
[[nodiscard]] Node::Children get_children(const Node& owner, std::string_view element, std::string_view array);
/// "#AARRGGBB" or "#RRGGBB", with or without the "#".
[[nodiscard]] Color read_color(const Node& node, Color fallback = {});
[[nodiscard]] Property read_properties(const Node& owner);
[[nodiscard]] std::string read_class(const Node& owner);
/// Loads the image of a tileset, a tile or a layer, and applies its color key. Empty if `owner` has no image.
[[nodiscard]] Image read_image(const Node& owner);
/// Overwrites the fields of `object` that `node` specifies, so the rest keep a template's values. The gid is not
/// remapped.
void read_object(const Node& node, MapObject& object);
[[nodiscard]] Tileset read_tileset(const Node& node);

}  // namespace lutin::detail::tiled
