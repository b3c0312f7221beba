#include <zlib.h>
#include <zstd.h>

#include <clocale>
#include <cstdlib>

#include "game/formats/fixture.hpp"
#include "lutin/math.hpp"

namespace lutin::test {
namespace {

/// Five tiles of 2 x 2: four-color, yellow, cyan, magenta, and four-color again.
Image make_tileset_image() { return make_image_from_ascii("rgyyccmmrg bwyyccmmbw"); }

const std::string tileset = R"(<tileset name="set" tilewidth="2" tileheight="2">
 <image source="../art/tiles.png"/>
 <tile id="1"><animation><frame tileid="2" duration="200"/><frame tileid="3" duration="100"/></animation></tile>
 <tile id="4" type="spike"><properties><property name="harm" type="float" value="1.5"/></properties>
  <objectgroup><object id="1" x="0" y="0.5"><polygon points="0,0 0.5,1.5 0,1.5"/></object></objectgroup></tile>
</tileset>)";

std::string make_tmx(std::string_view body, std::string_view attributes = R"(width="2" height="1")") {
  return "<?xml version=\"1.0\"?>\n<map tilewidth=\"2\" tileheight=\"2\" " + std::string(attributes) +
         ">\n<tileset firstgid=\"1\" source=\"sets/set.tsx\"/>\n" + std::string(body) + "\n</map>\n";
}

std::string make_tmj(std::string_view layers) {
  return R"({"width": 2, "height": 1, "tilewidth": 2, "tileheight": 2, "tilesets": [{"firstgid": 1, "source": "sets/set.tsx"}],
             "layers": [)" +
         std::string(layers) + "]}";
}

std::string make_csv_layer(std::string_view csv, std::string_view attributes = "") {
  return R"(<layer name="ground" width="2" height="1" )" + std::string(attributes) + R"(><data encoding="csv">)" +
         std::string(csv) + "</data></layer>";
}

std::string encode_base64(std::span<const std::uint8_t> bytes) {
  std::string text;
  for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
    const unsigned pair = bytes[bit / 8] << 8 | (bit / 8 + 1 < bytes.size() ? bytes[bit / 8 + 1] : 0);
    text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
  }
  return text + std::string(-text.size() % 4, '=');
}

std::string compress_to_base64(std::vector<std::uint8_t> bytes, std::string_view method) {
  if (method.empty()) return encode_base64(bytes);
  std::array<std::uint8_t, 256> out{};
  if (method == "zstd")
    return encode_base64({out.data(), ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 1)});
  z_stream stream{.next_in = bytes.data(),
                  .avail_in = static_cast<uInt>(bytes.size()),
                  .next_out = out.data(),
                  .avail_out = out.size()};
  deflateInit2(&stream, 6, Z_DEFLATED, method == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return encode_base64({out.data(), stream.total_out});
}

class Maps : public testing::Test {
 public:
  Maps() {
    files.add("art/tiles.png", make_tileset_image().encode_png());
    files.add("sets/set.tsx", tileset);
  }

  World load_world(std::string_view text) {
    files.add("level", text);
    return World::load("level", files);
  }
  Map load(std::string_view text) { return load_world(text).levels.front(); }
  std::string get_load_error(std::string_view text) {
    return get_error_message([&] { return load(text); });
  }

  MemoryFiles files;
};

TEST_F(Maps, EveryEncodingGivesTheSameTiles) {
  const std::string expected = "grmm wbmm";
  EXPECT_EQ(render_to_ascii(load(make_tmx(make_csv_layer("\n2147483649,\n4\n")))), expected);
  EXPECT_EQ(render_to_ascii(load(make_tmx(
                R"(<layer width="2" height="1"><data><tile gid="2147483649"/><tile gid="4"/></data></layer>)"))),
            expected);
  EXPECT_EQ(
      render_to_ascii(load(make_tmj(R"({"type": "tilelayer", "width": 2, "height": 1, "data": [2147483649, 4]})"))),
      expected);
  for (const std::string method : {"", "zlib", "gzip", "zstd"}) {
    const auto xml = [&](const std::vector<std::uint8_t>& bytes) {
      return make_tmx(R"(<layer width="2" height="1"><data encoding="base64" compression=")" + method + "\">\n  " +
                      compress_to_base64(bytes, method) + "\n </data></layer>");
    };
    const std::vector<std::uint8_t> bytes = {1, 0, 0, 128, 4, 0, 0, 0};
    EXPECT_EQ(render_to_ascii(load(xml(bytes))), expected) << method;
    EXPECT_EQ(render_to_ascii(load(
                  make_tmj(R"({"type": "tilelayer", "width": 2, "height": 1, "encoding": "base64", "compression": ")" +
                           method + R"(", "data": ")" + compress_to_base64(bytes, method) + "\"}"))),
              expected);
    EXPECT_TRUE(contains_text(get_load_error(xml({1, 0, 0, 0})), "1 tiles for 2 cells")) << method;
    EXPECT_TRUE(contains_text(get_load_error(xml(std::vector<std::uint8_t>(4000))), "too many tiles")) << method;
  }
}

