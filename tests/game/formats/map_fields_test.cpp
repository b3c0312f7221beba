#include <fmt/core.h>

#include "game/formats/fixture.hpp"

namespace lutin::test {
namespace {

/// "tiles.png" has a red and a green tile of 2 x 2.
Map load_map(std::string_view text) {
  MemoryFiles files;
  files.add("tiles.png", make_image_from_ascii("rrgg rrgg").encode_png());
  files.add("ledge.tx", R"(<template><object width="2" height="1" opacity="0.5"><ellipse/></object></template>)");
  files.add("map", text);
  return Map::load("map", files);
}

Map load_tmx(std::string_view layers, std::string_view tiles = "", std::string_view tileset_attributes = "") {
  return load_map(
      fmt::format(R"(<map width="2" height="1" tilewidth="2" tileheight="2"><tileset firstgid="1" tilewidth="2"
      tileheight="2" {}><image source="tiles.png"/>{}</tileset>{}</map>)",
                  tileset_attributes, tiles, layers));
}

/// A level of 4 x 4 with one tile at (`tile_position`, `tile_position`), on a grid of 4.
Map load_ldtk(std::string_view layer_members, std::string_view level_members = R"("iid": "a")", int tile_position = 0) {
  return load_map(
      fmt::format(R"({{"defs": {{"layers": [{{"uid": 1, {0}}}], "tilesets": [{{"uid": 2, "relPath": "tiles.png",
      "tileGridSize": 2, "padding": 0, "spacing": 0}}]}}, "levels": [{{"pxWid": 8, "pxHei": 4, {1}, "layerInstances": [{{
      "layerDefUid": 1, "__gridSize": 4, "__tilesetDefUid": 2, "gridTiles": [{{"px": [{2}, 0], "src": [0, 0]}}]}}]}}]}})",
                  layer_members, level_members, tile_position));
}

std::string make_one_way_tile(std::string_view attributes) {
  return fmt::format(R"(<tile id="0"><properties><property name="one_way" {}/></properties></tile>)", attributes);
}

TEST(TiledFields, ObjectOpacityMultipliesLayerOpacity) {
  const Map map = load_tmx(R"(<objectgroup opacity="0.8"><object gid="1" y="2" opacity="0.5"/></objectgroup>)");
  Canvas canvas(1, 1);
  map.draw(canvas);
  EXPECT_EQ(canvas.snapshot().data().at(0, 0), Color(255, 0, 0, 102));
}

TEST(TiledFields, BlendModeAppliesToItsLayer) {
  EXPECT_EQ(render_to_ascii(load_tmx(R"(<layer width="2" height="1"><data encoding="csv">1,1</data></layer>
      <layer width="2" height="1" mode="add"><data encoding="csv">2,0</data></layer>)")),
            "yyrr yyrr");
}

TEST(TiledFields, UnknownEnumValuesAreRejected) {
  EXPECT_TRUE(
      contains_text(get_error_message([] { return load_tmx(R"(<group mode="dissolve"/>)"); }), "not \"dissolve\""));
  EXPECT_TRUE(contains_text(get_error_message([] { return load_tmx("", "", R"(objectalignment="middle")"); }),
                            "objectalignment"));
}

TEST(TiledFields, ResizedTileObjectPreservesItsAspectRatio) {
  EXPECT_EQ(render_to_ascii(load_tmx(R"(<objectgroup><object gid="1" y="2" width="4" height="2"/></objectgroup>)", "",
                                     R"(fillmode="preserve-aspect-fit")")),
            ".rr. .rr.");
}

TEST(TiledFields, ReadsTextDecorations) {
  const Map map = load_tmx(
      R"(<objectgroup><object id="1"><text underline="1" kerning="0" halign="justify">a</text></object></objectgroup>)");
  EXPECT_TRUE(map.object(1).text == (MapText{.text = "a", .justify = true, .underline = true, .kerning = false}));
}

TEST(TiledFields, ColliderInheritsFromItsTemplate) {
  const Map map = load_tmx("", R"(<tile id="0"><objectgroup><object template="ledge.tx" y="1"/></objectgroup></tile>)");
  EXPECT_EQ(map.info({1}).colliders.at(0).box(), Rect(0, 1, 2, 1));
  EXPECT_EQ(map.info({1}).colliders.at(0).shape, MapObject::Shape::ellipse);
}

TEST(TiledFields, CollisionFlagsBecomeBooleans) {
  EXPECT_TRUE(load_tmx("", make_one_way_tile(R"(value="True")")).info({1}).properties["one_way"].boolean());
  EXPECT_FALSE(load_tmx("", make_one_way_tile(R"(type="int" value="0")")).info({1}).properties["one_way"].boolean());
}

TEST(TiledFields, InvalidCollisionFlagIsRejectedAtLoad) {
  EXPECT_TRUE(contains_text(get_error_message([] { return load_tmx("", make_one_way_tile(R"(value="up")")); }),
                            R"("one_way" must be true or false, got "up")"));
}

TEST(TiledFields, JsonListInsideAClassHasTypedItems) {
  const Map map = load_map(R"({"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [], "properties": [
      {"name": "lamp", "type": "class", "value": {"glow": [{"type": "color", "value": "#ffff0000"},
      {"type": "list", "value": [{"type": "float", "value": 1.5}]}]}}]})");
  EXPECT_EQ(map.properties()["lamp"]["glow"].items()[0].color(), Color(255, 0, 0));
  EXPECT_EQ(map.properties()["lamp"]["glow"].items()[1].items()[0].number(), 1.5);
}

TEST(LdtkFields, TilePivotAlignsATileInItsCell) {
  EXPECT_EQ(render_to_ascii(load_ldtk(R"("tilePivotX": 0.5, "tilePivotY": 1)")), "........ ........ .rr..... .rr.....");
}

TEST(LdtkFields, ParallaxScalingScalesAboutTheLevelCenter) {
  const Map map =
      load_ldtk(R"("parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": true)", R"("iid": "a")", 4);
  EXPECT_EQ(render_to_ascii(map, {}), "........ ....r... ........ ........");
}

TEST(LdtkFields, BackgroundRepeats) {
  const Map map = load_ldtk(R"("type": "Tiles")", R"("bgRelPath": "tiles.png", "bgPos": "Repeat",
      "__bgPos": {"topLeftPx": [4, 2], "scale": [1, 1], "cropRect": [0, 0, 4, 2]})");
  EXPECT_EQ(render_to_ascii({9, 1}, [&](Canvas& canvas) { map.draw_background(canvas); }), "rrggrrgg.");
}

}  // namespace
}  // namespace lutin::test
