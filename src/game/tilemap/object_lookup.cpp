#include "game/tilemap/object_lookup.hpp"

#include <algorithm>
#include <array>

namespace lutin::detail {
namespace {

/// The cost of indexing one object, in comparisons.
constexpr std::size_t indexing_cost = 16;

std::size_t hash_name(std::string_view name) { return std::hash<std::string_view>()(name); }

}  // namespace

const MapObject* ObjectLookup::apply_offset(const Map& map, Location location) {
  const MapLayer& layer = map.layers()[location.first];
  const MapObject& stored = layer.objects[location.second];
  const Vec2 offset = map.get_object_offset(layer);
  if (offset == Vec2()) return &stored;
  MapObject moved = stored;
  moved.position += offset;
  MapObject& cached = moved_objects_[location];
  if (cached != moved) cached = std::move(moved);  // Another thread may be reading an unchanged copy.
  return &cached;
}

template <class Matches, class GetKeys>
const MapObject* ObjectLookup::find(const Map& map, Index& index, std::size_t key, Matches matches, GetKeys get_keys) {
  const std::scoped_lock lock(mutex_);
  const std::span<const MapLayer> layers = map.layers();
  if (index.revision != map.revision()) index = {.revision = map.revision()};
  if (const auto hint = index.hints.find(key); hint != index.hints.end()) {
    const auto [layer, object] = hint->second;
    if (layer < layers.size() && object < layers[layer].objects.size() && matches(layers[layer].objects[object]))
      return apply_offset(map, hint->second);
  }

  std::size_t object_count = 0;
  for (const MapLayer& layer : layers) object_count += layer.objects.size();
  if (index.search_cost > indexing_cost * object_count) {
    index = {.revision = map.revision()};
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
      for (std::size_t object = 0; object < layers[layer].objects.size(); ++object) {
        for (const std::size_t each : get_keys(layers[layer].objects[object]))
          index.hints.try_emplace(each, layer, object);
      }
    }
  }
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const std::vector<MapObject>& objects = layers[layer].objects;
    const auto object = static_cast<std::size_t>(std::ranges::find_if(objects, matches) - objects.begin());
    // A small map is never indexed, so that a lookup in a steady frame does not allocate.
    if (object_count > 16 * indexing_cost) index.search_cost += object;
    if (object < objects.size()) return apply_offset(map, {layer, object});
  }
  return nullptr;
}

const MapObject* ObjectLookup::find_by_id(const Map& map, int id) {
  return find(
      map, ids_, static_cast<std::size_t>(id), [&](const MapObject& object) { return object.id == id; },
      [](const MapObject& object) { return std::array{static_cast<std::size_t>(object.id)}; });
}

const MapObject* ObjectLookup::find_by_name(const Map& map, std::string_view name) {
  return find(
      map, names_, hash_name(name), [&](const MapObject& object) { return object.name == name || object.iid == name; },
      [](const MapObject& object) { return std::array{hash_name(object.name), hash_name(object.iid)}; });
}

void ObjectLookup::invalidate_names() {
  const std::scoped_lock lock(mutex_);
  names_ = {};
}

}  // namespace lutin::detail
