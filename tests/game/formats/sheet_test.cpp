#include "game/formats/fixture.hpp"

namespace lutin::test {
namespace {

class Sheets : public testing::Test {
 public:
  Sheets() { files.add("art/atlas.png", make_image_from_ascii("rgb wyc").encode_png()); }

  Sheet load(std::string_view text) {
    files.add("art/atlas.json", text);
    return Sheet::load("art/atlas.json", files);
  }
  std::string get_load_error(std::string_view text) {
    return get_error_message([&] { return load(text); });
  }

  MemoryFiles files;
};

const std::string aseprite = R"({"frames": {
  "hero 10.ase": {"frame": {"x": 0, "y": 0, "w": 1, "h": 2}, "duration": 1000},
  "hero 2.ase": {"frame": {"x": 1, "y": 0, "w": 1, "h": 2}, "duration": 50},
  "hero 1.ase": {"frame": {"x": 2, "y": 0, "w": 1, "h": 2}, "duration": 50}},
 "meta": {"image": "atlas.png", "scale": "1.5",
  "frameTags": [{"name": "all", "from": 0, "to": 2, "direction": "forward"},
                {"name": "back", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "2"}],
  "slices": [{"name": "hit", "data": "sharp", "keys": [
    {"frame": 1, "bounds": {"x": 1, "y": 2, "w": 3, "h": 4}, "center": {"x": 1, "y": 1, "w": 1, "h": 2}, "pivot": {"x": 1, "y": 0}}]}]}})";

TEST_F(Sheets, AsepriteFramesKeepFileOrder) {
  const Sheet sheet = load(aseprite);
  EXPECT_EQ(render_to_ascii(sheet[0]), "r w");
  EXPECT_EQ(render_to_ascii(sheet["hero 1"]), "b c");
  EXPECT_EQ(sheet.data().scale, 1.5);
}

TEST_F(Sheets, ReadsAsepriteTags) {
  const Sheet sheet = load(aseprite);
  const Clip back = sheet.clip("back");
  EXPECT_EQ(back.frame_at(0), 2);
  EXPECT_EQ(back.frame_at(1.1), 1);
  EXPECT_DOUBLE_EQ(back.duration(), 1.2);
}

TEST_F(Sheets, ReadsAsepriteSlices) {
  const Sheet sheet = load(aseprite);
  EXPECT_FALSE(sheet.slice("hit").at(0));
  EXPECT_EQ(sheet.slice("hit").at(2)->center, Rect(1, 1, 1, 2));
  EXPECT_EQ(sheet.slice("hit").at(2)->pivot, Vec2(1, 0));
  EXPECT_EQ(sheet.slice("hit").data, "sharp");
}

TEST_F(Sheets, EachFrameLastsItsOwnDuration) {
  const Clip clip = load(aseprite).clip("all");
  EXPECT_EQ(clip.frame_at(0.999), 0);
  EXPECT_EQ(clip.frame_at(1.0), 1);
  EXPECT_EQ(clip.frame_at(1.05), 2);
  EXPECT_EQ(clip.frame_at(1.1), 0);
}

TEST_F(Sheets, FindsImageDespiteAForeignPath) {
  for (const char* path : {R"("C:\\Users\\Zoë\\atlas.png")", R"("elsewhere/other.png")", "null"}) {
    EXPECT_EQ(render_to_ascii(load(replace_all(aseprite, "\"atlas.png\"", path))[1]), "g y") << path;
  }
}

TEST_F(Sheets, RotatedTrimmedFrameMatchesItsOriginalUnderEachFlip) {
  ImageData original({120, 240});
  ImageData atlas({64, 40});
  for (int y = 0; y < 58; ++y) {
    for (int x = 0; x < 37; ++x) original.at(39 + x, 67 + y) = atlas.at(3 + 57 - y, 2 + x) = {x * 6, y * 4, 77};
  }
  files.add("art/atlas.png", Image(atlas).encode_png());
  for (const char* text :
       {R"({"frames": [{"filename": "a", "frame": {"x": 3, "y": 2, "w": 37, "h": 58}, "rotated": true,
                                "spriteSourceSize": {"x": 39, "y": 67}, "sourceSize": {"w": 120, "h": 240}}]})",
        R"(<TextureAtlas><SubTexture name="a" x="3" y="2" width="58" height="37" rotated="true"
                                frameX="-39" frameY="-67" frameWidth="120" frameHeight="240"/></TextureAtlas>)"}) {
    for (const ImageOptions& options : {ImageOptions{}, {.flip_x = true}, {.flip_y = true}}) {
      Canvas actual(120, 240);
      Canvas expected(120, 240);
      actual.draw_image(load(text)["a"], {}, options);
      expected.draw_image(Image(original), {}, options);
      EXPECT_TRUE(actual.snapshot().data() == expected.snapshot().data()) << text;
    }
  }
}

