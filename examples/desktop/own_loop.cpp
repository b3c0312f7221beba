// A game with its own main loop and no Game subclass. It supports all command-line flags, including replays.
#include <lutin/lutin.hpp>
using namespace lutin;

int main(int argc, char** argv) {
  ManualApp app({.title = "Own loop", .size = {480, 320}}, argc, argv);
  const Image hero = app.assets.image("hero.png");
  Vec2 position = {240, 160};

  while (app.next_frame() && !app.input.pressed(Key::escape)) {
    position += app.input.direction() * 150 * app.dt;
    app.watch("hero", position);

    app.canvas.clear("#dcdcdc");
    app.canvas.draw_image(hero, position);
  }
  return app.status();
}
