#include "game/formats/fixture.hpp"
#include "lutin/assets.hpp"
#include "lutin/testing.hpp"

namespace lutin::test {
namespace {

const std::string sheet_text =
    R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}, {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}}],
  "meta": {"image": "a.png", "frameTags": [{"name": "run", "from": 1, "to": 1}]}})";
const std::string map_text =
    R"(<map width="2" height="1" tilewidth="1" tileheight="1"><tileset firstgid="1" source="a.tsx"/>
  <layer name="g" width="2" height="1"><data encoding="csv">2,1</data></layer></map>)";

class HotReload : public testing::Test {
 public:
  HotReload() {
    write_image("rg");
    directory.write("a.json", sheet_text);
    directory.write("a.tsx", R"(<tileset tilewidth="1" tileheight="1"><image source="a.png"/></tileset>)");
    directory.write("a.tmx", map_text);
    assets.enable_reload();
  }

  void write_image(std::string_view rows) { directory.write("a.png", make_image_from_ascii(rows).encode_png()); }
  std::string reload() {
    std::string messages;
    for (const std::string& failure : assets.reload()) messages += failure + '\n';
    return messages;
  }

  ScratchDirectory directory;
  Assets assets{directory / ""};
};

TEST_F(HotReload, UpdatesEveryCopyOfAnImage) {
  const Image retained = assets.image("a.png");
  const Sheet sheet = assets.sheet("a.json");
  const Map map = assets.map("a.tmx");
  Canvas earlier(2, 1);
  earlier.draw_image(retained, 0, 0);
  for (const char* rows : {"bwy cmk", "kc"}) {
    write_image(rows);
    EXPECT_EQ(reload(), "");
    EXPECT_EQ(image_to_ascii(retained), rows);
    EXPECT_EQ(render_to_ascii(sheet[1]), std::string(1, rows[1]));
    EXPECT_EQ(render_to_ascii(map), (std::string{rows[1], rows[0]}));
  }
  EXPECT_EQ(image_to_ascii(earlier), "rg");
}

TEST_F(HotReload, KeepsTheOldAssetWhileItsFileIsInvalid) {
  const Image retained = assets.image("a.png");
  const std::vector<std::byte> next = make_image_from_ascii("bw").encode_png();
  directory.write("a.png", std::span(next).first(next.size() / 2));
  EXPECT_TRUE(contains_text(reload(), "a.png: cannot read this PNG: the file is cut short"));
  EXPECT_EQ(reload(), "");
  directory.remove("a.png");
  EXPECT_TRUE(contains_text(reload(), "a.png: cannot open"));
  EXPECT_EQ(image_to_ascii(retained), "rg");
  directory.write("a.png", next);
  EXPECT_EQ(reload(), "");
  EXPECT_EQ(image_to_ascii(retained), "bw");
}

TEST_F(HotReload, ClipFollowsItsTag) {
  const Clip clip = assets.sheet("a.json").clip("run");
  const Sprite& first = clip.at(0);
  directory.write("a.json", replace_all(sheet_text, R"("from": 1)", R"("from": 0)"));
  EXPECT_EQ(reload(), "");
  EXPECT_EQ(render_to_ascii(clip.at(0)) + render_to_ascii(clip.at(0.1)), "rg");
  // The clip and the reference stay valid after the tag is removed.
  directory.write("a.json", R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 1}}]})");
  EXPECT_EQ(reload(), "");
  EXPECT_EQ(render_to_ascii(clip.at(0.1)), "rg");
  EXPECT_EQ(render_to_ascii(first), "g");
}

TEST_F(HotReload, MapReloadsOnceANewDependencyExists) {
  Map map = assets.get<World>("a.tmx").level("a");
  map.set_tile("g", {0, 0}, {});
  directory.write("a.tmx", replace_all(map_text, "a.tsx", "b.tsx"));
  EXPECT_TRUE(contains_text(reload(), "\"b.tsx\" is missing"));
  EXPECT_EQ(render_to_ascii(map), ".r");
  EXPECT_EQ(map.revision(), 0);
  directory.write("b.png", make_image_from_ascii("yc").encode_png());
  directory.write("b.tsx", R"(<tileset tilewidth="1" tileheight="1"><image source="b.png"/></tileset>)");
  EXPECT_EQ(reload(), "");
  EXPECT_EQ(render_to_ascii(map), "cy");
  EXPECT_EQ(map.revision(), 1);
}

TEST_F(HotReload, KeepsTheOldMapIfItsImageShrinks) {
  const Map map = assets.map("a.tmx");
  write_image("b");
  EXPECT_TRUE(contains_text(reload(), "in no tileset"));
  EXPECT_EQ(render_to_ascii(map), "gr");
}

TEST_F(HotReload, IsDisabledWhenHeadless) {
  struct Probe : Game {
    void watch(Watches& watch) const override { watch("on", app.assets.reload_enabled()); }
  };
  EXPECT_FALSE(run_headless(program<Probe>({}), {"--ticks", "1"}).watch["on"].boolean());
}

}  // namespace
}  // namespace lutin::test
