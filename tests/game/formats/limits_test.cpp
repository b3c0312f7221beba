// Tests the limits in docs/limits.md. The limits of maps are in map_test.cpp.
#include <fmt/core.h>

#include "game/formats/fixture.hpp"
#include "lutin/audio.hpp"
#include "lutin/effect.hpp"
#include "lutin/saves.hpp"
#include "lutin/testing.hpp"

namespace lutin::test {
namespace {

using namespace std::string_literals;

std::string repeat_text(std::string_view text, int count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

std::string get_sheet_error(std::string_view content) {
  MemoryFiles files;
  files.add("a", content);
  return get_error_message([&] { return Sheet::load("a", files); });
}

TEST(Limits, RejectsOversizedFile) {
  ScratchDirectory directory;
  const auto make_file_larger_than = [&](std::string_view name, std::uintmax_t size) {
    directory.write(name, "");
    std::filesystem::resize_file(directory.get_native_path(name), size + 1);
    return directory / name;
  };
  const char* const limit = "limit of 201326592 bytes";
  EXPECT_TRUE(
      contains_text(get_error_message([&] { return Map::load(make_file_larger_than("a", 192 << 20)); }), limit));
  EXPECT_TRUE(contains_text(get_error_message([&] { return Font::load(directory / "a"); }), limit));
  EXPECT_TRUE(contains_text(get_error_message([&] { return Assets(directory / "").sound("a"); }), limit));
  EXPECT_TRUE(contains_text(run_headless(program<Game>({}), {"--replay", directory / "a"}).errors, limit));
  EXPECT_TRUE(contains_text(get_error_message([&] { return Effect::load(make_file_larger_than("a", 64 << 10)); }),
                            "limit of 65536 bytes"));
  EXPECT_TRUE(contains_text(get_error_message([&] { return Map::load(make_file_larger_than("a", 64 << 20)); }),
                            "limit of 67108864 bytes"));
  make_file_larger_than("save.json", 64 << 20);
  EXPECT_TRUE(contains_text(get_error_message([&] { return Saves(directory / ""); }), "limit of 67108864 bytes"));
}

#ifndef _WIN32
TEST(Limits, RejectsEndlessStream) {
  EXPECT_TRUE(contains_text(get_error_message([] { return Map::load("/dev/zero"); }), "limit of 67108864"));
}
#endif

TEST(Limits, SaveNestingExcludesStrings) {
  ScratchDirectory directory;
  directory.write("save.json", std::string(257, '['));
  EXPECT_TRUE(contains_text(get_error_message([&] { return Saves(directory / ""); }), "limit of 256 deep"));
  directory.write("save.json", R"({"version": 1, "values": {"a": "\")" + std::string(300, '[') + "\"}}");
  EXPECT_EQ(Saves(directory / "").get<std::string>("a", "").size(), 301);
}

TEST(Limits, JsonNestingCountsOnlyContainers) {
  const std::string deep(300, '[');
  EXPECT_FALSE(
      contains_text(get_sheet_error("{/*/" + deep + "*/ //" + deep + "\n\"//\\\\\": \"" + deep + "\"}"), "limit"));
  EXPECT_TRUE(
      contains_text(get_sheet_error("/* \" */ // \"\r" + deep), "a:1:270: values are nested past the limit of 256"));
}

TEST(Limits, XmlNestingCountsOnlyElements) {
  EXPECT_TRUE(contains_text(get_sheet_error(repeat_text("<a>", 257)),
                            "a:1:769: elements are nested past the limit of 256 deep"));
  EXPECT_TRUE(
      contains_text(get_sheet_error(repeat_text("<a b='/>'>", 257) + repeat_text("</a>", 257)), "limit of 256 deep"));
  const std::string flat = repeat_text("<a b='>'/><a></a><!-- <a> --><![CDATA[<a>]]><?a <a> ?>", 300);
  EXPECT_FALSE(contains_text(get_sheet_error("<TextureAtlas>" + flat + "</TextureAtlas>"), "limit"));
}

struct Link {};

}  // namespace
}  // namespace lutin::test

template <>
struct lutin::AssetLoader<lutin::test::Link> {
  static test::Link load(Assets& assets, std::string_view name) {
    return name.size() == 1 ? test::Link() : assets.get<test::Link>(name.substr(1));
  }
};

namespace lutin::test {
namespace {

TEST(Limits, AssetDependencyDepth) {
  EXPECT_NO_THROW(static_cast<void>(Assets().get<Link>(std::string(32, 'a'))));
  EXPECT_TRUE(
      contains_text(get_error_message([] { return Assets().get<Link>(std::string(33, 'a')); }), "over 32 deep"));
}

TEST(Limits, ReplayTickCount) {
  EXPECT_TRUE(
      contains_text(run_headless(program<Game>({}), {}, "1000000000001 end").errors, "from 0 to 1000000000000"));
}

TEST(Limits, CanvasSize) {
  EXPECT_TRUE(contains_text(get_error_message([] { return Canvas(32768, 1); }), "limit of 32767 pixels on a side"));
  EXPECT_TRUE(contains_text(get_error_message([] { return Canvas(16385, 16384); }), "268435456 in total"));
}

TEST(Limits, AnimationSizeIsCheckedBeforeDecoding) {
  const auto make_gif = [](const std::string& size, int frames) {
    const std::string corrupt_frame = ",\0\0\0\0\1\0\1\0\0\2\1\xff\0"s;
    return "GIF89a" + size + "\0\0\0"s + repeat_text(corrupt_frame, frames) + ';';
  };
  EXPECT_TRUE(contains_text(get_sheet_error(make_gif("\1\0\1\0"s, 65537)), "limit of 65536 frames"));
  EXPECT_TRUE(
      contains_text(get_sheet_error(make_gif("\0\x10\0\x10"s, 17)), "17 frames of 4096 x 4096 are past the limit"));
  EXPECT_TRUE(
      contains_text(get_sheet_error(make_gif("\1\0\0\x40"s, 1025)), "1025 frames of 1 x 16384 are past the limit"));
}

TEST(Limits, JpegScanCount) {
  const std::string scan = "\xff\xda\0\2"s;
  EXPECT_TRUE(contains_text(get_sheet_error("\xff\xd8" + repeat_text(scan, 501) + "\xff\xd9"), "limit of 500 scans"));
  // Metadata and trailing data may contain any bytes.
  std::string photo(detail::as_text(detail::read_file(LUTIN_TEST_FILES "progressive.jpg")));
  photo.insert(2, "\xff\xe2\x10\2" + repeat_text(scan, 1024));
  EXPECT_EQ(Image::decode(detail::as_bytes(photo + repeat_text(scan, 1024))).width(), 32);
}

TEST(Limits, LinkedPackDepth) {
  MemoryFiles files;
  files.add("a.png", make_image_from_ascii("r").encode_png());
  for (int i = 0; i < 300; ++i) {
    files.add(std::to_string(i),
              fmt::format(R"({{"frames": [], "meta": {{"image": "a.png", "related_multi_packs": ["{}"]}}}})", i + 1));
  }
  EXPECT_TRUE(
      contains_text(get_error_message([&] { return Sheet::load("0", files); }), "linked past the limit of 256 deep"));
}

TEST(Limits, TextLength) {
  EXPECT_TRUE(contains_text(get_error_message([] { Canvas(1, 1).fill_text(std::string((16 << 20) + 1, 'a'), 0, 0); }),
                            "limit of 16777216"));
}

TEST(Limits, SoundSampleRate) {
  EXPECT_TRUE(contains_text(get_error_message([] { return Sound({0}, 1, 999); }), "limits of 1000 and 384000"));
  EXPECT_TRUE(contains_text(get_error_message([] { return Sound({0}, 1, 384001); }), "limits of 1000 and 384000"));
}

TEST(Limits, SoundSampleCount) {
  // Only a header, which claims 2^28 + 1 samples.
  const std::string flac = "fLaC\x80\0\0\x22\x10\0\x10\0\0\0\0\0\0\0\x0b\xb8\0\xf0\x10\0\0\1"s + std::string(16, '\0');
  EXPECT_TRUE(contains_text(get_error_message([&] { return Sound::decode(detail::as_bytes(flac)); }),
                            "limit of 268435456 samples"));
}

TEST(Limits, AudioGroupCount) {
  Audio audio(Audio::Output::none);
  const auto create_groups = [&] {
    for (int i = 0; i <= 32; ++i) audio.set_volume(std::to_string(i), 1);
  };
  EXPECT_TRUE(contains_text(get_error_message(create_groups), "limit of 32 groups"));
}

TEST(Limits, EffectComplexity) {
  const auto get_compile_error = [](const std::string& before, const std::string& body) {
    return get_error_message(
        [&] { return Effect(before + "vec4 effect(vec4 c, vec2 uv) {" + body + "; return c; }"); });
  };
  EXPECT_TRUE(contains_text(get_compile_error("uniform float a[1000000];", ""), "896 numbers in uniforms"));
  EXPECT_TRUE(contains_text(get_compile_error("uniform sampler2D a, b, d, e, f, g, h, i;", ""),
                            "'i' is past the limit of 8 images"));
  EXPECT_TRUE(contains_text(get_compile_error("", "float a[1000000]; c *= a[int(uv.x)]"), "more than 8192 numbers"));
  EXPECT_TRUE(contains_text(get_compile_error("", "c = c" + repeat_text("+c", 32000)),
                            "effect:1: a statement is past the limit of 4096"));
  EXPECT_TRUE(contains_text(get_compile_error("\n#if " + repeat_text("(", 60000), ""),
                            "effect:2: a statement is past the limit of 4096"));
  EXPECT_TRUE(contains_text(get_compile_error("", repeat_text("{", 9000)), "nested past the limit"));
  EXPECT_NO_THROW(Effect("//" + repeat_text("-", 5000) + "\n/*" + repeat_text("*", 5000) +
                         "*/ vec4 effect(vec4 c, vec2 uv) { return c; }"));
  EXPECT_TRUE(contains_text(get_compile_error("", repeat_text("do {", 101) + repeat_text("} while (false);", 101)),
                            "more than 100 deep"));

  std::string macros = "#define M0 c += c;\n";
  std::string structs = "struct S0 { float a; };\n";
  std::string arrays = structs;
  for (int i = 0; i < 40; ++i) {
    macros += fmt::format("#define M{0} M{1} M{1}\n", i + 1, i);
    structs += fmt::format("struct S{} {{ S{} a, b; }};\n", i + 1, i);
    arrays += fmt::format("struct S{} {{ S{} a[2]; }};\n", i + 1, i);
  }
  EXPECT_TRUE(
      contains_text(get_compile_error(macros, "M40"), "effect:42: macros expand past the limit of 200000 tokens"));
  EXPECT_EQ(get_compile_error(macros, "M4"), get_compile_error("", ""));
  const std::string twice = "#define TWICE(x) x; x\n#define T TWICE\n";
  EXPECT_TRUE(contains_text(get_compile_error(twice, repeat_text("T(", 40) + "c++" + repeat_text(")", 40)),
                            "macros expand past the limit"));
  EXPECT_TRUE(contains_text(get_compile_error("#define F(x) x\n", repeat_text("F(", 101) + "c" + repeat_text(")", 101)),
                            "limit of 100 deep"));
  EXPECT_TRUE(contains_text(get_compile_error("#define A " + repeat_text("+c", 3000) + "\n", "c = c A A"),
                            "limit of 4096 operators"));
  EXPECT_EQ(get_compile_error("#define sin(x) sin((x) * 2.0)\n#define c c\n", "c = sin(sin(c))"),
            get_compile_error("", ""));
  EXPECT_TRUE(contains_text(get_compile_error(structs, ""), "effect:15: a struct is past the limit of 8192 numbers"));
  EXPECT_TRUE(contains_text(get_compile_error(arrays, ""), "effect:15: a struct is past the limit of 8192 numbers"));
}

}  // namespace
}  // namespace lutin::test
