#include "game/formats/fixture.hpp"

namespace lutin::test {
namespace {

struct TgaFile {
  int type = 2;
  int depth = 24;
  int descriptor = 0;
  Size size = {2, 2};
  int map_length = 0;
  std::vector<int> data;
};

/// The color map starts at index 1, and has 24-bit entries.
Image decode_tga(const TgaFile& file) {
  std::vector<std::byte> bytes;
  const auto append = [&](const std::vector<int>& values) {
    for (const int value : values) bytes.push_back(static_cast<std::byte>(value));
  };
  append({1, file.map_length > 0 ? 1 : 0, file.type, 1, 0, file.map_length, 0, 24, 0, 0, 0, 0});
  append({file.size.width, file.size.width >> 8, file.size.height, file.size.height >> 8, file.depth, file.descriptor});
  append({'#'});  // The image id.
  append(file.data);
  return Image::decode(bytes, "a.tga");
}

TEST(Tga, AppliesEachOrigin) {
  const std::vector data = {0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255};
  EXPECT_EQ(image_to_ascii(decode_tga({.data = data})), "bw rg");
  EXPECT_EQ(image_to_ascii(decode_tga({.descriptor = 16, .data = data})), "wb gr");
  EXPECT_EQ(image_to_ascii(decode_tga({.descriptor = 32, .data = data})), "rg bw");
  EXPECT_EQ(image_to_ascii(decode_tga({.descriptor = 48, .data = data})), "gr wb");
}

TEST(Tga, DecodesRlePacketsThatSpanRows) {
  EXPECT_EQ(image_to_ascii(decode_tga({.type = 10, .data = {0x82, 0, 0, 255, 0, 255, 0, 0}})), "rb rr");
}

TEST(Tga, DecodesColorMaps) {
  EXPECT_EQ(
      image_to_ascii(decode_tga({.type = 1, .depth = 8, .map_length = 2, .data = {0, 0, 255, 255, 0, 0, 1, 2, 2, 2}})),
      "bb rb");
}

TEST(Tga, DecodesGrayscaleWithAndWithoutAlpha) {
  EXPECT_EQ(image_to_ascii(decode_tga({.type = 3, .depth = 8, .size = {2, 1}, .data = {0, 255}})), "kw");
  EXPECT_EQ(
      image_to_ascii(decode_tga({.type = 3, .depth = 16, .descriptor = 8, .size = {2, 1}, .data = {9, 0, 255, 255}})),
      ".w");
}

TEST(Tga, UsesThe16BitAlphaOnlyIfDeclared) {
  const std::vector data = {0x00, 0xfc, 0x1f, 0x00};
  EXPECT_EQ(image_to_ascii(decode_tga({.depth = 16, .size = {2, 1}, .data = data})), "rb");
  EXPECT_EQ(image_to_ascii(decode_tga({.depth = 16, .descriptor = 1, .size = {2, 1}, .data = data})), "r.");
}

TEST(Tga, IgnoresUndeclaredAlphaThatIsAllZero) {
  EXPECT_EQ(image_to_ascii(decode_tga({.depth = 32, .size = {1, 1}, .data = {0, 0, 255, 0}})), "r");
  EXPECT_EQ(image_to_ascii(decode_tga({.depth = 32, .descriptor = 8, .size = {1, 1}, .data = {0, 0, 255, 0}})), ".");
}

TEST(Tga, RejectsMalformedFiles) {
  const auto get_error = [](const TgaFile& file) { return get_error_message([&] { return decode_tga(file); }); };
  EXPECT_EQ(get_error({.data = {1, 2, 3}}), "a.tga: cannot read this TGA: the file is cut short");
  EXPECT_TRUE(contains_text(get_error({.type = 10, .size = {16000, 16000}, .data = {255, 1, 2, 3}}), "cut short"));
  EXPECT_TRUE(contains_text(get_error({.size = {65535, 65535}}), "past the limit"));
  EXPECT_TRUE(contains_text(get_error({.type = 1, .depth = 8, .size = {1, 1}, .map_length = 1, .data = {0, 0, 0, 0}}),
                            "index 0"));
}

}  // namespace
}  // namespace lutin::test
