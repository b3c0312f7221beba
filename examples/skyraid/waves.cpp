#include "waves.hpp"

#include <cmath>

namespace raid {
namespace {

/// A formation of `count` enemies that spawn one by one after `delay` seconds. The first is at `y`, and each next
/// one is offset by `y_step`. The last one drops `pickup_kind`.
struct Formation {
  double delay;
  Enemy::Kind kind;
  int count;
  double y;
  double y_step = 0;
  PickupKind pickup_kind = PickupKind::coin;
};

struct Wave {
  const char* name;
  std::vector<Formation> formations;
};

using enum Enemy::Kind;
using enum PickupKind;

const Wave waves[] = {
    {"Scouts",
     {{.delay = 0, .kind = wasp, .count = 5, .y = 330},
      {.delay = 2, .kind = wasp, .count = 5, .y = 160},
      {.delay = 2, .kind = wasp, .count = 5, .y = 520, .pickup_kind = gun},
      {.delay = 2, .kind = wasp, .count = 7, .y = 120, .y_step = 70},
      {.delay = 1.5, .kind = wasp, .count = 7, .y = 580, .y_step = -70}}},
    {"Darts",
     {{.delay = 0, .kind = dart, .count = 4, .y = 150, .y_step = 130},
      {.delay = 2, .kind = wasp, .count = 6, .y = 250},
      {.delay = 1, .kind = dart, .count = 5, .y = 620, .y_step = -120},
      {.delay = 1.5, .kind = wasp, .count = 6, .y = 480, .pickup_kind = bomb},
      {.delay = 1, .kind = dart, .count = 8, .y = 100, .y_step = 70},
      {.delay = 1.5, .kind = gunship, .count = 1, .y = 330, .pickup_kind = gun},
      {.delay = 3, .kind = dart, .count = 4, .y = 100, .y_step = 170}}},
    {"The barrage",
     {{.delay = 0, .kind = balloon, .count = 4, .y = 130, .y_step = 150},
      {.delay = 2, .kind = wasp, .count = 8, .y = 360},
      {.delay = 1, .kind = balloon, .count = 5, .y = 620, .y_step = -120, .pickup_kind = repair},
      {.delay = 2, .kind = dart, .count = 6, .y = 120, .y_step = 90},
      {.delay = 1, .kind = balloon, .count = 6, .y = 100, .y_step = 100},
      {.delay = 1, .kind = wasp, .count = 6, .y = 180},
      {.delay = 0, .kind = wasp, .count = 6, .y = 520}}},
    {"Escort",
     {{.delay = 0, .kind = gunship, .count = 2, .y = 200, .y_step = 300, .pickup_kind = gun},
      {.delay = 3, .kind = wasp, .count = 8, .y = 100, .y_step = 60},
      {.delay = 2, .kind = dart, .count = 6, .y = 600, .y_step = -90},
      {.delay = 3, .kind = balloon, .count = 3, .y = 180, .y_step = 170},
      {.delay = 1, .kind = gunship, .count = 1, .y = 350, .pickup_kind = bomb},
      {.delay = 2, .kind = wasp, .count = 10, .y = 150},
      {.delay = 0, .kind = wasp, .count = 10, .y = 550}}},
    {"The swarm",
     {{.delay = 0, .kind = wasp, .count = 12, .y = 120, .y_step = 40},
      {.delay = 0, .kind = wasp, .count = 12, .y = 600, .y_step = -40},
      {.delay = 0.5, .kind = dart, .count = 10, .y = 80, .y_step = 60},
      {.delay = 0, .kind = wasp, .count = 10, .y = 360, .pickup_kind = repair},
      {.delay = 0, .kind = balloon, .count = 6, .y = 110, .y_step = 100},
      {.delay = 0, .kind = dart, .count = 10, .y = 640, .y_step = -60},
      {.delay = 0, .kind = wasp, .count = 14, .y = 140, .y_step = 32, .pickup_kind = gun}}},
    {"The armada",
     {{.delay = 0, .kind = gunship, .count = 3, .y = 140, .y_step = 210, .pickup_kind = bomb},
      {.delay = 4, .kind = dart, .count = 8, .y = 100, .y_step = 70},
      {.delay = 2, .kind = balloon, .count = 7, .y = 620, .y_step = -85},
      {.delay = 1, .kind = wasp, .count = 12, .y = 360},
      {.delay = 0, .kind = gunship, .count = 2, .y = 520, .y_step = -320, .pickup_kind = repair},
      {.delay = 3, .kind = dart, .count = 10, .y = 640, .y_step = -60},
      {.delay = 1, .kind = wasp, .count = 12, .y = 130, .y_step = 40}}},
    {"The Tempest", {{.delay = 1, .kind = boss, .count = 1, .y = 360}}},
};

}  // namespace

const char* get_wave_name(int wave) { return waves[wave - 1].name; }

void add_wave(int wave, Sequence script, World& world) {
  for (const Formation& formation : waves[wave - 1].formations) {
    script.wait(formation.delay);
    for (int i = 0; i < formation.count; ++i) {
      const PickupKind pickup_kind = i + 1 == formation.count ? formation.pickup_kind : coin;
      script.call([&world, &formation, i, pickup_kind] {
        world.spawn_enemy(formation.kind, formation.y + i * formation.y_step, pickup_kind);
      });
      script.wait(formation.kind == wasp || formation.kind == dart ? 0.3 : 0.7);
    }
  }
  script.wait_until([&world] { return world.enemies.empty(); });
}

void BossController::update(World& world, const Tick& tick) {
  const Enemy* boss_enemy = world.find_boss();
  if (boss_enemy == nullptr) return;
  const Vec2 muzzle_position = boss_enemy->position + Vec2(-20, 0);
  const int phase = boss_enemy->health > 1850 ? 0 : boss_enemy->health > 1150 ? 1 : 2;
  if (phase != phase_) {
    *this = {};
    phase_ = phase;
    fire_cooldown_ = 1.5;
    world.spawn_explosion(muzzle_position + Vec2(-90, -60), 5);
    world.spawn_pickup(phase == 1 ? gun : repair, muzzle_position + Vec2(-220, 0));
  }

  for (fire_cooldown_ -= tick.dt; fire_cooldown_ <= 0; ++volley_count_) {
    if (phase_ == 0) {
      fire_cooldown_ += 0.75;
      world.fire_bullet_fan(muzzle_position + Vec2(-110, volley_count_ % 2 == 0 ? -110 : 110), 9, 0.16, 260);
      if (volley_count_ % 4 == 3) world.fire_bullet_fan(muzzle_position, 60, tau / 60, 150);
    } else if (phase_ == 1) {
      fire_cooldown_ += 0.2;
      for (int bullet_index = 0; bullet_index < 9; ++bullet_index) {
        world.fire_bullet(muzzle_position, bullet_index * tau / 9 + volley_count_ * 0.115, 190, "#ffd447");
        world.fire_bullet(muzzle_position, bullet_index * tau / 9 - volley_count_ * 0.09, 150);
      }
      if (volley_count_ % 20 == 19) world.spawn_enemy(dart, world.player.position.y);
    } else {
      fire_cooldown_ += 1.0 / 15;
      fire_storm_volley(world, muzzle_position);
    }
  }
}

/// Fires one volley of two interleaved bullet spirals. They cover the screen except for three safe lanes, which
/// oscillate slowly enough for the player to follow.
void BossController::fire_storm_volley(World& world, Vec2 origin) const {
  constexpr int bullet_count = 200;
  const double lane_angle = pi + 0.15 * math::sin(volley_count_ * 0.04);
  const int side = volley_count_ % 2 == 0 ? -1 : 1;
  const Color color = Color::hsl((side < 0 ? 325 : 205) + 28 * math::sin(volley_count_ * 0.11), 1, 0.68);
  for (int bullet_index = 0; bullet_index < bullet_count; ++bullet_index) {
    // The bullets are densest toward the left, where they travel farthest.
    const double fraction =
        2 * std::fmod(bullet_index + bullet_count + side * std::fmod(volley_count_ * 0.13, 1), bullet_count) /
            bullet_count -
        1;
    const double angle = pi + pi * fraction * (0.35 + 0.65 * fraction * fraction);
    const double lane_distance = std::abs(angle - lane_angle);
    if (lane_distance > 0.085 && std::abs(lane_distance - 0.62) > 0.085) world.fire_bullet(origin, angle, 130, color);
  }
}

}  // namespace raid
