// The fallback rasterizer. Signed-area accumulation gives a pixel's mean winding number, which determines its coverage
// only if the pixel holds two consecutive winding numbers. This one applies the fill rule to each span of each
// sub-scanline, so it is right for any winding numbers, at about ten times the cost.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graphics/path/polygons.hpp"

namespace lutin::detail {

/// The rasterizers' fixed-point coordinates and coverage have this many units in a pixel.
inline constexpr int subpixel_count = 256;

class ScanlineRasterizer {
 public:
  /// `polygons` lie in `clip_bounds`.
  void start(const Polygons& polygons, FillRule rule, const IntRect& clip_bounds);
  /// The coverage of the next row, from 0 to `subpixel_count`. It is valid until the next call.
  [[nodiscard]] std::span<const int> scan_row();

 private:
  /// In fixed point, relative to the clip bounds. It is not horizontal.
  struct Edge {
    int top;
    int bottom;
    int direction;
    double top_x;
    double slope;
  };

  /// Updates `active_edges_`, and returns where the strip that starts at `y_` ends.
  [[nodiscard]] int begin_strip(int row_bottom);
  void add_crossings(int strip_bottom);
  void add_spans(int strip_height);

  FillRule rule_ = FillRule::nonzero;
  int y_ = 0;
  int max_strip_height_ = 0;  ///< Applies while a slanted edge is active.
  /// Both are sorted with the topmost last.
  std::vector<Edge> pending_edges_;
  std::vector<int> horizontal_edge_ys_;
  std::vector<Edge> active_edges_;
  /// The crossings of one strip, bucket-sorted: the change in winding number at each x, and a two-level bitset of the
  /// buckets in use. All are zero between strips.
  std::vector<int> winding_deltas_;
  std::vector<std::uint64_t> used_buckets_;
  std::vector<std::uint64_t> used_words_;
  std::vector<int> row_;  ///< Differences of area between neighboring pixels, and then coverage.
};

}  // namespace lutin::detail
