#include "graphics/image/tile_versions.hpp"

#include <algorithm>

namespace lutin::detail {
namespace {

constexpr int side = TileSet::max_tile_count;

int get_tile_shift(int length) {
  constexpr int min_shift = 5;
  return std::max<int>(min_shift, std::bit_width(static_cast<unsigned>(std::max(length - 1, 0) / side)));
}

}  // namespace

TileSet::TileSet(Size size)
    : size_(size), shift_x_(get_tile_shift(size.width)), shift_y_(get_tile_shift(size.height)) {}

void TileSet::insert(const IntRect& box) {
  if (box.empty()) return;
  if (box == IntRect::from_size(size_)) return insert_all();
  const std::uint32_t columns = (2U << ((box.right - 1) >> shift_x_)) - (1U << (box.left >> shift_x_));
  for (int row = box.top >> shift_y_; row <= (box.bottom - 1) >> shift_y_; ++row) rows_[row] |= columns;
}

void TileVersions::update(const TileSet& changed, std::uint64_t serial) {
  if (changed.is_full()) {
    size_ = changed.size_;
    common_serial_ = serial;
    serials_.clear();
    return;
  }
  if (serials_.empty()) serials_.assign(side * side, common_serial_);
  for (int row = 0; row < side; ++row) {
    for (std::uint32_t columns = changed.rows_[row]; columns != 0; columns &= columns - 1)
      serials_[row * side + std::countr_zero(columns)] = serial;
  }
}

TileSet TileVersions::find_stale_tiles(const TileVersions& copy) const {
  TileSet stale(size_);
  if (size_ != copy.size_ || (serials_.empty() && copy.serials_.empty())) {
    stale.is_full_ = size_ != copy.size_ || common_serial_ != copy.common_serial_;
    return stale;
  }
  for (int index = 0; index < side * side; ++index) {
    if (get_serial(index) != copy.get_serial(index)) stale.rows_[index / side] |= 1U << index % side;
  }
  return stale;
}

}  // namespace lutin::detail
