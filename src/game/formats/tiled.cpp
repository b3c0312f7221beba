// Reads a Tiled map: the grid, the tilesets, and then the layers, whose tiles are validated against the tilesets.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>

#include "core/files.hpp"
#include "game/formats/readers.hpp"
#include "game/formats/tile_data.hpp"
#include "game/formats/tiled_parts.hpp"
#include "game/tilemap/tile_table.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

using namespace tiled;
using Kind = MapLayer::Kind;

Grid read_grid(const Node& map) {
  constexpr std::array names = {"orthogonal", "isometric", "staggered", "hexagonal"};
  const auto name = std::ranges::find(names, map["orientation"].string("orthogonal"));
  if (name == names.end())
    map["orientation"].fail(fmt::format("the orientation \"{}\" is not supported", map["orientation"].text()));
  Grid grid{.orientation = static_cast<Orientation>(name - names.begin()),
            .stagger_columns = map["staggeraxis"].string() == "x",
            .stagger_even = map["staggerindex"].string() == "even",
            .side = map["hexsidelength"] ? map["hexsidelength"].integer_in_range(0, max_cell_side) : 0};
  const int min_side = grid.orientation >= Orientation::staggered ? 2 : 1;
  grid.cell = {map["tilewidth"].integer_in_range(min_side, max_cell_side),
               map["tileheight"].integer_in_range(min_side, max_cell_side)};
  if (grid.orientation == Orientation::isometric) {
    grid.origin.x = std::ceil((map["height"].number() - 1) * grid.cell.width / 2);
  }
  return grid;
}

/// Returns the pivot of the tile objects of `tileset`, as a fraction of their size.
Vec2 read_alignment(const Node& tileset, Orientation orientation) {
  const std::size_t index = tileset["objectalignment"].read_enum(
      {"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"});
  if (index == 0) return {orientation == Orientation::isometric ? 0.5 : 0, 1};
  const std::size_t row = (index - 1) / 3;
  return Vec2((index - 1) % 3, row) / 2;
}

Composite read_blend_mode(const Node& mode) {
  using enum Composite;
  constexpr std::array operations = {source_over, lighter,    multiply,   screen,     overlay,    darken,   lighten,
                                     color_dodge, color_burn, hard_light, soft_light, difference, exclusion};
  return operations[mode.read_enum({"normal", "add", "multiply", "screen", "overlay", "darken", "lighten",
                                    "color-dodge", "color-burn", "hard-light", "soft-light", "difference",
                                    "exclusion"})];
}

std::optional<Kind> read_layer_kind(const Node& layer) {
  const bool is_xml = layer.document().is_xml();
  const std::string_view name = is_xml ? layer.key() : layer["type"].text();
  if (layer.kind() != NodeKind::object) return std::nullopt;  // An attribute.
  if (name == "layer" || name == "tilelayer") return Kind::tiles;
  if (name == "objectgroup") return Kind::objects;
  if (name == "imagelayer") return Kind::image;
  if (name == "group") return Kind::group;
  if (!is_xml) layer["type"].fail(fmt::format("the layer type \"{}\" is not supported", name));
  return std::nullopt;
}

class TiledReader {
 public:
  explicit TiledReader(const Document& document) : root_(document.root()) {}

  Map read() {
    const std::size_t order = root_["renderorder"].read_enum({"right-down", "right-up", "left-down", "left-up"});
    map_ = {.name = std::string(get_file_stem(root_.document().path())),
            .type = root_["class"].string(),
            .grid = read_grid(root_),
            .cells = {0, 0, root_["width"].integer_in_range(0, CellValues::reach),
                      root_["height"].integer_in_range(0, CellValues::reach)},
            .infinite = root_["infinite"].boolean(),
            .draws_leftwards = order >= 2,
            .draws_upwards = order % 2 == 1,
            .parallax_origin = root_.pair("parallaxoriginx", "parallaxoriginy"),
            .background = read_color(root_["backgroundcolor"]),
            .properties = read_properties(root_)};
    for (const Node tileset : get_children(root_, "tileset", "tilesets"))
      add_tileset(tileset, tileset["firstgid"].integer_in_range(1, TileTable::max_id));
    rebuild_tile_table(root_);
    read_layers(root_, -1, {});
    for (const Region& region : regions_) decode_region(region);

    if (map_.infinite) {
      map_.cells = {};
      for (const MapLayer& layer : map_.layers) map_.cells = map_.cells.with(layer.tiles.extent());
      if (map_.cells.empty()) map_.cells = {0, 0, 1, 1};
    }
    map_.bounds = map_.grid.bounds(map_.cells);
    return Map(std::move(map_));
  }