TEST_F(Maps, TransposePrecedesFlips) {
  const auto render_flipped = [&](std::uint32_t flips) {
    return render_to_ascii(load(make_tmx(make_csv_layer(std::to_string(flips | 1) + ",0"))));
  };
  EXPECT_EQ(render_flipped(Tile::flip_y), "bw.. rg..");
  EXPECT_EQ(render_flipped(Tile::transpose), "rb.. gw..");
  EXPECT_EQ(render_flipped(Tile::transpose | Tile::flip_x), "br.. wg..");
  EXPECT_EQ(render_flipped(Tile::turn_120), "rg.. bw..");
}

TEST_F(Maps, AMirroredTileHasAMirroredCollider) {
  const Map map = load(make_tmx(make_csv_layer(std::to_string(0x80000005) + ",5")));
  EXPECT_EQ(render_to_ascii(map), "grrg wbbw");
  using Outlines = std::vector<std::vector<Vec2>>;
  EXPECT_EQ(map.colliders("ground", {0, 0}), (Outlines{{{2, 0.5}, {1.5, 2}, {2, 2}}}));
  EXPECT_EQ(map.colliders("ground", {1, 0}), (Outlines{{{2, 0.5}, {2.5, 2}, {2, 2}}}));
  EXPECT_EQ(map.info(map.tile("ground", {0, 0})).type, "spike");
}

TEST_F(Maps, AnAnimationNeedNotStartOnItsOwnTile) {
  const Map map = load(make_tmx(make_csv_layer("2,0")));
  EXPECT_EQ(render_to_ascii(map, {.time = 0.199}), "cc.. cc..");
  EXPECT_EQ(render_to_ascii(map, {.time = 0.2}), "mm.. mm..");
  EXPECT_EQ(render_to_ascii(map, {.time = 0.3}), "cc.. cc..");
}

