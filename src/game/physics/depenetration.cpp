// The nearest free position lies on the boundary of the union of the obstacles' Minkowski sums: it is the projection of
// the start on one side, or the intersection of two. Those candidates are tested in order of distance, and each that
// overlaps a shape contributes that shape's sides, so only the neighborhood is ever visited.
//
// The nearest free position may be behind a wall. So the search first selects an anchor, a free point that is known to
// be on the body's side, and accepts only positions with a line of sight to it.

#include "game/physics/depenetration.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <tuple>

#include "lutin/overlap.hpp"
#include "lutin/sweep.hpp"

namespace lutin::detail {
namespace {

/// The distance of an anchor from the sides of its box.
constexpr double anchor_margin = 1e-3;
/// The length of the rays that test whether a point is enclosed.
constexpr double probe_length = 16384;

/// Reused so that a steady tick does not allocate. A thread runs one search at a time.
struct SearchScratch {
  std::vector<BoundaryLine> lines;
  std::vector<BoundaryLine> new_lines;
  std::vector<Vec2> candidates;
};
thread_local SearchScratch search_scratch;

/// Enumerates the translations that free a box, from the shortest.
class FreePositionSearch {
 public:
  FreePositionSearch(const Obstacles& obstacles, const Rect& box) : obstacles_(obstacles), box_(box) {
    lines_.clear();
    candidates_.assign(1, Vec2());
  }

  std::optional<Vec2> find_next(double max_distance) {
    while (!candidates_.empty() && candidates_.front().length() <= max_distance) {
      std::ranges::pop_heap(candidates_, std::greater(), get_sort_key);
      const Vec2 offset = candidates_.back();
      candidates_.pop_back();
      new_lines_.clear();
      OverlapTest test(box_.moved(offset), &new_lines_);
      obstacles_.test_overlap(test);
      if (!test.has_overlap()) return offset;
      for (const BoundaryLine& line : new_lines_)
        add_line({line.normal, line.offset - dot(line.normal, box_.center())});
    }
    return std::nullopt;
  }

 private:
  /// Later lines contribute only their projection, which bounds the cost deep inside a mass of tiles.
  static constexpr std::size_t max_intersected_line_count = 128;
  static constexpr std::size_t max_line_count = 4096;

  /// A total order. Of two equally short translations, the upward one is first.
  static std::tuple<double, double, double> get_sort_key(Vec2 offset) {
    return {dot(offset, offset), offset.y, offset.x};
  }

  void add_candidate(Vec2 offset) {
    if (!std::isfinite(dot(offset, offset))) return;
    candidates_.push_back(offset);
    std::ranges::push_heap(candidates_, std::greater(), get_sort_key);
  }

  void add_line(const BoundaryLine& line) {
    constexpr double tolerance = 1e-9;
    const auto is_duplicate = [&](const BoundaryLine& other) {
      return std::abs(other.offset - line.offset) < tolerance && (other.normal - line.normal).length() < tolerance;
    };
    if (lines_.size() == max_line_count || std::ranges::any_of(lines_, is_duplicate)) return;
    add_candidate(line.normal * line.offset);
    for (std::size_t index = 0; index < lines_.size() && lines_.size() < max_intersected_line_count; ++index) {
      const BoundaryLine& other = lines_[index];
      const double determinant = cross(line.normal, other.normal);
      if (std::abs(determinant) < tolerance) continue;
      const Vec2 sum = other.normal * line.offset - line.normal * other.offset;
      add_candidate(Vec2(sum.y, -sum.x) / determinant);
    }
    lines_.push_back(line);
  }

  std::vector<BoundaryLine>& lines_ = search_scratch.lines;
  std::vector<BoundaryLine>& new_lines_ = search_scratch.new_lines;
  std::vector<Vec2>& candidates_ = search_scratch.candidates;  ///< A min-heap.
  const Obstacles& obstacles_;
  Rect box_;
};

/// The point nearest to `point` that is strictly inside `box`.
Vec2 clamp_to_interior(const Rect& box, Vec2 point) {
  return nearest(box.inset(std::min({anchor_margin, box.width / 2, box.height / 2})), point);
}

/// A box that stands for a point. Unlike a point, it overlaps the tiles on both sides of a seam.
Rect make_point_box(Vec2 point) { return Rect::around(point, Vec2(1, 1) * (anchor_margin / 10)); }

class Depenetrator {
 public:
  Depenetrator(const Obstacles& obstacles, const DepenetrationInput& input)
      : obstacles_(obstacles),
        input_(input),
        is_teleported_(!input.previous_offset),
        source_offset_(input.previous_offset.value_or(Vec2())),
        source_box_(input.box.moved(source_offset_)) {}

