// The spatial index behind BroadPhase, Scatter, PathFinder and object layers. It is not part of the public API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lutin/geometry.hpp"

namespace lutin::detail {

/// An axis-aligned bounding box that includes its boundary. The default value is empty.
struct Aabb {
  static constexpr double max_coordinate = 1e300;

  double left = max_coordinate;
  double top = max_coordinate;
  double right = -max_coordinate;
  double bottom = -max_coordinate;

  [[nodiscard]] static constexpr Aabb from_rect(const Rect& box) { return {box.x, box.y, box.right(), box.bottom()}; }
  [[nodiscard]] static constexpr Aabb from_point(Vec2 point) { return {point.x, point.y, point.x, point.y}; }

  /// Moves each side outwards by `margin`, or inwards if it is negative.
  [[nodiscard]] constexpr Aabb expand(Vec2 margin) const {
    return {left - margin.x, top - margin.y, right + margin.x, bottom + margin.y};
  }
  [[nodiscard]] constexpr bool intersects(const Aabb& other) const {
    return left <= other.right && other.left <= right && top <= other.bottom && other.top <= bottom;
  }
  [[nodiscard]] bool intersects_segment(Vec2 from, Vec2 offset) const;
  /// The smallest AABB that contains both.
  [[nodiscard]] Aabb merge(const Aabb& other) const;

  friend constexpr bool operator==(const Aabb&, const Aabb&) = default;
};

/// A static bounding volume hierarchy. Nodes are split at the median of one of the four sides, not of the centers, so
/// that very large boxes are grouped together and do not inflate the nodes of small ones.
class AabbTree {
 public:
  /// Replaces the contents with `get_box(index)` for each index below `count`.
  template <class GetBox>
  void build(std::size_t count, GetBox get_box) {
    items_.resize(count);
    for (std::uint32_t index = 0; index < count; ++index) items_[index] = {get_box(index), index};
    update_nodes(true);
  }

  /// Reads the boxes again and keeps the topology, in linear time.
  template <class GetBox>
  void refit(GetBox get_box) {
    for (Item& item : items_) item.box = get_box(item.index);
    update_nodes(false);
  }

  [[nodiscard]] bool empty() const { return items_.empty(); }

  /// Calls `visit(index)` for each box that satisfies `accepts`, which is also applied to the bounds of subtrees. The
  /// order depends on the standard library, so a caller that affects game state sorts the results or breaks ties.
  template <class Accepts, class Visit>
  void query(const Accepts& accepts, const Visit& visit) const {
    if (!empty()) query_node(1, items_, accepts, visit);
  }

  template <class Visit>
  void query_area(const Aabb& area, const Visit& visit) const {
    query([&](const Aabb& box) { return box.intersects(area); }, visit);
  }

 private:
  static constexpr std::size_t max_leaf_size = 8;

  struct Item {
    Aabb box;
    std::uint32_t index = 0;
  };

  void update_nodes(bool partition);
  void update_node(std::size_t node, std::span<Item> items, bool partition);

  template <class Accepts, class Visit>
  void query_node(std::size_t node, std::span<const Item> items, const Accepts& accepts, const Visit& visit) const {
    if (!accepts(nodes_[node])) return;
    if (items.size() > max_leaf_size) {
      query_node(2 * node, items.first(items.size() / 2), accepts, visit);
      query_node(2 * node + 1, items.subspan(items.size() / 2), accepts, visit);
      return;
    }
    for (const Item& item : items) {
      if (accepts(item.box)) visit(item.index);
    }
  }

  std::vector<Item> items_;
  std::vector<Aabb> nodes_;  ///< The root is 1, and the children of node n are 2n and 2n + 1.
};

}  // namespace lutin::detail
