#include "game/formats/tiled_parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "core/css.hpp"
#include "game/formats/readers.hpp"
#include "game/formats/tile_data.hpp"
#include "lutin/math.hpp"

namespace lutin::detail::tiled {
namespace {

using Shape = MapObject::Shape;

Property read_property(const Node& node);

/// JSON gives the members of a class with no types, but each item of a list has one.
Property read_untyped_property(const Node& value) {
  switch (value.kind()) {
    case NodeKind::absent: return Property(Property::Kind::none);
    case NodeKind::boolean: return Property(value.boolean());
    case NodeKind::number: return Property(value.unbounded_number());
    case NodeKind::text: return Property(value.string());
    default: break;
  }
  Property container(value.kind() == NodeKind::array ? Property::Kind::list : Property::Kind::group);
  for (const Node item : value.children()) {
    const bool is_typed = value.kind() == NodeKind::array && item.kind() == NodeKind::object &&
                          item["type"].kind() == NodeKind::text && item["value"];
    container.add(item.key(), is_typed ? read_property(item) : read_untyped_property(item));
  }
  return container;
}

Property read_property(const Node& node) {
  const bool is_xml = node.document().is_xml();
  const std::string type = node["type"].string("string");
  // XML stores multiline text as the element's content.
  const Node value = is_xml ? node["value"].or_else(node) : node["value"];
  if (type == "class") return is_xml ? read_properties(node) : read_untyped_property(value);
  if (type == "list") {
    Property list(Property::Kind::list);
    for (const Node item : get_children(node, "item", "value")) list.add({}, read_property(item));
    return list;
  }
  const bool is_unset = !value || (is_xml && value.text().empty());
  if (type == "bool") return Property(!is_unset && value.boolean());
  if (type == "int" || type == "float" || type == "object") return Property(is_unset ? 0 : value.unbounded_number());
  if (type == "color") return value.string().empty() ? Property(Property::Kind::none) : Property(read_color(value));
  return is_xml || is_unset ? Property(value.string()) : read_untyped_property(value);
}

std::vector<Vec2> read_points(const Node& shape) {
  std::vector<Vec2> points;
  if (!shape.document().is_xml()) {
    for (const Node point : shape.children()) points.push_back(point.pair("x", "y"));
    return points;
  }
  for (CssScanner scanner(shape["points"].text()); !scanner.at_end();) {
    const auto x = scanner.take_quantity();
    const auto y = scanner.take(',') ? scanner.take_quantity() : std::nullopt;
    if (!x || !y) shape.fail(fmt::format("point {} is not two numbers with a comma between", points.size()));
    points.emplace_back(x->value, y->value);
  }
  return points;
}

MapText read_text(const Node& node) {
  const auto parse_alignment = [](const std::string& side) {
    return side == "center" ? 0.5 : static_cast<double>(side == "right" || side == "bottom");
  };
  return {.text = node.document().is_xml() ? node.string() : node["text"].string(),
          .family = node["fontfamily"].string("sans-serif"),
          .size = node["pixelsize"].number(16),
          .color = read_color(node["color"], {0, 0, 0}),
          .bold = node["bold"].boolean(),
          .italic = node["italic"].boolean(),
          .wrap = node["wrap"].boolean(),
          .align = {parse_alignment(node["halign"].string()), parse_alignment(node["valign"].string())},
          .justify = node["halign"].string() == "justify",
          .underline = node["underline"].boolean(),
          .strikeout = node["strikeout"].boolean(),
          .kerning = node["kerning"].boolean(true)};
}

Image apply_color_key(const Image& image, Color key) {
  ImageData pixels = image.data();
  std::ranges::replace(pixels.pixels(), Color(key.r, key.g, key.b), Color());
  return Image(pixels);
}

/// The objects of template files, by path.
using TemplateCache = std::map<std::string, MapObject>;

MapObject read_collider(const Node& node, TemplateCache& templates) {
  MapObject collider;
  if (const Node name = node["template"]) {
    const auto [entry, is_new] = templates.try_emplace(name.resolve_file());
    if (is_new) read_object(Document(name.document().files(), entry->first).root().require("object"), entry->second);
    collider = entry->second;
  }
  read_object(node, collider);
  return collider;
}

TileInfo read_tile(const Node& node, int id, TemplateCache& templates) {
  TileInfo tile{.id = id, .type = read_class(node), .properties = read_properties(node), .image = read_image(node)};
  tile.source = {node.pair("x", "y"),
                 {node["width"].number(tile.image.width()), node["height"].number(tile.image.height())}};
  for (const Node shape : get_children(node["objectgroup"], "object", "objects"))
    tile.colliders.push_back(read_collider(shape, templates));
  normalize_collision_flags(tile.properties, node);
  for (const Node frame : node["animation"].children()) {
    tile.frames.push_back({frame["tileid"].integer_in_range(0, Node::max_number),
                           frame["duration"].integer_in_range(0, Node::max_number) / 1000.0});
  }
  return tile;
}

/// Before version 1.2, JSON kept tiles and their properties in two objects, with the ids as keys.
void read_keyed_tiles(const Node& node, Tileset& tileset, TemplateCache& templates) {
  const auto parse_id = [](const Node& tile) {
    int id = 0;
    if (std::from_chars(tile.key().data(), tile.key().data() + tile.key().size(), id).ec != std::errc())
      tile.fail("a tile's key must be its id");
    return id;
  };
  std::map<int, TileInfo> tiles;
  for (const Node tile : node["tiles"].children()) tiles[parse_id(tile)] = read_tile(tile, parse_id(tile), templates);
  for (const Node properties : node["tileproperties"].children()) {
    TileInfo& tile = tiles[parse_id(properties)];
    tile.id = parse_id(properties);
    tile.properties = read_untyped_property(properties);
    normalize_collision_flags(tile.properties, properties);
  }
  for (auto& [id, tile] : tiles) tileset.tiles.push_back(std::move(tile));
}

}  // namespace

Node::Children get_children(const Node& owner, std::string_view element, std::string_view array) {
  return owner.document().is_xml() ? owner.children(element) : owner[array].children();
}

Color read_color(const Node& node, Color fallback) {
  std::string digits = node.string();
  if (digits.empty()) return fallback;
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 8) std::ranges::rotate(digits, digits.begin() + 2);
  const std::optional<Color> color = Color::parse('#' + digits);
  if (!color) node.fail(fmt::format("\"{}\" is not a color", node.text()));
  return *color;
}