  [[nodiscard]] Depenetration solve() const {
    const std::optional<Vec2> anchor = select_anchor();
    const std::optional<Vec2> offset = anchor ? find_visible_position(*anchor) : find_exit();
    if (offset) return {*offset, input_.box.moved(*offset)};
    if (!anchor) return {source_offset_, std::nullopt};
    // The box fits nowhere. Its center is kept in the free part, so that the next call has an anchor on the same side.
    if (input_.box.contains(*anchor)) {
      const Rect unmoved_part = find_free_part(*anchor, input_.box);
      if (unmoved_part.contains(input_.box.center())) return {Vec2(), unmoved_part};
    }
    const Rect part = find_free_part(*anchor, source_box_);
    const Vec2 center = source_box_.center();
    if (part.contains(center)) return {source_offset_, part};
    const Vec2 shift = nearest(part.inset(std::min(part.width, part.height) / 4), center) - center;
    return {source_offset_ + shift, find_free_part(center + shift, source_box_.moved(shift))};
  }

 private:
  [[nodiscard]] bool is_blocked(Vec2 from, Vec2 offset) const {
    return obstacles_.cast_box(Rect(from, {}), offset).has_value();
  }

  [[nodiscard]] bool has_ground(Vec2 point) const { return is_blocked(point, {0, probe_length}); }

  /// Whether `point` is enclosed on four sides, or is above ground and within the level's bounds.
  [[nodiscard]] bool is_in_level(Vec2 point) const {
    if (!has_ground(point)) return false;
    if (input_.has_gravity && obstacles_.get_level_bounds().contains(point)) return true;
    return is_blocked(point, {0, -probe_length}) && is_blocked(point, {-probe_length, 0}) &&
           is_blocked(point, {probe_length, 0});
  }

  /// Whether the box, moved by `offset`, has a line of sight to `anchor`.
  [[nodiscard]] bool is_visible(Vec2 anchor, Vec2 offset) const {
    return !is_blocked(anchor, clamp_to_interior(input_.box.moved(offset), anchor) - anchor);
  }

  /// The previous center is on the body's side of every wall. After a teleport the current center is the best estimate,
  /// and the next best is the pivot, which a resize does not move.
  [[nodiscard]] std::optional<Vec2> select_anchor() const {
    const Vec2 center = source_box_.center();
    if (obstacles_.overlaps_box(make_point_box(center))) return std::nullopt;
    if (!is_teleported_) return center;
    const Vec2 pivot = clamp_to_interior(source_box_, source_box_.position() + input_.pivot);
    if (obstacles_.overlaps_box(make_point_box(pivot)))
      return protrudes_from_level(center) ? std::nullopt : std::optional(center);
    const bool is_ambiguous = is_blocked(center, pivot - center);
    return is_ambiguous && !is_in_level(center) && is_in_level(pivot) ? pivot : center;
  }

  /// Whether `center`, which is free, is just outside a wall that the box is deep in.
  [[nodiscard]] bool protrudes_from_level(Vec2 center) const {
    const Rect& box = input_.box;
    const bool is_shallow = !obstacles_.overlaps_box(box.inset(std::min(box.width, box.height) / 4));
    if (is_shallow || is_in_level(center)) return false;
    const std::optional<Vec2> exit = find_exit();
    return exit && is_in_level(box.center() + *exit);
  }

  [[nodiscard]] std::optional<Vec2> find_visible_position(Vec2 anchor) const {
    const double max_distance = input_.box.size().length() * (is_teleported_ ? 3 : 1) + source_offset_.length();
    // A search does not continue past a free position. If that is behind a wall, a second one starts at the source.
    for (const Vec2 start : {Vec2(), source_offset_}) {
      FreePositionSearch search(obstacles_, input_.box.moved(start));
      while (const std::optional<Vec2> offset = search.find_next(max_distance)) {
        if (is_visible(anchor, start + *offset)) return start + *offset;
      }
      if (source_offset_ == Vec2()) break;
    }
    return std::nullopt;
  }

  /// For a box without an anchor. Ranks the exits that are not much further than the nearest.
  [[nodiscard]] std::optional<Vec2> find_exit() const {
    const double max_detour = std::max(128.0, 4 * input_.box.size().length());
    const Vec2 center = input_.box.center();
    double max_distance = std::numeric_limits<double>::infinity();
    std::optional<Vec2> best_offset;
    int best_score = 1;  // An exit that is neither in the level nor reachable is rejected.
    FreePositionSearch search(obstacles_, input_.box);
    while (const std::optional<Vec2> offset = search.find_next(max_distance)) {
      max_distance = std::min(max_distance, offset->length() + max_detour);
      const Vec2 target = center + *offset;
      const bool falls_out = input_.has_gravity && offset->y > 0 && !has_ground(target);
      const bool is_reachable = is_teleported_ || is_visible(source_box_.center(), *offset);
      const int score = (is_in_level(target) ? 4 : 0) + (is_reachable ? 2 : 0) + (falls_out ? 0 : 1);
      if (score == 7) return offset;
      if (score <= best_score) continue;
      best_score = score;
      best_offset = offset;
    }
    return best_offset;
  }

