// Parallax scrolling: two layers scroll at different speeds, and a boost adds to both.
#include <chrono>
#include <lutin/lutin.hpp>
#include <thread>
using namespace lutin;

struct Plane : Game {
  static constexpr double max_boost = 400;

  Tunable<double> load_ms{app, "load_ms", 0, 0, 1000};
  Image sky_image = app.assets.image("plane/sky.jpg");
  Image plane_image = app.assets.image("plane/plane.png");
  Image flame_image = app.assets.image("plane/flame.png");
  Parallax far_layer{.image = app.assets.image("plane/far.png"), .speed = 160};
  Parallax near_layer{.image = app.assets.image("plane/near.png"), .speed = 240};
  Body plane{.position = {100, 120}, .size = {200, 95}};
  double boost = 0;
  bool flying = false;
  Button start_button{"Start", Rect::around({400, 280}, {140, 40})};
  WidgetStyle start_style{.size = 18, .bold = true, .face = "#e5402f", .hovered = "#ff6a4c"};
  StandardKeys keys{*this, {{"Enter", "start"}, {"Arrows", "fly"}, {"Space", "turbo"}}};

  void update(const Tick& tick) override {
    keys.update(tick.input);
    if (paused) return;
    flying = flying || start_button.update(tick.input) || tick.input.pressed(Key::enter);
    if (!flying) return;

    plane.velocity = tick.input.direction() * 120;
    plane.step(tick.dt);
    clamp_center(plane, app.bounds());

    boost = approach(boost, tick.input.held(Key::space) ? max_boost : 0, 800 * tick.dt);
    far_layer.speed = 160 + boost;
    near_layer.speed = 240 + boost;
    far_layer.step(tick.dt);
    near_layer.step(tick.dt);
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(load_ms.get()));
    canvas.draw_image(sky_image, 0, 0);
    far_layer.draw(canvas, frame);
    near_layer.draw(canvas, frame);

    // The shake uses frame.random, so it cannot affect the simulation.
    const double boost_fraction = boost / max_boost;
    const Vec2 position = plane.at(frame) + frame.random.point_in(Circle{.radius = 5 * boost_fraction});
    canvas.draw_image(flame_image, position + Vec2(16, 48), {.pivot = Vec2(120, 15), .scale = {boost_fraction, 1}});
    canvas.draw_image(plane_image, position);

    if (!flying) start_button.draw(canvas, start_style);
    keys.draw(canvas);
  }

  void watch(Watches& watch) const override {
    watch("plane", plane.position);
    watch("boost", boost);
    watch("far.speed", far_layer.speed);
    watch("near.speed", near_layer.speed);
  }
};

Program plane() {
  return program<Plane>({
      .title = "Plane",
      .size = {800, 400},
      .tick_rate = 40,
      .preload = {"plane/sky.jpg", "plane/far.png", "plane/near.png", "plane/plane.png", "plane/flame.png"},
      .overlay = true,
  });
}

#ifndef IN_GALLERY
int main(int argc, char** argv) { return run(plane(), argc, argv); }
#endif
