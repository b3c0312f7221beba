// A staggered grid is a hexagonal grid with a side length of 0, so they share their arithmetic.

#include "lutin/grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>

#include <limits>
#include "core/int_rect.hpp"

namespace lutin {
namespace {

/// Floors `value`, and clamps it to twice the range of valid cells. NaN gives the lower bound.
int floor_to_cell(double value) {
  constexpr double limit = 2.0 * CellValues::reach;
  return static_cast<int>(value > -limit ? std::min(std::floor(value), limit) : -limit);
}

bool is_staggered(const Grid& grid) { return grid.orientation >= Orientation::staggered; }

/// Tiled rounds the size of a staggered cell down to even numbers, so that half a cell is an integer.
Vec2 get_cell_size(const Grid& grid) {
  return is_staggered(grid) ? Size{grid.cell.width & ~1, grid.cell.height & ~1} : grid.cell;
}

/// Returns the distance between adjacent columns (x) and rows (y).
Vec2 get_pitch(const Grid& grid) {
  const Vec2 size = get_cell_size(grid);
  if (!is_staggered(grid)) return size;
  const int side = grid.orientation == Orientation::hexagonal ? grid.side : 0;
  const auto get_staggered_pitch = [&](double length) { return std::trunc((length - side) / 2) + side; };
  return grid.stagger_columns ? Vec2(get_staggered_pitch(size.x), size.y) : Vec2(size.x, get_staggered_pitch(size.y));
}

/// Returns the distance of `point` from the center of `cell`, normalized to 1 on the cell's boundary.
double get_normalized_distance(const Grid& grid, Cell cell, Vec2 point) {
  const Vec2 half = get_cell_size(grid) / 2;
  const Vec2 delta = point - grid.center(cell);
  const double along = std::abs(grid.stagger_columns ? delta.x / half.x : delta.y / half.y);
  const double across = std::abs(grid.stagger_columns ? delta.y / half.y : delta.x / half.x);
  const double side_length = grid.orientation == Orientation::hexagonal ? grid.side : 0;
  const double slope = 1 - side_length / 2 / (grid.stagger_columns ? half.x : half.y);
  return std::max(across, along + across * slope);
}

}  // namespace

// CellRange is public and IntRect is not, so they are distinct types with one layout and one implementation.
static_assert(offsetof(CellRange, top) == offsetof(detail::IntRect, top) &&
              offsetof(CellRange, right) == offsetof(detail::IntRect, right) &&
              offsetof(CellRange, bottom) == offsetof(detail::IntRect, bottom));

CellRange CellRange::with(const CellRange& other) const {
  return std::bit_cast<CellRange>(std::bit_cast<detail::IntRect>(*this) | std::bit_cast<detail::IntRect>(other));
}

CellRange CellRange::within(const CellRange& other) const {
  return std::bit_cast<CellRange>(std::bit_cast<detail::IntRect>(*this) & std::bit_cast<detail::IntRect>(other));
}

Rect Grid::box(Cell at) const {
  const Vec2 size = get_cell_size(*this);
  const Vec2 coordinates(at.x, at.y);
  if (orientation == Orientation::isometric) {
    // Half of an odd cell size is fractional, and images stay sharp only at integer positions.
    return {origin + Vec2(std::floor((coordinates.x - coordinates.y) * size.x / 2),
                          std::ceil((coordinates.x + coordinates.y) * size.y / 2)),
            size};
  }
  const Vec2 step = get_pitch(*this);
  Vec2 corner = origin + Vec2(coordinates.x * step.x, coordinates.y * step.y);
  if (is_staggered(*this) && is_shifted(at)) corner += stagger_columns ? Vec2(0, size.y / 2) : Vec2(size.x / 2, 0);
  return {corner, size};
}

Rect Grid::bounds(const CellRange& cells) const {
  if (cells.empty()) return {origin, {}};
  const Vec2 size = get_cell_size(*this);
  if (orientation == Orientation::isometric) {
    const Vec2 corner(box({cells.left, cells.bottom - 1}).x, box({cells.left, cells.top}).y);
    return {corner, size * (cells.width() + cells.height()) / 2};
  }
  const Vec2 step = get_pitch(*this);
  Vec2 extent = size + Vec2((cells.width() - 1) * step.x, (cells.height() - 1) * step.y);
  if (is_staggered(*this)) {
    // The two slanted parts of a hexagon are rounded down to whole pixels.
    const int rounding_loss = orientation == Orientation::hexagonal ? side % 2 : 0;
    (stagger_columns ? extent.x : extent.y) -= rounding_loss;
  }
  if (is_staggered(*this) && (stagger_columns ? cells.width() : cells.height()) > 1) {
    extent += stagger_columns ? Vec2(0, size.y / 2) : Vec2(size.x / 2, 0);
  }
  return {origin + Vec2(cells.left * step.x, cells.top * step.y), extent};
}

Cell Grid::cell_at(Vec2 point) const {
  const Vec2 step = get_pitch(*this);
  const Vec2 coordinates((point.x - origin.x) / step.x, (point.y - origin.y) / step.y);
  if (orientation == Orientation::isometric)
    return {floor_to_cell(coordinates.y + coordinates.x - 0.5), floor_to_cell(coordinates.y - coordinates.x + 0.5)};
  const Cell estimate{floor_to_cell(coordinates.x), floor_to_cell(coordinates.y)};
  if (!is_staggered(*this)) return estimate;

  Cell nearest = estimate;
  double min_distance = std::numeric_limits<double>::infinity();
  for (const Cell candidate :
       {estimate, {estimate.x - 1, estimate.y}, {estimate.x, estimate.y - 1}, {estimate.x - 1, estimate.y - 1}}) {
    if (const double distance = get_normalized_distance(*this, candidate, point); distance < min_distance) {
      min_distance = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

CellRange Grid::cells_near(const Rect& area) const {
  if (orientation == Orientation::isometric) {
    return {cell_at(area.position()).x - 1, cell_at({area.right(), area.y}).y - 1,
            cell_at({area.right(), area.bottom()}).x + 2, cell_at({area.x, area.bottom()}).y + 2};
  }
  const Vec2 step = get_pitch(*this);
  const Rect local = area.moved(-origin);
  const int overlap = is_staggered(*this) ? 2 : 0;
  return {floor_to_cell(local.x / step.x) - overlap, floor_to_cell(local.y / step.y) - overlap,
          floor_to_cell(std::ceil(local.right() / step.x)), floor_to_cell(std::ceil(local.bottom() / step.y))};
}

}  // namespace lutin
