// Draw-time scaling: a 4096 x 4096 tile map is compared with a 96 x 96 one.

#include "harness.hpp"
#include "lutin/canvas.hpp"
#include "lutin/map.hpp"
#include "lutin/random.hpp"
#include "tileset.hpp"

namespace bench {
namespace {

using namespace lutin;

Timing time_drawing(const Options& options, int side) {
  Random random(options.seed);
  MapLayer layer;
  for (int i = 0; i < side * side; ++i)
    layer.tiles.plain.set({i % side, i / side}, 1 + static_cast<std::uint32_t>(random.index(64)));
  const Map map({.tilesets = {{.image = make_tileset_image(), .tile_size = {16, 16}}}, .layers = {layer}});
  Canvas canvas(1280, 720);
  const auto move_viewport = [&] {
    canvas.set_transform(
        Transform::translation({-random.integer(0, side * 16 - 1280), -random.integer(0, side * 16 - 720)}));
  };
  return time_frames(options, move_viewport, [&] {
    map.draw(canvas);
    canvas.flush();
  });
}

void run(const Options& options) {
  if (options.selects_workload("files/draw-4096"))
    report_row(options, {"files/draw-4096", "96x96", time_drawing(options, 4096), time_drawing(options, 96)});
}

const Suite suite(run);

}  // namespace
}  // namespace bench
