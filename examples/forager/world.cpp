#include "world.hpp"

#include <algorithm>
#include <cmath>
#include <lutin/math.hpp>
#include <lutin/overlap.hpp>

namespace forage {
namespace {

using Kind = Entity::Kind;

constexpr double gravity = 900;
constexpr double run_speed = 115;
constexpr double jump_speed = 320;
constexpr double spring_speed = 460;
constexpr double max_fall_speed = 380;
constexpr double snail_speed = 20;
constexpr double activation_distance = 400;   // In pixels. A more distant snail is never on screen.
constexpr double jump_buffer_duration = 0.1;  // In seconds.
constexpr double coyote_duration = 0.1;       // In seconds.
/// The hitbox size of each Entity::Kind, in pixels.
constexpr Vec2 hitbox_sizes[] = {{12, 14}, {12, 9}, {9, 8}, {16, 10}, {16, 120}, {10, 20}, {48, 5}};

Entity make_entity(Kind kind, const MapObject& object) {
  const Vec2 size = hitbox_sizes[static_cast<int>(kind)];
  const Property& properties = object.properties;
  return {.kind = kind,
          .id = object.id,
          .body = {.position = object.position,
                   .size = size,
                   .pivot = {size.x / 2, kind == Kind::moving_platform ? 0 : size.y}},
          .origin = object.position,
          .path_offset = Vec2(properties.get<double>("across", 0), -properties.get<double>("up", 0)) * 16,
          .period = properties.get<double>("seconds", 1)};
}

}  // namespace

World::World(Map level_map) : map(std::move(level_map)), checkpoint(map.objects("Start").at(0).id) {
  for (int kind = 0; const char* name : kind_names) {
    for (const MapObject& object : map.objects(name)) entities.push_back(make_entity(static_cast<Kind>(kind), object));
    ++kind;
  }
  respawn();
}

void World::restore_progress(int checkpoint_id, const std::vector<int>& collected_ids) {
  for (Entity& entity : entities) {
    entity.removed = entity.kind == Kind::mushroom && std::ranges::contains(collected_ids, entity.id);
    score += entity.removed ? 1 : 0;
    if (entity.kind != Kind::lantern || entity.id != checkpoint_id) continue;
    checkpoint = checkpoint_id;
    entity.activation_time = 0;
  }
  respawn();
}

int World::count_mushrooms() const {
  return static_cast<int>(std::ranges::count(entities, Kind::mushroom, &Entity::kind));
}

std::vector<int> World::get_collected_ids() const {
  std::vector<int> ids;
  for (const Entity& entity : entities) {
    if (entity.kind == Kind::mushroom && entity.removed) ids.push_back(entity.id);
  }
  return ids;
}

void World::step(Controls controls, double dt) {
  time += dt;
  events.clear();
  platform_solids_.clear();
  for (Entity& entity : entities) move_entity(entity, dt);
  if (is_hurt()) {
    hero.step(dt);
    respawn_timer_ -= dt;
    if (!is_hurt()) respawn();
    return;
  }
  move_hero(level_complete ? Controls() : controls, dt);
  const Cell cell = map.grid("Ground").cell_at(hero.position - Vec2(0, 7));
  if (map.info(map.tile("Ground", cell)).properties.get<bool>("hurts", false) ||
      hero.position.y > map.bounds().bottom())
    hurt_hero();
  for (Entity& entity : entities) {
    if (!entity.removed && !is_hurt() && !level_complete && overlaps(hero.box(), entity.body.box()))
      handle_contact(entity);
  }
}

void World::move_entity(Entity& entity, double dt) {
  Body& body = entity.body;
  if (entity.removed) return;
  if (entity.kind == Kind::snail) {
    if (std::abs(body.position.x - hero.position.x) > activation_distance) return;
    const double direction = entity.facing_left ? -1 : 1;
    body.acceleration.y = gravity;
    body.velocity.x = direction * snail_speed;
    const Contacts contacts = move_and_slide(body, dt, get_terrain());
    const Vec2 probe_position = body.position + Vec2(direction * 8, -8);
    const bool hazard_ahead =
        map.info(map.tile("Ground", map.grid("Ground").cell_at(probe_position))).properties.get<bool>("hurts", false);
    if (contacts.wall || hazard_ahead || (contacts.floor && !raycast(probe_position, {0, 26}, get_terrain())))
      entity.facing_left = !entity.facing_left;
  } else if (entity.kind == Kind::bee || entity.kind == Kind::moving_platform) {
    const Vec2 displacement =
        entity.origin + entity.path_offset * (1 - math::cos(tau * time / entity.period)) / 2 - body.position;
    body.move(displacement);
    entity.facing_left = displacement.x <= 0;
    if (entity.kind == Kind::moving_platform)
      platform_solids_.push_back({.box = body.box(), .one_way = true, .moved = displacement});
  }
}

void World::move_hero(Controls controls, double dt) {
  jump_buffer_time_ = controls.jump && !jump_was_held_ ? jump_buffer_duration : jump_buffer_time_ - dt;
  coyote_time_ = grounded ? coyote_duration : coyote_time_ - dt;
  jump_was_held_ = controls.jump;
  if (jump_buffer_time_ > 0 && coyote_time_ > 0) {
    launch_hero(jump_speed);
    fixed_height_jump_ = false;
    events.push_back({Event::Kind::jump, hero.position});
  }
  if (controls.run != 0) facing_left = controls.run < 0;
  hero.velocity.x = approach(hero.velocity.x, controls.run * run_speed, (grounded ? 1100 : 750) * dt);
  hero.velocity.y = std::min(hero.velocity.y, max_fall_speed);
  hero.acceleration.y = hero.velocity.y < 0 && !controls.jump && !fixed_height_jump_ ? 2.6 * gravity : gravity;

  const double impact_speed = hero.velocity.y;
  grounded = move_and_slide(hero, dt, get_terrain(platform_solids_), {.drop_through = controls.down}).floor &&
             hero.velocity.y >= 0;
  if (grounded && impact_speed > 150) events.push_back({Event::Kind::land, hero.position});
  hero.position.x = std::clamp(hero.position.x, 6.0, map.bounds().right() - 6);
}

void World::handle_contact(Entity& entity) {
  const auto emit_event = [&](Event::Kind kind) { events.push_back({kind, entity.body.position - Vec2(0, 6)}); };
  switch (entity.kind) {
    case Kind::mushroom:
      entity.removed = true;
      ++score;
      return emit_event(Event::Kind::collect);
    case Kind::snail:
    case Kind::bee:
      if (hero.previous().y > entity.body.previous().y - entity.body.size.y / 2) return hurt_hero();
      entity.removed = true;
      launch_hero(jump_was_held_ ? jump_speed : 0.65 * jump_speed);
      return emit_event(Event::Kind::stomp);
    case Kind::spring:
      if (hero.velocity.y < 0) return;
      entity.activation_time = time;
      launch_hero(spring_speed);
      return emit_event(Event::Kind::spring);
    case Kind::lantern:
      if (entity.activation_time >= 0) return;
      entity.activation_time = time;
      checkpoint = entity.id;
      return emit_event(Event::Kind::lantern);
    case Kind::home: level_complete = true; return emit_event(Event::Kind::home);
    case Kind::moving_platform: return;
  }
}

void World::launch_hero(double speed) {
  hero.velocity.y = -speed;
  fixed_height_jump_ = true;
  grounded = false;
  coyote_time_ = jump_buffer_time_ = 0;
}

void World::hurt_hero() {
  respawn_timer_ = 0.9;
  hero.velocity = {facing_left ? 40 : -40, -260};
  hero.acceleration.y = gravity;
  hero.spin = facing_left ? 9 : -9;
  events.push_back({Event::Kind::hurt, hero.center()});
}

void World::respawn() {
  hero = {.position = map.object(checkpoint).position, .size = hero.size, .pivot = hero.pivot};
  respawn_timer_ = 0;
}

}  // namespace forage
