#include "lutin/map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <optional>

#include "core/not_found_error.hpp"
#include "game/tilemap/object_lookup.hpp"
#include "game/tilemap/tile_table.hpp"
#include "graphics/image/pixel.hpp"

namespace lutin {
namespace {

Color multiply_colors(Color a, Color b) {
  const auto multiply = [](std::uint8_t p, std::uint8_t q) { return static_cast<int>(detail::scale_level(p, q)); };
  return {multiply(a.r, b.r), multiply(a.g, b.g), multiply(a.b, b.b), multiply(a.a, b.a)};
}

/// Detaches `image` from hot reload. A reloaded image may be smaller than the source rectangles of its tiles, and the
/// map is reloaded along with it anyway.
void detach_from_reload(Image& image) {
  if (!image.empty()) image = Image(image.bitmap());
}

MapData prepare_map_data(MapData data) {
  for (Tileset& tileset : data.tilesets) {
    detach_from_reload(tileset.image);
    for (TileInfo& info : tileset.tiles) detach_from_reload(info.image);
  }
  detail::TileTable::validate_ids(data.tilesets);
  for (int index = 0; MapLayer& layer : data.layers) {
    if (layer.parent >= index++)
      throw Error(fmt::format("Map: the parent of layer \"{}\" must be an earlier layer, got index {}", layer.name,
                              layer.parent));
    if (layer.path.empty()) layer.path = layer.name;
  }
  return data;
}

std::string get_qualified_name(const Map& level) {
  return level.data().world.empty() ? level.data().name : level.data().world + '.' + level.data().name;
}

}  // namespace

struct Map::Loaded {
  explicit Loaded(MapData contents) : data(prepare_map_data(std::move(contents))) {}

