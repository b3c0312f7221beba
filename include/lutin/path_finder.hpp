#pragma once

#include <memory>
#include <optional>
#include <span>

#include "lutin/geometry.hpp"

namespace lutin {

/// Finds the shortest path for a box among solid boxes, in horizontal and vertical steps on a grid. Positions are the
/// box's top-left corner, and need not be grid points. Where the grid has no path, gaps between its points are used.
///
/// A search extends only as far from the goal as the followers are, and is cached, so any number of followers and goals
/// can share one finder.
class PathFinder {
 public:
  /// For a box of `size` that stays in `area`, with grid points `grid` pixels apart. Throws Error unless `grid` is
  /// positive and gives at most 2^26 points.
  PathFinder(const Rect& area, Vec2 size, double grid);
  PathFinder(const PathFinder& other);
  PathFinder(PathFinder&& other) noexcept;
  PathFinder& operator=(PathFinder other) noexcept;
  ~PathFinder();

  /// Replaces the obstacles with `solids`, and invalidates the cached searches.
  void set_solids(std::span<const Rect> solids);

  /// The length in pixels of the path from `from` to `goal`, measured between the nearest grid points, or nothing if
  /// `goal` cannot be reached.
  [[nodiscard]] std::optional<double> distance(Vec2 from, Vec2 goal);
  /// A straight, unobstructed move from `from` along the path, no longer than `grid`. A follower may take any part of
  /// it. If the box does not fit at `goal`, the path ends at the nearest reachable position. The move is zero at the
  /// end of the path, and if `goal` is free but cannot be reached. From inside a solid it leads to the nearest free
  /// position.
  [[nodiscard]] Vec2 next_move(Vec2 from, Vec2 goal);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace lutin
