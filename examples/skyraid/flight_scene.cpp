#include "flight_scene.hpp"

#include "scores.hpp"

namespace raid {

FlightScene::FlightScene(Resources& resources) : Scene("flight"), world(resources), resources_(resources) {
  for (const Action& action : {resources.fire, resources.bomb, resources.slow}) {
    if (!action.bindings().empty()) hints_.push_back({app.label(action.bindings()[0]), action.name()});
  }
  timeline.start().wait(6).tween(hints_alpha_, 0, 1);
  world.player.gun_level = std::min<int>(resources.first_wave, Player::max_gun_level);

  script_ = timeline.start();
  for (int wave = resources.first_wave; wave <= boss_wave; ++wave) {
    script_.call([this, wave] { begin_wave(wave); }).wait(2.5);
    add_wave(wave, script_, world);
  }
  script_.call([this] { handle_victory(); });
}

void FlightScene::begin_wave(int wave) {
  constexpr double wave_times_of_day[] = {0, 0, 1, 1, 1, 2, 2};
  wave_ = wave;
  timeline.start().tween(resources_.background.time_of_day, wave_times_of_day[wave - 1], 4);
  timeline.start().tween(resources_.background.speed, 4, 1).tween(resources_.background.speed, 1.5, 2);
  banner_position_ = Vec2(1700, 250);
  timeline.start()
      .tween(banner_position_, {640, 250}, 0.6, ease::out_back)
      .wait(1.4)
      .tween(banner_position_, {-500, 250}, 0.4, ease::in_cubic);
  if (wave < boss_wave) return;
  app.audio.play(resources_.load_sound("alarm"), {.volume = 0.6});
  app.audio.play_music(resources_.load_music("tempest"), {.fade = 2});
}

void FlightScene::handle_victory() {
  world.score += 5000 * world.player.health + 2000 * world.player.bomb_count;
  app.audio.play_music(resources_.load_music("theme"), {.fade = 3});
  timeline.start()
      .call([this] { world.spawn_explosion(app.random.point_in(Rect(860, 230, 380, 260)), 3); })
      .wait(0.15)
      .loop(14);
  timeline.start().tween(resources_.background.time_of_day, 1, 5).wait(1).call([this] {
    scenes.push<ResultScene>(resources_, true, world.score);
  });
}

PlayerCommand FlightScene::read_command(const Input& input) const {
  if (resources_.autopilot) return compute_autopilot_command(world);
  PlayerCommand command{.direction = input.direction(resources_.steering),
                        .slow = input.held(resources_.slow),
                        .fire = input.value(resources_.fire) > 0.5,
                        .bomb = input.pressed(resources_.bomb)};
  if (!input.touches().empty()) command.drag = input.touches()[0].position - input.touches()[0].previous;
  return command;
}

void FlightScene::update(const Tick& tick) {
  if (PauseScene::wanted(app, tick.input)) scenes.push<PauseScene>([this] { show_title(scenes, resources_); });

  resources_.background.step(tick.dt);
  boss_controller_.update(world, tick);
  world.update(tick, read_command(tick.input));
  boss_health_ = world.find_boss() != nullptr ? world.find_boss()->health : 0;

  if (world.player.health == 0 && script_.running()) {
    script_.cancel();
    app.audio.stop_music(2);
    timeline.after(2, [this] { scenes.push<ResultScene>(resources_, false, world.score); });
  }
}

void FlightScene::draw(Canvas& canvas, const Frame& frame) const {
  resources_.background.draw(canvas, frame);
  world.draw(canvas, frame);
  draw_hud(canvas);
  if (scenes.top() != this) return;

  if (wave_ > 0 && banner_position_.get().x > -500) {
    const std::string heading = wave_ < boss_wave ? "WAVE " + std::to_string(wave_) : "WARNING";
    draw_shadowed_text(canvas, heading, banner_position_.at(frame) - Vec2(0, 56), "bold 26px sans-serif",
                       TextAlign::center, "gold");
    draw_shadowed_text(canvas, get_wave_name(wave_), banner_position_.at(frame), "italic bold 64px sans-serif");
  }
  if (hints_alpha_ > 0) {
    static const WidgetStyle large_style{.size = 20, .bold = true};
    canvas.set_global_alpha(hints_alpha_);
    canvas.set_fill_style(scenes.style.panel);
    canvas.fill_rect(380, 664, 520, 42);
    draw_key_hints(canvas, hints_, {380, 664, 520, 42}, large_style);
  }
}

void FlightScene::draw_hud(Canvas& canvas) const {
  const auto draw_icon = [&](PickupKind pickup_kind, Vec2 position, bool is_active) {
    canvas.draw_image(pickup_sheet_[static_cast<int>(pickup_kind)], position,
                      {.scale = {0.75, 0.75}, .alpha = is_active ? 1 : 0.25});
  };
  for (int i = 0; i < Player::max_health; ++i)
    draw_icon(PickupKind::repair, {36 + 38 * i, 36}, i < world.player.health);
  for (int i = 0; i < world.player.bomb_count; ++i) draw_icon(PickupKind::bomb, {36 + 38 * i, 684}, true);
  draw_shadowed_text(canvas, std::to_string(world.score), {1256, 38}, "bold 36px sans-serif", TextAlign::right);
  if (world.get_multiplier() > 1) {
    draw_shadowed_text(canvas, "×" + std::to_string(world.get_multiplier()), {1256, 76}, "bold 26px sans-serif",
                       TextAlign::right, "gold");
  }
  if (boss_health_ <= 0) return;
  const Rect bar(340, 28, 600, 14);
  canvas.set_fill_style("#181030");
  canvas.fill_rect(bar.inset(-4));
  canvas.set_fill_style("#ff5d47");
  canvas.fill_rect(bar.x, bar.y, bar.width * boss_health_ / World::max_boss_health, bar.height);
}

void FlightScene::watch(Watches& watch) const {
  watch("score", world.score);
  watch("player", world.player.position);
  watch("player.hull", world.player.health);
  watch("player.gun", world.player.gun_level);
  watch("wave", wave_);
  watch("foes", world.enemies.size());
  watch("bullets", world.bullets.size());
  watch("boss", boss_health_);
}

}  // namespace raid
