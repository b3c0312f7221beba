// The enemy spawn schedule and the boss's attack patterns.
#pragma once

#include "world.hpp"

namespace raid {

inline constexpr int boss_wave = 7;

[[nodiscard]] const char* get_wave_name(int wave);
/// Appends the spawns of `wave` (1-based) to `script`, followed by a wait until `world` has no enemies.
void add_wave(int wave, Sequence script, World& world);

/// Runs the boss's attack patterns. Its remaining health selects one of three phases.
class BossController {
 public:
  void update(World& world, const Tick& tick);

 private:
  void fire_storm_volley(World& world, Vec2 origin) const;

  int phase_ = 0;
  int volley_count_ = 0;  ///< Since the start of this phase.
  double fire_cooldown_ = 3;
};

}  // namespace raid