 private:
  /// A whole tile layer, or a chunk of one.
  struct Region {
    std::size_t layer;
    Cell corner;
    Size size;
    Node data;
    TileEncoding tile_encoding;
  };

  void add_tileset(const Node& reference, int first_id) {
    const Node source = reference["source"];
    std::optional<Document> file;
    if (source) {
      // The tiles that are built into the editor only mark automapping rules.
      if (source.text().starts_with(":/") || source.text().starts_with("qrc:")) return;
      file.emplace(source.document().files(), source.resolve_file());
      if (detect_format(*file) != Format::tiled_tileset)
        source.fail(fmt::format("\"{}\" is not a tileset", source.text()));
      first_ids_.try_emplace(normalize_path(file->path()), first_id);
    }
    const Node node = file ? file->root() : reference;
    map_.tilesets.push_back(read_tileset(node));
    map_.tilesets.back().first_id = static_cast<std::uint32_t>(first_id);
    alignments_.push_back(read_alignment(node, map_.grid.orientation));
  }

  void rebuild_tile_table(const Node& location) {
    try {
      table_.emplace(map_.tilesets);
    } catch (const Error& error) {
      location.fail(error.what());
    }
  }

  /// `offset` is the sum of the offsets of the enclosing groups.
  void read_layers(const Node& owner, int parent, Vec2 offset) {
    for (const Node node : get_children(owner, "", "layers")) {
      const std::optional<Kind> kind = read_layer_kind(node);
      if (!kind) continue;
      MapLayer layer = read_layer_attributes(node, *kind, parent);
      const Vec2 total_offset = offset + layer.look.offset;
      if (kind == Kind::tiles) collect_regions(node);
      if (kind == Kind::objects) {
        const Node::Children objects = get_children(node, "object", "objects");
        layer.objects.reserve(objects.count());
        for (const Node object : objects) layer.objects.push_back(read_map_object(object, total_offset));
      }
      map_.layers.push_back(std::move(layer));
      if (kind == Kind::group) read_layers(node, static_cast<int>(map_.layers.size()) - 1, total_offset);
    }
  }

  [[nodiscard]] MapLayer read_layer_attributes(const Node& node, Kind kind, int parent) const {
    MapLayer layer{.kind = kind,
                   .name = node["name"].string(),
                   .type = node["class"].string(),
                   .parent = parent,
                   .look = {.visible = node["visible"].boolean(true),
                            .alpha = node["opacity"].number(1),
                            .tint = read_color(node["tintcolor"], {255, 255, 255}),
                            .offset = node.pair("offsetx", "offsety"),
                            .parallax = {node["parallaxx"].number(1), node["parallaxy"].number(1)},
                            .blend = read_blend_mode(node["mode"])},
                   .properties = read_properties(node),
                   .grid = map_.grid,
                   .sorts_by_y = node["draworder"].read_enum({"topdown", "index"}) == 0};
    layer.path = parent < 0 ? layer.name : map_.layers[static_cast<std::size_t>(parent)].path + '/' + layer.name;
    if (kind == Kind::image) {
      layer.image = read_image(node);
      layer.repeat_x = node["repeatx"].boolean();
      layer.repeat_y = node["repeaty"].boolean();
      if (layer.look.offset == Vec2()) layer.look.offset = node.pair("x", "y");  // As before version 0.15.
    }
    return layer;
  }

  /// Records the regions of the layer `node`. They are decoded only after all have passed the size limits.
  void collect_regions(const Node& node) {
    const bool is_xml = node.document().is_xml();
    const Node settings = is_xml ? node["data"] : node;
    const TileEncoding tile_encoding{settings["encoding"], settings["compression"]};
    const Node::Children chunks = get_children(settings, "chunk", "chunks");
    for (const Node chunk : chunks) add_region(chunk, is_xml ? chunk : chunk.require("data"), tile_encoding);
    if (settings && chunks.empty() && !map_.infinite) add_region(node, node.require("data"), tile_encoding);
  }