  MapData data;
  // Built lazily, since each level of a world has all the tiles, and most levels are never drawn.
  mutable std::optional<detail::TileTable> table;
  mutable std::once_flag table_flag;
  detail::MapIndexState index_state;
};

Map::Map(MapData contents)
    : shared_(std::make_shared<Shared>(Shared{std::make_shared<const Loaded>(std::move(contents))})),
      object_lookup_(std::make_shared<detail::ObjectLookup>()) {}

Map::Map() : Map(MapData{}) {}

const MapData& Map::data() const& { return shared_->loaded->data; }

const detail::MapIndexState& Map::get_loaded_index_state() const { return shared_->loaded->index_state; }

const detail::TileTable& Map::table() const {
  const Loaded& loaded = *shared_->loaded;
  std::call_once(loaded.table_flag, [&] { loaded.table.emplace(loaded.data.tilesets); });
  return *loaded.table;
}

const Tileset& Map::tileset(std::string_view name) const& {
  const std::vector<Tileset>& candidates = data().tilesets;
  const auto found = std::ranges::find(candidates, name, &Tileset::name);
  if (found == candidates.end())
    throw detail::make_not_found_error("the map", "tileset", name, candidates, &Tileset::name);
  return *found;
}

std::span<const MapLayer> Map::layers() const& { return edited_revision_ == revision() ? edited_ : data().layers; }

const MapLayer& Map::layer(LayerKey key) const& {
  const std::span<const MapLayer> candidates = layers();
  if (key.index >= std::ssize(candidates))
    throw Error(fmt::format("the map has no layer {}; it has {}", key.index, candidates.size()));
  if (key.index >= 0) return candidates[static_cast<std::size_t>(key.index)];
  auto found = std::ranges::find(candidates, key.name, &MapLayer::path);
  if (found == candidates.end()) found = std::ranges::find(candidates, key.name, &MapLayer::name);
  if (found == candidates.end())
    throw detail::make_not_found_error("the map", "layer", key.name, candidates, &MapLayer::path);
  return *found;
}

MapLayer& Map::edit_layer(LayerKey key) & {
  const std::span<const MapLayer> candidates = layers();
  const auto index = static_cast<std::size_t>(&layer(key) - candidates.data());
  if (edited_revision_ != revision()) {
    edited_.assign(candidates.begin(), candidates.end());
    edited_revision_ = revision();
  }
  if (object_lookup_.use_count() > 1) object_lookup_ = std::make_shared<detail::ObjectLookup>();
  if (edited_[index].kind == MapLayer::Kind::objects) object_lookup_->invalidate_names();
  index_state_.invalidate(index);
  return edited_[index];
}

LayerLook Map::look(const MapLayer& layer) const {
  if (layer.parent < 0) return layer.look;
  const LayerLook group = look(layers()[static_cast<std::size_t>(layer.parent)]);
  const LayerLook& local = layer.look;
  return {.visible = group.visible && local.visible,
          .alpha = group.alpha * local.alpha,
          .tint = multiply_colors(group.tint, local.tint),
          .offset = group.offset + local.offset,
          .parallax = Transform::scaling(group.parallax) * local.parallax,
          .parallax_scale = group.parallax_scale * local.parallax_scale,
          .blend = local.blend != Composite::source_over ? local.blend : group.blend};
}

Grid Map::grid(const MapLayer& layer) const {
  Grid moved = layer.grid;
  moved.origin += look(layer).offset;
  return moved;
}

void Map::set_tile(LayerKey key, Cell cell, Tile tile) {
  if (tile) static_cast<void>(table().at(tile));
  if (layer(key).kind != MapLayer::Kind::tiles)
    throw Error(fmt::format("set_tile: key must be a tile layer, got \"{}\"", layer(key).name));
  edit_layer(key).tiles.set(cell, tile);
}

const TileInfo& Map::info(Tile tile) const& {
  static const TileInfo empty_info;
  const auto* entry = table().find(tile);
  return entry != nullptr && entry->info != nullptr ? *entry->info : empty_info;
}

Sprite Map::sprite(Tile tile, double time) const {
  const auto& entry = table().get_current_frame(&table().at(tile), time);
  return {.image = *entry.image, .source = entry.source};
}

Transform Map::placement(const Grid& grid, Cell cell, Tile tile) const {
  const auto& entry = table().at(tile);
  const Transform unit = detail::get_tile_transform(entry, tile, grid.box(cell), grid.orientation);
  const Vec2 size = entry.source.size();
  return {unit.a / size.x, unit.b / size.x, unit.c / size.y, unit.d / size.y, unit.e, unit.f};
}

std::vector<std::vector<Vec2>> Map::colliders(LayerKey key, Cell cell) const {
  const Tile top_tile = tile(key, cell);
  std::vector<std::vector<Vec2>> outlines;
  for (const MapObject& collider : info(top_tile).colliders) {
    const Transform to_map = placement(grid(key), cell, top_tile);
    for (Vec2& point : outlines.emplace_back(collider.outline())) point = to_map * point;
  }
  return outlines;
}

Vec2 Map::get_object_offset(const MapLayer& layer) const {
  const std::span<const MapLayer> candidates = layers();
  const std::less<> precedes;
  if (precedes(&layer, candidates.data()) || !precedes(&layer, candidates.data() + candidates.size())) return {};
  Vec2 offset;
  for (auto index = &layer - candidates.data(); index >= 0; index = candidates[index].parent)
    offset += candidates[index].look.offset - data().layers[index].look.offset;
  return offset;
}

std::vector<MapObject> Map::objects(std::string_view type) const {
  std::vector<MapObject> found;
  for (const MapLayer& layer : layers()) {
    const Vec2 offset = get_object_offset(layer);
    for (const MapObject& object : layer.objects) {
      if (type.empty() || object.type == type) found.emplace_back(object).position += offset;
    }
  }
  return found;
}

const MapObject& Map::object(std::string_view name) const& {
  const MapObject* found = name.empty() ? nullptr : object_lookup_->find_by_name(*this, name);
  if (found == nullptr) throw detail::make_not_found_error("the map", "object", name, objects(), &MapObject::name);
  return *found;
}

const MapObject& Map::object(int id) const& {
  const MapObject* found = object_lookup_->find_by_id(*this, id);
  if (found == nullptr) throw Error(fmt::format("the map has no object with id {}", id));
  return *found;
}

const Map& World::level(std::string_view name) const& {
  const auto is_named = [&](const Map& level) {
    return level.data().name == name || level.data().iid == name ||
           (name.ends_with(level.data().name) && get_qualified_name(level) == name);
  };
  const auto found = std::ranges::find_if(levels, is_named);
  if (found == levels.end()) throw detail::make_not_found_error("the world", "level", name, levels, get_qualified_name);
  if (const auto other = std::find_if(found + 1, levels.end(), is_named); other != levels.end()) {
    throw Error(fmt::format("level \"{}\" could be \"{}\" or \"{}\"", name, get_qualified_name(*found),
                            get_qualified_name(*other)));
  }
  return *found;
}

}  // namespace lutin
