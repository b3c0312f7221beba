// Several objects with independent velocities, drawn with dirty rectangles instead of a full clear.
#include <lutin/lutin.hpp>
using namespace lutin;

struct Boxes : Game {
  enum class Mode { single, four };
  struct MovingBox {
    const char* watch_name;
    Color color;
    Body body;
    mutable Rect dirty_rect;  // The dirty rectangle of the previous frame.
  };
  static constexpr Rect play_area = {0, 0, 250, 300};

  Tunable<Mode> mode{app, "mode", Mode::four, {"single", "four"}};
  Tunable<double> speed{app, "speed", 250, 0, 100'000};  // Of the single box. Scales the speeds of the four.
  std::vector<MovingBox> boxes;

  NumberField fps_field{"Frame rate", {10, 326, 110, 24}, app.fps(), 1, 1000};
  NumberField speed_field{"Speed", {130, 326, 110, 24}, speed, speed.min(), speed.max()};
  Button start_button{"Start", {10, 358, 110, 28}};
  Button pause_button{"Pause", {130, 358, 110, 28}};
  StandardKeys keys{*this};

  Boxes() {
    if (mode == Mode::single) {
      add_box("red.y", "red", {100, 50, 30, 30}, 250);
    } else {
      add_box("red.y", "red", {3, 2, 10, 35}, 60);
      add_box("blue.y", "blue", {60, 28, 44, 15}, 150);
      add_box("green.y", "green", {130, 200, 23, 18}, 300);
      add_box("pink.y", "pink", {200, 150, 35, 10}, 600);
    }
  }

  void add_box(const char* watch_name, Color color, const Rect& box, double base_speed) {
    boxes.push_back(
        {.watch_name = watch_name,
         .color = color,
         .body = {.position = box.position(), .size = box.size(), .velocity = {0, base_speed * speed / 250}}});
  }

  void update(const Tick& tick) override {
    fps_field.update(tick.input);
    speed_field.update(tick.input);
    if (!fps_field.editing() && !speed_field.editing()) keys.update(tick.input);
    if (start_button.update(tick.input)) {
      app.set_fps(fps_field.value);
      speed.set(speed_field.value);
      app.restart();
    }
    if (mode.changed() || speed.changed()) app.restart();
    if (pause_button.update(tick.input)) paused = !paused;
    pause_button.label = paused ? "Resume" : "Pause";
    if (paused) return;

    for (MovingBox& box : boxes) {
      box.body.step(tick.dt);
      bounce(box.body, play_area);
    }
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    // Anti-aliasing at a subpixel position extends past the box, so the cleared rectangle has a margin.
    for (const MovingBox& box : boxes) canvas.clear_rect(box.dirty_rect.inset(-2));
    for (const MovingBox& box : boxes) {
      box.dirty_rect = box.body.box_at(frame);
      canvas.set_fill_style(box.color);
      canvas.fill_rect(box.dirty_rect);
    }

    canvas.set_fill_style("#262b38");
    canvas.fill_rect(0, play_area.bottom(), 250, 120);
    fps_field.draw(canvas);
    speed_field.draw(canvas);
    start_button.draw(canvas);
    pause_button.draw(canvas);
    keys.draw(canvas);
  }

  void watch(Watches& watch) const override {
    for (const MovingBox& box : boxes) watch(box.watch_name, box.body.position.y);
  }
};

Program boxes() { return program<Boxes>({.title = "Boxes", .size = {250, 420}, .tick_rate = 30}); }

#ifndef IN_GALLERY
int main(int argc, char** argv) { return run(boxes(), argc, argv); }
#endif
