// Reads an LDtk project. The editor saves the output of its auto-layer rules, so they are not evaluated here.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/files.hpp"
#include "game/formats/readers.hpp"
#include "game/tilemap/tile_table.hpp"
#include "graphics/image/bitmap.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

Color read_color(const Node& node) {
  const std::optional<Color> color = Color::parse(node.string("transparent"));
  if (!color) node.fail(fmt::format("\"{}\" is not a color", node.text()));
  return *color;
}

Property read_value(const Node& value, std::string_view type) {
  if (!value) return Property(Property::Kind::none);
  if (value.kind() == NodeKind::array) {
    Property list(Property::Kind::list);
    for (const Node item : value.children()) list.add({}, read_value(item, type));
    return list;
  }
  const auto has_type = [&](std::string_view name) { return type == name || type == fmt::format("Array<{}>", name); };
  if (value.kind() == NodeKind::boolean) return Property(value.boolean());
  if (value.kind() == NodeKind::number) return Property(value.unbounded_number());
  if (value.kind() == NodeKind::text) return has_type("Color") ? Property(read_color(value)) : Property(value.string());
  if (has_type("Point")) return Property(value.pair("cx", "cy"));
  if (has_type("EntityRef")) return Property(value["entityIid"].string());
  Property group;
  for (const Node member : value.children()) group.add(member.key(), read_value(member, {}));
  return group;
}

Property read_fields(const Node& owner) {
  Property fields;
  for (const Node field : owner["fieldInstances"].children()) {
    fields.add(field["__identifier"].text(), read_value(field["__value"], field["__type"].text()));
  }
  return fields;
}

/// LDtk can load Aseprite's native files and Lutin cannot, so a PNG with the same stem and directory is substituted.
Image read_image(const Node& name) {
  FileSource& files = name.document().files();
  const std::string path = name.document().resolve_path(name.text());
  const std::string png_path = resolve_sibling_path(path, fmt::format("{}.png", get_file_stem(path)));
  const bool is_aseprite = path.ends_with(".aseprite") || path.ends_with(".ase");
  return files.image(is_aseprite && files.has(png_path) ? png_path : name.resolve_file());
}

/// LDtk allows a partial last column or row of tiles, so this pads the image with transparent pixels to complete them.
void pad_partial_tiles(Tileset& tileset) {
  if (tileset.columns() * tileset.rows() == 0) return;
  const int step = tileset.tile_size.width + tileset.spacing;
  const auto round_up_to_tiles = [&](int length) {
    const int tiles = (length - 2 * tileset.margin + step - 1) / step;
    return std::max(length, tileset.margin + tiles * step - tileset.spacing);
  };
  const Size size = tileset.image.size();
  const Size padded_size{round_up_to_tiles(size.width), round_up_to_tiles(size.height)};
  if (padded_size == size) return;
  const Bitmap& stored = *tileset.image.bitmap();
  stored.fetch();
  const auto padded = std::make_shared<Bitmap>(padded_size);
  for (int y = 0; y < size.height; ++y) std::copy_n(stored.row(y), size.width, padded->row(y));
  tileset.image = Image(padded);
}

Tileset read_tileset(const Node& definition) {
  const int side = definition["tileGridSize"].integer_in_range(1, max_cell_side);
  Tileset tileset{.name = definition["identifier"].string(),
                  .image = read_image(definition["relPath"]),
                  .tile_size = {side, side},
                  .margin = definition["padding"].integer_in_range(0, max_cell_side),
                  .spacing = definition["spacing"].integer_in_range(0, max_cell_side),
                  .fit = Tileset::Fit::top_left};
  pad_partial_tiles(tileset);
  // LDtk's column count excludes the trailing padding, and is for the image as it was when the project was saved.
  const int saved_column_count = std::max(definition["__cWid"].integer(tileset.columns()), 1);
  std::map<int, Property> tile_properties;
  const auto add_tile_property = [&](const Node& id, std::string_view name, const Property& value) {
    const int column = id.integer_in_range(0, TileTable::max_id) % saved_column_count;
    if (column < tileset.columns())
      tile_properties[id.integer() / saved_column_count * tileset.columns() + column].add(name, value);
  };
  for (const Node custom : definition["customData"].children())
    add_tile_property(custom["tileId"], "data", Property(custom["data"].string()));
  for (const Node tag : definition["enumTags"].children()) {
    for (const Node id : tag["tileIds"].children()) add_tile_property(id, tag["enumValueId"].text(), Property(true));
  }
  for (auto& [id, properties] : tile_properties)
    tileset.tiles.push_back({.id = id, .properties = std::move(properties)});
  return tileset;
}

