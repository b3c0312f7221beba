#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lutin/map.hpp"

namespace lutin::detail {

/// A lookup table from global tile id to tile. It points into the tilesets, which must outlive it.
class TileTable {
 public:
  static constexpr std::uint32_t max_id = 1 << 22;

  struct Entry {
    const Tileset* tileset = nullptr;
    const TileInfo* info = nullptr;
    const Image* image = nullptr;
    Rect source;  ///< Within the image.
  };

  /// Throws Error if a global tile id of `tilesets` is outside [1, max_id].
  static void validate_ids(std::span<const Tileset> tilesets);
  /// Throws Error as `validate_ids` does.
  explicit TileTable(std::span<const Tileset> tilesets);

  /// Null if no tileset has the tile.
  [[nodiscard]] const Entry* find(Tile tile) const {
    return tile.id() < entry_indices_.size() && entry_indices_[tile.id()] != 0
               ? &entries_[entry_indices_[tile.id()] - 1]
               : nullptr;
  }
  /// Throws Error if no tileset has the tile.
  [[nodiscard]] const Entry& at(Tile tile) const;
  /// Returns the animation frame of `entry` at `time`, in seconds, or `entry` if it is not animated.
  [[nodiscard]] const Entry& get_current_frame(const Entry* entry, double time) const {
    return entry->info == nullptr || entry->info->frames.empty() ? *entry : find_animation_frame(entry, time);
  }
  /// Returns an id that is greater than every id in use.
  [[nodiscard]] std::uint32_t get_end_id() const {
    return entry_indices_.empty() ? 1 : static_cast<std::uint32_t>(entry_indices_.size());
  }
  /// Returns how far a tile's image can extend beyond a cell of size `cell`, in pixels. If `may_rotate_or_shift`, the
  /// tile may also be rotated, or shifted by up to one cell.
  [[nodiscard]] Vec2 get_overhang(Vec2 cell, bool may_rotate_or_shift = false) const;

 private:
  void add_tiles(const Tileset& tileset, int max_tile_count);
  void add(const Tileset& tileset, int id, const Entry& entry);
  [[nodiscard]] const Entry& find_animation_frame(const Entry* entry, double time) const;

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> entry_indices_;  ///< By tile id: 1 + the index in `entries_`, or 0.
  double max_side_ = 0;
  Vec2 max_offset_;
};

/// Maps the unit square to a rectangle of `size` at `center`, with the flips of `tile`.
[[nodiscard]] Transform make_flip_transform(Vec2 center, Vec2 size, Tile tile, Orientation orientation);
/// Maps the unit square to the destination of the image of `tile` in the AABB `cell`.
[[nodiscard]] Transform get_tile_transform(const TileTable::Entry& entry, Tile tile, const Rect& cell,
                                           Orientation orientation);

}  // namespace lutin::detail