TEST_F(Maps, LayersInheritGroupAppearance) {
  Map map =
      load(make_tmx(R"(<group name="a" offsetx="2" tintcolor="#ff00ff" parallaxx="0.5"><group name="b" offsetx="-1">)" +
                    make_csv_layer("1,0", R"(tintcolor="#ffffff00" parallaxx="0.5")") + "</group></group>"));
  EXPECT_EQ(render_to_ascii(map), ".rk. .kr.");
  EXPECT_EQ(map.look(map.layer("a/b/ground")).parallax, Vec2(0.25, 1));
  EXPECT_EQ(map.grid("ground").cell_at({0.5, 0}), (Cell{-1, 0}));
  map.edit_layer("a").look.visible = false;
  EXPECT_EQ(render_to_ascii(map), ".... ....");
}

TEST_F(Maps, InfiniteMapExtentCoversItsChunks) {
  const Map map =
      load(make_tmx(R"(<layer name="g"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">0,3</chunk>
                              <chunk x="900000" y="0" width="1" height="1">4</chunk></data></layer>)",
                    R"(width="9" height="9" infinite="1")"));
  EXPECT_EQ(map.data().cells, (CellRange{-16, -16, 900016, 16}));
  EXPECT_EQ(map.tile("g", {-1, -1}), Tile{3});
  EXPECT_EQ(map.tile("g", {900000, 0}), Tile{4});
}

TEST_F(Maps, DrawsColorKeyedCollectionTileOverImageLayer) {
  files.add("tall.png", make_image_from_ascii("r m g").encode_png());
  const Map map =
      load(make_tmx(R"(<tileset firstgid="10" name="loose" tilewidth="1" tileheight="3"><tileoffset x="1" y="1"/>
    <tile id="7"><image source="tall.png" trans="ff00ff"/></tile></tileset>
    <imagelayer offsety="-2" repeatx="1"><image source="tall.png"/></imagelayer>)" +
                    make_csv_layer("0,17")));
  EXPECT_EQ(render_to_ascii(map), "gggr ....");
}

TEST_F(Maps, AnObjectOverridesItsTemplateFieldByField) {
  files.add("sets/other.tsj", R"({"name": "other", "tilewidth": 2, "tileheight": 2, "image": "../art/tiles.png"})");
  files.add("kinds/spike.tx", R"(<template><tileset firstgid="11" source="../sets/set.tsx"/>
    <object name="old" gid="15" width="2" height="2"><properties><property name="a" type="int" value="1"/>
    <property name="b" type="class"><properties><property name="x" value="1"/><property name="y" value="2"/></properties></property>
    </properties></object></template>)");
  files.add("kinds/gem.tj", R"({"tileset": {"firstgid": 1, "source": "../sets/other.tsj"}, "object": {"gid": 4}})");
  const Map map = load(
      make_tmx(R"(<objectgroup offsetx="2"><object id="7" template="kinds/spike.tx" name="new" x="0" y="2"><properties>
    <property name="b" type="class"><properties><property name="y" value="3"/></properties></property></properties></object>
    <object id="8" template="kinds/gem.tj" x="-2" y="2"/></objectgroup>)"));
  const MapObject& spike = map.object("new");
  EXPECT_EQ(spike.tile, Tile{5});
  EXPECT_EQ(spike.type, "spike");
  EXPECT_EQ(spike.box(), Rect(2, 0, 2, 2));
  EXPECT_EQ(spike.properties.get<int>("a", 0), 1);
  EXPECT_EQ(spike.properties.get<double>("harm", 0.0), 1.5);
  EXPECT_EQ(spike.properties["b"]["x"].text() + spike.properties["b"]["y"].text(), "13");
  EXPECT_EQ(render_to_ascii(map), "mmrg mmbw");
  EXPECT_EQ(render_to_ascii(map, {.objects = false}), ".... ....");
}

TEST_F(Maps, XmlObjectsEqualJsonObjects) {
  const Map xml = load(
      make_tmx(R"(<objectgroup><object id="1" class="door" x="1" y="2" width="4" height="2" rotation="90"><properties>
    <property name="tint" type="color" value="#80102030"/><property name="open" type="bool" value="true"/>
    <property name="say">two
lines</property></properties></object>
    <object id="2" x="1" y="1"><polyline points="0,0 -1.5,2e1"/></object><object id="3"><point/></object>
    <object id="4"><text halign="center">Hi</text></object></objectgroup>)"));
  const Map json = load(
      make_tmj(R"({"type": "objectgroup", "objects": [{"id": 1, "type": "door", "x": 1, "y": 2, "width": 4, "height": 2,
    "rotation": 90, "ellipse": false, "properties": [{"name": "tint", "type": "color", "value": "#80102030"},
    {"name": "open", "type": "bool", "value": true}, {"name": "say", "type": "string", "value": "two\nlines"}]},
    {"id": 2, "x": 1, "y": 1, "polyline": [{"x": 0, "y": 0}, {"x": -1.5, "y": 20}]}, {"id": 3, "point": true},
    {"id": 4, "text": {"text": "Hi", "halign": "center"}}]})"));
  for (const Map& map : {xml, json}) {
    const MapObject door = map.objects("door").at(0);
    EXPECT_DOUBLE_EQ(door.angle, pi / 2);
    EXPECT_NEAR(door.box().x, -1, 1e-9);
    EXPECT_EQ(door.properties["tint"].color(), Color(16, 32, 48, 128));
    EXPECT_TRUE(door.properties.get<bool>("open", false));
    EXPECT_EQ(door.properties.get<std::string>("say", ""), "two\nlines");
    EXPECT_EQ(get_error_message([&] { return door.properties["say"].number(); }),
              "property \"say\" is text, not a number");
    EXPECT_EQ(map.object(2).outline().at(1), Vec2(-0.5, 21));
    EXPECT_EQ(map.object(3).shape, MapObject::Shape::point);
    EXPECT_EQ(map.object(4).text->text, "Hi");
    EXPECT_EQ(map.object(4).text->align, Vec2(0.5, 0));
  }
}

TEST_F(Maps, IsometricObjectsAreProjected) {
  const Map map = load(R"(<map orientation="isometric" width="3" height="2" tilewidth="64" tileheight="32">
    <objectgroup><object id="1" x="64" y="32" width="32" height="32"/></objectgroup></map>)");
  EXPECT_EQ(map.bounds(), Rect(0, 0, 160, 80));
  EXPECT_EQ(map.object(1).box(), map.data().grid.box({2, 1}));
}

TEST_F(Maps, ErrorsIncludeTheSourceLocation) {
  EXPECT_EQ(get_load_error(make_tmx(make_csv_layer("1,6"))),
            R"(level:4:44: cell (1, 0) of layer "ground" has tile 6, which is in no tileset)");
  EXPECT_TRUE(contains_text(get_load_error(make_tmx(make_csv_layer("1,x"))), R"(level:4:44: tile 1 is "x")"));
  EXPECT_TRUE(contains_text(get_load_error(make_tmx("<layer>")), "level:5:"));
  EXPECT_TRUE(contains_text(get_load_error(make_tmx("", R"(width="1" height="1" orientation="round")")),
                            "\"round\" is not supported"));
  EXPECT_TRUE(contains_text(get_load_error(make_tmx("", R"(width="1")")), R"(level:2:1: "height" is missing)"));
  EXPECT_TRUE(contains_text(get_load_error(make_tmx(R"(<layer width="99999" height="99999"><data/></layer>)")),
                            "past the limit of 268435456"));
  EXPECT_TRUE(
      contains_text(get_load_error(make_tmj(R"({"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2.5]})")),
                    "32-bit integers"));
  EXPECT_TRUE(
      contains_text(get_load_error(replace_all(make_tmx(""), "sets/set.tsx", "level")), "\"level\" is not a tileset"));
  std::string nested_groups;
  for (int i = 0; i < 999; ++i) nested_groups = "<group>" + nested_groups.append("</group>");
  EXPECT_TRUE(contains_text(get_load_error(make_tmx(nested_groups)), "limit of 256 deep"));
  files.add("sets/set.tsx", replace_all(tileset, "tiles.png", "gone.png"));
  EXPECT_EQ(get_load_error(make_tmx("")),
            R"(sets/set.tsx:2:2: the file "../art/gone.png" is missing: there is no sets/../art/gone.png)");
}

