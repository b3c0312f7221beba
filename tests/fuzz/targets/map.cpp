// Tiled and LDtk.
#include "lutin/map.hpp"

#include "fuzz/input_files.hpp"
#include "fuzz/targets.hpp"
#include "lutin/canvas.hpp"

void lutin::fuzz::map(std::string_view input) {
  InputFiles files(input);
  Canvas canvas(32, 32);
  for (const Map& level : World::load("0", files).levels) {
    level.draw_background(canvas);
    level.draw(canvas, {.time = 0.25});
    for (const MapObject& object : level.objects()) static_cast<void>(object.outline());
    for (int layer = 0; layer < std::ssize(level.layers()); ++layer)
      static_cast<void>(level.colliders(layer, level.grid(layer).cell_at({1, 1})));
  }
  static_cast<void>(canvas.snapshot());
}
