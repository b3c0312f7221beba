#include "game/tilemap/object_index.hpp"

#include <algorithm>
#include <atomic>

#include "lutin/tick.hpp"

namespace lutin::detail {
namespace {

/// An outline with more edges has an edge tree.
constexpr std::size_t max_unindexed_edge_count = 32;
/// An edited layer with at most this many objects is compared with its index at every query.
constexpr std::size_t max_small_layer_size = 1024;
/// Outside a tick, a larger layer is compared often enough to average this many objects per query.
constexpr std::size_t amortized_comparison_count = 64;

std::uint64_t generate_unique_id() {
  static std::atomic<std::uint64_t> last_id = 0;
  return ++last_id;
}

}  // namespace

Transform get_tile_object_transform(const MapObject& object, const TileTable::Entry& entry, Orientation orientation) {
  Vec2 scale(object.size.x / entry.source.width, object.size.y / entry.source.height);
  if (entry.tileset->preserves_aspect || entry.tileset->fit == Tileset::Fit::contain)
    scale = Vec2(1, 1) * std::min(scale.x, scale.y);
  const Transform scaling = Transform::scaling(scale);
  return object.transform() * make_flip_transform(object.size / 2 + scaling * entry.tileset->offset,
                                                  scaling * entry.source.size(), object.tile, orientation);
}

void ColliderOutline::assign_shape(const MapObject& shape, const Transform& placement) {
  shape.outline(corners);
  for (Vec2& corner : corners) corner = placement * corner;
  closed = shape.shape != MapObject::Shape::polyline;
  update_signed_area();
}

void ColliderOutline::update_signed_area() {
  signed_area = 0;
  for (std::size_t edge = 0; closed && edge < corners.size(); ++edge)
    signed_area += cross(corners[edge] - corners[0], get_edge_end(edge) - corners[0]);
}

bool ObjectIndex::Entry::matches(const MapObject& object) const {
  return !outlines.empty() && position == object.position && size == object.size && pivot == object.pivot &&
         angle == object.angle && shape == object.shape && slant == object.slant && tile == object.tile &&
         points == object.points;
}

void ObjectIndex::Entry::assign(const MapObject& object, const TileTable& table, Orientation orientation) {
  shape = object.shape;
  position = object.position;
  size = object.size;
  pivot = object.pivot;
  angle = object.angle;
  slant = object.slant;
  tile = object.tile;
  points = object.points;

  const TileTable::Entry* tile_entry = table.find(tile);
  const bool uses_colliders = tile_entry != nullptr && tile_entry->info != nullptr &&
                              !tile_entry->info->colliders.empty() && tile_entry->source.width > 0 &&
                              tile_entry->source.height > 0;
  Transform placement;
  if (uses_colliders) {
    const Transform unit = get_tile_object_transform(object, *tile_entry, orientation);
    placement = unit * Transform::scaling({1 / tile_entry->source.width, 1 / tile_entry->source.height});
  }
  const std::span<const MapObject> shapes = uses_colliders ? tile_entry->info->colliders : std::span(&object, 1);
  outlines.resize(shapes.size());
  bounds = {};
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    ColliderOutline& outline = outlines[index];
    outline.assign_shape(shapes[index], placement);
    outline.tile_collider = uses_colliders ? &shapes[index] : nullptr;
    for (const Vec2 corner : outline.corners) bounds = bounds.merge(Aabb::from_point(corner));
    if (outline.get_edge_count() <= max_unindexed_edge_count) {
      outline.edge_tree = {};
      continue;
    }
    outline.edge_tree.build(outline.get_edge_count(), [&](std::size_t edge) {
      return Aabb::from_point(outline.corners[edge]).merge(Aabb::from_point(outline.get_edge_end(edge)));
    });
  }
}

bool ObjectIndex::matches(const MapLayer& layer) const {
  return orientation_ == layer.grid.orientation && std::ranges::equal(entries_, layer.objects, &Entry::matches);
}

void ObjectIndex::update(const MapLayer& layer, const TileTable& table) {
  if (orientation_ != layer.grid.orientation) entries_.clear();
  orientation_ = layer.grid.orientation;
  const bool resized = entries_.size() != layer.objects.size();
  entries_.resize(layer.objects.size());
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    if (entries_[index].matches(layer.objects[index])) continue;
    entries_[index].assign(layer.objects[index], table, orientation_);
    ++change_count_;
  }
  const auto get_bounds = [this](std::size_t index) { return entries_[index].bounds; };
  // Refitting degrades the tree as objects move away from their siblings.
  if (!resized && change_count_ <= entries_.size() / 64) return tree_.refit(get_bounds);
  tree_.build(entries_.size(), get_bounds);
  change_count_ = 0;
}

