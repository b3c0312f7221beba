#include "game/formats/fixture.hpp"
#include "lutin/bitmap_font.hpp"
#include "lutin/nine_slice.hpp"

namespace lutin::test {
namespace {

std::string render_nine_slice(const NineSlice& slice, Vec2 size) {
  return render_to_ascii(size, [&](Canvas& canvas) { slice.draw(canvas, canvas.bounds()); });
}

TEST(NineSlice, StretchesAllButTheCorners) {
  NineSlice slice = NineSlice::of(make_image_from_ascii("rkwg bccb yccm"), 1);
  EXPECT_EQ(render_nine_slice(slice, {6, 4}), "rkkwwg bccccb bccccb yccccm");
  EXPECT_EQ(render_nine_slice(slice, {2, 2}), "rg ym");
}

TEST(NineSlice, RepeatsAllButTheCornersIfTiled) {
  NineSlice slice = NineSlice::of(make_image_from_ascii("rkwg bccb yccm"), 1);
  slice.tiled = true;
  EXPECT_EQ(render_nine_slice(slice, {7, 3}), "rkwkwkg bcccccb ycccccm");
}

TEST(NineSlice, RejectsBordersThatLeaveNoCenter) {
  EXPECT_THROW(static_cast<void>(NineSlice::of(make_image_from_ascii("rg bw"), 1)), Error);
}

TEST(NineSlice, UsesSliceOfTrimmedRotatedFrame) {
  const Sprite rotated_sprite{.image = make_image_from_ascii("ybr kcw mbg"),
                              .source = {0, 0, 3, 3},
                              .size = {6, 4},
                              .offset = {2, 1},
                              .rotated = true};
  const Sheet sheet({.frames = {{rotated_sprite}}, .slices = {{"box", {{0, {1, 1, 4, 3}, Rect(2, 1, 1, 1)}}}}});
  EXPECT_EQ(render_nine_slice(NineSlice::of(sheet, "box"), {6, 3}), ".rwwwg .bcccb .ykkkm");
}

std::string render_text(const BitmapFont& font, std::string_view text, Vec2 size,
                        const BitmapTextOptions& options = {}) {
  return render_to_ascii(
      size, [&](Canvas& canvas) { font.draw(canvas, text, Transform::scaling(size) * options.align, options); });
}

BitmapFont make_grid_font() {
  return BitmapFont(make_image_from_ascii("ww.g.b"),
                    {.cell = {2, 1}, .characters = "aé?", .proportional = true, .gap = 1});
}

TEST(BitmapFont, MeasuresMultilineText) {
  const BitmapFont font = make_grid_font();
  EXPECT_EQ(font.measure("a é\r\né"), Vec2(6, 3));
}

TEST(BitmapFont, AlignsEachLine) {
  const BitmapFont font = make_grid_font();
  EXPECT_EQ(render_text(font, "aé\nz", {4, 3}, {.align = {1, 0}}), "ww.g .... ...b");
}

TEST(BitmapFont, TintsScaledGlyphs) {
  const BitmapFont font = make_grid_font();
  EXPECT_EQ(render_text(font, "a", {4, 2}, {.color = "red", .scale = 2}), "rrrr rrrr");
}

TEST(BitmapFont, DrawsInvalidUtf8AsTheFallbackGlyph) {
  const BitmapFont font = make_grid_font();
  EXPECT_EQ(render_text(font, "\xff\xc3", {3, 1}), "b.b");
}

TEST(BitmapFont, ReadsEachBmFontEncoding) {
  MemoryFiles files;
  files.add("my page.png", make_image_from_ascii("rg").encode_png());
  for (
      const char* text :
      {"\xef\xbb\xbfinfo face=\"A b\" padding=0,0\r\ncommon lineHeight=2\r\npage id=0 file=\"my page.png\"\r\nchars "
       "count=2\r\n"
       "char id=65   x=0 y=0 width=1 height=1 xadvance=3\t\r\nchar id=86 x=1 y=0 width=1 height=1 yoffset=1 "
       "xadvance=1\r\n"
       "kernings count=1\r\nkerning first=65 second=86 amount=-1",
       R"(<font><common lineHeight="2"/><pages><page id="0" file="my page.png"/></pages><chars>
                              <char id="65" width="1" height="1" xadvance="3"/><char id="86" x="1" width="1" height="1" yoffset="1" xadvance="1"/>
                              </chars><kernings><kerning first="65" second="86" amount="-1"/></kernings></font>)",
       R"({"common": {"lineHeight": 2}, "pages": ["my page.png"], "kernings": [{"first": 65, "second": 86, "amount": -1}],
                              "chars": [{"id": 65, "width": 1, "height": 1, "xadvance": 3},
                                        {"id": 86, "x": 1, "width": 1, "height": 1, "yoffset": 1, "xadvance": 1}]})"}) {
    files.add("a.fnt", text);
    EXPECT_EQ(render_text(BitmapFont::load("a.fnt", files), "AVA", {4, 2}), "r..r ..g.") << text;
  }
}

TEST(BitmapFont, ErrorsIncludeTheSourceLocation) {
  MemoryFiles files;
  files.add("a.fnt", "info\ncommon lineHeight=tall");
  EXPECT_EQ(get_error_message([&] { return BitmapFont::load("a.fnt", files); }),
            R"(a.fnt:2:8: "lineHeight" must be a number, not "tall")");
}

}  // namespace
}  // namespace lutin::test
