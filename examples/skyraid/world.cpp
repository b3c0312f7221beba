#include "world.hpp"

#include <algorithm>
#include <cmath>

namespace raid {
namespace {

struct EnemyStats {
  Vec2 size;
  double speed;
  int health;
  int points;
  int explosion_size;
};

/// Indexed by Enemy::Kind.
constexpr EnemyStats enemy_stats[] = {
    {.size = {76, 44}, .speed = 210, .health = 3, .points = 100, .explosion_size = 1},
    {.size = {84, 30}, .speed = 260, .health = 1, .points = 150, .explosion_size = 1},
    {.size = {64, 76}, .speed = 95, .health = 9, .points = 250, .explosion_size = 2},
    {.size = {176, 84}, .speed = 150, .health = 70, .points = 1500, .explosion_size = 4},
    {.size = {400, 250}, .speed = 170, .health = World::max_boss_health, .points = 25'000, .explosion_size = 12},
};

}  // namespace

World::World(Resources& resources) : resources_(resources) { bullets.bounds = screen_bounds; }

void World::spawn_enemy(Enemy::Kind kind, double y, PickupKind pickup_kind) {
  const EnemyStats& stats = enemy_stats[kind];
  const Body body{.position = {screen_bounds.right() + stats.size.x / 2 + 40, y},
                  .size = stats.size,
                  .pivot = stats.size / 2,
                  .velocity = {-stats.speed, 0}};
  enemies.add({body, kind, stats.health, pickup_kind});
}

Enemy* World::find_boss() {
  Enemy* found = std::ranges::find(enemies, Enemy::boss, &Enemy::kind);
  return found == enemies.end() ? nullptr : found;
}

void World::spawn_pickup(PickupKind pickup_kind, Vec2 position) {
  pickups.add({Body::ball(position, 22, {-140, 0}), pickup_kind});
}

void World::fire_bullet(Vec2 origin, double angle, double speed, std::optional<Color> color) {
  // Pink has too little contrast against the dusk sky.
  if (!color)
    color = std::abs(resources_.background.time_of_day - 1) < 0.5 ? Color(130, 255, 255) : Color(255, 90, 170);
  bullets.emit({.position = origin, .velocity = Vec2::polar(angle, speed), .radius = 4, .color = *color});
}

void World::fire_bullet_fan(Vec2 origin, int count, double angle_step, double speed) {
  const double aim_angle = (player.position - origin).angle();
  for (int i = 0; i < count; ++i) fire_bullet(origin, aim_angle + (i - (count - 1) / 2.0) * angle_step, speed);
}

void World::spawn_explosion(Vec2 position, int size) {
  smoke_.burst(position, 3 * size);
  fire_.burst(position, 9 * size);
  sparks_.burst(position, 14 * size);
  play_sound(size > 3 ? blast_sound_ : boom_sound_, position, 0.7, 0.85 + position.y / 2000);
}

void World::play_sound(const Sound& sound, Vec2 position, double volume, double pitch) {
  resources_.app.audio.play(sound,
                            {.volume = volume, .pan = (position.x / screen_bounds.width - 0.5) * 1.2, .pitch = pitch});
}

void World::update(const Tick& tick, const PlayerCommand& command) {
  if (player.health > 0) update_player(tick, command);
  for (Shot& shot : shots_) {
    shot.step(tick.dt);
    shot.lifetime -= tick.dt;
  }
  for (Enemy& enemy : enemies) update_enemy(enemy, tick);
  bullets.step(tick.dt);

  resolve_shot_collisions(tick);
  if (player.health > 0) resolve_player_collisions(tick);
  update_pickups(tick);

  for (Emitter* emitter : {&smoke_, &fire_, &sparks_}) emitter->step(tick.dt);
  screen_flash_alpha_ = approach(screen_flash_alpha_, 0, 1.6 * tick.dt);
  shockwave_age_ += tick.dt;
}

void World::update_player(const Tick& tick, const PlayerCommand& command) {
  player.velocity = command.direction * (command.slow ? Player::slow_speed : Player::speed) + command.drag / tick.dt;
  player.spin = (command.direction.y * 0.16 - player.angle) * 12;
  player.step(tick.dt);
  clamp(player, screen_bounds);
  player.invulnerable_time -= tick.dt;
  if (player.health <= 2) smoke_.stream(player.position, 24 * tick.dt);

  player.fire_cooldown -= tick.dt;
  if (command.fire && player.fire_cooldown <= 0) {
    player.fire_cooldown = 0.11;
    for (int i = 0; i <= player.gun_level; ++i) {
      const double side = i - player.gun_level / 2.0;
      const double angle = side * (command.slow ? 0.012 : 0.022) * player.gun_level;
      shots_.add({Body::ball(player.position + Vec2(48, side * 9), 7, Vec2::polar(angle, 1150))});
    }
    play_sound(shot_sound_, player.position, 0.22, 1.1 - 0.06 * player.gun_level);
  }
  if (command.bomb && player.bomb_count > 0) drop_bomb(tick);
}

void World::drop_bomb(const Tick& tick) {
  --player.bomb_count;
  player.invulnerable_time = 1.5;
  for (std::size_t i = 0; i < bullets.size(); i += 1 + bullets.size() / 500) sparks_.burst(bullets[i].position, 1);
  bullets.clear();
  for (Enemy& enemy : enemies) enemy.health -= overlaps(enemy.box(), screen_bounds) ? 50 : 0;
  screen_flash_alpha_ = 0.5;
  shockwave_age_ = 0;
  shockwave_.set("center", player.position);
  camera_.shake(tick, 18, 0.8);
  resources_.app.rumble(1, 0.5);
  play_sound(blast_sound_, screen_bounds.center(), 1, 0.7);
}

void World::update_enemy(Enemy& enemy, const Tick& tick) {
  enemy.age += tick.dt;
  enemy.flash_time -= tick.dt;
  enemy.fire_cooldown -= tick.dt;
  const bool can_shoot = enemy.fire_cooldown <= 0 && enemy.position.x > player.position.x + 200 &&
                         enemy.position.x < screen_bounds.right();
  switch (enemy.kind) {
    case Enemy::wasp:
      enemy.velocity.y = 150 * math::cos(enemy.age * 2.4);
      enemy.angle = -enemy.velocity.y / 600;
      if (can_shoot) {
        if (tick.random.chance(0.2 + 0.2 * resources_.background.time_of_day))
          fire_bullet_fan(enemy.position, 1, 0, 270);
        enemy.fire_cooldown = 1.4;
      }
      break;
    case Enemy::dart:
      enemy.acceleration = {-300,
                            enemy.age < 1.2 ? std::clamp(player.position.y - enemy.position.y, -200.0, 200.0) : 0};
      enemy.angle = (-enemy.velocity).angle();
      break;
    case Enemy::balloon: enemy.velocity.y = 30 * math::cos(enemy.age * 1.5); break;
    case Enemy::gunship:
      // The gunship holds its position from age 2 s to 16 s, and then leaves.
      enemy.velocity.x = approach(enemy.velocity.x, enemy.age > 2 && enemy.age < 16 ? 0 : -150, 200 * tick.dt);
      enemy.velocity.y = 45 * math::cos(enemy.age * 0.8);
      if (can_shoot) {
        fire_bullet_fan(enemy.position + Vec2(-50, 36), 5, 0.17, 240);
        enemy.fire_cooldown = 1.5;
      }
      break;
    case Enemy::boss:
      enemy.velocity = {(1060 - enemy.position.x) * 0.9, 0};
      if (enemy.health < max_boss_health / 2) smoke_.stream(enemy.position + Vec2(60, -90), 14 * tick.dt);
  }
  enemy.step(tick.dt);
}

void World::resolve_shot_collisions(const Tick& tick) {
  shots_.remove_if([&](const Shot& shot) {
    if (shot.lifetime <= 0 || outside(shot.box(), screen_bounds)) return true;
    Enemy* enemy = std::ranges::find_if(
        enemies, [&](const Enemy& other) { return other.health > 0 && overlaps(shot.circle(), other.box()); });
    if (enemy == enemies.end()) return false;
    --enemy->health;
    score += 10;
    sparks_.burst(shot.position, 1);
    if (enemy->flash_time < -0.06) {
      enemy->flash_time = 0.05;
      play_sound(hit_sound_, shot.position, 0.2);
    }
    return true;
  });
  enemies.remove_if([&](const Enemy& enemy) {
    if (enemy.health <= 0) destroy_enemy(enemy, tick);
    return enemy.health <= 0 ||
           outside(enemy.box(), screen_bounds.inset(-60), {.left = true, .top = true, .bottom = true});
  });
}

void World::destroy_enemy(const Enemy& enemy, const Tick& tick) {
  const EnemyStats& stats = enemy_stats[enemy.kind];
  score += stats.points * get_multiplier();
  ++combo_count_;
  spawn_explosion(enemy.position, stats.explosion_size);
  camera_.shake(tick, 2.5 * stats.explosion_size, 0.2 + 0.1 * stats.explosion_size);
  spawn_pickup(enemy.pickup_kind, enemy.position);
  if (enemy.kind == Enemy::balloon) fire_bullet_fan(enemy.position, 14, tau / 14, 170);
  if (enemy.kind == Enemy::boss) {
    bullets.clear();
    screen_flash_alpha_ = 1;
    player.invulnerable_time = 60;
    for (int coin = 0; coin < 40; ++coin) spawn_pickup(PickupKind::coin, tick.random.point_in(enemy.box()));
  }
}

void World::resolve_player_collisions(const Tick& tick) {
  if (player.invulnerable_time > 0) return;
  const bool touches_enemy =
      std::ranges::any_of(enemies, [&](const Enemy& enemy) { return overlaps(player.get_hitbox(), enemy.box()); });
  if (!touches_enemy && bullets.remove_touching(player.get_hitbox()) == 0) return;
  --player.health;
  player.invulnerable_time = 2.5;
  combo_count_ = 0;
  bullets.remove_touching({player.position, 130});
  spawn_explosion(player.position, player.health > 0 ? 1 : 6);
  play_sound(hurt_sound_, player.position, 0.8);
  camera_.shake(tick, 14);
  resources_.app.rumble(0.7, 0.25);
}

void World::update_pickups(const Tick& tick) {
  pickups.remove_if([&](Pickup& pickup) {
    const Vec2 to_player = player.position - pickup.position;
    const bool is_attracted = player.health > 0 && to_player.length() < 150;
    pickup.velocity = is_attracted ? to_player.normalized() * 560 : Vec2(-160, 0);
    pickup.step(tick.dt);
    if (!is_attracted || !overlaps(pickup.circle(), player.circle()))
      return static_cast<bool>(outside(pickup.box(), screen_bounds, {.left = true}));

    if (pickup.pickup_kind == PickupKind::gun) player.gun_level = std::min(player.gun_level + 1, Player::max_gun_level);
    if (pickup.pickup_kind == PickupKind::repair) player.health = std::min(player.health + 1, Player::max_health);
    if (pickup.pickup_kind == PickupKind::bomb) player.bomb_count = std::min(player.bomb_count + 1, 5);
    score += (pickup.pickup_kind == PickupKind::coin ? 50 : 500) * get_multiplier();
    play_sound(pickup.pickup_kind == PickupKind::coin ? coin_sound_ : pickup_sound_, player.position, 0.45);
    return true;
  });
}

void World::draw_enemy(Canvas& canvas, const Frame& frame, const Enemy& enemy) const {
  const auto get_flash_color = [&](double strength) {
    return Color(255, 255, 255).with_alpha(enemy.flash_time > 0 ? strength : 0);
  };
  if (enemy.kind == Enemy::boss) {
    canvas.draw_image(boss_image_, enemy.at(frame), {.pivot = Vec2(230, 160), .flash = get_flash_color(0.08)});
  } else {
    canvas.draw_image(enemy_sheet_[enemy.kind], enemy.at(frame), {.angle = enemy.angle, .flash = get_flash_color(0.5)});
  }
}

void World::draw(Canvas& canvas, const Frame& frame) const {
  canvas.save();
  canvas.transform(camera_.at(frame));
  smoke_.draw(canvas, frame);
  for (const Shot& shot : shots_) {
    canvas.draw_image(
        shot_image_, shot.at(frame),
        {.pivot = Vec2(26, 5), .angle = shot.velocity.angle(), .alpha = std::min(1.0, shot.lifetime * 12)});
  }

  // Enemies are sorted by y. Bullets are drawn above the regular enemies and below the boss.
  draw_order_.add(1, 0, nullptr);
  for (const Enemy& enemy : enemies) draw_order_.add(enemy.kind == Enemy::boss ? 2 : 0, enemy.position.y, &enemy);
  draw_order_.draw([&](const Enemy* enemy) {
    if (enemy != nullptr) {
      draw_enemy(canvas, frame, *enemy);
    } else {
      bullets.draw(canvas, frame, bullet_image_);
    }
  });

  for (const Pickup& pickup : pickups) {
    const double spin_phase = math::sin(frame.time * 6 + pickup.position.y);
    const Vec2 scale = pickup.pickup_kind == PickupKind::coin ? Vec2(0.2 + 0.8 * std::abs(spin_phase), 1)
                                                              : Vec2(1, 1) * (1.1 + 0.1 * spin_phase);
    canvas.draw_image(pickup_sheet_[static_cast<int>(pickup.pickup_kind)], pickup.at(frame), {.scale = scale});
  }
  if (player.health > 0) {
    const bool blinking = player.invulnerable_time > 0 && player.invulnerable_time < 3 &&
                          std::fmod(player.invulnerable_time, 0.25) < 0.125;
    canvas.draw_image(plane_image_, player.at(frame),
                      {.pivot = Vec2(55, 24), .angle = player.angle_at(frame), .alpha = blinking ? 0.35 : 1});
  }
  fire_.draw(canvas, frame);
  sparks_.draw(canvas, frame);
  if (player.health > 0 && bullets.size() > 0) {
    canvas.set_fill_style("#181030");
    canvas.fill_circle(player.at(frame), player.get_hitbox().radius + 1.5);
    canvas.set_fill_style("#8dffb0");
    canvas.fill_circle(player.at(frame), player.get_hitbox().radius - 0.5);
  }
  canvas.restore();

  if (shockwave_age_ < 1) {
    shockwave_.set("age", shockwave_age_);
    canvas.apply_effect(shockwave_);
  }
  if (screen_flash_alpha_ > 0) {
    canvas.set_fill_style(Color("white").with_alpha(screen_flash_alpha_));
    canvas.fill_rect(screen_bounds);
  }
}

}  // namespace raid
