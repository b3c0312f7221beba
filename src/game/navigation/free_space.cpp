#include "game/navigation/free_space.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <tuple>

namespace lutin::detail {
namespace {

/// Obstacles are shrunk and the domain is grown by this, so that a gap of exactly the box's size has an area. It is a
/// power of two, so adding and subtracting it is exact for whole coordinates.
constexpr double tolerance = 0x1p-24;

/// Clamps `value` to [low, high] less the tolerance, where the box touches the solids but does not penetrate them.
double clamp_to_interior(double value, double low, double high) {
  return high - low > 2 * tolerance ? std::clamp(value, low + tolerance, std::max(low + tolerance, high - tolerance))
                                    : (low + high) / 2;
}

}  // namespace

FreeSpace::FreeSpace(const Rect& area, Vec2 box_size)
    : domain_(Aabb::from_rect({area.position(), area.size() - box_size}).expand({tolerance, tolerance})),
      // A point would otherwise pass between two adjacent solids.
      box_size_(std::max(box_size.x, 4 * tolerance), std::max(box_size.y, 4 * tolerance)) {}

void FreeSpace::set_solids(std::span<const Rect> solids) {
  obstacles_.clear();
  for (const Rect& solid : solids) {
    const Aabb sum{solid.x - box_size_.x, solid.y - box_size_.y, solid.right(), solid.bottom()};
    const Aabb obstacle = sum.expand({-tolerance, -tolerance});
    if (obstacle.left < obstacle.right && obstacle.top < obstacle.bottom && obstacle.intersects(domain_))
      obstacles_.push_back(obstacle);
  }
  has_obstacle_tree_ = has_regions_ = false;
  search_goal_.reset();
}

const AabbTree& FreeSpace::get_obstacle_tree() {
  if (!std::exchange(has_obstacle_tree_, true))
    obstacle_tree_.build(obstacles_.size(), [this](std::size_t index) { return obstacles_[index]; });
  return obstacle_tree_;
}

bool FreeSpace::is_free(Vec2 position) {
  if (!domain_.intersects(Aabb::from_point(position))) return false;
  bool is_blocked = false;
  get_obstacle_tree().query(
      [&](const Aabb& box) {
        return box.left < position.x && position.x < box.right && box.top < position.y && position.y < box.bottom;
      },
      [&](std::uint32_t /*index*/) { is_blocked = true; });
  return !is_blocked;
}

bool FreeSpace::is_segment_free(Vec2 from, Vec2 to) {
  bool is_blocked = false;
  get_obstacle_tree().query([&](const Aabb& box) { return box.intersects_segment(from, to - from); },
                            [&](std::uint32_t /*index*/) { is_blocked = true; });
  return !is_blocked;
}

// The sides of the obstacles cut the domain into vertical slabs. Each free interval of a slab extends the region of the
// previous slab that has the same interval, or else starts a new region.
void FreeSpace::sweep_slabs() {
  slab_edges_ = {domain_.left, domain_.right};
  for (const Aabb& obstacle : obstacles_) {
    slab_edges_.push_back(std::max(obstacle.left, domain_.left));
    slab_edges_.push_back(std::min(obstacle.right, domain_.right));
  }
  std::ranges::sort(slab_edges_);
  slab_edges_.erase(std::ranges::unique(slab_edges_).begin(), slab_edges_.end());
  std::ranges::sort(obstacles_, {}, &Aabb::left);
  has_obstacle_tree_ = false;

  active_obstacles_.clear();
  current_slab_.clear();
  auto next_obstacle = obstacles_.begin();
  for (std::size_t slab = 0; slab + 1 < slab_edges_.size(); ++slab) {
    const double left = slab_edges_[slab];
    for (; next_obstacle != obstacles_.end() && next_obstacle->left <= left; ++next_obstacle) {
      active_obstacles_.insert(std::ranges::upper_bound(active_obstacles_, next_obstacle->top, {}, &Aabb::top),
                               *next_obstacle);
    }
    std::erase_if(active_obstacles_, [&](const Aabb& obstacle) { return obstacle.right <= left; });
    previous_slab_.swap(current_slab_);
    current_slab_.clear();

    auto first_neighbor = previous_slab_.begin();
    const auto add_interval = [&](double top, double bottom) {
      if (top >= bottom) return;
      while (first_neighbor != previous_slab_.end() && regions_[*first_neighbor].bounds.bottom <= top) ++first_neighbor;
      if (first_neighbor != previous_slab_.end()) {
        if (Aabb& bounds = regions_[*first_neighbor].bounds; bounds.top == top && bounds.bottom == bottom) {
          bounds.right = slab_edges_[slab + 1];
          return current_slab_.push_back(*first_neighbor);
        }
      }
      const auto index = static_cast<std::uint32_t>(regions_.size());
      regions_.push_back({.bounds = {left, top, slab_edges_[slab + 1], bottom}});
      current_slab_.push_back(index);
      for (auto other = first_neighbor; other != previous_slab_.end() && regions_[*other].bounds.top < bottom;
           ++other) {
        portals_.emplace_back(index, *other);
        portals_.emplace_back(*other, index);
      }
    };
    double top = domain_.top;
    for (const Aabb& obstacle : active_obstacles_) {
      add_interval(top, obstacle.top);
      top = std::max(top, obstacle.bottom);
    }
    add_interval(top, domain_.bottom);
  }
}

std::span<const FreeSpace::Portal> FreeSpace::get_portals(std::uint32_t region) const {
  return std::ranges::equal_range(portals_, region, {}, &Portal::first);
}

void FreeSpace::label_components() {
  for (std::uint32_t seed = 0; seed < regions_.size(); ++seed) {
    stack_.assign(1, seed);
    while (!stack_.empty()) {
      const std::uint32_t region = stack_.back();
      stack_.pop_back();
      if (regions_[region].component != none) continue;
      regions_[region].component = seed;
      for (const Portal& portal : get_portals(region)) stack_.push_back(portal.second);
    }
  }
}

void FreeSpace::build_regions() {
  if (std::exchange(has_regions_, true)) return;
  regions_.clear();
  portals_.clear();
  if (domain_.left < domain_.right) sweep_slabs();
  std::ranges::sort(portals_);
  label_components();
  region_tree_.build(regions_.size(), [this](std::size_t index) { return regions_[index].bounds; });
}

std::uint32_t FreeSpace::find_region(Vec2 position) const {
  std::uint32_t region = none;
  region_tree_.query_area(Aabb::from_point(position), [&](std::uint32_t index) { region = std::min(region, index); });
  return region;
}

bool FreeSpace::is_known_disconnected(Vec2 from, Vec2 to) const {
  if (!has_regions_) return false;
  const std::uint32_t first = find_region(from);
  const std::uint32_t second = find_region(to);
  return first != none && second != none && regions_[first].component != regions_[second].component;
}

std::optional<Vec2> FreeSpace::find_nearest(Vec2 target, std::optional<Vec2> source) {
  build_regions();
  const std::uint32_t source_region = source ? find_region(*source) : none;
  if (regions_.empty() || (source && source_region == none)) return std::nullopt;
  constexpr double infinity = std::numeric_limits<double>::infinity();
  // The distance and then y and x, so that ties do not depend on the order of the tree.
  std::tuple best(infinity, 0.0, 0.0);
  for (int exponent = 0;; exponent += 2) {
    const double radius = std::ldexp(std::max(box_size_.length(), 1.0), exponent);
    if (!(radius < infinity)) break;
    region_tree_.query_area(Aabb::from_point(target).expand({radius, radius}), [&](std::uint32_t index) {
      if (source && regions_[index].component != regions_[source_region].component) return;
      const Aabb& bounds = regions_[index].bounds;
      const Vec2 point(clamp_to_interior(target.x, bounds.left, bounds.right),
                       clamp_to_interior(target.y, bounds.top, bounds.bottom));
      best = std::min(best, std::tuple((point - target).length(), point.y, point.x));
    });
    if (const auto [distance, y, x] = best; distance <= radius) return Vec2(x, y);
  }
  return std::nullopt;
}

void FreeSpace::offer_route(std::uint32_t region_index, const Route& route) {
  Region& region = regions_[region_index];
  if (region.search_id == search_id_ && (region.settle_order != none || region.route.length <= route.length)) return;
  region.search_id = search_id_;
  region.settle_order = none;
  region.route = route;
  open_regions_.emplace_back(route.length, region_index);
  std::ranges::push_heap(open_regions_, std::greater());
}

void FreeSpace::settle_next_region() {
  std::ranges::pop_heap(open_regions_, std::greater());
  const std::uint32_t index = open_regions_.back().second;
  open_regions_.pop_back();
  Region& region = regions_[index];
  if (region.settle_order != none) return;
  region.settle_order = settled_count_++;
  for (const Portal& portal : get_portals(index)) {
    const Aabb& other = regions_[portal.second].bounds;
    const Vec2 crossing(std::max(region.bounds.left, other.left),
                        clamp_to_interior(region.route.waypoint.y, std::max(region.bounds.top, other.top),
                                          std::min(region.bounds.bottom, other.bottom)));
    offer_route(portal.second, {crossing, region.route.length + (crossing - region.route.waypoint).length()});
  }
}

std::optional<FreeSpace::Route> FreeSpace::find_route(Vec2 from, Vec2 goal) {
  build_regions();
  if (find_region(from) == none || find_region(goal) == none || is_known_disconnected(from, goal)) return std::nullopt;
  if (search_goal_ != goal) {
    search_goal_ = goal;
    ++search_id_;
    settled_count_ = 0;
    open_regions_.clear();
    offer_route(find_region(goal), {goal, 0});
  }
  // A position on a portal is in two regions. The one that was settled first is further along the path.
  while (true) {
    const Region* best = nullptr;
    region_tree_.query_area(Aabb::from_point(from), [&](std::uint32_t index) {
      const Region& region = regions_[index];
      if (region.search_id == search_id_ && region.settle_order < (best != nullptr ? best->settle_order : none))
        best = &region;
    });
    if (best != nullptr)
      return Route{best->route.waypoint, best->route.length + (best->route.waypoint - from).length()};
    if (open_regions_.empty()) return std::nullopt;
    settle_next_region();
  }
}

}  // namespace lutin::detail