TEST_F(Sheets, CircularlyLinkedPacksFormOneSheet) {
  files.add("art/more.png", make_image_from_ascii("m").encode_png());
  files.add("art/more.json", R"({"frames": {"b.png": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}},
                                 "meta": {"image": "more.png", "related_multi_packs": ["./atlas.json"]}})");
  const Sheet sheet =
      load(R"({"frames": {"a.png": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "anchor": {"x": 0.5, "y": 1}}},
    "animations": {"blink": ["b.png", "a.png"]}, "meta": {"image": "atlas.png", "related_multi_packs": ["more.json"]}})");
  EXPECT_EQ(sheet.size(), 2);
  EXPECT_EQ(sheet["a"].pivot, Vec2(1, 2));
  EXPECT_EQ(render_to_ascii(sheet.clip("blink").at(0)), "m");
}

TEST_F(Sheets, PhaserPagesHaveAnImageEach) {
  files.add("art/more.png", make_image_from_ascii("m").encode_png());
  const Sheet sheet = load(R"({"textures": [
    {"image": "atlas.png", "frames": [{"filename": "run/10", "frame": {"x": 1, "y": 1, "w": 1, "h": 1}}]},
    {"image": "more.png", "frames": [{"filename": "run/9", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]}]})");
  EXPECT_EQ(render_to_ascii(sheet.clip("run").at(0)), "m");
  EXPECT_EQ(render_to_ascii(sheet.clip("run").at(0.1)), "y");
}

TEST_F(Sheets, SparrowPivotAppliesToItsWholeAnimation) {
  const std::string xml = R"(<!-- Made by hand --><TextureAtlas imagePath="wrong.png">
    <SubTexture name="a0000" x="0" y="0" width="1.0" height="1" pivotX="0.5" pivotY="1"/>
    <SubTexture name="a0001" x="1" y="0" width="1" height="1" frameWidth="0"/>
    <SubTexture name="b0000" x="2" y="0" width="1" height="1"/></TextureAtlas>)";
  std::string utf16 = "\xff\xfe";
  for (const char character : xml) utf16 += {character, '\0'};
  for (const std::string& text : {xml, utf16}) {
    const Sheet sheet = load(text);
    EXPECT_EQ(sheet["a0001"].pivot, Vec2(0.5, 1));
    EXPECT_EQ(render_to_ascii(sheet["b0000"]), "b");
    EXPECT_FALSE(sheet["b0000"].pivot);
  }
}

TEST_F(Sheets, ErrorsIncludeTheSourceLocation) {
  EXPECT_EQ(get_load_error(replace_all(aseprite, R"("x": 1, "y": 0, "w": 1)", R"("x": 1, "y": 0, "w": "wide")")),
            R"(art/atlas.json:3:46: "w" must be a number, not "wide")");
  EXPECT_TRUE(contains_text(get_load_error(replace_all(aseprite, R"("x": 2)", R"("x": 90)")),
                            R"(atlas.json:4:14: frame "hero 1.ase", of 1 x 2 at (90, 0), is outside)"));
  EXPECT_TRUE(contains_text(get_load_error(replace_all(aseprite, R"("to": 2)", R"("to": 3)")),
                            "atlas.json:6:17: tag \"all\" runs from frame 0 to 3"));
  EXPECT_TRUE(contains_text(get_load_error(replace_all(aseprite, "50}}", "50},}")), "atlas.json:4:"));
  EXPECT_TRUE(contains_text(get_load_error(aseprite.substr(0, 200)), "cut short"));
  EXPECT_TRUE(contains_text(get_load_error(std::string(100000, '[')), "limit of 256 deep"));
  EXPECT_EQ(get_load_error(""), "art/atlas.json: the file is empty");
  EXPECT_TRUE(contains_text(get_load_error("<map/>"), "not a sheet"));
  files.add("lost.json", aseprite);
  EXPECT_EQ(get_error_message([&] { return Sheet::load("lost.json", files); }),
            R"(lost.json:5:17: the file "atlas.png" is missing: there is no atlas.png)");
}

TEST_F(Sheets, GridExcludesPadding) {
  const Sheet sheet =
      Sheet::grid(make_image_from_ascii("..... .r.g. ..... .b.w. ....."), {.cell = {1, 1}, .margin = 1, .spacing = 1});
  ASSERT_EQ(sheet.size(), 4);
  EXPECT_EQ(render_to_ascii(sheet[2]), "b");
}

}  // namespace
}  // namespace lutin::test
