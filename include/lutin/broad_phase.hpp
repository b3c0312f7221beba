#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lutin/aabb_tree.hpp"
#include "lutin/geometry.hpp"

namespace lutin {

/// Finds the overlaps among many AABBs by sweep and prune, in about linear time. Pass all boxes to `set` in each tick.
/// Only allocated memory is kept between ticks, so there is no parameter to tune and no state that can become stale.
///
/// Results are indices into the boxes, in the same order on every machine. A returned span is valid until the next
/// call.
class BroadPhase {
 public:
  /// The indices of two boxes that overlap.
  struct Pair {
    std::uint32_t first;  ///< An index that is less than `second`.
    std::uint32_t second;

    friend bool operator==(Pair, Pair) = default;
  };

  /// Replaces the boxes with a copy of `boxes`. A box that is not finite, or has a negative size, overlaps nothing.
  void set(std::span<const Rect> boxes);
  /// Returns each overlapping pair once.
  [[nodiscard]] std::span<const Pair> pairs();
  /// Returns the index of each box that overlaps `area` once.
  [[nodiscard]] std::span<const std::uint32_t> overlapping(const Rect& area);

 private:
  struct Entry {
    detail::Aabb bounds;
    float key = 0;            ///< `bounds.left`, rounded for the radix sort.
    std::uint32_t index = 0;  ///< In the argument of `set`.
  };

  void sort_by_left();
  /// Returns false, with `pairs_` incomplete, if too many comparisons find no pair.
  bool sweep_pairs();
  void build_tree();
  /// Sets `indices` to those in `tree_entries_` of the boxes that overlap `area`.
  void query_tree(const detail::Aabb& area, std::vector<std::uint32_t>& indices) const;
  void find_pairs_in_tree();
  void find_overlapping_in_tree(const Rect& area);
  [[nodiscard]] std::int64_t get_band(double y) const;
  [[nodiscard]] std::size_t get_bucket(std::int64_t band) const {
    return static_cast<std::size_t>(band) & (max_widths_.size() - 1);
  }
  template <class Visit>
  void for_each_bucket(double top, double bottom, Visit visit) const;

  double min_y_ = 0;
  double bands_per_pixel_ = 1;
  std::vector<std::uint64_t> sort_keys_;  ///< Each has a sort key in its upper 32 bits, and a box index below.
  std::vector<std::uint64_t> sort_scratch_;
  std::vector<Entry> entries_;
  std::vector<std::size_t> bucket_starts_ = {0, 0};  ///< The index in `entries_` of each bucket's first entry.
  std::vector<double> max_widths_ = {0};             ///< The largest box width in each bucket.
  std::vector<Pair> pairs_;
  std::vector<std::uint32_t> query_results_;
  std::int64_t excess_comparisons_ = 0;  ///< Made by `overlapping` since `set`, beyond its budget.
  detail::AabbTree tree_;
  std::vector<std::uint32_t> neighbors_;
  std::vector<Entry> tree_entries_;  ///< Each box once, in sweep order. Empty while the tree is not built.
};

}  // namespace lutin
