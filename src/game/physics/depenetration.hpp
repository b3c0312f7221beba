// Moves a box that overlaps obstacles to a free position. `move_and_slide`, `move_and_bounce` and `slide` share it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "game/physics/tolerances.hpp"
#include "lutin/body.hpp"

namespace lutin::detail {

/// The points p with `dot(normal, p) == offset`. `normal` has a length of 1.
struct BoundaryLine {
  Vec2 normal;
  double offset = 0;
};

/// Tests one box against convex shapes, by the separating axis theorem.
class OverlapTest {
 public:
  /// For each overlapping shape, the sides of its Minkowski sum with `box` are appended to `boundaries`, unless null.
  explicit OverlapTest(const Rect& box, std::vector<BoundaryLine>* boundaries = nullptr)
      : box_(box), boundaries_(boundaries) {}

  void test_rect(const Rect& target);
  void test_segment(Vec2 start, Vec2 end);
  /// Reports that the box is inside a polygon, of which this segment is an edge.
  void add_enclosing_edge(Vec2 start, Vec2 end);
  /// Reports a one-way platform near the box, which is never an overlap.
  void add_one_way_platform() { is_near_one_way_ = true; }

  [[nodiscard]] bool is_near_one_way() const { return is_near_one_way_; }
  [[nodiscard]] const Rect& box() const { return box_; }
  [[nodiscard]] bool has_overlap() const { return has_overlap_; }

 private:
  /// The interval of `dot(axis, center)` in which the box's projection overlaps that of a shape.
  struct Projection {
    Vec2 axis;
    double low;
    double high;
  };

  [[nodiscard]] Projection project_segment(Vec2 axis, Vec2 start, Vec2 end) const;
  void test_shape(Vec2 start, Vec2 end, bool is_segment, bool is_known_overlap);

  Rect box_;
  std::vector<BoundaryLine>* boundaries_;
  bool has_overlap_ = false;
  bool is_near_one_way_ = false;
};

/// The shapes that block from every side, which excludes one-way platforms.
class Obstacles {
 public:
  virtual ~Obstacles() = default;

  /// Passes the shapes near `test.box()` to `test`.
  virtual void test_overlap(OverlapTest& test) const = 0;
  /// The fraction of `offset` at which `box` first hits a shape that it does not start inside.
  [[nodiscard]] virtual std::optional<double> cast_box(const Rect& box, Vec2 offset) const = 0;
  /// The area of the level, or an empty box if it is unknown.
  [[nodiscard]] virtual Rect get_level_bounds() const { return {}; }

  [[nodiscard]] bool overlaps_box(const Rect& box) const;
};

class RectObstacles final : public Obstacles {
 public:
  /// The elements of `rects` that equal one of `own_boxes` are the moving body itself, and never overlap it.
  explicit RectObstacles(std::span<const Rect> rects, std::span<const Rect> own_boxes = {})
      : rects_(rects), own_boxes_(own_boxes) {}

  void test_overlap(OverlapTest& test) const override;
  [[nodiscard]] std::optional<double> cast_box(const Rect& box, Vec2 offset) const override;

 private:
  [[nodiscard]] bool is_ignored(const Rect& rect) const;

  std::span<const Rect> rects_;
  std::span<const Rect> own_boxes_;
};

/// The offset from the center of `box` to that of `body.internal_collision_box`. Nothing if the body has no such box,
/// or was teleported so far that the two do not overlap.
[[nodiscard]] std::optional<Vec2> get_previous_offset(const Body& body, const Rect& box);

/// Whether resizing `body` to `box` took its center through one of `obstacles`. The result need not overlap anything:
/// the pivot of a body that did not fit, or of a non-square ball, can be behind a thin wall.
[[nodiscard]] bool is_resized_through_wall(const Obstacles& obstacles, const Body& body, const Rect& box);

struct DepenetrationInput {
  Rect box;
  Vec2 pivot;  ///< Relative to `box`. The box is resized about this point.
  /// From the center of `box` to the body's previous center. Nothing after a teleport.
  std::optional<Vec2> previous_offset;
  bool has_gravity = false;
};

struct Depenetration {
  Vec2 offset;
  /// The free part of the box, after `offset`: all of it unless it fits nowhere nearby. Nothing if no part is free.
  std::optional<Rect> free_box;
};

/// Finds the shortest translation that frees `input.box` and does not take it through a wall or out of the level.
[[nodiscard]] Depenetration depenetrate(const Obstacles& obstacles, const DepenetrationInput& input);

}  // namespace lutin::detail
