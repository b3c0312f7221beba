#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "graphics/image/bitmap.hpp"

namespace lutin::detail {

/// A surface gives its bitmap to each snapshot and continues on another. The pool reuses bitmaps whose snapshots have
/// been destroyed, so a canvas or shadow that is drawn every frame does not allocate.
class BitmapPool {
 public:
  /// Returns an unshared bitmap of `size`, or null. Its tile versions describe its pixels.
  [[nodiscard]] std::shared_ptr<Bitmap> acquire(Size size);
  /// Evicts the oldest bitmaps over the budget, which is at least `min_bytes`.
  void release(std::shared_ptr<Bitmap> bitmap, std::size_t min_bytes = 0);

 private:
  std::vector<std::shared_ptr<Bitmap>> bitmaps_;  ///< Oldest first.
  std::size_t bytes_ = 0;
};

}  // namespace lutin::detail