Property read_properties(const Node& owner) {
  const Node list = owner["properties"];
  const bool is_xml = owner.document().is_xml();
  if (!is_xml && list.kind() == NodeKind::object) return read_untyped_property(list);  // As before version 1.2.
  Property container;
  for (const Node node : list.children(is_xml ? "property" : ""))
    container.add(node["name"].text(), read_property(node));
  return container;
}

std::string read_class(const Node& owner) { return owner["class"].or_else(owner["type"]).string(); }

Image read_image(const Node& owner) {
  FileSource& files = owner.document().files();
  const bool is_xml = owner.document().is_xml();
  const Node source = is_xml ? owner["image"]["source"] : owner["image"];
  Image image;
  if (!source.string().empty()) {
    image = files.image(source.resolve_file());
  } else if (is_xml && owner["image"]["data"]) {
    image = Image::decode(std::as_bytes(std::span<const std::uint8_t>(read_base64(owner["image"]["data"]))),
                          "an image inside " + files.describe(owner.document().path()));
  }
  const Node key = is_xml ? owner["image"]["trans"] : owner["transparentcolor"];
  return image.empty() || key.string().empty() ? image : apply_color_key(image, read_color(key));
}

void read_object(const Node& node, MapObject& object) {
  object.id = node["id"].integer(0);
  object.name = node["name"].string(object.name);
  if (std::string type = read_class(node); !type.empty()) object.type = std::move(type);
  object.position = node.pair("x", "y");
  object.size = {node["width"].number(object.size.x), node["height"].number(object.size.y)};
  if (node["rotation"]) object.angle = node["rotation"].number() * pi / 180;
  object.visible = node["visible"].boolean(object.visible);
  object.alpha = node["opacity"].number(object.alpha);

  Property properties = read_properties(node);
  normalize_collision_flags(properties, node);
  properties.inherit(object.properties);
  object.properties = std::move(properties);

  // XML marks a shape with an empty element, and JSON with "true".
  const auto has_marker = [&](std::string_view marker) {
    return node[marker].kind() == NodeKind::object || node[marker].boolean();
  };
  if (has_marker("ellipse")) object.shape = Shape::ellipse;
  if (has_marker("capsule")) object.shape = Shape::capsule;
  if (has_marker("point")) object.shape = Shape::point;
  if (const Node points = node["polygon"].or_else(node["polyline"])) {
    object.shape = node["polygon"] ? Shape::polygon : Shape::polyline;
    object.points = read_points(points);
  }
  if (node["text"]) {
    object.shape = Shape::text;
    object.text = read_text(node["text"]);
  }
  if (node["gid"]) object.tile = {node["gid"].uint32()};
  if (object.tile) object.shape = Shape::tile;
}

Tileset read_tileset(const Node& node) {
  const auto read_gap = [&](std::string_view name) {
    return node[name] ? node[name].integer_in_range(0, max_cell_side) : 0;
  };
  Tileset tileset{.name = node["name"].string(),
                  .image = read_image(node),
                  .margin = read_gap("margin"),
                  .spacing = read_gap("spacing"),
                  .offset = node["tileoffset"].pair("x", "y"),
                  .properties = read_properties(node),
                  .type = node["class"].string()};
  const int min_side = tileset.image.empty() ? 0 : 1;
  tileset.tile_size = {node["tilewidth"].integer_in_range(min_side, max_cell_side),
                       node["tileheight"].integer_in_range(min_side, max_cell_side)};
  tileset.preserves_aspect = node["fillmode"].read_enum({"stretch", "preserve-aspect-fit"}) == 1;
  if (node["tilerendersize"].read_enum({"tile", "grid"}) == 1)
    tileset.fit = tileset.preserves_aspect ? Tileset::Fit::contain : Tileset::Fit::stretch;
  TemplateCache templates;
  if (node["tiles"].kind() == NodeKind::object || node["tileproperties"]) {
    read_keyed_tiles(node, tileset, templates);
  } else {
    for (const Node tile : get_children(node, "tile", "tiles"))
      tileset.tiles.push_back(read_tile(tile, tile["id"].integer_in_range(0, Node::max_number), templates));
  }
  return tileset;
}

}  // namespace lutin::detail::tiled
