// The exact set of positions at which a box is free, for the queries that a grid cannot answer.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "lutin/aabb_tree.hpp"
#include "lutin/geometry.hpp"

namespace lutin::detail {

/// The configuration space of a box among solid boxes. It is decomposed on first use into rectangular regions, which
/// are connected by portals on their left and right sides.
class FreeSpace {
 public:
  struct Route {
    Vec2 waypoint;  ///< The end of the first straight segment.
    double length = 0;
  };

  FreeSpace(const Rect& area, Vec2 box_size);

  void set_solids(std::span<const Rect> solids);

  [[nodiscard]] bool is_free(Vec2 position);
  [[nodiscard]] bool is_segment_free(Vec2 from, Vec2 to);
  /// True only if the regions have been computed, and show that two free positions are not connected.
  [[nodiscard]] bool is_known_disconnected(Vec2 from, Vec2 to) const;
  /// The free position nearest to `target`, among those connected to `source` if it is given.
  [[nodiscard]] std::optional<Vec2> find_nearest(Vec2 target, std::optional<Vec2> source);
  /// A path through the regions, between two free positions.
  [[nodiscard]] std::optional<Route> find_route(Vec2 from, Vec2 goal);

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Region {
    Aabb bounds;
    std::uint32_t component = none;
    // The state of the search whose number is `search_id`.
    std::uint64_t search_id = 0;
    std::uint32_t settle_order = none;
    Route route;  ///< `waypoint` is where the path leaves the region, and `length` is measured from there.
  };
  using Portal = std::pair<std::uint32_t, std::uint32_t>;  ///< From one region to another.

  const AabbTree& get_obstacle_tree();
  void build_regions();
  void sweep_slabs();
  void label_components();
  [[nodiscard]] std::span<const Portal> get_portals(std::uint32_t region) const;
  /// The lowest index of a region that contains `position`, or `none`.
  [[nodiscard]] std::uint32_t find_region(Vec2 position) const;
  void offer_route(std::uint32_t region_index, const Route& route);
  void settle_next_region();

  Aabb domain_;
  Vec2 box_size_;
  std::vector<Aabb> obstacles_;  ///< The positions at which the box overlaps each solid.
  AabbTree obstacle_tree_;
  bool has_obstacle_tree_ = false;

  bool has_regions_ = false;
  std::vector<Region> regions_;
  std::vector<Portal> portals_;  ///< Sorted, with both directions of each.
  AabbTree region_tree_;

  // A suspended Dijkstra search from `search_goal_`.
  std::optional<Vec2> search_goal_;
  std::uint64_t search_id_ = 0;
  std::uint32_t settled_count_ = 0;
  std::vector<std::pair<double, std::uint32_t>> open_regions_;  ///< A min-heap of lengths and region indices.

  // Scratch memory of `sweep_slabs` and `label_components`.
  std::vector<double> slab_edges_;
  std::vector<Aabb> active_obstacles_;
  std::vector<std::uint32_t> previous_slab_;
  std::vector<std::uint32_t> current_slab_;
  std::vector<std::uint32_t> stack_;
};

}  // namespace lutin::detail
