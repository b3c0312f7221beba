// The product of two coverages, with which a long chain of clips becomes one mask.
#include <algorithm>
#include <bit>

#include "graphics/image/pixel.hpp"
#include "graphics/path/coverage.hpp"

namespace lutin::detail {

Coverage CoverageStore::add_intersection(const StoredCoverage& first, const StoredCoverage& second,
                                         const IntRect& clip_bounds) {
  const Coverage coverage = allocate_blocks(clip_bounds);
  Block* result = &blocks_[coverage.first];
  for (int band = coverage.grid.top; band < coverage.grid.bottom; ++band) {
    for (int column = coverage.grid.left; column < coverage.grid.right; ++column, ++result) {
      const Block& a = first.get_block(column, band);
      const Block& b = second.get_block(column, band);
      *result = {.touched = a.touched & b.touched, .filled = a.filled & b.filled};
      if (result->touched == result->filled) continue;
      result->levels = static_cast<std::uint32_t>(levels_.size());
      std::uint8_t* const product = levels_.extend(block_area);
      std::fill_n(product, block_area, 0);
      for (Rows rows = result->touched; rows != 0; rows &= rows - 1) {
        const int offset = std::countr_zero(rows) * block_width;
        const std::uint8_t* const a_levels = first.store->levels(a) + offset;
        std::transform(a_levels, a_levels + block_width, second.store->levels(b) + offset, product + offset,
                       [](std::uint8_t x, std::uint8_t y) { return static_cast<std::uint8_t>(scale_level(x, y)); });
      }
    }
  }
  return coverage;
}

}  // namespace lutin::detail
