#include "graphics/cpu/band.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "graphics/cpu/band.cpp"
#include <hwy/foreach_target.h>

#include "graphics/cpu/blits-inl.hpp"
#include "graphics/cpu/kernels-inl.hpp"
#include "graphics/cpu/visibility-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {
namespace {

/// Quads are read sparsely, so each is prefetched this many draws ahead.
constexpr std::ptrdiff_t prefetch_distance = 24;

std::span<const std::uint32_t> collect_quad_indices(std::span<const std::uint64_t> bin, std::uint32_t* out) {
  std::uint32_t* end = out;
  for (std::uint32_t word = 0; word < bin.size(); ++word) {
    std::uint64_t bits = bin[word];
    std::uint32_t* next = end;
    end += std::popcount(bits);
    // Writing extra indices is faster than a mispredicted loop exit.
    do {
      for (int i = 0; i < 8; ++i, bits &= bits - 1) *next++ = word * 64 + std::countr_zero(bits);
    } while (bits != 0);
  }
  return {out, end};
}

class BandPainter {
 public:
  BandPainter(const Scene& scene, int band, BandScratch& scratch)
      : scene_(scene),
        scratch_(scratch),
        top_(band * block_height),
        target_{scene.target.row(top_), scene.target.stride()} {}

  void paint(std::span<const std::uint32_t> quads) {
    const std::size_t culled_count = std::ranges::lower_bound(quads, scene_.occluders_end) - quads.begin();
    if (culled_count > 1) paint_visible(quads.first(culled_count));
    paint_all(quads.subspan(culled_count > 1 ? culled_count : 0), scratch_.cells.data());
    blits_.flush();
  }

 private:
  [[nodiscard]] HWY_INLINE Draw make_draw(std::uint32_t quad, std::span<const Cell> cells = {}) const {
    return {scene_, scene_.list.quads[quad], scene_.commands[quad], top_, target_, cells};
  }

  HWY_INLINE void prefetch(std::span<const std::uint32_t> quads, std::size_t index) const {
    if (index >= quads.size()) return;
    __builtin_prefetch(&scene_.commands[quads[index]]);
    if (scene_.reads_quads) __builtin_prefetch(&scene_.list.quads[quads[index]]);
  }

  /// With heavy overdraw the visible cells are scattered, so the band is prefetched sequentially during culling.
  HWY_INLINE void prefetch_pixels() {
    if (prefetch_cursor_ >= prefetch_end_) return;
    for (int line = 0; line < 8; ++line, prefetch_cursor_ += block_width) __builtin_prefetch(prefetch_cursor_, 1, 2);
  }

  HWY_INLINE void paint_cells(std::uint32_t quad, std::span<const Cell> cells) {
    if (is_blit_kernel(scene_.commands[quad].key.kernel)) {
      for (const Cell& cell : cells) blits_.add(make_draw(quad), cell);
    } else if (!cells.empty()) {
      blits_.flush();
      run_kernel(make_draw(quad, cells));
    }
  }

  HWY_NOINLINE HWY_FLATTEN void paint_all(std::span<const std::uint32_t> quads, Cell* cells) {
    for (std::size_t i = 0; i < quads.size(); ++i) {
      prefetch(quads, i + prefetch_distance);
      const std::uint32_t quad = quads[i];
      if (is_single_cell(scene_.commands[quad])) {
        const Cell cell = make_single_cell(make_draw(quad));
        paint_cells(quad, {&cell, 1});
      } else {
        paint_cells(quad, {cells, find_cells(make_draw(quad), cells)});
      }
    }
  }

  /// Occlusion-culls `quads` from front to back, then paints the visible cells from back to front.
  HWY_FLATTEN void paint_visible(std::span<const std::uint32_t> quads) {
    OcclusionMask occlusion(scratch_, scene_.target.size(), top_);
    Cell* const cells = scratch_.cells.data();
    BandScratch::DeferredDraw* const deferred = scratch_.deferred.data();
    std::uint32_t cell_count = 0;
    std::size_t deferred_count = 0;
    std::size_t remaining_count = quads.size();
    for (; remaining_count > 0 && cell_count < BandScratch::max_cells && !occlusion.is_full(); --remaining_count) {
      prefetch(quads, remaining_count - 1 - prefetch_distance);
      prefetch_pixels();
      const std::uint32_t quad = quads[remaining_count - 1];
      const Cell* end = occlusion.find_cells(make_draw(quad), cells + cell_count);
      deferred[deferred_count] = {quad, cell_count};
      deferred_count += end != cells + cell_count ? 1 : 0;
      cell_count = static_cast<std::uint32_t>(end - cells);
    }
    if (!occlusion.is_full()) paint_all(quads.first(remaining_count), cells + cell_count);
    while (deferred_count > 0) {
      const auto [quad, first_cell] = deferred[--deferred_count];
      paint_cells(quad, {cells + first_cell, cells + cell_count});
      cell_count = first_cell;
    }
  }

  const Scene& scene_;
  BandScratch& scratch_;
  int top_;
  Target target_;
  BlitQueue blits_{target_.stride};
  const Pixel* prefetch_cursor_ = target_.pixels;
  const Pixel* prefetch_end_ = scene_.target.row(std::min(top_ + block_height, scene_.target.size().height));
};

}  // namespace

void paint_band(const Scene& scene, int band, std::span<const std::uint64_t> bin, BandScratch& scratch) {
  BandPainter(scene, band, scratch).paint(collect_quad_indices(bin, scratch.quads.data()));
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lutin::detail {

HWY_EXPORT(paint_band);

void BandScratch::reserve(std::size_t quad_count, int width) {
  const std::size_t columns = width / block_width + 2;
  quads.reserve(quad_count + 8);
  deferred.reserve(max_cells + 1);
  cells.reserve(max_cells + 2 * columns);
  covered.reserve(columns * block_height);
  unoccluded.reserve(columns);
}

void paint_band(const Scene& scene, int band, std::span<const std::uint64_t> bin, BandScratch& scratch) {
  HWY_DYNAMIC_DISPATCH(paint_band)(scene, band, bin, scratch);
}

}  // namespace lutin::detail
#endif
