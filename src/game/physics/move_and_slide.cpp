// Move-and-slide caches no contacts between ticks: whether a body is grounded, and on what, follows from its position.

#include <algorithm>
#include <cmath>

#include "game/physics/sweep_and_respond.hpp"
#include "game/physics/swept_sat.hpp"
#include "game/physics/terrain_query.hpp"
#include "lutin/math.hpp"
#include "lutin/overlap.hpp"
#include "lutin/terrain.hpp"

namespace lutin {
namespace {

using detail::clip_vector;
using detail::ground_probe_distance;

/// The displacement by which a moving `solid` pushes `box`, or carries it if `can_ride` and `box` stands on it.
Vec2 get_solid_push(const Solid& solid, const Rect& box, bool can_ride, bool drop_through) {
  if (solid.moved == Vec2() || (solid.one_way && drop_through)) return {};
  const Rect previous_box = solid.box.moved(-solid.moved);
  if (can_ride && std::abs(box.bottom() - previous_box.y) < ground_probe_distance &&
      overlaps(box.moved({0, 2 * ground_probe_distance}), previous_box))
    return solid.moved;
  const detail::SweptSat sat(box, -solid.moved, previous_box);
  const auto [fraction, normal] = sat.get_hit();
  if (!sat.has_hit() || sat.starts_inside() || (solid.one_way && normal.y >= 0)) return {};
  return normal * dot(normal, solid.moved) * (1 - fraction);
}

/// A kinematic character controller for one call of `move_and_slide`.
class CharacterController {
 public:
  CharacterController(const detail::TerrainQuery& terrain, const Rect& box, const SlideOptions& options)
      : terrain_(terrain), options_(options), max_slope_(math::sin_cos(options.max_slope)), start_box_(box) {}

  /// Lets each moving solid carry or push the box. Of the resulting contacts, only `crushed` is kept.
  void apply_solid_motion(bool is_rising) {
    bool can_ride = !is_rising && !options_.top_down;
    for (const Solid& solid : terrain_.get_solids()) {
      const Vec2 push = get_solid_push(solid, get_box(), can_ride, options_.drop_through);
      if (push == Vec2() || terrain_.is_ignored(solid)) continue;
      can_ride = false;  // Two adjacent platforms must not carry the box twice as far.
      Vec2 unused_velocity;
      slide_box(push, unused_velocity);
      if (!solid.one_way && overlaps(get_box().inset(ground_probe_distance), solid.box)) contacts_.crushed = true;
    }
    contacts_ = {.crushed = contacts_.crushed};
  }

  /// Slides the box by `displacement`, clips `velocity`, and snaps a grounded box to the floor.
  void apply_displacement(Vec2 displacement, Vec2& velocity) {
    const bool was_grounded = !options_.top_down && displacement.y >= 0 && find_floor(ground_probe_distance);
    slide_box(displacement, velocity);
    if (!was_grounded) return;
    // The largest distance from the floor that results from moving over a crest or down a slope.
    const double snap_distance =
        2 * std::abs(displacement.x) * max_slope_.sin / std::max(max_slope_.cos, 0.1) + ground_probe_distance;
    if (const std::optional<TerrainHit> floor = find_floor(snap_distance)) {
      traveled_.y += snap_distance * floor->fraction;
      velocity.y = std::min(velocity.y, 0.0);
      contacts_.floor = floor;
    }
  }

  [[nodiscard]] Vec2 get_traveled() const { return traveled_; }
  [[nodiscard]] const Contacts& get_contacts() const { return contacts_; }

 private:
  [[nodiscard]] Rect get_box() const { return start_box_.moved(traveled_); }
  [[nodiscard]] bool is_floor(Vec2 normal) const {
    return !options_.top_down && normal.y < 0 && -normal.y >= max_slope_.cos;
  }
  [[nodiscard]] bool is_ceiling(Vec2 normal) const { return is_floor(-normal); }

  [[nodiscard]] std::optional<TerrainHit> find_floor(double max_distance) const {
    const std::optional<TerrainHit> hit = terrain_.sweep(get_box(), {0, max_distance}, options_.drop_through);
    return hit && is_floor(hit->normal) ? hit : std::nullopt;
  }

  void slide_box(Vec2 displacement, Vec2& velocity) {
    constexpr int max_sweep_count = 6;
    const auto find_hit = [this](const detail::SweptMotion& motion) {
      return terrain_.sweep(start_box_.moved(motion.traveled), motion.remaining, options_.drop_through);
    };
    const auto respond = [&](const TerrainHit& hit, detail::SweptMotion& motion) {
      if (is_floor(hit.normal)) {
        contacts_.floor = hit;
        motion.remaining.y = -motion.remaining.x * hit.normal.x / hit.normal.y;
        velocity.y = std::min(velocity.y, 0.0);
        return;
      }
      std::optional<TerrainHit>& contact = is_ceiling(hit.normal) ? contacts_.ceiling : contacts_.wall;
      contact = hit;
      motion.remaining = clip_to_wall(motion.remaining, hit.normal);
      velocity = clip_to_wall(velocity, hit.normal);
    };
    traveled_ = detail::sweep_and_respond({.traveled = traveled_, .remaining = displacement}, max_sweep_count, find_hit,
                                          respond);
  }

