#include "game/formats/fixture.hpp"
#include "graphics/image/gif_writer.hpp"

namespace lutin::test {
namespace {

std::vector<std::byte> read_test_file(const std::string& name) { return detail::read_file(LUTIN_TEST_FILES + name); }

/// Returns the color at the center of each quadrant, with near-saturated channels snapped to 0 or 255.
std::string sample_quadrants(const Image& image) {
  const ImageData pixels = image.data();
  ImageData samples({2, 2});
  for (int i = 0; i < 4; ++i) {
    const Color c = pixels.at(8 + i % 2 * 16, 4 + i / 2 * 8);
    const auto snap = [](int level) { return level < 20 || level > 235 ? level / 128 * 255 : level; };
    samples.pixels()[i] = {snap(c.r), snap(c.g), snap(c.b), c.a};
  }
  return image_to_ascii(Image(samples));
}

constexpr std::array still_image_names = {"rgb.png",         "indexed.png",   "interlaced.gif", "rgb.bmp",
                                          "indexed.bmp",     "lossless.webp", "lossy.webp",     "baseline.jpg",
                                          "progressive.jpg", "cmyk.jpg"};

TEST(Images, DetectsEachFormatFromItsContent) {
  for (const char* name : still_image_names) {
    const Image image = Image::decode(read_test_file(name), "misnamed.TXT");
    ASSERT_EQ(image.size(), (Size{32, 16})) << name;
    EXPECT_EQ(sample_quadrants(image), "rg bw") << name;
  }
}

TEST(Images, ExifOrientationIsApplied) {
  for (int orientation = 2; orientation <= 8; ++orientation) {
    const Image image = Image::decode(read_test_file("orientation-" + std::to_string(orientation) + ".jpg"));
    ASSERT_EQ(image.size(), (Size{32, 16})) << orientation;
    EXPECT_EQ(sample_quadrants(image), "rg bw") << orientation;
  }
}

TEST(Images, AnAnimationIsAClip) {
  for (const std::string name : {"animated.gif", "animated.webp"}) {
    const Clip clip = Sheet::load(LUTIN_TEST_FILES + name).clip();
    EXPECT_EQ(sample_quadrants(clip.at(0.999).image), "r. ..") << name;
    EXPECT_EQ(sample_quadrants(clip.at(1.0).image), ".g ..") << name;
    EXPECT_EQ(sample_quadrants(clip.at(1.05).image), ".. b.") << name;
    EXPECT_DOUBLE_EQ(clip.duration(), 2.2) << name;
    EXPECT_EQ(sample_quadrants(Image::decode(read_test_file(name))), "r. ..") << name;
  }
}

TEST(Images, TruncatedFileDecodesFullyOrThrowsWithItsName) {
  for (const char* name : still_image_names) {
    const std::vector<std::byte> bytes = read_test_file(name);
    const ImageData expected = Image::decode(bytes).data();
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      try {
        EXPECT_EQ(Image::decode(std::span(bytes).first(size), name).data(), expected) << name << " cut to " << size;
      } catch (const Error& error) {
        ASSERT_TRUE(std::string_view(error.what()).starts_with(name)) << error.what();
      }
    }
  }
}

TEST(Images, RejectsHugeSizeBeforeAllocating) {
  std::vector<std::byte> bmp = read_test_file("rgb.bmp");
  bmp[21] = std::byte{0x70};
  EXPECT_TRUE(contains_text(get_error_message([&] { return Image::decode(bmp); }), "past the limit"));
  std::vector<std::byte> gif = read_test_file("interlaced.gif");
  gif[7] = gif[9] = std::byte{0xff};
  EXPECT_TRUE(contains_text(get_error_message([&] { return Image::decode(gif); }), "past the limit"));
}

TEST(Images, NamesUnsupportedFormats) {
  EXPECT_EQ(get_error_message([] { return Image::decode(detail::as_bytes("8BPS...."), "a.psd"); }),
            "a.psd: Photoshop images cannot be read; export it as PNG");
  EXPECT_TRUE(contains_text(get_error_message([] { return Image::decode(detail::as_bytes("<html>"), "a.png"); }),
                            "a.png: not a PNG"));
}

TEST(Images, RleBmpLeavesSkippedPixelsTransparent) {
  const std::vector<std::uint8_t> bmp = {
      'B', 'M', 0, 0, 0, 0, 0, 0, 0, 0, 62, 0, 0, 0, 40, 0, 0, 0, 3, 0, 0, 0, 2, 0, 0,   0, 1,   0, 8, 0, 1, 0,
      0,   0,   0, 0, 0, 0, 0, 0, 0, 0, 0,  0, 0, 0, 2,  0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 255, 0, 0, 0,  // Red, blue.
      0,   3,   0, 1, 0, 0, 0, 0, 0, 2, 1,  0, 2, 1, 0,  1};
  EXPECT_EQ(image_to_ascii(Image::decode(std::as_bytes(std::span(bmp)))), ".bb rbr");
}

TEST(Images, PngRoundTripIsLossless) {
  ImageData data({67, 5});
  for (int i = 0; i < 67 * 5; ++i) data.pixels()[i] = {i * 7 % 256, i * 13 % 256, i % 256, 255 - i % 256};
  const Image image(data);
  const ScratchDirectory directory;
  image.save_png(directory / "a b.PNG");
  EXPECT_EQ(Image::load(directory / "a b.PNG").data(), image.data());
  EXPECT_TRUE(
      contains_text(get_error_message([&] { image.save_png(directory / "none/a.png"); }), "none/a.png: cannot write"));
}

TEST(GifWriter, RoundTripsTimedFramesOfFewColors) {
  const ScratchDirectory directory;
  detail::GifWriter gif(directory / "a.gif");
  gif.add(make_image_from_ascii("rg bw"), 0);
  gif.add(make_image_from_ascii("rg bw"), 0.1);
  gif.add(make_image_from_ascii("ry b."), 0.3);
  gif.add(make_image_from_ascii("cc cc"), 0.305);  // Below the minimum frame delay.
  gif.add(make_image_from_ascii("my bk"), 0.4);
  gif.finish(1);
  const Sheet sheet = Sheet::load(directory / "a.gif");
  const Clip clip = sheet.clip();
  EXPECT_EQ(sheet.size(), 3);
  EXPECT_EQ(image_to_ascii(clip.at(0.29).image), "rg bw");
  EXPECT_EQ(image_to_ascii(clip.at(0.3).image), "ry bk");
  EXPECT_EQ(image_to_ascii(clip.at(0.4).image), "my bk");
  EXPECT_DOUBLE_EQ(clip.period(), 1);
}

TEST(GifWriter, QuantizationErrorIsBounded) {
  ImageData data({128, 128});
  for (int i = 0; i < 128 * 128; ++i) data.pixels()[i] = {i % 128 * 2, i / 128 * 2, 90};
  const ScratchDirectory directory;
  detail::GifWriter gif(directory / "a.gif");
  gif.add(Image(data), 0);
  gif.finish(1);
  const ImageData decoded = Image::load(directory / "a.gif").data();
  for (std::size_t i = 0; i < data.pixels().size(); ++i) {
    ASSERT_NEAR(decoded.pixels()[i].r, data.pixels()[i].r, 16);
    ASSERT_NEAR(decoded.pixels()[i].g, data.pixels()[i].g, 16);
  }
}

}  // namespace
}  // namespace lutin::test