TEST_F(Maps, LimitsAreCheckedBeforeLayersAreDecoded) {
  std::string layers;
  for (int i = 0; i < 17; ++i) layers += R"(<layer width="4096" height="4096"><data/></layer>)";
  EXPECT_TRUE(contains_text(get_load_error(make_tmx(layers)), "past the limit of 268435456 in a map"));
  EXPECT_TRUE(contains_text(get_load_error(make_tmx(R"(<layer width="8192" height="4097"><data/></layer>)")),
                            "limit of 33554432 in a layer"));
  EXPECT_TRUE(contains_text(get_load_error(make_tmx(make_csv_layer("1,2", R"(x="8388609")"))),
                            "limits of -8388608 and 8388608"));
  EXPECT_TRUE(contains_text(get_load_error(make_tmx(R"(<tileset firstgid="4194304" source="sets/set.tsx"/>)")),
                            "limits of 1 and 4194304"));
  Map map = load(make_tmx(make_csv_layer("1,2")));
  EXPECT_TRUE(contains_text(get_error_message([&] { map.set_tile(0, {1 << 24, 0}, {1}); }),
                            "limit of 16777216 cells from the origin"));
}

TEST_F(Maps, AFarOffsetDoesNotMakeADrawVisitEveryCell) {
  files.add("sets/set.tsx", replace_all(tileset, "<image", R"(<tileoffset x="30000000" y="30000000"/><image)"));
  Map wide = load(make_tmx(make_csv_layer("1,2", R"(x="-8000000" y="-8000000")"), R"(width="1" height="1")"));
  wide.set_tile(0, {8000000, 8000000}, {1});
  EXPECT_EQ(render_to_ascii(wide), ".. ..");
}

TEST_F(Maps, AnIdBelongsToTheLastTilesetThatStartsBeforeIt) {
  const std::string next =
      R"(<tileset firstgid="3" tilewidth="10" tileheight="2"><image source="art/tiles.png"/></tileset>)";
  EXPECT_EQ(load(make_tmx(next)).sprite({3}).size, Vec2(10, 2));
  EXPECT_TRUE(contains_text(get_load_error(make_tmx(next + make_csv_layer("1,4"))), "tile 4, which is in no tileset"));
}

