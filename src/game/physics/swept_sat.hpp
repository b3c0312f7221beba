// The separating axis theorem (SAT) for a moving AABB. Two convex shapes overlap while their projections overlap on
// every candidate axis. So the time of impact is the latest entry time, unless it is after the earliest exit time.
//
// Projections are shortened by `epsilon`, so that a box that rests on a floor, within rounding error, slides over the
// seams between tiles. The reported fraction is that of exact contact.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "game/physics/tolerances.hpp"
#include "lutin/sweep.hpp"

namespace lutin::detail {

/// Sweeps `box` by `displacement` against a convex shape whose AABB is `target`.
class SweptSat {
 public:
  SweptSat(const Rect& box, Vec2 displacement, const Rect& target) : box_(box), displacement_(displacement) {
    // The vertical axis is first, so that an exact corner hit has the floor's normal.
    add_axis({0, 1}, target.y, target.bottom());
    add_axis({1, 0}, target.x, target.right());
  }

  /// Tests the unit vector `axis`, on which the target's projection is [`low`, `high`].
  void add_axis(Vec2 axis, double low, double high) {
    const double radius = (std::abs(axis.x) * box_.width + std::abs(axis.y) * box_.height) / 2;
    const double center = dot(axis, box_.center());
    const double speed = dot(axis, displacement_);
    // A ray is widened by `epsilon` instead, or it would pass between two adjacent tiles.
    const double margin = radius > epsilon ? epsilon : -epsilon;
    const double entry_distance = (speed < 0 ? center - high : low - center) - radius;
    const double exit_distance = (speed < 0 ? center - low : high - center) + radius;
    if (speed == 0) {
      if (!(entry_distance + margin < 0 && exit_distance - margin > 0)) exit_time_ = -unbounded;
      return;
    }
    const bool can_overlap = exit_distance > epsilon || entry_distance > -epsilon;  // False if it starts at the exit.
    exit_time_ = std::min(exit_time_, can_overlap ? (exit_distance - margin) / std::abs(speed) : 0);
    if (const double entry_time = (entry_distance + margin) / std::abs(speed); entry_time > entry_time_) {
      entry_time_ = entry_time;
      separation_ = entry_distance;
      hit_ = {.fraction = std::clamp(entry_distance / std::abs(speed), 0.0, 1.0),
              .normal = speed < 0 ? axis : Vec2() - axis};
    }
  }

  /// Whether the shapes overlap by more than `epsilon` at some time in [0, 1].
  [[nodiscard]] bool has_hit() const { return entry_time_ < exit_time_ && entry_time_ <= 1 && exit_time_ > 0; }
  [[nodiscard]] bool starts_inside() const { return separation_ < -max_contact_depth; }
  [[nodiscard]] const Hit& get_hit() const { return hit_; }
  /// The unclamped time at which the penetration reaches `epsilon`. It orders hits that have the same fraction.
  [[nodiscard]] double get_entry_time() const { return entry_time_; }

 private:
  static constexpr double unbounded = std::numeric_limits<double>::max();

  Rect box_;
  Vec2 displacement_;
  double entry_time_ = -unbounded;
  double exit_time_ = unbounded;
  double separation_ = -unbounded;  ///< The initial distance along the hit's normal.
  Hit hit_;
};

}  // namespace lutin::detail
