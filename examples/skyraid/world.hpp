// The entities of one game, with their simulation and drawing. The wave script and the boss controller spawn into it.
#pragma once

#include "resources.hpp"

namespace raid {

enum class PickupKind { coin, gun, repair, bomb };

struct Pickup : Body {
  PickupKind pickup_kind;
};

/// The position of every Body in this game is its center.
struct Enemy : Body {
  enum Kind { wasp, dart, balloon, gunship, boss };

  Kind kind;
  int health;
  PickupKind pickup_kind;
  double age = 0;
  double fire_cooldown = 1;
  double flash_time = 0;
};

struct Shot : Body {
  double lifetime = 0.54;  ///< In seconds. Limits the range, so enemies can enter the screen.
};

struct Player : Body {
  static constexpr int max_health = 5;
  static constexpr int max_gun_level = 4;
  static constexpr double speed = 400;
  static constexpr double slow_speed = 180;

  /// The hitbox covers only the pilot.
  [[nodiscard]] Circle get_hitbox() const { return {position, 6}; }

  int health = max_health;
  int gun_level = 1;
  int bomb_count = 2;
  double fire_cooldown = 0;
  double invulnerable_time = 0;
};

/// The player's input for one tick.
struct PlayerCommand {
  Vec2 direction;
  bool slow = false;
  bool fire = false;
  bool bomb = false;
  Vec2 drag;  ///< The touch displacement, in pixels.
};

class World {
 public:
  static constexpr int max_boss_health = 2400;

  explicit World(Resources& resources);

  void update(const Tick& tick, const PlayerCommand& command);
  void draw(Canvas& canvas, const Frame& frame) const;

  void spawn_enemy(Enemy::Kind kind, double y, PickupKind pickup_kind = PickupKind::coin);
  void spawn_pickup(PickupKind pickup_kind, Vec2 position);
  void fire_bullet(Vec2 origin, double angle, double speed, std::optional<Color> color = {});
  /// Fires `count` bullets, `angle_step` radians apart, in a fan that is centered on the player.
  void fire_bullet_fan(Vec2 origin, int count, double angle_step, double speed);
  void spawn_explosion(Vec2 position, int size);
  [[nodiscard]] Enemy* find_boss();
  [[nodiscard]] int get_multiplier() const { return std::min(8, 1 + combo_count_ / 10); }

  Player player{Body::ball({200, 330}, 30)};
  Pool<Enemy> enemies{80};
  Pool<Pickup> pickups{120};
  Particles bullets{16'000};
  int score = 0;

 private:
  void update_player(const Tick& tick, const PlayerCommand& command);
  void drop_bomb(const Tick& tick);
  void update_enemy(Enemy& enemy, const Tick& tick);
  void resolve_shot_collisions(const Tick& tick);
  void destroy_enemy(const Enemy& enemy, const Tick& tick);
  void resolve_player_collisions(const Tick& tick);
  void update_pickups(const Tick& tick);
  void draw_enemy(Canvas& canvas, const Frame& frame, const Enemy& enemy) const;
  void play_sound(const Sound& sound, Vec2 position, double volume, double pitch = 1);

  Resources& resources_;
  Pool<Shot> shots_{200};
  int combo_count_ = 0;  ///< Enemies destroyed since the player was last hit.
  Camera camera_{.size = screen_bounds.size()};
  double screen_flash_alpha_ = 0;
  double shockwave_age_ = 1;  ///< Seconds since the last bomb. The effect ends at 1.
  Effect shockwave_ = resources_.app.assets.effect("skyraid/shockwave.glsl");

  Image plane_image_ = resources_.load_image("plane");
  Image boss_image_ = resources_.load_image("boss");
  Image shot_image_ = resources_.load_image("shot");
  Image bullet_image_ = resources_.load_image("bullet");
  Sheet enemy_sheet_ = Sheet::grid(resources_.load_image("foes"), {.cell = {200, 120}, .pivot = Vec2(100, 60)});
  Sheet pickup_sheet_ = Sheet::grid(resources_.load_image("prizes"), {.cell = {48, 48}, .pivot = Vec2(24, 24)});
  Sound shot_sound_ = resources_.load_sound("shot");
  Sound hit_sound_ = resources_.load_sound("hit");
  Sound boom_sound_ = resources_.load_sound("boom");
  Sound blast_sound_ = resources_.load_sound("blast");
  Sound hurt_sound_ = resources_.load_sound("hurt");
  Sound coin_sound_ = resources_.load_sound("coin");
  Sound pickup_sound_ = resources_.load_sound("prize");

  Emitter smoke_{{.life = {0.5, 1.0},
                  .speed = {10, 70},
                  .scale = {0.6, 1.2},
                  .spread = 8,
                  .gravity = {-420, -30},
                  .drag = 1.5,
                  .colors = {"#3a3350b0", "#6a648070", "#8a86a000"},
                  .radii = {8, 20, 28},
                  .image = resources_.load_image("puff"),
                  .capacity = 300}};
  Emitter fire_{{.life = {0.3, 0.6},
                 .speed = {30, 260},
                 .scale = {0.6, 1.3},
                 .spread = 14,
                 .gravity = {-200, 0},
                 .drag = 5,
                 .colors = {"white", "#ffe070", "#ff8a2a", "#d03020c0", "#50203000"},
                 .radii = {14, 28, 24, 14},
                 .image = resources_.load_image("puff"),
                 .capacity = 400}};
  Emitter sparks_{{.life = {0.25, 0.8},
                   .speed = {120, 520},
                   .gravity = {0, 500},
                   .drag = 2.5,
                   .colors = {"white", "gold", "#ff5a2a"},
                   .radii = {3, 2, 0},
                   .capacity = 1200}};
  mutable DrawOrder<const Enemy*> draw_order_;  ///< nullptr represents the bullet layer.
};

/// Returns the command that the autopilot chooses for the current state of `world`.
[[nodiscard]] PlayerCommand compute_autopilot_command(const World& world);

}  // namespace raid
