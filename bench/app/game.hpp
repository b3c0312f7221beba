// Sixty sprites move across a small window. Each program takes `--ticks N` and draws N frames at 60 fps.
#pragma once

#include <cstdlib>

namespace game {

inline constexpr int width = 640;
inline constexpr int height = 480;
inline constexpr int sprite_count = 60;
inline constexpr int sprite_size = 32;

inline int parse_frame_count(int argc, char** argv) {
  return argc > 2 ? static_cast<int>(std::strtol(argv[2], nullptr, 10)) : 1;
}
inline int get_sprite_x(int sprite, int frame) {
  return (sprite * 97 + frame * (1 + sprite % 3)) % (width - sprite_size);
}
inline int get_sprite_y(int sprite, int frame) {
  return (sprite * 53 + frame * (1 + sprite % 2)) % (height - sprite_size);
}

/// Writes a ball to `pixels`, an RGBA image of sprite_size x sprite_size.
inline void paint_ball(unsigned char* pixels) {
  for (int i = 0; i < sprite_size * sprite_size; ++i, pixels += 4) {
    const int x = 2 * (i % sprite_size) + 1 - sprite_size;
    const int y = 2 * (i / sprite_size) + 1 - sprite_size;
    pixels[0] = 240;
    pixels[1] = static_cast<unsigned char>(120 - 2 * y);
    pixels[2] = 60;
    pixels[3] = x * x + y * y < sprite_size * sprite_size ? 255 : 0;
  }
}

}  // namespace game
