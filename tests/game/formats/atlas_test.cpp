#include <fmt/core.h>

#include <thread>

#include "game/formats/fixture.hpp"
#include "lutin/assets.hpp"

namespace lutin::test {
namespace {

Sheet load_sheet(std::string_view json, std::string_view pixels) {
  MemoryFiles files;
  files.add("a.png", make_image_from_ascii(pixels).encode_png());
  files.add("a.json", json);
  return Sheet::load("a.json", files);
}

/// The frames are red, green, blue and yellow.
Sheet load_aseprite(std::initializer_list<std::string_view> names, std::initializer_list<Tag> tags,
                    std::string_view slices = "") {
  std::string frames;
  for (int x = 0; const std::string_view name : names) {
    frames +=
        fmt::format(R"({}"{}.aseprite": {{"frame": {{"x": {}, "y": 0, "w": 1, "h": 1}}}})", x > 0 ? "," : "", name, x);
    ++x;
  }
  std::string list;
  for (const Tag& tag : tags)
    list +=
        fmt::format(R"({}{{"name": "{}", "from": {}, "to": {}}})", list.empty() ? "" : ",", tag.name, tag.from, tag.to);
  return load_sheet(
      fmt::format(R"({{"frames": {{{}}}, "meta": {{"app": "aseprite.org", "frameTags": [{}], "slices": [{}]}}}})",
                  frames, list, slices),
      "rgby");
}

std::string play_clip(const Sheet& sheet, std::string_view name) {
  const Clip clip = sheet.clip(name);
  std::string colors;
  for (int i = 0; i < std::lround(clip.period() * 10); ++i) colors += render_to_ascii(clip.at(i * 0.1));
  return colors;
}

TEST(Aseprite, TagsAndSlicesSkipOmittedFrames) {
  const Sheet sheet =
      load_aseprite({"cat 1", "cat 3", "cat 4", "cat 5"}, {{"sit", 0, 2}, {"gone", 2, 2}, {"jump", 3, 6}},
                    R"({"name": "hit", "keys": [{"frame": 4, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}}]})");
  EXPECT_EQ(play_clip(sheet, "sit"), "r");
  EXPECT_EQ(play_clip(sheet, "jump"), "gby");
  EXPECT_THROW(static_cast<void>(sheet.clip("gone")), Error);
  EXPECT_EQ(sheet.slice("hit").keys.at(0).frame, 2);
}

TEST(Aseprite, TagMayEndOnAnOmittedLastFrame) {
  EXPECT_EQ(play_clip(load_aseprite({"cat 0", "cat 1", "cat 2"}, {{"vanish", 1, 3}}), "vanish"), "gb");
}

TEST(Aseprite, NamesMayBeTheTagAndItsOwnFrameNumber) {
  EXPECT_EQ(play_clip(load_aseprite({"sit 0", "run 0", "run 1", "cat 0"}, {{"sit", 0, 0}, {"run", 1, 2}}), "run"),
            "gb");
}

TEST(Aseprite, NamesMayCountFromOne) {
  EXPECT_EQ(play_clip(load_aseprite({"cat 1", "cat 2", "cat 3"}, {{"sit", 1, 2}}), "sit"), "gb");
}

TEST(Aseprite, TagsBelongToTheirOwnSprite) {
  const Sheet sheet =
      load_aseprite({"cat 0", "cat 1", "dog 0", "dog 1"}, {{"idle", 0, 1}, {"idle", 0, 1}, {"bark", 1, 1}});
  EXPECT_EQ(play_clip(sheet, "idle"), "rg");
  EXPECT_EQ(play_clip(sheet, "bark"), "y");
  EXPECT_EQ(play_clip(sheet, "dog/idle"), "by");
}

TEST(Aseprite, AmbiguousTagIsRejected) {
  EXPECT_TRUE(contains_text(get_error_message([] { return load_aseprite({"cat 0", "dog 0"}, {{"sit", 0, 0}}); }),
                            "tag \"sit\" are ambiguous"));
  EXPECT_EQ(play_clip(load_aseprite({"cat 0", "dog 0"}, {{"dog/sit", 0, 0}}), "dog/sit"), "g");
}

TEST(Aseprite, SplitTagsAreFoundByName) {
  const Sheet sheet = load_aseprite({"cat #all 0", "cat #all 1", "cat #end 0"}, {{"all", 0, 1}, {"end", 1, 1}});
  EXPECT_EQ(play_clip(sheet, "end"), "b");
}

TEST(Aseprite, InnerPaddingIsRemovedFromATrimmedFrame) {
  const Sheet sheet =
      load_sheet(R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 3, "h": 3}, "sourceSize": {"w": 3, "h": 1},
      "spriteSourceSize": {"x": 2, "y": 0, "w": 1, "h": 1}}], "meta": {"app": "aseprite.org"}})",
                 "... .r. ...");
  EXPECT_EQ(render_to_ascii(sheet[0]), "..r");
}

