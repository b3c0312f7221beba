#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "graphics/text/pair_table.hpp"
#include "graphics/text/text_context.hpp"
#include "lutin/random.hpp"

namespace lutin::detail {
namespace {

class Shaping : public testing::Test {
 protected:
  std::shared_ptr<const Language> find_language(std::string_view tag) { return context_.find_language(tag); }
  TextShaper make_shaper(std::string_view css, const TextOptions& options = {}) {
    return {scratch_, context_.find_font(css), nullptr, options};
  }

 private:
  TextContext context_;
  ShapingScratch scratch_;
};

std::vector<int> get_glyph_ids(TextShaper& shaper, std::string_view text) {
  std::vector<int> ids;
  for (const ShapedGlyph& glyph : shaper.shape(text).glyphs) ids.push_back(glyph.id);
  return ids;
}

TEST_F(Shaping, PairTableMatchesHarfBuzz) {
  constexpr std::string_view kerned_characters = "AVTWYfffilto.,1/-> ";
  Random random(7);
  for (const char* css : {"16px sans-serif", "bold italic 16px sans-serif", "16px DejaVu Sans", "16px DejaVu Serif"}) {
    for (const FontKerning kerning : {FontKerning::automatic, FontKerning::normal, FontKerning::none}) {
      TextShaper fast_shaper = make_shaper(css, {.kerning = kerning});
      // Setting a language disables the pair table.
      TextShaper reference_shaper = make_shaper(css, {.language = find_language("en"), .kerning = kerning});
      for (int iteration = 0; iteration < 400; ++iteration) {
        std::string text;
        for (int remaining = random.integer(1, 12); remaining > 0; --remaining) {
          text += random.integer(0, 1) == 0 ? kerned_characters[random.integer(0, kerned_characters.size() - 1)]
                                            : static_cast<char>(random.integer(' ', '~'));
        }
        const Line expected = reference_shaper.shape(text);
        const Line line = fast_shaper.shape(text);
        ASSERT_NEAR(line.width, expected.width, 1e-9) << css << ": " << text;
        ASSERT_EQ(line.glyphs.size(), expected.glyphs.size()) << css << ": " << text;
        for (std::size_t i = 0; i < line.glyphs.size(); ++i) {
          ASSERT_EQ(line.glyphs[i].id, expected.glyphs[i].id) << css << ": " << text;
          ASSERT_NEAR(line.glyphs[i].x, expected.glyphs[i].x, 1e-4) << css << ": " << text;
        }
      }
    }
  }
}

TEST_F(Shaping, AsciiTextUsesThePairTable) {
  for (const char* css : {"16px sans-serif", "16px DejaVu Sans"}) {
    EXPECT_FALSE(make_shaper(css).shape("Score: 12,400 (AVATAR) of four").has_fallback) << css;
  }
}

TEST_F(Shaping, LigaturesFormUnlessLettersAreSpaced) {
  EXPECT_EQ(make_shaper("16px DejaVu Sans").shape("office").glyphs.size(), 4);
  EXPECT_EQ(make_shaper("16px DejaVu Sans", {.letter_spacing = {1}}).shape("office").glyphs.size(), 6);
}

TEST_F(Shaping, MixedTextIsInVisualOrder) {
  TextShaper shaper = make_shaper("16px DejaVu Sans");
  const auto shape_separately = [&](std::initializer_list<std::string_view> letters) {
    std::vector<int> ids;
    for (const std::string_view letter : letters) ids.push_back(get_glyph_ids(shaper, letter).at(0));
    return ids;
  };
  const std::string text = "ab \u05d0\u05d1 12!";
  EXPECT_EQ(get_glyph_ids(shaper, text), shape_separately({"a", "b", " ", "1", "2", " ", "\u05d1", "\u05d0", "!"}));
  TextShaper rtl_shaper = make_shaper("16px DejaVu Sans", {.direction = Direction::rtl});
  EXPECT_EQ(get_glyph_ids(rtl_shaper, text), shape_separately({"!", "1", "2", " ", "\u05d1", "\u05d0", " ", "a", "b"}));
  EXPECT_EQ(get_glyph_ids(rtl_shaper, "(\u05d0)"), shape_separately({"(", "\u05d0", ")"}));
}

TEST_F(Shaping, ArabicLettersJoin) {
  TextShaper shaper = make_shaper("16px DejaVu Sans");
  const int isolated_id = get_glyph_ids(shaper, "\u0628").at(0);
  const std::vector<int> joined = get_glyph_ids(shaper, "\u0628\u0628\u0628");
  ASSERT_EQ(joined.size(), 3);
  for (const int id : joined) EXPECT_NE(id, isolated_id);
}

TEST_F(Shaping, ALatinFontFallsBackForChinese) {
  TextShaper shaper = make_shaper("16px DejaVu Sans");
  const Line line = shaper.shape("Hi东");
  ASSERT_EQ(line.glyphs.size(), 3);
  for (const ShapedGlyph& glyph : line.glyphs) EXPECT_NE(glyph.id, 0);
  EXPECT_EQ(line.glyphs[1].sized_face, FontStack::primary);
  EXPECT_NE(line.glyphs[2].sized_face, FontStack::primary);
}

TEST_F(Shaping, AnEmojiSequenceIsOneGlyph) {
  TextShaper shaper = make_shaper("16px sans-serif");
  for (const char* emoji : {"👩\u200d🚀", "👍🏽", "🇫🇷", "1\ufe0f\u20e3", "❤\ufe0f"}) {
    const Line line = shaper.shape(emoji);
    ASSERT_EQ(line.glyphs.size(), 1) << emoji;
    EXPECT_TRUE(shaper.font_stack()[line.glyphs[0].sized_face].face->has_color()) << emoji;
  }
}

TEST_F(Shaping, EquivalentInputsGiveTheSameGlyphs) {
  TextShaper shaper = make_shaper("16px sans-serif");
  EXPECT_EQ(get_glyph_ids(shaper, "cafe\u0301"), get_glyph_ids(shaper, "caf\u00e9"));
  EXPECT_EQ(get_glyph_ids(shaper, "\ufeffone\ttwo\n"), get_glyph_ids(shaper, "one two "));
  EXPECT_EQ(get_glyph_ids(shaper, "a\xff!"), get_glyph_ids(shaper, "a\ufffd!"));
}

}  // namespace
}  // namespace lutin::detail