/// Before 0.8, entities had no size and IntGrids had another format, so both would load as empty.
void check_version(const Node& version) {
  const std::string name = version.string();
  if (name.starts_with("0.") && name < "0.8")
    version.fail(fmt::format("LDtk {} is too old; save the project with version 1.0 or later", name));
}

class LdtkReader {
 public:
  explicit LdtkReader(const Document& document) : root_(document.root()), grid_size_(root_["defaultGridSize"]) {
    for (const std::string_view kind : {"layers", "tilesets"}) {
      for (const Node item : root_["defs"][kind].children())
        definitions_.try_emplace({kind, item["uid"].integer()}, item);
    }
  }

  World read() {
    for (const Node level : root_["levels"].children()) add_level(level, {});
    for (const Node world : root_["worlds"].children()) {
      for (const Node level : world["levels"].children()) add_level(level, world["identifier"].string());
    }
    if (world_.levels.empty()) root_.fail("the project has no levels");
    return std::move(world_);
  }

 private:
  [[nodiscard]] Node find_definition(std::string_view kind, const Node& uid) const {
    if (const auto found = definitions_.find({kind, uid.integer()}); found != definitions_.end()) return found->second;
    uid.fail(fmt::format("none of the project's {} has the uid {}", kind, uid.integer()));
  }

  void add_level(const Node& entry, const std::string& world) {
    std::optional<Document> file;
    if (!entry["layerInstances"])
      file.emplace(root_.document().files(), entry.require("externalRelPath").resolve_file());
    const Node level = file ? file->root() : entry;
    const Size size{level["pxWid"].integer_in_range(0, CellValues::reach),
                    level["pxHei"].integer_in_range(0, CellValues::reach)};
    const int side = grid_size_ ? grid_size_.integer_in_range(1, max_cell_side) : 16;
    MapData map{.name = level["identifier"].string(),
                .world = world,
                .iid = level["iid"].string(),
                .world_position = entry.pair("worldX", "worldY"),
                .grid = {.cell = {side, side}},
                .bounds = {{}, size},
                .parallax_origin = Vec2(size) / 2,
                .background = read_color(level["__bgColor"]),
                .properties = read_fields(level)};
    map.cells = map.grid.cells_near(map.bounds);
    read_backdrop(entry, map);
    level_tilesets_.clear();
    for (const Node layer : level.require("layerInstances").children()) map.layers.push_back(read_layer(layer));
    std::ranges::reverse(map.layers);
    for (const auto& [uid, tileset] : level_tilesets_) map.tilesets.push_back(*tileset);
    world_.levels.emplace_back(std::move(map));
  }

  static void read_backdrop(const Node& level, MapData& map) {
    const Node placement = level["__bgPos"];
    if (!level["bgRelPath"] || !placement) return;
    std::vector<double> crop;
    for (const Node number : placement["cropRect"].children()) crop.push_back(number.number());
    if (crop.size() != 4) placement.fail("\"cropRect\" must be four numbers");
    map.backdrop = {.image = read_image(level["bgRelPath"]), .source = {crop[0], crop[1], crop[2], crop[3]}};
    map.backdrop_box = {placement["topLeftPx"].pair(),
                        Transform::scaling(placement["scale"].pair()) * map.backdrop.size};
    map.backdrop_repeats = level["bgPos"].string() == "Repeat";
  }

  MapLayer read_layer(const Node& node) {
    const Node layer_definition = find_definition("layers", node["layerDefUid"]);
    const int side = node["__gridSize"].integer_in_range(1, max_cell_side);
    MapLayer layer{.name = node["__identifier"].string(),
                   .type = node["__type"].string(),
                   .look = {.visible = node["visible"].boolean(true),
                            .alpha = node["__opacity"].number(1),
                            .offset = node.pair("__pxTotalOffsetX", "__pxTotalOffsetY"),
                            .parallax = Vec2(1, 1) - layer_definition.pair("parallaxFactorX", "parallaxFactorY")},
                   .grid = {.cell = {side, side}}};
    constexpr double min_parallax_scale = 0.01;
    if (layer_definition["parallaxScaling"].boolean(true))
      layer.look.parallax_scale = std::max(layer.look.parallax.x, min_parallax_scale);
    if (layer.type == "Entities") layer.kind = MapLayer::Kind::objects;
    for (const Node entity : node["entityInstances"].children())
      layer.objects.push_back(read_entity(entity, layer.look.offset));
    read_values(node, layer);
    for (const char* list : {"autoLayerTiles", "gridTiles"}) {
      if (!node[list].children().empty())
        read_tiles(node[list], node.require("__tilesetDefUid"), layer_definition.pair("tilePivotX", "tilePivotY"),
                   layer);
    }
    return layer;
  }