TEST(TexturePacker, PolygonFrameExcludesItsNeighbors) {
  const std::string json = R"({"frames": [{"frame": {"x": 1, "y": 0, "w": 3, "h": 3},
      "verticesUV": [[1, 0], [4, 0], [1, 3]], "triangles": [[0, 2, 1]]}]})";
  EXPECT_EQ(render_to_ascii(load_sheet(json, "brr. br.b b.bb")[0]), "rr. r.. ...");
  EXPECT_THROW(load_sheet(replace_all(json, "[0, 2, 1]", "[0, 3, 1]"), "brr. br.b b.bb"), Error);
}

TEST(TexturePacker, AnimationsFindFramesOfLaterPacks) {
  MemoryFiles files;
  const auto add_pack = [&](const std::string& name, std::string_view members) {
    files.add(name + ".png", make_image_from_ascii(name).encode_png());
    files.add(
        name + ".json",
        fmt::format(R"({{"frames": {{"{}": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}}}, {}}})", name, members));
  };
  add_pack("r", R"("meta": {"related_multi_packs": ["g.json", "b.json"]})");
  add_pack("g", R"("animations": {"all": ["r", "g", "b"]})");
  add_pack("b", R"("meta": {})");
  EXPECT_EQ(play_clip(Sheet::load("r.json", files), "all"), "rgb");
}

TEST(SheetLookup, FindsEachOfManyFramesAndClipsByName) {
  constexpr int frame_count = 100'000;
  SheetData data;
  for (int i = 0; i < frame_count; ++i)
    data.frames.push_back({.sprite = {.source = {i, 0, 1, 1}}, .name = fmt::format("unit{}/walk_1.png", i)});
  const Sheet sheet(std::move(data));
  for (int i = 0; i < frame_count; ++i) {
    ASSERT_EQ(sheet[fmt::format("unit{}/walk_1", i)].source.x, i);
    ASSERT_EQ(sheet.clip(fmt::format("unit{}/walk", i)).frame_at(0), i);
  }
}

TEST(SheetThreads, CopiesOfAClipFollowAReloadConcurrently) {
  ScratchDirectory directory;
  directory.write("a.png", make_image_from_ascii("rg").encode_png());
  const std::string json = R"({"frames": {"run1": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}})";
  directory.write("a.json", json);
  Assets assets(directory / "");
  assets.enable_reload();
  const Clip clip = assets.sheet("a.json").clip("run");
  directory.write("a.json", replace_all(json, R"("x": 0)", R"("x": 1)"));
  ASSERT_TRUE(assets.reload().empty());
  std::string other;
  std::thread thread([&other, copy = clip] { other = render_to_ascii(copy.at(0)); });
  const std::string own = render_to_ascii(clip.at(0));
  thread.join();
  EXPECT_EQ(own + other, "gg");
}

}  // namespace
}  // namespace lutin::test
