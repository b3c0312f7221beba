#include <fmt/core.h>

#include "game/formats/fixture.hpp"
#include "lutin/bitmap_font.hpp"

namespace lutin::test {
namespace {

/// Draws `text` over blue with a font whose glyphs all cover `page`. The page is a TGA, which keeps color under alpha
/// 0.
std::string draw_text(std::initializer_list<Color> page, std::string_view common, std::string_view text = "A",
                      std::string_view glyphs = "id=65 chnl=15", std::string_view info = "") {
  std::string tga(18, '\0');
  tga[2] = 2;
  tga[12] = static_cast<char>(page.size());
  tga[14] = 1;
  tga[16] = 32;
  tga[17] = 8;
  for (const Color pixel : page) {
    for (const std::uint8_t level : {pixel.b, pixel.g, pixel.r, pixel.a}) tga += static_cast<char>(level);
  }
  const std::string start = fmt::format("\nchar width={0} height=1 xadvance={0} ", page.size());
  MemoryFiles files;
  files.add("page.tga", tga);
  files.add("a.fnt", fmt::format("info {}\ncommon lineHeight=1 {}\npage id=0 file=\"page.tga\"{}{}", info, common,
                                 start, replace_all(std::string(glyphs), ";", start)));
  const BitmapFont font = BitmapFont::load("a.fnt", files);
  return render_to_ascii(font.measure(text), [&](Canvas& canvas) {
    canvas.clear("blue");
    font.draw(canvas, text, {});
  });
}

TEST(BmFont, GrayscalePageIsCoverage) {
  for (const char* common : {"alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4", "alphaChnl=4 redChnl=0", ""})
    EXPECT_EQ(draw_text({"white", "black"}, common), "wb") << common;
}

TEST(BmFont, ColorPageIsUnchanged) {
  EXPECT_EQ(draw_text({"red", "black", {}}, "alphaChnl=1 redChnl=0 greenChnl=0 blueChnl=0"), "rkb");
  EXPECT_EQ(draw_text({"red", "black"}, "alphaChnl=4 redChnl=0 greenChnl=0 blueChnl=0"), "rk");
}

TEST(BmFont, CoverageMayBeInAColorChannel) {
  EXPECT_EQ(draw_text({{0, 255, 0, 0}, {}}, "alphaChnl=3 redChnl=3 greenChnl=0 blueChnl=3"), "wb");
  EXPECT_EQ(draw_text({"yellow", "lime", "black"}, "alphaChnl=4 redChnl=0 greenChnl=1 blueChnl=3"), "wkb");
}

TEST(BmFont, PackedGlyphsUseTheirOwnChannel) {
  EXPECT_EQ(draw_text({{255, 0, 255, 0}, {0, 255, 255, 255}}, "packed=1", "ABCD",
                      "id=65 chnl=4;id=66 chnl=2;id=67 chnl=1;id=68 chnl=8"),
            "wbbwwwbw");
}

TEST(BmFont, DecodesGlyphAndOutlineFromOneChannel) {
  EXPECT_EQ(draw_text({"red", {127, 0, 0}, "black"}, "packed=1 alphaChnl=2", "A", "id=65 chnl=4"), "wkb");
}

TEST(BmFont, MissingCharacterUsesTheFallbackGlyph) { EXPECT_EQ(draw_text({"red"}, "", "Z", "id=-1"), "r"); }

TEST(BmFont, AnsiIdsAreConvertedToUnicode) {
  EXPECT_EQ(draw_text({"red"}, "", "€Ÿé", "id=128;id=159;id=233", R"(charset="ANSI" unicode=0)"), "rrr");
}

TEST(BmFont, OtherCharsetsAreRejected) {
  EXPECT_TRUE(contains_text(
      get_error_message([] { return draw_text({"red"}, "", "A", "id=192", R"(charset="RUSSIAN" unicode=0)"); }),
      "RUSSIAN"));
}

}  // namespace
}  // namespace lutin::test
