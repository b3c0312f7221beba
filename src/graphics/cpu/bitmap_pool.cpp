#include "graphics/cpu/bitmap_pool.hpp"

#include <algorithm>
#include <utility>

namespace lutin::detail {
namespace {

constexpr std::size_t max_bytes = 64 << 20;
constexpr std::size_t max_bitmaps = 2048;

}  // namespace

std::shared_ptr<Bitmap> BitmapPool::acquire(Size size) {
  const auto found = std::ranges::find_if(
      bitmaps_, [&](const auto& bitmap) { return is_exclusive(bitmap) && bitmap->can_reshape(size); });
  if (found == bitmaps_.end()) return nullptr;
  std::shared_ptr<Bitmap> bitmap = std::move(*found);
  bitmaps_.erase(found);
  bytes_ -= bitmap->capacity();
  if (bitmap->size() != size) bitmap->reshape(size);
  return bitmap;
}

void BitmapPool::release(std::shared_ptr<Bitmap> bitmap, std::size_t min_bytes) {
  bytes_ += bitmap->capacity();
  bitmaps_.push_back(std::move(bitmap));
  while (bytes_ > std::max(max_bytes, min_bytes) || bitmaps_.size() > max_bitmaps) {
    bytes_ -= bitmaps_.front()->capacity();
    bitmaps_.erase(bitmaps_.begin());
  }
}

}  // namespace lutin::detail