TEST_F(Maps, OptionalTiledFieldsMayBeOmitted) {
  const Map map = load(make_tmx(R"(<layer name="bare" width="2" height="1"/><properties>
    <property name="count" type="int"/><property name="on" type="bool"/>
    <property name="speed" type="float">1.5</property><property name="lit" type="bool">true</property></properties>)",
                                R"(width="2" height="1" group="unknown attributes are ignored")"));
  EXPECT_EQ(map.layers().size(), 1);
  EXPECT_FALSE(map.tile("bare", {0, 0}));
  EXPECT_EQ(map.properties()["count"].integer(), 0);
  EXPECT_FALSE(map.properties()["on"].boolean());
  EXPECT_EQ(map.properties()["speed"].number(), 1.5);
  EXPECT_TRUE(map.properties()["lit"].boolean());
  const Map json =
      load(make_tmj(R"({"type": "group", "properties": [{"name": "count", "type": "int"}, {"name": "word"}]})"));
  EXPECT_EQ(json.layer(0).properties["count"].integer(), 0);
  EXPECT_EQ(json.layer(0).properties["word"].text(), "");
}

const std::string ldtk_level =
    R"({"identifier": "Cave", "iid": "c", "pxWid": 4, "pxHei": 2, "worldX": 8, "worldY": -4, "__bgColor": "#0000FF",
 "fieldInstances": [{"__identifier": "dark", "__type": "Bool", "__value": true}], "layerInstances": [
 {"__identifier": "Things", "__type": "Entities", "layerDefUid": 1, "__gridSize": 2, "__pxTotalOffsetX": 1, "entityInstances": [
  {"__identifier": "Bat", "iid": "bat", "px": [2, 2], "__pivot": [0.5, 1], "width": 2, "height": 1, "fieldInstances": [
   {"__identifier": "route", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 0}, null]},
   {"__identifier": "friend", "__type": "EntityRef", "__value": {"entityIid": "bat"}},
   {"__identifier": "life", "__type": "Int", "__value": null}]}]},
 {"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 2, "__cWid": 2, "__cHei": 1, "__opacity": 1.0,
  "__tilesetDefUid": 2, "intGridCsv": [0, 3], "autoLayerTiles": [
   {"px": [0, 0], "src": [2, 0], "f": 0}, {"px": [0, 0], "src": [0, 0], "f": 3}, {"px": [3, 0], "src": [4, 0], "f": 0}]}]})";

std::string make_ldtk(const std::string& levels) {
  return R"({"defaultGridSize": 2, "defs": {"layers": [{"uid": 1, "parallaxFactorX": 0.25}], "tilesets": [{"uid": 3, "relPath": null},
    {"uid": 2, "identifier": "set", "relPath": "art/tiles.png", "tileGridSize": 2, "padding": 0, "spacing": 0,
     "enumTags": [{"enumValueId": "Ice", "tileIds": [2]}]}]}, )" +
         levels + "}";
}

TEST_F(Maps, ReadsLdtkLayers) {
  const Map map = load(make_ldtk(R"("levels": [)" + ldtk_level + "]"));
  EXPECT_EQ(render_to_ascii(map), "wb.c gr.c");
  EXPECT_EQ(render_to_ascii({1, 1}, [&](Canvas& canvas) { map.draw_background(canvas); }), "b");
  EXPECT_EQ(map.layers().front().name, "Walls");
  EXPECT_EQ(map.layer("Walls").values.at({1, 0}), 3);
  EXPECT_EQ(map.layer("Walls").look.parallax, Vec2(0.75, 1));
  EXPECT_TRUE(map.info(map.tile("Walls", {1, 0})).properties.get<bool>("Ice", false));
}

TEST_F(Maps, ReadsLdtkLevelFields) {
  const Map map = load(make_ldtk(R"("levels": [)" + ldtk_level + "]"));
  EXPECT_TRUE(map.properties()["dark"].boolean());
}

TEST_F(Maps, ReadsLdtkEntities) {
  const Map map = load(make_ldtk(R"("levels": [)" + ldtk_level + "]"));
  const MapObject bat = map.objects("Bat").at(0);
  EXPECT_EQ(bat.box(), Rect(2, 1, 2, 1));
  EXPECT_EQ(bat.properties["route"].items()[0].point(), Vec2(1, 0));
  EXPECT_EQ(map.object(bat.properties["friend"].text()).type, "Bat");
  EXPECT_EQ(bat.properties.get<int>("life", 9), 9);
}

TEST_F(Maps, PadsPartialLdtkTiles) {
  files.add("art/tiles.png", make_image_from_ascii("rgyyc bwyyc").encode_png());
  const Map map = load(make_ldtk(R"("levels": [)" + replace_all(ldtk_level, "[3, 0]", "[2, 0]") + "]"));
  EXPECT_EQ(render_to_ascii(map), "wbc. grc.");
}

