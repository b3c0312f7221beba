#include "lutin/terrain.hpp"

#include "game/physics/terrain_query.hpp"
#include "game/tilemap/object_index.hpp"
#include "lutin/error.hpp"

namespace lutin {

MapPointer::MapPointer(const Map* map) : map_(map) {
  if (map != nullptr) lifetime_ = detail::ObjectIndexCache::get_lifetime(*map);
}

MapPointer::operator const Map*() const {
  if (map_ != nullptr && lifetime_.expired()) throw Error("Terrain::map points to a Map that has been destroyed");
  return map_;
}

std::optional<TerrainHit> raycast(Vec2 origin, Vec2 displacement, const Terrain& terrain) {
  return sweep({origin, {}}, displacement, terrain);
}

std::optional<TerrainHit> sweep(const Rect& box, Vec2 displacement, const Terrain& terrain, bool drop_through) {
  return detail::TerrainQuery(terrain).sweep(box, displacement, drop_through);
}

}  // namespace lutin
