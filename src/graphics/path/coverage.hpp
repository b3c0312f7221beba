// The second stage of the rasterizer, which converts polygons to per-pixel coverage.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/buffer.hpp"
#include "core/int_rect.hpp"
#include "core/zeroed_memory.hpp"
#include "graphics/path/coincident_edges.hpp"
#include "graphics/path/polygons.hpp"
#include "graphics/path/scanline.hpp"

namespace lutin::detail {

/// The render target is divided into a fixed grid of blocks. A block's row is one cache line of pixels, and its rows
/// map to the bits of a word.
inline constexpr int block_width = 16;
inline constexpr int block_height = 32;
inline constexpr int block_area = block_width * block_height;

/// One bit for each row of a block. Bit 0 is the top row.
using Rows = std::uint32_t;

/// Returns the mask of rows [`top`, `bottom`), where 0 <= top < bottom <= block_height.
constexpr Rows make_row_mask(int top, int bottom) { return ~Rows{0} >> (block_height - (bottom - top)) << top; }

/// A shape's coverage of one block.
struct Block {
  Rows touched = 0;
  Rows filled = 0;           ///< Fully covered rows.
  std::uint32_t levels = 0;  ///< The offset of row 0 in the store. Only touched rows may be read.
};

/// The location of one shape's blocks in a CoverageStore.
struct Coverage {
  IntRect grid;  ///< In blocks.
  std::uint32_t first = 0;
};

inline constexpr int rows_per_flag = 4;
inline constexpr int cells_per_flag = rows_per_flag * block_width;

/// The accumulation buffer of one shape: a cell for each pixel. Each column of blocks is contiguous.
struct CellGrid {
  std::uint32_t* cells;
  std::uint8_t* dirty;  ///< For each `cells_per_flag` cells, whether any was changed. May be null.
  IntRect clip_bounds;
  int left;  ///< The pixel coordinates of the first cell.
  int top;
  int columns;
  int column_size;
};

/// The range of the mean winding numbers of a shape's pixels, times `subpixel_count`.
struct WindingRange {
  int min = 0;
  int max = 0;
};

struct StoredCoverage;

/// Rasterizes shapes and stores their coverage. One thread writes to a store; afterwards any thread may read it.
class CoverageStore {
 public:
  /// `polygons` must lie inside `clip_bounds`.
  [[nodiscard]] Coverage add(const Polygons& polygons, FillRule rule, const IntRect& clip_bounds);
  /// Adds the product of two coverages from other stores, whose bounds contain `clip_bounds`.
  [[nodiscard]] Coverage add_intersection(const StoredCoverage& first, const StoredCoverage& second,
                                          const IntRect& clip_bounds);
  void clear();

  /// The blocks of a row of the grid, from its left.
  [[nodiscard]] const Block* blocks(const Coverage& coverage, int band) const {
    return &blocks_[coverage.first + static_cast<std::size_t>((band - coverage.grid.top) * coverage.grid.width())];
  }
  /// Rows of `block_width` levels from 0 to 255.
  [[nodiscard]] const std::uint8_t* levels(const Block& block) const { return levels_.data() + block.levels; }
  /// The whole buffer that `Block::levels` indexes.
  [[nodiscard]] std::span<const std::uint8_t> levels() const { return {levels_.data(), levels_.size()}; }

 private:
  /// Appends uninitialized blocks for `clip_bounds`, and reserves their levels.
  [[nodiscard]] Coverage allocate_blocks(const IntRect& clip_bounds);
  /// Whether the mean winding numbers of some pixels may not determine their coverage.
  [[nodiscard]] bool needs_scanlines(const Polygons& polygons, WindingRange range);
  /// Fills the cells, which are zero, so that their running sums are the coverage.
  void accumulate_scanlines(const Polygons& polygons, FillRule rule, const CellGrid& grid);

  Buffer<Block> blocks_;
  Buffer<std::uint8_t> levels_;  ///< Starts with a full block, shared by all blocks with no partial coverage.
  ZeroedMemory cells_;           ///< All zero between shapes.
  std::vector<std::uint8_t> dirty_;
  CoincidentEdgeFinder edge_finder_;
  ScanlineRasterizer scanlines_;
  std::vector<int> previous_row_;
};

struct StoredCoverage {
  Coverage coverage;
  const CoverageStore* store = nullptr;

  [[nodiscard]] const Block& get_block(int column, int band) const {
    return store->blocks(coverage, band)[column - coverage.grid.left];
  }
};

}  // namespace lutin::detail