TEST_F(Maps, RejectsOldLdtkVersions) {
  const auto make_project_of_version = [](const std::string& version) {
    return make_ldtk(R"("jsonVersion": ")" + version + R"(", "levels": [)" + ldtk_level + "]");
  };
  EXPECT_TRUE(contains_text(get_load_error(make_project_of_version("0.7.2")), "LDtk 0.7.2 is too old"));
  const Map oldest = load(make_project_of_version("0.8.0"));
  EXPECT_EQ(oldest.data().name, "Cave");
}

TEST_F(Maps, LdtkLayerOpacityAppliesAsAGroup) {
  Map map = load(make_ldtk(R"("levels": [)" + replace_all(ldtk_level, "1.0", "0.5") + "]"));
  const auto read_corner_pixel = [&] {
    Canvas canvas(4, 2);
    map.draw(canvas, {.parallax = false});
    return canvas.snapshot().data().at(0, 0);
  };
  EXPECT_EQ(read_corner_pixel(), Color(255, 255, 255, 128));
  map.set_tile("Walls", {0, 0}, map.tileset("set")[3]);
  EXPECT_EQ(read_corner_pixel(), Color(255, 0, 255, 128));
}

TEST_F(Maps, ReadsLdtkWorldsWithExternalLevels) {
  files.add("apart/cave.ldtkl", ldtk_level);
  const std::string link = R"({"layerInstances": null, "externalRelPath": "apart/cave.ldtkl", "worldX": 5})";
  const World world = load_world(make_ldtk(R"("levels": [], "worlds": [{"identifier": "Up", "levels": [)" + ldtk_level +
                                           R"(]}, {"identifier": "Down", "levels": [)" + link + "]}]"));
  EXPECT_EQ(world.level("Up.Cave").data().world_position, Vec2(8, -4));
  EXPECT_EQ(render_to_ascii(world.level("Down.Cave")), "wb.c gr.c");
  EXPECT_EQ(get_error_message([&] { return world.level("Cave"); }),
            R"(level "Cave" could be "Up.Cave" or "Down.Cave")");
  EXPECT_EQ(get_error_message([&] { return world.level("Hill"); }),
            R"(the world has no level "Hill"; it has "Up.Cave", "Down.Cave")");
}

TEST_F(Maps, ReadsFilesWithWindowsConventions) {
  const auto to_windows_text = [](const std::string& text) {
    return "\xef\xbb\xbf" + replace_all(replace_all(text, "\n", " \r\n\t"), "tiles.png", "плитки 1.PNG");
  };
  ScratchDirectory directory;
  directory.write("art/плитки 1.PNG", make_tileset_image().encode_png());
  directory.write("sets/set.tsx", to_windows_text(replace_all(tileset, "../art/", "..\\art\\")));
  directory.write("地图 1.TMX", to_windows_text(replace_all(make_tmx(make_csv_layer("\n1,\n4\n")), "sets/", "sets\\")));
  directory.write("地图 2.LDTK",
                  to_windows_text(replace_all(make_ldtk(R"("levels": [)" + ldtk_level + "]"), "art/", "art\\\\")));
  EXPECT_EQ(render_to_ascii(Map::load(directory / "地图 1.TMX")), "rgmm bwmm");
  EXPECT_EQ(render_to_ascii(Map::load(directory / "地图 2.LDTK")), "wb.c gr.c");
}

TEST_F(Maps, ParsingIsLocaleIndependent) {
#ifndef _WIN32
  setenv("LOCPATH", LUTIN_TEST_LOCALES, 1);
#endif
  if (std::setlocale(LC_NUMERIC, "de_DE") == nullptr) GTEST_SKIP() << "there is no German locale";
  EXPECT_STREQ(std::localeconv()->decimal_point, ",");
  EXPECT_EQ(load(make_tmx(make_csv_layer("1,1", R"(opacity="0.25")"))).layer(0).look.alpha, 0.25);
  EXPECT_EQ(load(make_tmj(R"({"type": "group", "opacity": 0.25})")).layer(0).look.alpha, 0.25);
  EXPECT_EQ(load(make_tmx("")).info({5}).colliders.at(0).points.at(1), Vec2(0.5, 1.5));
  std::setlocale(LC_NUMERIC, "C");
}

}  // namespace
}  // namespace lutin::test
