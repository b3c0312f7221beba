// Detects a format from the content, never from the file extension.

#include "game/formats/readers.hpp"

namespace lutin::detail {

Format detect_format(const Document& document) {
  const Node root = document.root();
  if (document.is_xml()) {
    if (root.key() == "TextureAtlas") return Format::sparrow;
    if (root.key() == "map") return Format::tiled_map;
    if (root.key() == "tileset") return Format::tiled_tileset;
  } else if (root.kind() == NodeKind::object) {
    if (root["frames"] || root["textures"]) return Format::json_atlas;
    if (root["defs"]) return Format::ldtk;
    if (root["layerInstances"]) root.fail("this is one level of an LDtk project; open the project's .ldtk file");
    if (root["layers"] || root["orientation"]) return Format::tiled_map;
    if (root["tilewidth"]) return Format::tiled_tileset;
  }
  root.fail("not a sheet of Aseprite, TexturePacker or Sparrow, nor a map of Tiled or LDtk");
}

}  // namespace lutin::detail
