#include <gtest/gtest.h>

#include "ascii_image.hpp"
#include "lutin/map.hpp"

namespace lutin::test {
namespace {

Map make_map(std::vector<MapLayer> layers) {
  return Map({.tilesets = {{.image = make_image_from_ascii("rgb"), .tile_size = {1, 1}}}, .layers = std::move(layers)});
}

TEST(MapLayers, ObjectsFollowAnEditedOffset) {
  Map map =
      make_map({{.kind = MapLayer::Kind::group},
                {.kind = MapLayer::Kind::objects, .parent = 0, .objects = {{.id = 4, .size = {1, 1}, .tile = {1}}}}});
  map.edit_layer(0).look.offset = {1, 0};
  map.edit_layer(1).look.offset = {2, 0};
  EXPECT_EQ(render_to_ascii({5, 1}, [&](Canvas& canvas) { map.draw(canvas); }), "...r.");
  EXPECT_EQ(map.objects().at(0).position, Vec2(3, 0));
  EXPECT_EQ(map.object(4).position, Vec2(3, 0));
  map.edit_layer(1).look.offset = {};
  EXPECT_EQ(map.object(4).position, Vec2(1, 0));
}

TEST(MapLayers, ParallaxIsMeasuredFromTheViewport) {
  Map map = make_map({{.look = {.parallax = {0.5, 1}}, .grid = {.cell = {1, 1}}}});
  map.set_tile(0, {0, 0}, {1});
  const auto draw_right_half = [&](const MapDrawOptions& options) {
    return render_to_ascii({8, 1}, [&](Canvas& canvas) {
      canvas.rect(4, 0, 4, 1);
      canvas.clip();
      canvas.translate(4, 0);
      map.draw(canvas, options);
    });
  };
  EXPECT_EQ(draw_right_half({}), ".....r..");
  EXPECT_EQ(draw_right_half({.viewport = Rect(0, 0, 8, 1)}), "....r...");
}

}  // namespace
}  // namespace lutin::test
