// A spatial index of the outlines of a layer's objects, and the cache that keeps it consistent with a Map.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "game/tilemap/tile_table.hpp"
#include "lutin/aabb_tree.hpp"
#include "lutin/map.hpp"

namespace lutin::detail {

/// Maps the unit square to the image of a tile object, in the map's pixels.
[[nodiscard]] Transform get_tile_object_transform(const MapObject& object, const TileTable::Entry& entry,
                                                  Orientation orientation);

/// A polygon or a polyline in the map's pixels.
struct ColliderOutline {
  std::vector<Vec2> corners;
  bool closed = true;
  /// Twice the signed area. It is 0 for a polyline.
  double signed_area = 0;
  /// The collider of a tile that it was made from, if any.
  const MapObject* tile_collider = nullptr;
  /// Empty unless the outline is in an ObjectIndex and has many edges.
  AabbTree edge_tree;

  /// Sets `corners`, `closed` and `signed_area` from `shape`, transformed by `placement`.
  void assign_shape(const MapObject& shape, const Transform& placement);
  void update_signed_area();
  [[nodiscard]] std::size_t get_edge_count() const { return corners.size() - (closed || corners.empty() ? 0 : 1); }
  [[nodiscard]] Vec2 get_edge_end(std::size_t edge) const { return corners[(edge + 1) % corners.size()]; }
};

class ObjectIndex {
 public:
  /// Whether the index has the current geometry of `layer`. Takes linear time.
  [[nodiscard]] bool matches(const MapLayer& layer) const;
  /// Recomputes the objects whose geometry differs from that in `layer`.
  void update(const MapLayer& layer, const TileTable& table);

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  /// Over the bounds of each object's outlines. Its indices are those of `MapLayer::objects`.
  [[nodiscard]] const AabbTree& get_tree() const { return tree_; }
  /// The colliders of the object's tile if it has any, or else the object's own shape.
  [[nodiscard]] std::span<const ColliderOutline> get_outlines(std::size_t object_index) const {
    return entries_[object_index].outlines;
  }

 private:
  struct Entry {
    // The members of MapObject that determine `outlines`.
    MapObject::Shape shape{};
    Vec2 position;
    Vec2 size;
    Vec2 pivot;
    double angle = 0;
    Transform slant;
    Tile tile;
    std::vector<Vec2> points;

    std::vector<ColliderOutline> outlines;
    Aabb bounds;

    [[nodiscard]] bool matches(const MapObject& object) const;
    void assign(const MapObject& object, const TileTable& table, Orientation orientation);
  };

  std::vector<Entry> entries_;
  AabbTree tree_;
  Orientation orientation_{};
  std::size_t change_count_ = 0;  ///< Since the tree was last rebuilt.
};

/// The lazily built indexes of a Map. All members are thread-safe.
///
/// The indexes of unedited layers belong to the loaded data, so copies of a map share them and a reload replaces them.
/// An edited layer can change through a retained reference without any call to the Map, so its index is compared with
/// the layer: at every query if the layer is small, and otherwise after each `edit_layer`, when the number of objects
/// changes, and once in each tick.
class ObjectIndexCache {
 public:
  /// Null if `layer`, which is one of `map.layers()`, has no objects.
  [[nodiscard]] static std::shared_ptr<const ObjectIndex> get_index(const Map& map, const MapLayer& layer);
  /// An upper bound, in pixels, of how far a tile's collider extends beyond its image, in cells of `cell_size`.
  [[nodiscard]] static double get_collider_overhang(const Map& map, Vec2 cell_size);
  /// Expires when `map` is destroyed.
  [[nodiscard]] static std::weak_ptr<const void> get_lifetime(const Map& map);

  ObjectIndexCache();

 private:
  struct Slot {
    std::shared_ptr<ObjectIndex> index;
    std::uint64_t source_id = 0;  ///< The `id_` of the loaded data's cache, which identifies the tilesets.
    std::uint64_t edit_stamp = 0;
    std::int64_t tick = 0;
    std::size_t unchecked_query_count = 0;

    [[nodiscard]] bool needs_comparison(std::uint64_t current_stamp, std::size_t object_count);
  };

  void measure_collider_overhang(const Map& map);

  std::shared_ptr<const std::uint64_t> id_;  ///< Unique in the process.
  std::mutex mutex_;
  std::vector<Slot> slots_;  ///< By layer index.
  std::once_flag overhang_flag_;
  double overhang_pixels_ = 0;
  double overhang_cells_ = 0;  ///< For tilesets that scale their tiles to the cell.
};

}  // namespace lutin::detail
