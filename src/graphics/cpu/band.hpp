// A band is a row of blocks across the whole surface. It stays in one core's cache while every draw that overlaps it is
// painted, and no other thread writes to it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/buffer.hpp"
#include "graphics/cpu/draw_command.hpp"
#include "graphics/display_list/list.hpp"

namespace lutin::detail {

/// A display list with its draw commands.
struct Scene {
  const DisplayList& list;
  const DrawCommand* commands;
  const ImageView* images;
  const GradientSegment* segments;  ///< One for each of the list's stops.
  const ShapeCoverage& shapes;
  std::size_t occluders_end;  ///< No quad at or after this index is an occluder.
  bool reads_quads;           ///< Whether enough kernels read their Quad to make prefetching quads worthwhile.
  Bitmap& target;
};

/// The unit of painting: a row mask within a band. It is one grid block, unless `supports_runs` holds for the draw.
struct Cell {
  std::uint16_t x;
  std::uint16_t width;  ///< A multiple of `block_width`.
  Rows rows;
};

/// Per-thread scratch memory.
struct BandScratch {
  /// A draw whose cells are deferred until the draws behind it are painted.
  struct DeferredDraw {
    std::uint32_t quad;
    std::uint32_t first_cell;
  };
  static constexpr std::size_t max_cells = 1 << 15;

  /// Reserves memory for any band of a scene with `quad_count` quads and `width` pixels, so painting does not allocate.
  void reserve(std::size_t quad_count, int width);

  Buffer<std::uint32_t> quads;
  Buffer<DeferredDraw> deferred;
  Buffer<Cell> cells;
  Buffer<std::uint16_t> covered;
  Buffer<Rows> unoccluded;
};

/// `bin` has one bit per quad, set if the quad overlaps `band`.
void paint_band(const Scene& scene, int band, std::span<const std::uint64_t> bin, BandScratch& scratch);

}  // namespace lutin::detail
