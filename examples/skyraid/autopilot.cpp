// The autopilot extrapolates each of 18 candidate commands over a short horizon, and picks the one with the lowest
// cost: the collision risk plus the distance to a target.
#include <algorithm>
#include <cmath>

#include "world.hpp"

namespace raid {
namespace {

constexpr double prediction_horizon = 0.35;

/// Returns the collision cost of a circle of `radius` at `relative_position` that moves at
/// `relative_velocity`, from its closest approach within `prediction_horizon` seconds.
double compute_collision_cost(Vec2 relative_position, Vec2 relative_velocity, double radius) {
  const double closest_time =
      std::clamp(-dot(relative_position, relative_velocity) / (dot(relative_velocity, relative_velocity) + 1), 0.0,
                 prediction_horizon);
  const double clearance = (relative_position + relative_velocity * closest_time).length() - radius;
  if (clearance > 30) return 0;
  return (clearance < 8 ? 3000 : 4 * (30 - clearance)) / (1 + 10 * closest_time);
}

Vec2 choose_target(const World& world) {
  for (const Pickup& pickup : world.pickups) {
    if (pickup.pickup_kind != PickupKind::coin && pickup.position.x < 520) return pickup.position;
  }
  for (const Enemy& enemy : world.enemies) {
    if (enemy.position.x > 420) return {std::clamp(enemy.box().x - 580, 240.0, 440.0), enemy.position.y};
  }
  return {240, 340};
}

}  // namespace

PlayerCommand compute_autopilot_command(const World& world) {
  struct Candidate {
    PlayerCommand command;
    Vec2 velocity;
    double cost;
  };
  const Vec2 player_position = world.player.position;
  const Vec2 target = choose_target(world);
  std::array<Candidate, 18> candidates;
  for (int i = 0; i < 18; ++i) {
    const PlayerCommand command{.direction = Vec2(i % 3 - 1, i / 3 % 3 - 1).normalized(), .slow = i >= 9, .fire = true};
    const Vec2 velocity = command.direction * (command.slow ? Player::slow_speed : Player::speed);
    const Vec2 predicted_position = player_position + velocity * 0.15;
    candidates[i] = {.command = command,
                     .velocity = velocity,
                     .cost = (predicted_position - target).length() +
                             (screen_bounds.inset(40).contains(predicted_position) ? 0 : 2000)};
  }
  for (std::size_t i = 0; i < world.bullets.size(); ++i) {
    const Particle bullet = world.bullets[i];
    const Vec2 relative_position = bullet.position - player_position;
    if (dot(relative_position, relative_position) > 240 * 240) continue;
    for (Candidate& candidate : candidates)
      candidate.cost += compute_collision_cost(relative_position, bullet.velocity - candidate.velocity, 11);
  }
  for (const Enemy& enemy : world.enemies) {
    for (Candidate& candidate : candidates)
      candidate.cost += compute_collision_cost(enemy.position - player_position, enemy.velocity - candidate.velocity,
                                               enemy.size.length() / 2 + 6);
  }
  Candidate& best = *std::ranges::min_element(candidates, {}, &Candidate::cost);
  best.command.bomb = best.cost > 4000 && world.player.invulnerable_time <= 0;
  return best.command;
}

}  // namespace raid
