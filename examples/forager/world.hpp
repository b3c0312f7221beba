// The simulation of one level, without rendering or audio. A World is copyable and copies are independent, so the
// planner can search over its states.
#pragma once

#include <lutin/body.hpp>
#include <lutin/map.hpp>
#include <lutin/terrain.hpp>
#include <vector>

namespace forage {

using namespace lutin;

struct Controls {
  double run = 0;  ///< The horizontal axis, in [-1, 1].
  bool jump = false;
  bool down = false;
};

struct Entity {
  enum class Kind : std::uint8_t { mushroom, snail, bee, spring, lantern, home, moving_platform };

  Kind kind = Kind::mushroom;
  int id = 0;  ///< The map object's ID.
  Body body;
  Vec2 origin;        ///< The start of the path of a bee or a moving platform.
  Vec2 path_offset;   ///< From `origin` to the other end of the path.
  double period = 1;  ///< The duration of one round trip, in seconds.
  bool facing_left = true;
  bool removed = false;
  double activation_time = -1;  ///< When a spring last fired or a lantern was lit, or -1.
};

/// The map object class of each Entity::Kind, which is also its tag in the sprite sheet.
inline constexpr const char* kind_names[] = {"Mushroom", "Snail", "Bee", "Spring", "Lantern", "Home", "Raft"};

struct Event {
  enum class Kind : std::uint8_t { jump, land, collect, stomp, spring, hurt, lantern, home };

  Kind kind;
  Vec2 position;
};

class World {
 public:
  explicit World(Map level_map);

  void step(Controls controls, double dt);
  /// Restores saved progress: spawns the hero at `checkpoint_id` and removes the mushrooms in `collected_ids`.
  void restore_progress(int checkpoint_id, const std::vector<int>& collected_ids);

  [[nodiscard]] int count_mushrooms() const;
  [[nodiscard]] std::vector<int> get_collected_ids() const;
  [[nodiscard]] bool is_hurt() const { return respawn_timer_ > 0; }

  Map map;
  Body hero{.size = {8, 14}, .pivot = {4, 14}};
  bool facing_left = false;
  bool grounded = true;
  bool level_complete = false;
  int checkpoint = 0;  ///< The object ID of the start or of the last lantern.
  int score = 0;       ///< Mushrooms collected in this level.
  double time = 0;
  std::vector<Entity> entities;
  std::vector<Event> events;  ///< Emitted by the last step().

 private:
  [[nodiscard]] Terrain get_terrain(std::span<const Solid> platform_solids = {}) const {
    return {.solids = platform_solids, .map = &map, .layer = "Ground"};
  }
  void move_entity(Entity& entity, double dt);
  void move_hero(Controls controls, double dt);
  void handle_contact(Entity& entity);
  void launch_hero(double speed);
  void hurt_hero();
  void respawn();

  std::vector<Solid> platform_solids_;
  bool jump_was_held_ = false;
  bool fixed_height_jump_ = false;  ///< Releasing the jump button does not shorten this ascent.
  double jump_buffer_time_ = 0;     ///< Seconds for which a jump press stays buffered before landing.
  double coyote_time_ = 0;          ///< Seconds for which a jump is still allowed after leaving a ledge.
  double respawn_timer_ = 0;
};

}  // namespace forage
