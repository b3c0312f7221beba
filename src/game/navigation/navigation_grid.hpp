// The grid of a PathFinder, and its cache of distance fields.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lutin/grid.hpp"

namespace lutin::detail {

/// Points connected horizontally and vertically. Cell (0, 0) is the first point of the area.
class NavigationGrid {
 public:
  /// Least recently used distance fields are evicted above this size. The two most recent ones are always kept.
  static constexpr std::size_t max_cache_bytes = 16 << 20;

  NavigationGrid(int column_count, int row_count);

  /// Unblocks every point.
  void clear();
  /// Blocks the points of `range`, which lies within the grid. Call it only between `clear` and the first query.
  void block_range(const CellRange& range);

  /// False outside the grid.
  [[nodiscard]] bool is_open(Cell point) const;
  /// The number of steps between two open points. The search from `goal` is resumed until it reaches `from`.
  [[nodiscard]] std::optional<int> count_steps(Cell from, Cell goal);
  /// The neighbor of `from` that is one step nearer to `goal`. `count_steps(from, goal)` is positive.
  [[nodiscard]] Cell get_next_point(Cell from, Cell goal);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::size_t get_cache_bytes() const;
  /// The number of points that searches have expanded since construction.
  [[nodiscard]] std::uint64_t get_expansion_count() const { return expansion_count_; }

 private:
  static constexpr int page_side = 16;
  using Page = std::array<std::int32_t, page_side * page_side>;

  /// A suspended breadth-first search. Only the pages that it has reached are stored.
  struct DistanceField {
    std::optional<Cell> goal;
    std::uint64_t last_use = 0;
    std::vector<std::uint32_t> page_table;  ///< One more than an index in `pages`, or 0.
    std::vector<Page> pages;
    std::vector<std::uint32_t> used_page_slots;  ///< The nonzero entries of `page_table`.
    std::vector<Cell> frontier;                  ///< The points at a distance of `depth`.
    std::int32_t depth = 0;
  };

  [[nodiscard]] std::size_t get_point_index(Cell point) const;
  DistanceField& get_field(Cell goal);
  DistanceField& add_field();
  void evict_fields();
  /// `point` is within the grid. Its page is loaded if necessary.
  std::int32_t& get_steps(DistanceField& field, Cell point) const;
  void load_page(DistanceField& field, Cell point, std::size_t slot) const;
  void expand_frontier(DistanceField& field);

  Size size_;
  std::size_t page_column_count_;
  std::vector<std::uint8_t> open_;
  std::vector<DistanceField> fields_;
  std::vector<Cell> next_frontier_;
  std::vector<Cell> evicted_goals_;  ///< The most recent ones, oldest first.
  std::uint64_t use_count_ = 0;
  std::uint64_t expansion_count_ = 0;
};

}  // namespace lutin::detail
