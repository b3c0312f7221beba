// Cell coordinates, and their conversion to pixels for every orientation that Tiled has. Cell storage is sparse and
// copy-on-write, so that an infinite map costs only its occupied blocks and copying a map is cheap.
#pragma once

#include <cstdint>
#include <memory>

#include "lutin/geometry.hpp"

namespace lutin {

/// A column and a row. Either may be negative.
struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
};

/// An axis-aligned rectangle of cells: the half-open ranges [left, right) and [top, bottom).
struct CellRange {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] constexpr int width() const { return right - left; }
  [[nodiscard]] constexpr int height() const { return bottom - top; }
  [[nodiscard]] constexpr bool empty() const { return right <= left || bottom <= top; }
  /// Returns the bounding range of this range and `other`. An empty operand is ignored.
  [[nodiscard]] CellRange with(const CellRange& other) const;
  /// Returns the intersection with `other`, which may have a negative size.
  [[nodiscard]] CellRange within(const CellRange& other) const;

  friend constexpr bool operator==(const CellRange&, const CellRange&) = default;
};

/// The shape and layout of the cells, as in Tiled.
enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal };

/// Converts between cell coordinates and pixels.
struct Grid {
  Size cell = {16, 16};  ///< The size of a cell's AABB, in pixels.
  Orientation orientation = Orientation::orthogonal;
  Vec2 origin;  ///< The top-left corner of the AABB of cell (0, 0), before any stagger.
  // For staggered and hexagonal grids
  bool stagger_columns = false;  ///< Whether alternate columns are shifted down. Otherwise alternate rows shift right.
  bool stagger_even = false;     ///< Whether the even columns or rows are the shifted ones.
  int side = 0;                  ///< The length of a hexagon's two axis-aligned sides, in pixels.

  /// Returns the axis-aligned bounding box (AABB) of the cell `at`, in pixels.
  [[nodiscard]] Rect box(Cell at) const;
  /// Returns the center of the cell `at`, in pixels.
  [[nodiscard]] Vec2 center(Cell at) const { return box(at).center(); }
  /// Returns the AABB of `cells`, in pixels.
  [[nodiscard]] Rect bounds(const CellRange& cells) const;
  /// Returns the cell whose rectangle, diamond or hexagon contains `point`.
  [[nodiscard]] Cell cell_at(Vec2 point) const;
  /// Returns a range with every cell whose AABB overlaps `area`. It is conservative on non-orthogonal grids.
  [[nodiscard]] CellRange cells_near(const Rect& area) const;
  /// Returns whether the cell `at` is in a shifted row or column of a staggered or hexagonal grid.
  [[nodiscard]] bool is_shifted(Cell at) const { return ((stagger_columns ? at.x : at.y) % 2 == 0) == stagger_even; }
};

/// A sparse 2D array of 32-bit values that default to 0. It allocates only blocks that contain a nonzero value, and is
/// copy-on-write.
class CellValues {
 public:
  /// The width and height of a block, in cells.
  static constexpr int block_side = 16;
  /// Only cells with both coordinates in [-reach, reach) can be set.
  static constexpr int reach = 1 << 24;

  /// Returns the value of `cell`, or 0 if it was never set.
  [[nodiscard]] std::uint32_t at(Cell cell) const;
  /// Sets `cell` to `value`. Throws Error if a coordinate is outside [-reach, reach).
  void set(Cell cell, std::uint32_t value);
  /// Copies `count` `values` to the cells from `first` in the +x direction. Throws Error as `set` does.
  void set_row(Cell first, const std::uint32_t* values, int count);
  /// Returns the bounding range of the blocks that have ever contained a nonzero value.
  [[nodiscard]] CellRange extent() const { return extent_; }
  /// Returns the values of the block that contains `cell`, in row-major order, or null if it is not allocated.
  [[nodiscard]] const std::uint32_t* block(Cell cell) const&;
  const std::uint32_t* block(Cell cell) const&& = delete;

 private:
  struct Blocks;
  std::shared_ptr<Blocks> blocks_;
  CellRange extent_;
};

}  // namespace lutin
