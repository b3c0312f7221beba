#include <raylib.h>

#include "game.hpp"

int main(int argc, char** argv) {
  SetTraceLogLevel(LOG_ERROR);
  InitWindow(game::width, game::height, "raylib");
  SetTargetFPS(60);
  unsigned char pixels[4 * game::sprite_size * game::sprite_size];
  game::paint_ball(pixels);
  const Texture2D ball =
      LoadTextureFromImage({pixels, game::sprite_size, game::sprite_size, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});
  for (int frame = 0; frame < game::parse_frame_count(argc, argv); ++frame) {
    BeginDrawing();
    ClearBackground({24, 28, 40, 255});
    for (int i = 0; i < game::sprite_count; ++i)
      DrawTexture(ball, game::get_sprite_x(i, frame), game::get_sprite_y(i, frame), WHITE);
    EndDrawing();
  }
  CloseWindow();
}
