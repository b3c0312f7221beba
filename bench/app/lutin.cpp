#include <lutin/lutin.hpp>

#include "game.hpp"

using namespace lutin;

struct Drift : Game {
  Image ball;
  int ticks = 0;

  Drift() {
    ImageData pixels({game::sprite_size, game::sprite_size});
    game::paint_ball(&pixels.at(0, 0).r);
    ball = Image(pixels);
  }
  void update(const Tick& /*tick*/) override { ++ticks; }
  void draw(Canvas& canvas, const Frame& /*frame*/) const override {
    canvas.clear({24, 28, 40});
    for (int i = 0; i < game::sprite_count; ++i)
      canvas.draw_image(ball, game::get_sprite_x(i, ticks), game::get_sprite_y(i, ticks));
  }
};

int main(int argc, char** argv) { return run<Drift>({.size = {game::width, game::height}, .fps = 60}, argc, argv); }
