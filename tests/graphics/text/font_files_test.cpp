// Font files with non-ASCII paths or unusual tables.
#include "game/formats/fixture.hpp"
#include "lutin/assets.hpp"

namespace lutin::test {
namespace {

double measure_coverage(const Font& font) {
  Canvas canvas(120, 60);
  canvas.set_font(font, 40);
  canvas.fill_text("Hi", 10, 45);
  const ImageData data = canvas.snapshot().data();
  double coverage = 0;
  for (const Color pixel : data.pixels()) coverage += pixel.a / 255.0;
  return coverage;
}

std::string encode_big_endian(std::size_t number, int byte_count) {
  std::string text;
  while (byte_count-- > 0) text += static_cast<char>(number >> 8 * byte_count);
  return text;
}

TEST(FontFiles, LoadFromANonAsciiDirectory) {
  ScratchDirectory directory;
  directory.write("Папка/шрифт.ttf", detail::read_file(LUTIN_TEST_FONT));
  const Font font = Assets(directory / "Папка").get<Font>("шрифт.ttf");
  EXPECT_EQ(font.family(), "DejaVu Sans");
  EXPECT_EQ(measure_coverage(font), measure_coverage(Font::load(LUTIN_TEST_FONT)));
}

TEST(FontFiles, SvgGlyphFallsBackToItsOutline) {
  const std::string svg_document = "<svg/>";
  // The SVG table header, and a list of one document that covers every glyph.
  const std::string table = encode_big_endian(0, 2) + encode_big_endian(10, 4) + encode_big_endian(0, 4) +
                            encode_big_endian(1, 2) + encode_big_endian(0, 2) + encode_big_endian(0xffff, 2) +
                            encode_big_endian(14, 4) + encode_big_endian(svg_document.size(), 4) + svg_document;
  const std::vector<std::byte> original = detail::read_file(LUTIN_TEST_FONT);
  std::string file(reinterpret_cast<const char*>(original.data()), original.size());
  // Replaces the directory entry of an optional table whose tag has the same sort position.
  file.replace(
      file.find("OS/2"), 16,
      "SVG " + encode_big_endian(0, 4) + encode_big_endian(file.size(), 4) + encode_big_endian(table.size(), 4));
  const double expected = measure_coverage(Font::decode(original, "plain.ttf"));
  EXPECT_NEAR(measure_coverage(Font::decode(detail::as_bytes(file + table), "svg.ttf")), expected, expected / 10);
}

}  // namespace
}  // namespace lutin::test
