// A breadth-first search from the goal gives each grid point its number of steps, and a follower descends that field.
// Between grid points it heads for the corner of its cell with the lowest remaining distance. Any part of that move
// reduces the remaining distance, so the finder needs no state for a follower, and speed does not matter. Where the
// grid has no path, the follower takes one through the exact free space until the grid has one.

#include "lutin/path_finder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "game/navigation/free_space.hpp"
#include "game/navigation/navigation_grid.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace {

constexpr double max_point_count = 1 << 26;
/// A coordinate this near to a grid line, in cells, is on it.
constexpr double snap_tolerance = 1e-9;

detail::NavigationGrid make_grid(const Rect& area, Vec2 size, double grid) {
  const double column_count = std::max(std::floor((area.width - size.x) / grid) + 1, 0.0);
  const double row_count = std::max(std::floor((area.height - size.y) / grid) + 1, 0.0);
  if (!(grid > 0 && (column_count + 2) * (row_count + 2) <= max_point_count)) {
    throw Error(fmt::format("PathFinder: grid must be > 0 and give at most {} points in an area of {} x {}, got {}",
                            max_point_count, area.width, area.height, grid));
  }
  return {static_cast<int>(column_count), static_cast<int>(row_count)};
}

/// Converts a whole number of cells to an int. A value far outside every grid, or NaN, stays outside.
int to_line(double line) { return line >= -2 ? static_cast<int>(std::min(line, max_point_count)) : -2; }

bool is_finite(Vec2 position) { return std::isfinite(position.x + position.y); }

}  // namespace

class PathFinder::Impl {
 public:
  Impl(const Rect& area, Vec2 size, double spacing)
      : origin_(area.position()),
        size_(size),
        spacing_(spacing),
        grid_(make_grid(area, size, spacing)),
        space_(area, size) {}

  void set_solids(std::span<const Rect> solids) {
    space_.set_solids(solids);
    grid_.clear();
    for (const Rect& solid : solids) {
      // The box overlaps the solid at the points strictly between `low` and `high`.
      const Vec2 low = (solid.position() - size_ - origin_) / spacing_;
      const Vec2 high = (solid.position() + solid.size() - origin_) / spacing_;
      const Cell first{to_line(std::floor(low.x) + 1), to_line(std::floor(low.y) + 1)};
      // A solid that is thin enough to lie between two points still blocks one, so that no step crosses it.
      const CellRange points{first.x, first.y, std::max(first.x + 1, to_line(std::ceil(high.x))),
                             std::max(first.y + 1, to_line(std::ceil(high.y)))};
      grid_.block_range(points.within({0, 0, grid_.size().width, grid_.size().height}));
    }
  }

  std::optional<double> get_distance(Vec2 from, Vec2 goal) {
    const std::optional<Vec2> free_from = snap_if_blocked(from);
    const std::optional<Vec2> free_goal = snap_if_blocked(goal);
    if (!free_from || !free_goal || space_.is_known_disconnected(*free_from, *free_goal)) return std::nullopt;
    const std::optional<Cell> from_point = find_nearest_point(*free_from);
    const std::optional<Cell> goal_point = find_nearest_point(*free_goal);
    if (from_point && goal_point) {
      if (const std::optional<int> steps = grid_.count_steps(*from_point, *goal_point)) return *steps * spacing_;
    }
    return space_.find_route(*free_from, *free_goal).transform([](const auto& route) { return route.length; });
  }

  Vec2 get_next_move(Vec2 from, Vec2 goal) {
    if (!is_finite(from) || !is_finite(goal)) return {};
    const std::optional<Vec2> waypoint = is_free(from) ? find_waypoint(from, goal) : space_.find_nearest(from, {});
    if (!waypoint) return {};
    const Vec2 move = *waypoint - from;
    return move.length() > spacing_ * (1 + 2 * snap_tolerance) ? move.normalized() * spacing_ : move;
  }

 private:
  [[nodiscard]] Vec2 get_position(Cell point) const { return origin_ + Vec2(point.x, point.y) * spacing_; }

  /// The corners of the cell that contains `position`: two if it is on a grid line, and one if it is on a point.
  [[nodiscard]] CellRange get_corners(Vec2 position) const {
    const Vec2 cell = (position - origin_) / spacing_;
    return {to_line(std::floor(cell.x + snap_tolerance)), to_line(std::floor(cell.y + snap_tolerance)),
            to_line(std::ceil(cell.x - snap_tolerance)) + 1, to_line(std::ceil(cell.y - snap_tolerance)) + 1};
  }

