// Visibility and occlusion culling: finds the cells of a draw that must be painted.
#if defined(LUTIN_CPU_VISIBILITY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LUTIN_CPU_VISIBILITY_INL
#undef LUTIN_CPU_VISIBILITY_INL
#else
#define LUTIN_CPU_VISIBILITY_INL
#endif

#include <algorithm>

#include "graphics/cpu/footprints-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

inline constexpr int align_to_block(int x) { return x & -block_width; }

HWY_INLINE Rows to_row_mask(hn::Mask<decltype(as_words)> mask, int row) { return bits_of(as_words, mask) << row; }

/// Removes the rows in which a draw's shape or soft clips have zero coverage.
HWY_INLINE Cell* remove_uncovered_rows(const Draw& draw, Cell* cells, Cell* end) {
  const auto filter_cells = [&](std::uint32_t shape) {
    const BandShapeCoverage coverage_source(draw, shape);
    Cell* output = cells;
    for (const Cell& cell : std::span(cells, end)) {
      *output = make_cell(cell.x, cell.rows & coverage_source.get_block(cell.x).touched);
      output += output->rows != 0 ? 1 : 0;
    }
    end = output;
  };
  if (draw.command.key.coverage_type == CoverageType::shape) filter_cells(draw.brush().shape);
  if (draw.command.key.kernel != Kernel::generic) return end;
  const std::vector<Clip>& clips = draw.scene.list.clips;
  for (const Clip* clip = &clips[draw.brush().clip]; clip->soft; clip = &clips[clip->parent]) filter_cells(clip->shape);
  return end;
}

/// Whether the command's cells may have any position and width. Shape coverage and the generic kernel's scratch buffer
/// need grid alignment, and a line would leave most of a run empty.
HWY_INLINE bool supports_runs(const DrawCommand& command) {
  return command.key.kernel != Kernel::generic && command.key.coverage_type != CoverageType::shape &&
         command.key.coverage_type != CoverageType::oriented_box;
}

/// Merges adjacent cells where that adds few unnecessary rows.
HWY_INLINE Cell* merge_cells(Cell* cells, Cell* end) {
  constexpr int cell_overhead_rows = 6;
  Cell* run = cells;
  for (const Cell& cell : std::span(cells + 1, end)) {
    const int extra_rows =
        std::popcount(cell.rows & ~run->rows) * run->width / block_width + std::popcount(run->rows & ~cell.rows);
    if (run->x + run->width == cell.x && extra_rows <= cell_overhead_rows) {
      *run = make_cell(run->x, run->rows | cell.rows, run->width + block_width);
    } else {
      *++run = cell;
    }
  }
  return run + 1;
}

HWY_INLINE Cell* finalize_cells(const Draw& draw, Cell* cells, Cell* end) {
  constexpr int max_unmerged_cells = 4;
  if (!supports_runs(draw.command)) return remove_uncovered_rows(draw, cells, end);
  return end - cells > max_unmerged_cells ? merge_cells(cells, end) : end;
}

/// Whether a draw is so narrow that culling parts of it would cost more than painting them.
HWY_INLINE bool is_single_cell(const DrawCommand& command) {
  return supports_runs(command) && command.right - command.left <= 64;
}

/// One cell for the draw's part of `rows`, with the fewest strips.
HWY_INLINE Cell make_single_cell(const Draw& draw, Rows rows = ~Rows{0}) {
  rows &= draw.rows(draw.command.top, draw.command.bottom);
  const int width = align_to_block(draw.command.right - draw.command.left + block_width - 1);
  // The cell must not extend into the next row, which another thread may be painting.
  return make_cell(std::min<int>(draw.command.left, static_cast<int>(draw.target.stride) - width), rows, width);
}

/// Whether transparent paint leaves the destination unchanged.
HWY_INLINE bool ignores_transparent(const Draw& draw) {
  const Kernel kernel = draw.command.key.kernel;
  return (kernel != Kernel::generic && kernel != Kernel::fill && kernel != Kernel::copy) ||
         !is_unbounded(draw.brush().operation);
}

/// Writes the cells that `draw` may change to `cells`, and returns their end.
HWY_NOINLINE HWY_FLATTEN inline Cell* find_cells(const Draw& draw, Cell* cells) {
  const DrawCommand& command = draw.command;
  const Rows rows = draw.rows(command.top, command.bottom);
  const auto scan = [&]<class Footprint>(const Footprint& footprint) {
    Cell* end = cells;
    const Columns columns = get_column_range(command, footprint);
    for (int x = align_to_block(columns.left); x < columns.right; x += block_width) {
      Rows empty = 0;
      if constexpr (!Footprint::fills_box) {
        const Words inside = splat_word(make_column_mask(command.left, command.right, x));
        for (int row = 0; row < block_height; row += rows_per_vector)
          empty |= to_row_mask(And(footprint.visible(x, row), inside) == Zero(as_words), row);
      }
      *end = make_cell(x, rows & ~empty);
      end += end->rows != 0 ? 1 : 0;
    }
    return end;
  };
  return finalize_cells(draw, cells,
                        ignores_transparent(draw) ? visit_footprint(draw, false, scan) : scan(BoxFootprint(draw, 0)));
}

