#include <gmock/gmock.h>

#include "game/formats/fixture.hpp"
#include "lutin/assets.hpp"

namespace lutin::test {
namespace {

using testing::HasSubstr;

std::string make_map(const std::string& image) {
  return R"(<map width="1" height="1" tilewidth="1" tileheight="1"><tileset firstgid="1" tilewidth="1" tileheight="1">
    <image source=")" +
         image + R"("/></tileset></map>)";
}

class PathCase : public testing::Test {
 public:
  PathCase() { directory.write("art/hero.png", png); }

  std::vector<std::byte> png = make_image_from_ascii("r").encode_png();
  ScratchDirectory directory;
  Assets assets{directory / ""};
};

TEST_F(PathCase, ErrorNamesTheStoredSpelling) {
  EXPECT_EQ(assets.image("art/hero.png").width(), 1);
  for (const char* name : {"art/Hero.png", "Art/hero.png", "ART\\HERO.PNG"}) {
    EXPECT_FALSE(assets.has(name));
    EXPECT_THAT(get_error_message([&] { return assets.image(name); }), HasSubstr("\"art/hero.png\""));
  }
}

TEST_F(PathCase, FoldsNonAsciiLetters) {
  directory.write("été/герой.png", png);
  EXPECT_TRUE(assets.has("été/герой.png"));
  EXPECT_THAT(get_error_message([&] { return assets.image("Été/Герой.png"); }), HasSubstr("\"été/герой.png\""));
}

TEST_F(PathCase, MissingFileHasNoHint) {
  EXPECT_THAT(get_error_message([&] { return assets.image("Art/villain.png"); }), testing::Not(HasSubstr("case")));
}

TEST_F(PathCase, SeesRenameAfterFailedLookup) {
  EXPECT_THROW(static_cast<void>(assets.image("art/Hero.png")), Error);
  directory.remove("art/hero.png");
  directory.write("art/Hero.png", png);
  EXPECT_EQ(assets.image("art/Hero.png").width(), 1);
  EXPECT_THAT(get_error_message([&] { return assets.image("art/hero.png"); }), HasSubstr("\"art/Hero.png\""));
}

TEST_F(PathCase, AppliesToFileThatMapRefersTo) {
  directory.write("maps/a.tmx", make_map("../Art/Hero.png"));
  EXPECT_THAT(get_error_message([&] { return assets.map("maps/a.tmx"); }), HasSubstr("art/hero.png\""));
  EXPECT_THAT(get_error_message([&] { return Map::load(directory / "maps/a.tmx"); }), HasSubstr("art/hero.png\""));
}

TEST_F(PathCase, AppliesToFileThatSheetRefersTo) {
  directory.write("a.json",
                  R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}], "meta": {"image": "art/HERO.png"}})");
  EXPECT_THAT(get_error_message([&] { return assets.sheet("a.json"); }), HasSubstr("\"art/hero.png\""));
}

TEST_F(PathCase, AppliesToFilesInMemory) {
  MemoryFiles files;
  files.add("hero.png", png);
  files.add("a.tmx", make_map("Hero.png"));
  EXPECT_THAT(get_error_message([&] { return Map::load("a.tmx", files); }), HasSubstr("\"hero.png\""));
}

}  // namespace
}  // namespace lutin::test