  /// Grows a box from `anchor` towards each side of `bounds`, until it touches an obstacle.
  [[nodiscard]] Rect find_free_part(Vec2 anchor, const Rect& bounds) const {
    Rect part = make_point_box(anchor);
    const auto grow = [&](Vec2 direction, double distance) {
      const Vec2 limit = direction * std::max(distance, 0.0);
      const Vec2 growth = limit * obstacles_.cast_box(part, limit).value_or(1);
      part = {part.x + std::min(growth.x, 0.0), part.y + std::min(growth.y, 0.0), part.width + std::abs(growth.x),
              part.height + std::abs(growth.y)};
    };
    grow({0, 1}, bounds.bottom() - part.bottom());
    grow({0, -1}, part.y - bounds.y);
    grow({1, 0}, bounds.right() - part.right());
    grow({-1, 0}, part.x - bounds.x);
    return part;
  }

  const Obstacles& obstacles_;
  const DepenetrationInput& input_;
  bool is_teleported_;  ///< The previous position is unknown, or too far away to tell the body's side of a wall.
  Vec2 source_offset_;
  Rect source_box_;  ///< The box, centered on the previous center unless it was teleported.
};

}  // namespace

OverlapTest::Projection OverlapTest::project_segment(Vec2 axis, Vec2 start, Vec2 end) const {
  const double radius = (std::abs(axis.x) * box_.width + std::abs(axis.y) * box_.height) / 2;
  const auto [low, high] = std::minmax({dot(axis, start), dot(axis, end)});
  return {axis, low - radius, high + radius};
}

void OverlapTest::test_shape(Vec2 start, Vec2 end, bool is_segment, bool is_known_overlap) {
  std::array<Projection, 3> storage = {project_segment({0, 1}, start, end), project_segment({1, 0}, start, end)};
  const bool is_slanted = is_segment && start.x != end.x && start.y != end.y;
  if (is_slanted) storage[2] = project_segment(Vec2(end.y - start.y, start.x - end.x).normalized(), start, end);
  const std::span<const Projection> projections(storage.data(), is_slanted ? 3 : 2);
  const auto penetrates = [this](const Projection& projection) {
    const double center = dot(projection.axis, box_.center());
    return center - projection.low > max_contact_depth && projection.high - center > max_contact_depth;
  };
  if (!is_known_overlap && !std::ranges::all_of(projections, penetrates)) return;
  has_overlap_ = true;
  if (boundaries_ == nullptr) return;
  for (const Projection& projection : projections) {
    boundaries_->push_back({projection.axis, projection.low});
    boundaries_->push_back({projection.axis, projection.high});
  }
}

void OverlapTest::test_rect(const Rect& target) {
  if (overlaps(box_, target)) test_shape(target.position(), target.position() + target.size(), false, false);
}

void OverlapTest::test_segment(Vec2 start, Vec2 end) {
  if (start != end) test_shape(start, end, true, false);
}

void OverlapTest::add_enclosing_edge(Vec2 start, Vec2 end) { test_shape(start, end, true, true); }

bool Obstacles::overlaps_box(const Rect& box) const {
  OverlapTest test(box);
  test_overlap(test);
  return test.has_overlap();
}

bool RectObstacles::is_ignored(const Rect& rect) const {
  return std::ranges::find(own_boxes_, rect) != own_boxes_.end();
}

void RectObstacles::test_overlap(OverlapTest& test) const {
  for (const Rect& rect : rects_) {
    if (overlaps(test.box(), rect) && !is_ignored(rect)) test.test_rect(rect);
  }
}

std::optional<double> RectObstacles::cast_box(const Rect& box, Vec2 offset) const {
  std::optional<double> fraction;
  for (const Rect& rect : rects_) {
    const std::optional<Hit> hit = sweep(box, offset, rect);
    if (hit && hit->normal != Vec2() && !is_ignored(rect)) fraction = std::min(fraction.value_or(1), hit->fraction);
  }
  return fraction;
}

std::optional<Vec2> get_previous_offset(const Body& body, const Rect& box) {
  if (!body.internal_collision_box || !overlaps(*body.internal_collision_box, box)) return std::nullopt;
  return body.internal_collision_box->center() - box.center();
}

bool is_resized_through_wall(const Obstacles& obstacles, const Body& body, const Rect& box) {
  if (!body.internal_collision_box || body.internal_collision_box->size() == box.size()) return false;
  const std::optional<Vec2> offset = get_previous_offset(body, box);
  return offset && obstacles.cast_box(Rect(body.internal_collision_box->center(), {}), -*offset) &&
         (obstacles.overlaps_box(*body.internal_collision_box) || obstacles.overlaps_box(box));
}

Depenetration depenetrate(const Obstacles& obstacles, const DepenetrationInput& input) {
  return Depenetrator(obstacles, input).solve();
}

}  // namespace lutin::detail
