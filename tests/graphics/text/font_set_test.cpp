// Collections, languages, and the lifetime and sharing of fonts.
#include "graphics/text/font_set.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <thread>

#include "graphics/canvas/painter.hpp"
#include "graphics/text/font_builder.hpp"
#include "graphics/text/text_context.hpp"
#include "lutin/error.hpp"

namespace lutin::test {
namespace {

FontDescription describe_font(const std::string& family, int advance, int weight = 400) {
  return {.family = family, .weight = weight, .glyphs = {{.advance = advance, .width = 100, .height = 500}}};
}

double measure_width(Canvas& canvas, const std::string& css, std::string_view text = "A") {
  canvas.set_font(css);
  return canvas.measure_text(text).width;
}

Font make_collection() {
  return make_font({describe_font("First", 100), describe_font("Second", 200), describe_font("First", 300, 700),
                    describe_font("First", 400)});
}

TEST(FontCollections, AddEachFaceUnderItsOwnFamily) {
  Canvas canvas(1, 1);
  canvas.add_font(make_collection());
  EXPECT_DOUBLE_EQ(measure_width(canvas, "10px First"), 1);
  EXPECT_DOUBLE_EQ(measure_width(canvas, "10px Second"), 2);
  EXPECT_DOUBLE_EQ(measure_width(canvas, "bold 10px First"), 3);
}

TEST(FontCollections, AddTheStylesOfTheFirstFamilyUnderAnAlias) {
  Canvas canvas(1, 1);
  canvas.add_font("Alias", make_collection());
  EXPECT_DOUBLE_EQ(measure_width(canvas, "10px Alias"), 1);
  EXPECT_DOUBLE_EQ(measure_width(canvas, "bold 10px Alias"), 3);
}

TEST(FontCollections, ExposeEachFaceByIndex) {
  Canvas canvas(1, 1);
  std::vector<double> widths;
  for (const Font& face : make_collection().faces()) {
    canvas.set_font(face, 1000);
    widths.push_back(canvas.measure_text("A").width);
  }
  EXPECT_THAT(widths, testing::ElementsAre(100, 200, 300, 400));
  EXPECT_EQ(Font().faces().size(), 1);
}

TEST(FontCollections, AreLimitedInFaceCount) {
  EXPECT_THAT([] { (void)make_font(std::vector(1025, describe_font("First", 100))); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("test.ttf: a collection of 1025 faces")));
}

/// Calls `select_font` with each of 100 new fonts and draws, and returns how many of their faces are still in memory.
std::ptrdiff_t count_retained_faces(const std::function<void(Canvas&, const Font&)>& select_font) {
  Canvas canvas(20, 20);
  std::vector<std::weak_ptr<const detail::Face>> faces;
  for (int i = 0; i < 100; ++i) {
    const Font font = make_font({describe_font("Title", 100 + i)});
    canvas.set_font(font, 10);
    faces.push_back(detail::get_painter(canvas).state().text.font->face);
    select_font(canvas, font);
    canvas.fill_text("A", 0, 10);
  }
  return std::ranges::count_if(faces, [](const auto& face) { return !face.expired(); });
}

TEST(FontLifetime, AReloadedFontReleasesTheOneThatItHides) {
  const auto select_by_name = [](Canvas& canvas, const Font& font) {
    canvas.add_font(font);
    canvas.set_font("10px Title");
  };
  EXPECT_LE(count_retained_faces(select_by_name), 3);
}

TEST(FontLifetime, CachesDoNotRetainDestroyedFonts) {
  EXPECT_LE(count_retained_faces([](Canvas& canvas, const Font& font) { canvas.set_font(font, 12); }), 3);
}

TEST(FontLifetime, AnOlderFaceStaysForTheCharactersThatANewerOneLacks) {
  Canvas canvas(1, 1);
  canvas.add_font(make_font({{.glyphs = {{.advance = 100, .width = 1}, {.advance = 200, .width = 1}}}}));
  canvas.add_font(make_font({describe_font("Test", 400)}));
  EXPECT_DOUBLE_EQ(measure_width(canvas, "10px Test", "AB"), 6);
}

TEST(FontLifetime, AddingAHiddenFontAgainChangesNothing) {
  const Font older = make_font({describe_font("Title", 100)});
  Canvas canvas(1, 1);
  canvas.add_font(older);
  canvas.add_font(make_font({describe_font("Title", 200)}));
  canvas.add_font(older);
  EXPECT_DOUBLE_EQ(measure_width(canvas, "10px Title"), 2);
}

TEST(FontThreads, CopiesOfAFontDrawConcurrentlyAtDifferentSizes) {
  const auto render = [](const Font& font, int first_size) {
    return render_image([&](Canvas& canvas) {
      for (int size = first_size; size < 120; size += 4) {
        canvas.set_font(font, size);
        canvas.fill_text("office é", 0, 90);
      }
    });
  };
  const Font font = Font::load(LUTIN_TEST_FONT);
  std::array<ImageData, 4> results;
  {
    std::array<std::jthread, results.size()> threads;
    for (int i = 0; i < std::ssize(threads); ++i)
      threads[i] = std::jthread([&, font, i] { results[i] = render(font, 80 + i); });
  }
  for (int i = 0; i < std::ssize(results); ++i) EXPECT_EQ(results[i], render(Font::load(LUTIN_TEST_FONT), 80 + i));
}

TEST(Languages, ReadBackAsTheyWereSet) {
  Canvas canvas(1, 1);
  for (const char* tag : {"", "inherit", "zh-Hant-TW", "not a tag", "en-x-private-123"}) {
    canvas.set_lang(tag);
    EXPECT_EQ(canvas.lang(), tag);
  }
}

TEST(Languages, ShapeWithOnlyTheLeadingSubtags) {
  detail::TextContext context;
  EXPECT_EQ(context.find_language("zh-Hant-TW")->shaping_tag, "zh-Hant-TW");
  EXPECT_EQ(context.find_language("en-x-123")->shaping_tag, "en");
  EXPECT_EQ(context.find_language("tag123")->shaping_tag, "");
}

TEST(Languages, AreEvictedFromTheCache) {
  detail::TextContext context;
  const std::weak_ptr<const detail::Language> first = context.find_language("en-x-first");
  for (int i = 0; i < 5000; ++i) (void)context.find_language("en-x-" + std::to_string(i));
  EXPECT_TRUE(first.expired());
}

}  // namespace
}  // namespace lutin::test
