// Frame-rate-independent motion. Compare --fps 5 with --tick-rate 5.
#include <lutin/lutin.hpp>
using namespace lutin;

struct Actor : Game {
  Tunable<double> speed{app, "speed", 100, -1e6, 1e6};
  Tunable<double> acceleration{app, "acceleration", 0, -1e6, 1e6};
  Tunable<double> growth{app, "growth", 1, 0, 1e6};
  Tunable<double> max_speed{app, "max_speed", 300, 0, 1e6};
  Tunable<bool> trail_enabled{app, "trail", false};

  Body actor{.position = {0, 296}, .size = {64, 104}, .velocity = {speed.get(), 0}};
  Animation run_animation{Sheet::grid(app.assets.image("actor/runner.png"), {.cell = {64, 104}}).clip()};
  StandardKeys keys{*this};

  void update(const Tick& tick) override {
    keys.update(tick.input);
    if (speed.changed()) actor.velocity.x = speed;
    if (paused) return;

    actor.acceleration.x = acceleration;
    actor.growth = growth;
    actor.max_speed = max_speed;
    actor.step(tick.dt);
    wrap(actor, app.bounds());
    run_animation.step(tick.dt * actor.speed() / 55);  // Scaled so that the feet do not slide.
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    if (!trail_enabled) canvas.clear();
    canvas.draw_image(run_animation.sprite(), actor.at(frame), {.flip_x = actor.velocity.x < 0});

    canvas.clear_rect(0, 412, 640, 68);
    canvas.set_font("bold 13px sans-serif");
    canvas.set_fill_style("#fff1d6");
    for (int x = 0; x < 640; x += 100) canvas.fill_text(std::to_string(x), x + 1, 430);
    keys.draw(canvas);
  }

  void watch(Watches& watch) const override {
    watch("actor.x", actor.position.x);
    watch("actor.speed", actor.velocity.x);
  }
};

Program actor() {
  return program<Actor>({.title = "Actor", .size = {640, 480}, .tick_rate = 30, .background_image = "actor/track.jpg"});
}

#ifndef IN_GALLERY
int main(int argc, char** argv) { return run(actor(), argc, argv); }
#endif
