#include <lutin/lutin.hpp>
using namespace lutin;

struct Walk : Game {
  Image hero = app.assets.image("hero.png");
  Body body{.position = {160, 90}};

  void update(const Tick& tick) override {
    body.velocity = tick.input.direction() * 100;  // arrows, WASD or a stick; pixels per second
    body.step(tick.dt);
  }
  void draw(Canvas& canvas, const Frame& frame) const override {
    canvas.clear("#dcdcdc");
    canvas.draw_image(hero, body.at(frame));  // between the last two ticks
  }
};

int main(int argc, char** argv) { return run<Walk>({.title = "Walk", .size = {320, 180}}, argc, argv); }
