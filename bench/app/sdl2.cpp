// Uses SDL's default renderer.
#include <SDL.h>

#include "game.hpp"

int main(int argc, char** argv) {
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
      SDL_CreateWindowAndRenderer(game::width, game::height, 0, &window, &renderer) != 0)
    return 1;
  unsigned char pixels[4 * game::sprite_size * game::sprite_size];
  game::paint_ball(pixels);
  SDL_Texture* ball = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, game::sprite_size,
                                        game::sprite_size);
  SDL_UpdateTexture(ball, nullptr, pixels, 4 * game::sprite_size);
  SDL_SetTextureBlendMode(ball, SDL_BLENDMODE_BLEND);
  SDL_SetRenderDrawColor(renderer, 24, 28, 40, 255);
  const Uint64 start = SDL_GetTicks64();
  for (int frame = 0; frame < game::parse_frame_count(argc, argv); ++frame) {
    if (const Uint64 due = start + frame * 1000 / 60, now = SDL_GetTicks64(); due > now) SDL_Delay(due - now);
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    }
    SDL_RenderClear(renderer);
    for (int i = 0; i < game::sprite_count; ++i) {
      const SDL_Rect destination{game::get_sprite_x(i, frame), game::get_sprite_y(i, frame), game::sprite_size,
                                 game::sprite_size};
      SDL_RenderCopy(renderer, ball, nullptr, &destination);
    }
    SDL_RenderPresent(renderer);
  }
  SDL_Quit();
  return 0;
}