  static MapObject read_entity(const Node& node, Vec2 offset) {
    const Vec2 size = node.pair("width", "height");
    Property fields = read_fields(node);
    normalize_collision_flags(fields, node);
    return {.iid = node["iid"].string(),
            .name = node["__identifier"].string(),
            .type = node["__identifier"].string(),
            .position = node["px"].pair() + offset,
            .size = size,
            .pivot = Transform::scaling(size) * node["__pivot"].pair(),
            .properties = std::move(fields)};
  }

  static void read_values(const Node& node, MapLayer& layer) {
    const Node list = node["intGridCsv"];
    if (!list || list.packed_values().empty()) return;
    const int width = node["__cWid"].integer_in_range(1, CellValues::reach);
    const int height = node["__cHei"].integer_in_range(1, CellValues::reach);
    if (std::ssize(list.packed_values()) != std::int64_t{width} * height) {
      list.fail(fmt::format("there are {} values for {} x {} cells", list.packed_values().size(), width, height));
    }
    for (int y = 0; y < height; ++y)
      layer.values.set_row({0, y}, &list.packed_values()[static_cast<std::size_t>(y) * width], width);
  }

  /// Loads the tileset `uid` lazily, since a tileset that no layer uses may be internal to the editor. A tile has the
  /// same id in every level.
  const Tileset& get_or_load_tileset(const Node& uid) {
    auto found = tilesets_.find(uid.integer());
    if (found == tilesets_.end()) {
      Tileset added = read_tileset(find_definition("tilesets", uid));
      added.first_id = next_id_;
      next_id_ += static_cast<std::uint32_t>(added.columns() * added.rows());
      if (next_id_ > TileTable::max_id)
        uid.fail(fmt::format("the tilesets are past the limit of {} tiles", TileTable::max_id));
      found = tilesets_.emplace(uid.integer(), std::move(added)).first;
    }
    return *(level_tilesets_[uid.integer()] = &found->second);
  }

  /// `pivot` is the point of each tile, as a fraction of its size, that lies on the same point of its cell.
  void read_tiles(const Node& list, const Node& uid, Vec2 pivot, MapLayer& layer) {
    if (!find_definition("tilesets", uid)["relPath"]) return;  // The editor's icons, which it does not save.
    const Tileset& layer_tileset = get_or_load_tileset(uid);
    const Grid atlas{.cell = {layer_tileset.tile_size.width + layer_tileset.spacing,
                              layer_tileset.tile_size.height + layer_tileset.spacing},
                     .origin = {layer_tileset.margin, layer_tileset.margin}};
    // Tiles that fit in their cells can be drawn in any cell order. After the first that does not, all keep the file's
    // order.
    bool fits_cells = layer_tileset.tile_size.width <= layer.grid.cell.width;
    const Vec2 pivot_shift = Transform::scaling(Vec2(layer.grid.cell) - layer_tileset.tile_size) * pivot;
    for (const Node node : list.children()) {
      const Vec2 position = node["px"].pair();
      const Cell cell = layer.grid.cell_at(position);
      const Cell source_cell = atlas.cell_at(node["src"].pair());
      if (std::max(std::abs(cell.x), std::abs(cell.y)) >= CellValues::reach)
        node.fail(fmt::format("the tile is past the limit of {} cells from the origin", CellValues::reach));
      if (source_cell.x < 0 || source_cell.y < 0 || source_cell.x >= layer_tileset.columns() ||
          source_cell.y >= layer_tileset.rows()) {
        node["src"].fail(fmt::format("the tile is outside the image of tileset \"{}\"", layer_tileset.name));
      }
      const int flips = node["f"].integer(0);
      Tile tile = layer_tileset[source_cell.y * layer_tileset.columns() + source_cell.x];
      tile.gid |= ((flips & 1) != 0 ? Tile::flip_x : 0) | ((flips & 2) != 0 ? Tile::flip_y : 0);
      const TileCells::Extra extra{.tile = tile,
                                   .cell = cell,
                                   .shift = position + pivot_shift - layer.grid.box(cell).position(),
                                   .alpha = node["a"].number(1)};
      fits_cells = fits_cells && extra.shift == Vec2();
      if (fits_cells && extra.alpha == 1 && !layer.tiles.at(cell)) {
        layer.tiles.set(cell, tile);
      } else {
        layer.tiles.pile(extra);
      }
    }
  }

  Node root_;
  Node grid_size_;
  std::map<std::pair<std::string_view, int>, Node> definitions_;  ///< By kind and uid.
  World world_;
  std::map<int, Tileset> tilesets_;               ///< By uid.
  std::map<int, const Tileset*> level_tilesets_;  ///< The tilesets of the current level.
  std::uint32_t next_id_ = 1;
};

}  // namespace

World read_ldtk(const Document& document) {
  check_version(document.root()["jsonVersion"]);
  return LdtkReader(document).read();
}

}  // namespace lutin::detail