  [[nodiscard]] std::optional<Cell> get_open_point_at(Vec2 position) const {
    const CellRange corners = get_corners(position);
    const Cell point{corners.left, corners.top};
    return corners.width() == 1 && corners.height() == 1 && grid_.is_open(point) ? std::optional(point) : std::nullopt;
  }

  bool is_free(Vec2 position) { return get_open_point_at(position) || space_.is_free(position); }

  /// `position` if it is free, or else its nearest grid point if that is open.
  std::optional<Vec2> snap_if_blocked(Vec2 position) {
    if (is_free(position)) return position;
    const Vec2 cell = (position - origin_) / spacing_;
    const Cell point{to_line(std::floor(cell.x + 0.5)), to_line(std::floor(cell.y + 0.5))};
    return grid_.is_open(point) ? std::optional(get_position(point)) : std::nullopt;
  }

  /// The open corner with a line of sight to `position` that has the lowest `get_cost`, which may return nothing.
  template <class GetCost>
  std::optional<Cell> find_best_corner(Vec2 position, GetCost get_cost) {
    const CellRange corners = get_corners(position);
    std::optional<Cell> best;
    double best_cost = 0;
    for (int y = corners.top; y < corners.bottom; ++y) {
      for (int x = corners.left; x < corners.right; ++x) {
        const Cell corner{x, y};
        if (!grid_.is_open(corner) || !space_.is_segment_free(position, get_position(corner))) continue;
        const std::optional<double> cost = get_cost(corner, (get_position(corner) - position).length());
        if (!cost || (best && *cost > best_cost)) continue;
        best = corner;
        best_cost = *cost;
      }
    }
    return best;
  }

  std::optional<Cell> find_nearest_point(Vec2 position) {
    if (const std::optional<Cell> point = get_open_point_at(position)) return point;
    return find_best_corner(position, [](Cell /*corner*/, double distance) { return distance; });
  }

  std::optional<Vec2> find_grid_waypoint(Vec2 from, Vec2 goal) {
    const std::optional<Cell> goal_point = find_nearest_point(goal);
    if (!goal_point) return std::nullopt;
    const CellRange goal_corners = get_corners(goal);
    if (goal_corners.with(get_corners(from)) == goal_corners && space_.is_segment_free(from, goal)) return goal;
    if (const std::optional<Cell> point = get_open_point_at(from)) {
      const std::optional<int> steps = grid_.count_steps(*point, *goal_point);
      if (!steps) return std::nullopt;
      return *steps == 0 ? goal : get_position(grid_.get_next_point(*point, *goal_point));
    }
    const auto get_remaining_distance = [&](Cell corner, double distance) {
      return grid_.count_steps(corner, *goal_point).transform([&](int steps) { return steps * spacing_ + distance; });
    };
    return find_best_corner(from, get_remaining_distance).transform([this](Cell point) { return get_position(point); });
  }

  std::optional<Vec2> find_waypoint(Vec2 from, Vec2 goal) {
    const std::optional<Vec2> target = is_free(goal) ? goal : space_.find_nearest(goal, from);
    if (!target || space_.is_known_disconnected(from, *target)) return std::nullopt;
    if (const std::optional<Vec2> waypoint = find_grid_waypoint(from, *target)) return waypoint;
    return space_.find_route(from, *target).transform([](const auto& route) { return route.waypoint; });
  }

  Vec2 origin_;
  Vec2 size_;
  double spacing_;
  detail::NavigationGrid grid_;
  detail::FreeSpace space_;
};

PathFinder::PathFinder(const Rect& area, Vec2 size, double grid) : impl_(std::make_unique<Impl>(area, size, grid)) {}
PathFinder::PathFinder(const PathFinder& other) : impl_(other.impl_ ? std::make_unique<Impl>(*other.impl_) : nullptr) {}
PathFinder::PathFinder(PathFinder&& other) noexcept = default;
PathFinder::~PathFinder() = default;

PathFinder& PathFinder::operator=(PathFinder other) noexcept {
  impl_.swap(other.impl_);
  return *this;
}

void PathFinder::set_solids(std::span<const Rect> solids) { impl_->set_solids(solids); }

std::optional<double> PathFinder::distance(Vec2 from, Vec2 goal) { return impl_->get_distance(from, goal); }

Vec2 PathFinder::next_move(Vec2 from, Vec2 goal) { return impl_->get_next_move(from, goal); }

}  // namespace lutin
