#include "lutin/aabb_tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace lutin::detail {
namespace {

constexpr std::array sides = {&Aabb::left, &Aabb::top, &Aabb::right, &Aabb::bottom};

/// Makes the sides finite, so that they can be ordered and subtracted. A box with a NaN becomes empty.
Aabb clamp_finite(Aabb box) {
  for (const auto side : sides) {
    if (std::isnan(box.*side)) return {};
    box.*side = std::clamp(box.*side, -Aabb::max_coordinate, Aabb::max_coordinate);
  }
  return box;
}

}  // namespace

bool Aabb::intersects_segment(Vec2 from, Vec2 offset) const {
  const Vec2 to = from + offset;
  if (!intersects(from_point(from).merge(from_point(to)))) return false;
  // The remaining separating axis is the segment's normal. These corners are the extremes along it.
  const Vec2 first(offset.y > 0 ? right : left, offset.x > 0 ? top : bottom);
  const Vec2 last(offset.y > 0 ? left : right, offset.x > 0 ? bottom : top);
  return !(cross(offset, first - from) > 0 || cross(offset, last - from) < 0);
}

Aabb Aabb::merge(const Aabb& other) const {
  return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
          std::max(bottom, other.bottom)};
}

void AabbTree::update_nodes(bool partition) {
  for (Item& item : items_) item.box = clamp_finite(item.box);
  nodes_.resize(2 * std::bit_ceil(items_.size() / max_leaf_size + 1));
  update_node(1, items_, partition);
}

void AabbTree::update_node(std::size_t node, std::span<Item> items, bool partition) {
  if (items.size() <= max_leaf_size) {
    nodes_[node] = {};
    for (const Item& item : items) nodes_[node] = nodes_[node].merge(item.box);
    return;
  }
  const std::size_t half = items.size() / 2;
  if (partition) {
    Aabb minima = items[0].box;
    Aabb maxima = minima;
    for (const Item& item : items) {
      for (const auto side : sides) {
        minima.*side = std::min(minima.*side, item.box.*side);
        maxima.*side = std::max(maxima.*side, item.box.*side);
      }
    }
    const auto axis = std::ranges::max(sides, {}, [&](auto side) { return maxima.*side - minima.*side; });
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Item& item) { return item.box.*axis; });
  }
  update_node(2 * node, items.first(half), partition);
  update_node(2 * node + 1, items.subspan(half), partition);
  nodes_[node] = nodes_[2 * node].merge(nodes_[2 * node + 1]);
}

}  // namespace lutin::detail