  void add_region(const Node& region, const Node& data, const TileEncoding& tile_encoding) {
    const auto read_coordinate = [&](std::string_view name) {
      return region[name] ? region[name].integer_in_range(-CellValues::reach / 2, CellValues::reach / 2) : 0;
    };
    const Size size{region["width"].integer_in_range(0, CellValues::reach / 2),
                    region["height"].integer_in_range(0, CellValues::reach / 2)};
    const auto check_limit = [&](std::int64_t cells, std::int64_t limit, std::string_view scope) {
      if (cells <= limit) return;
      region.fail(
          fmt::format("{} x {} more cells are past the limit of {} in {}", size.width, size.height, limit, scope));
    };
    // Cells are stored in square blocks, so each dimension counts as at least `block_side`.
    cell_count_ +=
        std::int64_t{std::max(size.width, CellValues::block_side)} * std::max(size.height, CellValues::block_side);
    check_limit(cell_count_, max_map_cells, "a map");
    check_limit(std::int64_t{size.width} * size.height, max_region_cells, "a layer or chunk");
    regions_.push_back({.layer = map_.layers.size(),
                        .corner = {read_coordinate("x"), read_coordinate("y")},
                        .size = size,
                        .data = data,
                        .tile_encoding = tile_encoding});
  }

  void decode_region(const Region& region) {
    const auto& [layer_index, corner, size, data, tile_encoding] = region;
    MapLayer& layer = map_.layers[layer_index];
    const std::vector<std::uint32_t> gids =
        read_gids(data, tile_encoding, static_cast<std::size_t>(size.width) * size.height);
    const auto invalid_gid =
        std::ranges::find_if(gids, [&](std::uint32_t gid) { return Tile{gid} && table_->find({gid}) == nullptr; });
    if (invalid_gid != gids.end()) {
      const auto index = invalid_gid - gids.begin();
      data.fail(fmt::format("cell ({}, {}) of layer \"{}\" has tile {}, which is in no tileset",
                            corner.x + index % size.width, corner.y + index / size.width, layer.name,
                            Tile{*invalid_gid}.id()));
    }
    for (int y = 0; y < size.height && !gids.empty(); ++y) {
      layer.tiles.plain.set_row({corner.x, corner.y + y}, &gids[static_cast<std::size_t>(y) * size.width], size.width);
    }
  }

  /// Returns the object of the template `name`, with its gid remapped to this map's tilesets.
  const MapObject& load_template(const Node& name) {
    const auto [entry, is_new] = templates_.try_emplace(name.string());
    MapObject& object = entry->second;
    if (!is_new) return object;
    const Document file(name.document().files(), name.resolve_file());
    read_object(file.root().require("object"), object);
    if (!object.tile) return object;

    const Node tileset = file.root().require("tileset");
    const std::string path = normalize_path(tileset["source"].resolve_file());
    if (!first_ids_.contains(path)) {
      add_tileset(tileset, static_cast<int>(table_->get_end_id()));
      rebuild_tile_table(name);
    }
    object.tile.gid += static_cast<std::uint32_t>(first_ids_[path] - tileset["firstgid"].integer(1));
    return object;
  }

  MapObject read_map_object(const Node& node, Vec2 offset) {
    MapObject object = node["template"] ? load_template(node["template"]) : MapObject();
    read_object(node, object);
    if (object.tile) {
      const TileTable::Entry* entry = table_->find(object.tile);
      if (entry == nullptr)
        node.fail(fmt::format("object {} has tile {}, which is in no tileset", object.id, object.tile.id()));
      if (object.size.x == 0) object.size.x = entry->source.width;
      if (object.size.y == 0) object.size.y = entry->source.height;
      object.pivot = Transform::scaling(object.size) *
                     alignments_[static_cast<std::size_t>(entry->tileset - map_.tilesets.data())];
      if (entry->info != nullptr) {
        object.properties.inherit(entry->info->properties);
        if (object.type.empty()) object.type = entry->info->type;
      }
    }
    if (const Grid& grid = map_.grid; grid.orientation == Orientation::isometric) {
      // Object coordinates are along the isometric axes, in units in which a cell's side equals its height.
      const double x_scale = grid.cell.width / 2.0 / grid.cell.height;
      const Transform projection{x_scale, 0.5, -x_scale, 0.5};
      object.position = projection * object.position + grid.origin + Vec2(grid.cell.width / 2.0, 0);
      if (!object.tile && !object.text) object.slant = projection;
    }
    object.position += offset;
    return object;
  }

  Node root_;
  MapData map_;
  std::optional<TileTable> table_;
  std::vector<Vec2> alignments_;          ///< For each tileset.
  std::map<std::string, int> first_ids_;  ///< By the tileset's path.
  std::map<std::string, MapObject> templates_;
  std::vector<Region> regions_;
  std::int64_t cell_count_ = 0;
};

}  // namespace

Map read_tiled_map(const Document& document) { return TiledReader(document).read(); }

}  // namespace lutin::detail
