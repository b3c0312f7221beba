// Dirty-region tracking. Each tile of a large bitmap carries the serial of its last change, so a stale copy of the
// bitmap (a pooled bitmap, a texture, a read-back) is updated by copying only the tiles whose serials differ.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/int_rect.hpp"

namespace lutin::detail {

/// A subset of the tiles of a bitmap, which has at most 32 on each axis.
class TileSet {
 public:
  static constexpr int max_tile_count = 32;

  /// Whether tracking the tiles of a bitmap of `size` costs less than copying all of it.
  [[nodiscard]] static constexpr bool is_tracked(Size size) { return size.width * size.height > 256 * 256; }

  /// An empty set.
  explicit TileSet(Size size);

  [[nodiscard]] bool is_full() const { return is_full_; }
  void insert_all() { is_full_ = true; }
  /// Inserts the tiles that `box` overlaps. `box` is inside the bitmap, or empty.
  void insert(const IntRect& box);

  /// Calls `visit(box)` for disjoint boxes of pixels whose union is the set.
  template <class Visit>
  void for_each_box(Visit visit) const {
    if (is_full_) return visit(IntRect::from_size(size_));
    for (int top = 0, bottom = 0; top < max_tile_count; top = bottom) {
      while (bottom < max_tile_count && rows_[bottom] == rows_[top]) ++bottom;
      for (std::uint64_t columns = rows_[top]; columns != 0;) {
        const int left = std::countr_zero(columns);
        const int right = left + std::countr_one(columns >> left);
        columns = columns >> right << right;
        const IntRect box = IntRect{left << shift_x_, top << shift_y_, right << shift_x_, bottom << shift_y_} &
                            IntRect::from_size(size_);
        if (!box.empty()) visit(box);
      }
    }
  }

 private:
  friend class TileVersions;

  Size size_;
  int shift_x_;  ///< The base-2 logarithm of a tile's width.
  int shift_y_;
  bool is_full_ = false;
  std::array<std::uint32_t, max_tile_count> rows_{};  ///< One bit for each column.
};

/// The serial of each tile. The default value differs from that of any bitmap in every tile.
class TileVersions {
 public:
  /// Sets the serial of the tiles in `changed`. The other tiles must belong to a bitmap of the same size.
  void update(const TileSet& changed, std::uint64_t serial);
  /// Whether some tiles have changed since all of them last did.
  [[nodiscard]] bool has_partial_update() const { return !serials_.empty(); }
  /// The tiles in which `copy` is out of date.
  [[nodiscard]] TileSet find_stale_tiles(const TileVersions& copy) const;

 private:
  [[nodiscard]] std::uint64_t get_serial(int index) const {
    return serials_.empty() ? common_serial_ : serials_[index];
  }

  Size size_;
  std::uint64_t common_serial_ = 0;  ///< Of every tile, while `serials_` is empty.
  std::vector<std::uint64_t> serials_;
};

}  // namespace lutin::detail