/// A band's occlusion mask, with one bit per pixel. Draws are submitted from front to back.
class OcclusionMask {
 public:
  OcclusionMask(BandScratch& scratch, Size size, int top)
      : covered_(scratch.covered.data()), unoccluded_(scratch.unoccluded.data()) {
    const Rows rows = make_row_mask(0, std::min(size.height - top, block_height));
    for (int x = 0; x < size.width; x += block_width, ++unoccluded_block_count_) {
      unoccluded_[x / block_width] = rows;
      for (int row = 0; row < block_height; row += rows_per_vector) {
        Store(Not(broadcast_to_rows(rows, row, splat_word(make_column_mask(0, size.width, x)))), as_words,
              get_mask_address(x, row));
      }
    }
  }

  [[nodiscard]] bool is_full() const { return unoccluded_block_count_ == 0; }

  /// Writes the visible cells of `draw` to `cells`, and returns their end.
  HWY_INLINE Cell* find_cells(const Draw& draw, Cell* cells) {
    const DrawCommand& command = draw.command;
    const Rows rows = draw.rows(command.top, command.bottom);
    // With heavy overdraw most draws are rejected here, so the test has no branch for narrow draws.
    const unsigned first = static_cast<unsigned>(command.left) / block_width;
    const unsigned last = static_cast<unsigned>(command.right - 1) / block_width;
    Rows unoccluded = unoccluded_[first] | unoccluded_[(first + last) / 2] | unoccluded_[last];
    for (unsigned block = first + 1; last - first > 2 && block < last; ++block) unoccluded |= unoccluded_[block];
    if ((unoccluded & rows) == 0) return cells;
    if (supports_runs(command) && command.right - command.left <= block_width && !command.key.occludes) {
      *cells = make_single_cell(draw, unoccluded);
      return cells + 1;
    }
    const auto scan = [&](const auto& footprint) {
      return command.key.occludes ? cull_blocks<true>(command, rows, footprint, cells)
                                  : cull_blocks<false>(command, rows, footprint, cells);
    };
    return finalize_cells(
        draw, cells,
        ignores_transparent(draw) ? visit_footprint(draw, command.key.occludes, scan) : scan(BoxFootprint(draw, 0)));
  }

 private:
  [[nodiscard]] HWY_INLINE std::uint16_t* get_mask_address(int x, int row) const {
    return covered_ + x * (block_height / block_width) + row;
  }

  template <bool is_occluder, class Footprint>
  HWY_INLINE Cell* cull_blocks(const DrawCommand& command, Rows rows, const Footprint& footprint, Cell* end) {
    const Columns columns = get_column_range(command, footprint);
    for (int x = align_to_block(columns.left); x < columns.right; x += block_width) {
      Rows& unoccluded = unoccluded_[static_cast<unsigned>(x) / block_width];
      if ((unoccluded & rows) == 0) continue;
      const Words column_mask = splat_word(make_column_mask(command.left, command.right, x));
      Rows hidden_rows = 0;
      Rows occluded_rows = 0;
      for (int row = 0; row < block_height; row += rows_per_vector) {
        Words covered = Load(as_words, get_mask_address(x, row));
        Words visible_bits = AndNot(covered, column_mask);
        if constexpr (!Footprint::fills_box) visible_bits = And(visible_bits, footprint.visible(x, row));
        hidden_rows |= to_row_mask(visible_bits == Zero(as_words), row);
        if constexpr (is_occluder) {
          covered = Or(covered, broadcast_to_rows(rows, row, And(column_mask, footprint.opaque(x, row))));
          Store(covered, as_words, get_mask_address(x, row));
          occluded_rows |= to_row_mask(covered == splat_word(0xffff), row);
        }
      }
      if constexpr (is_occluder) {
        unoccluded = ~occluded_rows;
        unoccluded_block_count_ -= unoccluded == 0 ? 1 : 0;
      }
      *end = make_cell(x, rows & ~hidden_rows);
      end += end->rows != 0 ? 1 : 0;
    }
    return end;
  }

  std::uint16_t* covered_;
  Rows* unoccluded_;  ///< For each block, the rows that have an unoccluded pixel.
  int unoccluded_block_count_ = 0;
};

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
