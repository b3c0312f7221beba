#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "lutin/aabb_tree.hpp"
#include "lutin/geometry.hpp"

namespace lutin {

class Random;

/// Places boxes at random positions in an area, so that none overlaps another.
class Scatter {
 public:
  /// Boxes are placed in `area`, at multiples of `grid` pixels from its top-left corner. Throws Error unless `grid` is
  /// finite and > 0.
  explicit Scatter(const Rect& area, double grid = 1);

  /// Marks `box` as occupied, so that no later box overlaps it.
  void keep_clear(const Rect& box);
  /// Marks each of `boxes` as occupied.
  void keep_clear(std::span<const Rect> boxes);
  /// Returns a free box of `size` at a position drawn from `random`, and marks it as occupied. Returns nothing only if
  /// no free position exists.
  std::optional<Rect> place(Random& random, Vec2 size);
  /// Marks the whole area as free.
  void clear();

 private:
  /// A free interval of a row, from the grid line `column` to the x coordinate `right`.
  struct Gap {
    double column;
    double right;
  };
  struct Row {
    double line;  ///< In grid lines from the top of the area.
    std::vector<Gap> gaps;
  };

  [[nodiscard]] Rect get_box(double column, double line, Vec2 size) const;
  [[nodiscard]] Vec2 get_last_cell(Vec2 size) const;
  [[nodiscard]] double get_line_below(const Rect& box) const;
  [[nodiscard]] bool is_free(const Rect& box) const;
  std::optional<Rect> sample_position(Random& random, Vec2 size, std::size_t attempt_count) const;
  std::optional<Rect> pick_gap(Random& random, Vec2 size);
  std::optional<Rect> pick_cached_gap(Random& random, Vec2 size);
  void update_rows(Vec2 size);
  void subtract_box(std::span<Row> rows, const Rect& box) const;

  Rect area_;
  double grid_;
  std::vector<Rect> occupied_;
  std::vector<detail::AabbTree> trees_;  ///< Over consecutive ranges of `occupied_`, whose sizes are powers of two.

  // The state of `pick_gap`, for boxes of `row_box_size_`.
  std::vector<Rect> sorted_occupied_;  ///< The boxes at the last search, from left to right.
  std::vector<Row> rows_;              ///< From top to bottom. Empty if they need to be rebuilt.
  Vec2 row_box_size_;
  std::size_t subtracted_count_ = 0;  ///< The number of boxes in `occupied_` that no gap of `rows_` overlaps.
  double search_cost_ = 0;
  std::optional<Vec2> rejected_size_;  ///< The last size for which no position was free.
};

}  // namespace lutin
