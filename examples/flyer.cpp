// A sprite sheet whose frames differ in size. Speed, scale and animation frame rate are independent.
#include <lutin/lutin.hpp>
using namespace lutin;

struct Flyer : Game {
  static constexpr Rect play_area = {0, 0, 250, 300};

  Tunable<double> speed{app, "speed", 50, 0, 10'000};
  Tunable<double> scale{app, "scale", 2, 0.1, 10};
  Tunable<double> frame_rate{app, "frame_rate", 10, 0, 1000};

  // Each frame's source rectangle, and its pivot at the center of the body.
  Sheet sheet{app.assets.image("flyer/bat.gif"),
              {{{0, 4, 19, 19}, Vec2(9, 12)},
               {{22, 1, 24, 19}, Vec2(12, 10)},
               {{49, 0, 18, 17}, Vec2(9, 8)},
               {{1, 32, 18, 17}, Vec2(9, 8)},
               {{22, 33, 24, 19}, Vec2(12, 10)},
               {{49, 36, 19, 19}, Vec2(10, 12)}}};
  Clip left_clip = sheet.clip(0, 2, {.frame_rate = 1});
  Clip right_clip = sheet.clip(3, 5, {.frame_rate = 1});
  Animation animation{left_clip};
  Body flyer{.position = {120, 150}, .size = Vec2(24, 19) * scale, .velocity = {-speed, 0}};

  NumberField speed_field{"Speed", {10, 326, 70, 24}, speed, speed.min(), speed.max()};
  NumberField scale_field{"Scale", {90, 326, 70, 24}, scale, scale.min(), scale.max()};
  NumberField frame_rate_field{"Frame rate", {170, 326, 70, 24}, frame_rate, frame_rate.min(), frame_rate.max()};
  Button start_button{"Start", {10, 358, 110, 28}};
  Button pause_button{"Pause", {130, 358, 110, 28}};
  StandardKeys keys{*this};

  void update(const Tick& tick) override {
    for (NumberField* field : {&speed_field, &scale_field, &frame_rate_field}) field->update(tick.input);
    if (!speed_field.editing() && !scale_field.editing() && !frame_rate_field.editing()) keys.update(tick.input);
    if (start_button.update(tick.input)) {
      speed.set(speed_field.value);
      scale.set(scale_field.value);
      frame_rate.set(frame_rate_field.value);
      app.restart();
    }
    if (speed.changed() || scale.changed() || frame_rate.changed()) app.restart();
    if (pause_button.update(tick.input)) paused = !paused;
    pause_button.label = paused ? "Resume" : "Pause";
    if (paused) return;

    flyer.step(tick.dt);
    animation.step(tick.dt * frame_rate);
    if (bounce(flyer, play_area)) animation.play(flyer.velocity.x > 0 ? right_clip : left_clip);
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    canvas.clear();
    canvas.set_image_smoothing_enabled(false);
    canvas.draw_image(animation.sprite(), flyer.box_at(frame).center(), {.scale = Vec2(1, 1) * scale});

    canvas.set_fill_style("#262b38");
    canvas.fill_rect(0, play_area.bottom(), 250, 120);
    for (const NumberField* field : {&speed_field, &scale_field, &frame_rate_field}) field->draw(canvas);
    start_button.draw(canvas);
    pause_button.draw(canvas);
    keys.draw(canvas);
  }

  void watch(Watches& watch) const override {
    watch("flyer.x", flyer.position.x);
    watch("flyer.frame", animation.frame());
    watch("flyer.facing", animation.clip() == left_clip ? "left" : "right");
  }
};

Program flyer() { return program<Flyer>({.title = "Flyer", .size = {250, 420}, .tick_rate = 60}); }

#ifndef IN_GALLERY
int main(int argc, char** argv) { return run(flyer(), argc, argv); }
#endif