  /// Like `clip_vector`, but horizontal motion does not climb a slope that is steeper than `max_slope`.
  [[nodiscard]] Vec2 clip_to_wall(Vec2 vector, Vec2 normal) const {
    const Vec2 clipped = clip_vector(vector, normal);
    if (options_.top_down || normal.y >= 0 || clipped.y >= vector.y || dot(vector, normal) >= 0) return clipped;
    return clip_vector({0, vector.y}, normal);
  }

  const detail::TerrainQuery& terrain_;
  const SlideOptions& options_;
  math::SinCos max_slope_;
  Rect start_box_;
  Vec2 traveled_;
  Contacts contacts_;
};

/// Where the last step of `body` ended, which differs from `position` after a teleport. Nothing if it has no step.
std::optional<Vec2> get_last_step_end(const Body& body) {
  const Vec2 start(body.internal_motion.x.from, body.internal_motion.y.from);
  const Vec2 end(body.internal_motion.x.to, body.internal_motion.y.to);
  return start == Vec2() && end == Vec2() ? std::nullopt : std::optional(end);
}

/// The distance by which to raise a body whose feet were placed or resized into a one-way platform, or else 0. A body
/// that is jumping or dropping through the platform by its own velocity is not raised.
double get_one_way_lift(const detail::TerrainQuery& terrain, const Body& body, const Rect& box) {
  if (body.velocity.y < 0) return 0;
  const std::optional<Vec2> step_end = get_last_step_end(body);
  const Vec2 last_step = body.position - body.previous();
  const bool has_empty_step = last_step == Vec2() && body.velocity.y > 0 && body.acceleration.y > 0;
  const bool is_teleported = !step_end || step_end->y != body.position.y || has_empty_step;
  // Under gravity, a vertical velocity of exactly 0 is the result of a contact.
  const bool had_contact = body.velocity.y == 0 && body.acceleration.y > 0;
  if (!had_contact && !(is_teleported && body.velocity.y > 0)) return 0;

  const double max_lift = is_teleported ? box.height / 2 : box.height - ground_probe_distance;
  const Rect feet(box.x, box.bottom() - max_lift, box.width, 0);
  const std::optional<TerrainHit> hit = terrain.sweep(feet, {0, max_lift}, false);
  const double lift = hit ? max_lift * (1 - hit->fraction) : 0;
  if (!(lift > detail::max_contact_depth)) return 0;
  // The body entered this tile by its own motion, for example by leaving the top of a slope.
  if (hit->cell && box == body.internal_collision_box) return 0;

  const auto is_supported = [&](const Rect& probe) {
    return terrain.sweep(probe, {0, ground_probe_distance}, false).has_value();
  };
  if (is_supported(box) || terrain.cast_box(box, {0, -lift})) return 0;
  if (is_teleported) return lift;
  // The contact was not with this platform if the body walked off a ledge, or if it ended a jump.
  const bool was_rising =
      last_step.y < -ground_probe_distance && !(hit->solid >= 0 && terrain.get_solids()[hit->solid].moved.y < 0);
  return (was_rising && hit->normal.x == 0) || is_supported(box.moved(-last_step)) ? 0 : lift;
}

/// Resolves the overlaps that `body` has before the solids move.
detail::Depenetration resolve_initial_overlap(const detail::TerrainQuery& terrain, const Body& body,
                                              const SlideOptions& options) {
  const detail::TerrainQuery rewound = terrain.rewind_solids();
  const Rect box = body.box();
  detail::Depenetration result{.free_box = box};
  detail::OverlapTest test(box);
  rewound.test_overlap(test);
  const bool is_behind_wall = detail::is_resized_through_wall(rewound, body, box);
  if (!is_behind_wall && !test.has_overlap() && !test.is_near_one_way()) return result;
  if (is_behind_wall || (test.has_overlap() && terrain.overlaps_box(box))) {
    result = detail::depenetrate(rewound, {.box = box,
                                           .pivot = body.pivot,
                                           .previous_offset = detail::get_previous_offset(body, box),
                                           .has_gravity = !options.top_down});
  }
  if (!result.free_box || options.top_down || options.drop_through) return result;
  if (const double lift = get_one_way_lift(rewound, body, *result.free_box); lift > 0) {
    result.offset.y -= lift;
    result.free_box->y -= lift;
  }
  return result;
}

}  // namespace

Contacts move_and_slide(Body& body, double dt, const Terrain& terrain, const SlideOptions& options) {
  const detail::TerrainQuery query(terrain, body.box());
  const auto [offset, free_box] = resolve_initial_overlap(query, body, options);
  const Vec2 start = body.position;
  if (!free_box) {
    body.step(dt);
    body.velocity = {};
    body.end_step_at(start + offset);
    body.internal_collision_box = body.box();
    return {.crushed = true};
  }
  CharacterController controller(query, *free_box, options);
  controller.apply_solid_motion(body.velocity.y < 0);
  body.step(dt);
  controller.apply_displacement(body.position - start, body.velocity);
  body.end_step_at(start + offset + controller.get_traveled());
  body.internal_collision_box = body.box();
  return controller.get_contacts();
}

}  // namespace lutin
