#pragma once

#include "waves.hpp"

namespace raid {

/// The gameplay scene. It runs from the first wave until the boss or the player is destroyed.
class FlightScene : public Scene {
 public:
  explicit FlightScene(Resources& resources);

  void update(const Tick& tick) override;
  void draw(Canvas& canvas, const Frame& frame) const override;
  void watch(Watches& watch) const override;

  World world;

 private:
  [[nodiscard]] PlayerCommand read_command(const Input& input) const;
  void begin_wave(int wave);
  void handle_victory();
  void draw_hud(Canvas& canvas) const;

  Resources& resources_;
  Sheet pickup_sheet_ = Sheet::grid(resources_.load_image("prizes"), {.cell = {48, 48}, .pivot = Vec2(24, 24)});
  Sequence script_;
  BossController boss_controller_;
  int wave_ = 0;
  int boss_health_ = 0;
  Tweened<Vec2> banner_position_ = Vec2(-1000, 250);
  std::vector<KeyHint> hints_;
  Tweened<double> hints_alpha_ = 1;
};

}  // namespace raid
