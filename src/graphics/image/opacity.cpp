#include "graphics/image/opacity.hpp"

#include <algorithm>

#include "graphics/image/bitmap.hpp"
#include "graphics/image/rows.hpp"

namespace lutin::detail {

void Opacity::read(const Bitmap& bitmap) {
  const Size size = bitmap.size();
  height_ = size.height;
  bounds_ = IntRect::from_size(size);
  int opaque_count = 0;
  const int column_count = (size.width + 15) / 16;
  words_.reserve(bitmap.capacity() / 8 + 2 * margin);  // Enough for any size that a pool may give this bitmap.
  words_.resize(get_column_offset(column_count + 2) + margin);
  for (int y = 0; y < size.height; ++y) {
    std::uint16_t* first = &words_[get_column_offset(0) + y];
    opaque_count += classify_row(bitmap.row(y), size.width, first, first + height_, pitch());
  }
  all_opaque_ = opaque_count == size.width * size.height;
  is_occluder_ = opaque_count > size.width * size.height / 8;
  opaque_rect_ = find_opaque_rect(bounds_);
}

IntRect Opacity::get_opaque_rect(const IntRect& box) const {
  constexpr int max_search_area = 256 * 256;
  if (box != bounds_ && !all_opaque_ && box.width() * box.height() <= max_search_area) return find_opaque_rect(box);
  const IntRect part = box & opaque_rect_;
  return part.empty() ? IntRect{box.right, box.bottom, box.left, box.top} : part;
}

IntRect Opacity::find_opaque_rect(const IntRect& box) const {
  constexpr int step_count = 16;
  const auto shrink_box = [&](int step) {
    const int x = (box.width() * step + 2 * step_count - 1) / (2 * step_count);
    const int y = (box.height() * step + 2 * step_count - 1) / (2 * step_count);
    return IntRect{box.left + x, box.top + y, box.right - x, box.bottom - y};
  };
  int low = 0;
  int high = step_count;
  while (low < high) {
    const int step = (low + high) / 2;
    if (all_opaque(shrink_box(step))) {
      high = step;
    } else {
      low = step + 1;
    }
  }
  return shrink_box(low);
}

bool Opacity::all_opaque(const IntRect& box) const {
  if (all_opaque_ || box.empty()) return true;
  for (int column = box.left / 16; column * 16 < box.right; ++column) {
    const int from = std::max(box.left - column * 16, 0);
    const int to = std::min(box.right - column * 16, 16);
    const unsigned mask = (1U << to) - (1U << from);
    const std::uint16_t* words = opaque(column);
    if (!std::all_of(words + box.top, words + box.bottom, [&](unsigned word) { return (word & mask) == mask; })) {
      return false;
    }
  }
  return true;
}

}  // namespace lutin::detail