ObjectIndexCache::ObjectIndexCache() : id_(std::make_shared<const std::uint64_t>(generate_unique_id())) {}

bool ObjectIndexCache::Slot::needs_comparison(std::uint64_t current_stamp, std::size_t object_count) {
  if (current_stamp == 0) return false;
  if (current_stamp != edit_stamp || object_count != index->size() || object_count <= max_small_layer_size) return true;
  if (running_tick != 0) return running_tick != tick;
  return ++unchecked_query_count * amortized_comparison_count >= object_count;
}

std::shared_ptr<const ObjectIndex> ObjectIndexCache::get_index(const Map& map, const MapLayer& layer) {
  if (layer.objects.empty()) return nullptr;
  const std::span<const MapLayer> layers = map.layers();
  const auto layer_index = static_cast<std::size_t>(&layer - layers.data());
  const bool is_map_edited = layers.data() != map.data().layers.data();
  const std::uint64_t edit_stamp = is_map_edited ? map.index_state_.get_edit_stamp(layer_index) : 0;
  ObjectIndexCache& loaded_cache = map.get_loaded_index_state().get_cache();
  ObjectIndexCache& cache = edit_stamp == 0 ? loaded_cache : map.index_state_.get_cache();

  const std::scoped_lock lock(cache.mutex_);
  if (cache.slots_.size() < layers.size()) cache.slots_.resize(layers.size());
  Slot& slot = cache.slots_[layer_index];
  const bool is_new = slot.source_id != *loaded_cache.id_;
  if (!is_new && !slot.needs_comparison(edit_stamp, layer.objects.size())) return slot.index;
  if (is_new || !slot.index->matches(layer)) {
    // An index that another query still reads is replaced, not modified.
    if (is_new || slot.index.use_count() > 1) slot.index = std::make_shared<ObjectIndex>();
    slot.index->update(layer, map.table());
  }
  slot.source_id = *loaded_cache.id_;
  slot.edit_stamp = edit_stamp;
  slot.unchecked_query_count = 0;
  if (running_tick != 0) slot.tick = running_tick;
  return slot.index;
}

void ObjectIndexCache::measure_collider_overhang(const Map& map) {
  for (const Tileset& tileset : map.data().tilesets) {
    const bool is_scaled = tileset.fit == Tileset::Fit::stretch || tileset.fit == Tileset::Fit::contain;
    for (const TileInfo& info : tileset.tiles) {
      const Vec2 size = info.image.empty() ? Vec2(tileset.tile_size) : info.source.size();
      for (const MapObject& collider : info.colliders) {
        const Rect box = collider.box();
        const double overhang = std::max({0.0, -box.x, -box.y, box.right() - size.x, box.bottom() - size.y});
        overhang_pixels_ = std::max(overhang_pixels_, overhang);
        if (is_scaled) overhang_cells_ = std::max(overhang_cells_, overhang / std::max(std::min(size.x, size.y), 1.0));
      }
    }
  }
}

double ObjectIndexCache::get_collider_overhang(const Map& map, Vec2 cell_size) {
  constexpr double max_overhang_cells = 1024;  // A query visits every cell within the overhang.
  ObjectIndexCache& cache = map.get_loaded_index_state().get_cache();
  std::call_once(cache.overhang_flag_, [&] { cache.measure_collider_overhang(map); });
  const double cell_side = std::max(cell_size.x, cell_size.y);
  return std::min(std::max(cache.overhang_pixels_, cache.overhang_cells_ * cell_side), max_overhang_cells * cell_side);
}

std::weak_ptr<const void> ObjectIndexCache::get_lifetime(const Map& map) { return map.index_state_.get_cache().id_; }

MapIndexState::~MapIndexState() { delete cache_.load(); }

void MapIndexState::invalidate(std::size_t layer_index) {
  if (edit_stamps_.size() <= layer_index) edit_stamps_.resize(layer_index + 1);
  edit_stamps_[layer_index] = generate_unique_id();
}

ObjectIndexCache& MapIndexState::get_cache() const {
  ObjectIndexCache* existing = cache_.load();
  if (existing != nullptr) return *existing;
  auto created = std::make_unique<ObjectIndexCache>();
  return cache_.compare_exchange_strong(existing, created.get()) ? *created.release() : *existing;
}

}  // namespace lutin::detail
