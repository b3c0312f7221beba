#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <thread>
#include <vector>

#include "core/files.hpp"
#include "core/int_rect.hpp"
#include "graphics/canvas/screen.hpp"
#include "lutin/canvas.hpp"
#include "lutin/error.hpp"
#include "lutin/random.hpp"

namespace lutin {
namespace {

using detail::IntRect;
using Lines = std::vector<std::string>;

ImageData draw_to_image(const auto& draw) {
  Canvas canvas(200, 100);
  canvas.set_font("20px sans-serif");
  draw(canvas);
  return canvas.get_image_data(0, 0, 200, 100);
}

IntRect get_ink_bounds(const ImageData& data) {
  IntRect ink;
  for (int y = 0; y < data.height(); ++y) {
    for (int x = 0; x < data.width(); ++x) {
      if (data.at(x, y).a > 0) ink = ink | IntRect{x, y, x + 1, y + 1};
    }
  }
  return ink;
}

double get_coverage(const ImageData& data) {
  double area = 0;
  for (const Color pixel : data.pixels()) area += pixel.a / 255.0;
  return area;
}

double measure_width(std::string_view text, std::string_view font) {
  Canvas canvas(1, 1);
  canvas.set_font(font);
  return canvas.measure_text(text).width;
}

TEST(Fonts, SerializeAsTheCanvasStandardSpecifies) {
  Canvas canvas(1, 1);
  EXPECT_EQ(canvas.font(), "10px sans-serif");
  for (const auto& [css, expected] : std::vector<std::pair<const char*, const char*>>{
           {" 20PX\tSERIF\r\n", "20px serif"},
           {"small-caps italic 400 12px/2 Unknown Font, sans-serif",
            "italic small-caps 12px \"Unknown Font\", sans-serif"},
           {"700 condensed 12pt 'serif', 'a\\\"b'", "bold 16px \"serif\", \"a\\\"b\""},
           {"300 2em monospace", "300 20px monospace"},
           {"1e12px serif", "1e+09px serif"}}) {
    canvas.set_font(css);
    EXPECT_EQ(canvas.font(), expected);
  }
}

TEST(Fonts, IgnoreInvalidValues) {
  Canvas canvas(1, 1);
  canvas.set_font("20px serif");
  for (const char* css : {"", "bogus", "12px", "-1px serif", "12 serif", "12px inherit", "bold bold 1px a", "1px a,"}) {
    canvas.set_font(css);
    EXPECT_EQ(canvas.font(), "20px serif") << css;
  }
  canvas.set_font(Font(), NAN);
  canvas.set_letter_spacing("1deg");
  EXPECT_EQ(canvas.font(), "20px serif");
  EXPECT_EQ(canvas.letter_spacing(), "0px");
}

TEST(Fonts, AreSavedWithTheState) {
  Canvas canvas(1, 1);
  canvas.save();
  canvas.set_font("bold 30px serif");
  canvas.set_lang("ja");
  canvas.set_word_spacing("1EM");
  EXPECT_EQ(canvas.lang(), "ja");
  EXPECT_EQ(canvas.word_spacing(), "1em");
  canvas.restore();
  EXPECT_EQ(canvas.font(), "10px sans-serif");
  EXPECT_EQ(canvas.lang(), "inherit");
  EXPECT_EQ(canvas.word_spacing(), "0px");
}

TEST(Fonts, TheDefaultFaceHasTheMetricsOfArial) {
  // The advances of these letters, in a 2048-unit em.
  EXPECT_EQ(measure_width("Hello", "2048px sans-serif"), 1479 + 1139 + 455 + 455 + 1139);
  EXPECT_EQ(measure_width("Hello", "2048px 'No Such Family'"), 1479 + 1139 + 455 + 455 + 1139);
  EXPECT_GT(measure_width("Hello", "bold 20px sans-serif"), measure_width("Hello", "20px sans-serif"));
}

TEST(Fonts, AFileIsUsedDirectlyOrByName) {
  const Font font = Font::load(LUTIN_TEST_FONT);
  EXPECT_EQ(font.family(), "DejaVu Sans");
  const ImageData direct = draw_to_image([&](Canvas& canvas) {
    canvas.set_font(font, 20);
    canvas.fill_text("Hello", 10, 50);
  });
  EXPECT_EQ(direct, draw_to_image([&](Canvas& canvas) {
              canvas.set_font("20px TITLE");
              canvas.fill_text("Hello", -100, 50);  // The family does not resolve before `add_font`.
              canvas.add_font("Title", font);
              canvas.fill_text("Hello", 10, 50);
            }));
  EXPECT_NE(direct, draw_to_image([](Canvas& canvas) { canvas.fill_text("Hello", 10, 50); }));
}

/// Draws "l" in the font `css`. The family "Title" has only a regular face.
ImageData draw_with_regular_face(const char* css) {
  const Font font = Font::load(LUTIN_TEST_FONT);
  return draw_to_image([&](Canvas& canvas) {
    canvas.add_font("Title", font);
    canvas.set_font(css);
    canvas.fill_text("l", 50, 80);
  });
}

TEST(Fonts, SynthesizeAMissingBoldStyle) {
  EXPECT_GT(get_coverage(draw_with_regular_face("bold 60px Title")),
            get_coverage(draw_with_regular_face("60px Title")) * 1.2);
}

TEST(Fonts, SynthesizeAMissingItalicStyle) {
  EXPECT_GT(get_ink_bounds(draw_with_regular_face("italic 60px Title")).width(),
            get_ink_bounds(draw_with_regular_face("60px Title")).width() + 8);
}

TEST(Fonts, LoadErrorsNameTheFile) {
  const auto get_error_message = [](const auto& load) -> std::string {
    try {
      (void)load();
    } catch (const Error& error) {
      return error.what();
    }
    return "no error";
  };
  EXPECT_TRUE(get_error_message([] { return Font::load("nowhere.ttf"); }).starts_with("nowhere.ttf: "));
  const std::vector<std::byte> bytes = detail::read_file(LUTIN_TEST_FONT);
  for (const std::size_t byte_count : {std::size_t{0}, std::size_t{3}, std::size_t{300}, bytes.size() / 2}) {
    EXPECT_TRUE(get_error_message([&] {
                  return Font::decode(std::span(bytes).first(byte_count), "cut.ttf");
                }).starts_with("cut.ttf: "))
        << byte_count;
  }
}

TEST(Text, StaysWithinItsMeasuredBox) {
  for (const TextAlign align : {TextAlign::left, TextAlign::center, TextAlign::end}) {
    for (const TextBaseline baseline : {TextBaseline::alphabetic, TextBaseline::top, TextBaseline::hanging,
                                        TextBaseline::middle, TextBaseline::ideographic, TextBaseline::bottom}) {
      TextMetrics metrics;
      const IntRect ink = get_ink_bounds(draw_to_image([&](Canvas& canvas) {
        canvas.set_text_align(align);
        canvas.set_text_baseline(baseline);
        canvas.fill_text("Hig东", 100, 50);
        metrics = canvas.measure_text("Hig东");
      }));
      EXPECT_NEAR(ink.left, 100 - metrics.actual_bounding_box_left, 1.5);
      EXPECT_NEAR(ink.right, 100 + metrics.actual_bounding_box_right, 1.5);
      EXPECT_NEAR(ink.top, 50 - metrics.actual_bounding_box_ascent, 1);
      EXPECT_NEAR(ink.bottom, 50 + metrics.actual_bounding_box_descent, 1);
    }
  }
}

TEST(Text, IsAlignedByItsDirection) {
  const auto get_aligned_bounds = [](TextAlign align, Direction direction) {
    return get_ink_bounds(draw_to_image([&](Canvas& canvas) {
      canvas.set_text_align(align);
      canvas.set_direction(direction);
      canvas.fill_text("HH", 100, 50);
    }));
  };
  EXPECT_GE(get_aligned_bounds(TextAlign::start, Direction::ltr).left, 100);
  EXPECT_LE(get_aligned_bounds(TextAlign::start, Direction::rtl).right, 100);
  EXPECT_GE(get_aligned_bounds(TextAlign::end, Direction::rtl).left, 100);
  const IntRect centered = get_aligned_bounds(TextAlign::center, Direction::ltr);
  EXPECT_NEAR(centered.left + centered.right, 200, 1);
}

TEST(Text, SpacingIncreasesTheWidth) {
  Canvas canvas(1, 1);
  canvas.set_font("20px sans-serif");
  const double default_width = canvas.measure_text("AV é").width;
  canvas.set_letter_spacing("0.1em");
  canvas.set_word_spacing("5px");
  EXPECT_NEAR(canvas.measure_text("AV é").width, default_width + 4 * 2 + 5, 1e-5);
}

TEST(Text, KerningReducesTheWidth) {
  Canvas canvas(1, 1);
  canvas.set_font("20px sans-serif");
  canvas.set_letter_spacing("0.1em");
  canvas.set_word_spacing("5px");
  const double kerned = canvas.measure_text("AV").width;
  canvas.set_font_kerning(FontKerning::none);
  EXPECT_GT(canvas.measure_text("AV").width, kerned + 1);
}

TEST(Text, SyntheticSmallCapsAreScaledUppercase) {
  EXPECT_EQ(measure_width("é", "small-caps 20px sans-serif"), measure_width("É", "14px sans-serif"));
}

TEST(Text, IsScaledToTheMaximumWidth) {
  const auto get_bounds_for_max_width = [](double width) {
    return get_ink_bounds(draw_to_image([&](Canvas& canvas) { canvas.fill_text("HHHHHHHHHH", 10, 50, width); }));
  };
  for (const double width : {100, 20}) {
    EXPECT_NEAR(get_bounds_for_max_width(width).right, 10 + width, 1.5);
    EXPECT_NEAR(get_bounds_for_max_width(width).height(), get_bounds_for_max_width(1000).height(), 1);
  }
  for (const double width : {0.0, -1.0, double{NAN}}) EXPECT_TRUE(get_bounds_for_max_width(width).empty());
}

TEST(Text, HasTheSameCoverageOnEveryCodePath) {
  const auto measure_coverage = [](const auto& prepare) {
    return get_coverage(draw_to_image([&](Canvas& canvas) {
      canvas.set_font("30px sans-serif");
      canvas.translate(20, 50);
      prepare(canvas);
      canvas.fill_text("Hamburg", 0, 0);
    }));
  };
  const double expected = measure_coverage([](Canvas&) {});
  EXPECT_GT(expected, 500);
  EXPECT_NEAR(measure_coverage([](Canvas& canvas) { canvas.rotate(0.2); }), expected, expected * 0.05);
  EXPECT_NEAR(measure_coverage([](Canvas& canvas) { canvas.scale(1, -1); }), expected, expected * 0.05);
  EXPECT_NEAR(measure_coverage([](Canvas& canvas) { canvas.scale(1.25, 0.8); }), expected, expected * 0.05);
  EXPECT_NEAR(measure_coverage([](Canvas& canvas) {
                Gradient gradient = Canvas::create_linear_gradient(0, 0, 100, 0);
                gradient.add_color_stop(0, "red");
                canvas.set_fill_style(gradient);
              }),
              expected, expected * 0.05);
}

TEST(Text, IsAsSharpUnderAScaleAsAtThatSize) {
  EXPECT_EQ(draw_to_image([](Canvas& canvas) {
              canvas.scale(2, 2);
              canvas.set_font("10px sans-serif");
              canvas.fill_text("Sharp", 5, 25);
            }),
            draw_to_image([](Canvas& canvas) { canvas.fill_text("Sharp", 10, 50); }));
}

TEST(Text, IsInvariantUnderIntegerTranslation) {
  Random random(3);
  for (int iteration = 0; iteration < 20; ++iteration) {
    const Vec2 position(random.integer(-400, 400) / 16.0, random.integer(0, 400) / 16.0);
    const int x = random.integer(0, 50);
    const int y = random.integer(0, 50);
    Canvas moved(300, 200);
    moved.set_font("20px sans-serif");
    moved.fill_text("Wavy text", position + Vec2(x, y));
    EXPECT_EQ(moved.get_image_data(x, y, 200, 100),
              draw_to_image([&](Canvas& canvas) { canvas.fill_text("Wavy text", position); }));
  }
}

TEST(Text, IsOnWholePixelsInPixelArt) {
  const auto draw_at_x = [](double x) {
    return draw_to_image([&](Canvas& canvas) {
      detail::set_pixel_art(canvas, true);
      canvas.fill_text("Pixel", x, 50);
    });
  };
  EXPECT_EQ(draw_at_x(10.3), draw_at_x(10));
}

TEST(Text, AStrokeFollowsTheFill) {
  const IntRect fill = get_ink_bounds(draw_to_image([](Canvas& canvas) { canvas.fill_text("HEH", 20.3, 50.4); }));
  const IntRect stroke = get_ink_bounds(draw_to_image([](Canvas& canvas) {
    canvas.set_line_width(4);
    canvas.stroke_text("HEH", 20.3, 50.4);
  }));
  EXPECT_EQ(stroke, fill.inflated(2));
}

/// Returns a pixel of a red square emoji that is drawn at `angle` with a half-transparent blue fill.
Color sample_red_emoji(double angle) {
  return draw_to_image([&](Canvas& canvas) {
           canvas.set_font("60px sans-serif");
           canvas.set_fill_style("rgb(0 0 255 / 50%)");
           canvas.translate(50, 70);
           canvas.rotate(angle);
           canvas.fill_text("🟥", 0, 0);
         })
      .at(90, 55);
}

TEST(Text, EmojiIgnoreTheFillColor) {
  for (const double angle : {0.0, 0.3}) {
    const Color pixel = sample_red_emoji(angle);
    EXPECT_GT(pixel.r, 200);
    EXPECT_LT(pixel.b, 100);
  }
}

TEST(Text, EmojiUseTheFillAlpha) {
  for (const double angle : {0.0, 0.3}) EXPECT_NEAR(sample_red_emoji(angle).a, 128, 2);
}

TEST(Text, OffscreenTextCastsAShadow) {
  const IntRect ink = get_ink_bounds(draw_to_image([](Canvas& canvas) {
    canvas.set_shadow_color("black");
    canvas.set_shadow_offset_x(5000);
    canvas.fill_text("Far", -4990, 50);
  }));
  EXPECT_EQ(ink, get_ink_bounds(draw_to_image([](Canvas& canvas) { canvas.fill_text("Far", 10, 50); })));
}

TEST(Text, IsCompositedOnceUnderTheCopyOperator) {
  const auto draw_paragraph = [](Canvas& canvas) { canvas.fill_paragraph("a🟥\nb", {10, 40}); };
  EXPECT_EQ(draw_to_image(draw_paragraph), draw_to_image([&](Canvas& canvas) {
              canvas.clear("green");
              canvas.set_global_composite_operation(Composite::copy);
              draw_paragraph(canvas);
            }));
}

TEST(Text, DrawsNothingForExtremeValues) {
  const ImageData data = draw_to_image([](Canvas& canvas) {
    for (const double coordinate : {1e30, -1e30, 1e9, double{NAN}, HUGE_VAL}) {
      canvas.fill_text("a🟥", coordinate, 50);
      canvas.stroke_text("a🟥", 10, coordinate);
    }
    canvas.set_font("0px sans-serif");
    canvas.fill_text("a🟥", 10, 50);
    canvas.set_font("20px sans-serif");
    canvas.scale(1e300, 1e300);
    canvas.fill_text("a", 1, 1);
  });
  EXPECT_EQ(get_coverage(data), 0);
}

TEST(Text, ThrowsAboveTheLengthLimit) {
  Canvas canvas(1, 1);
  const std::string text((16 << 20) + 1, 'a');
  EXPECT_THROW(canvas.fill_text(text, 0, 0), Error);
  EXPECT_THROW((void)canvas.wrap_text(text, 10), Error);
}

void draw_mixed_scripts(Canvas& canvas) { canvas.fill_text("Tête 东 \u05d0", 10, 50); }

TEST(Text, IsIdenticalOnEveryThread) {
  const ImageData expected = draw_to_image(draw_mixed_scripts);
  std::array<ImageData, 3> results;
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (ImageData& result : results) threads.emplace_back([&] { result = draw_to_image(draw_mixed_scripts); });
  }
  for (const ImageData& result : results) EXPECT_EQ(result, expected);
}

TEST(Text, IsIdenticalAfterCacheEviction) {
  const ImageData expected = draw_to_image(draw_mixed_scripts);
  EXPECT_EQ(expected, draw_to_image([&](Canvas& canvas) {
              draw_mixed_scripts(canvas);
              Canvas other(100, 100);
              for (int step = 0; step < 1500; ++step) {
                other.set_font(Font(), 70 + step / 64.0);
                other.fill_text("W", 0, 90);
              }
            }));
}

class Paragraphs : public testing::Test {
 protected:
  Paragraphs() { canvas.set_font("20px sans-serif"); }
  /// The lines of `text`, at the width of `widest`.
  Lines wrap_to_width_of(std::string_view text, std::string_view widest) const {
    return canvas.wrap_text(text, canvas.measure_text(widest).width);
  }

 public:
  Canvas canvas{1, 1};
};

TEST_F(Paragraphs, BreakAtUax14Opportunities) {
  EXPECT_EQ(wrap_to_width_of("one two   three", "one two"), (Lines{"one two", "three"}));
  EXPECT_EQ(wrap_to_width_of("a well-known", "a well-kn"), (Lines{"a well-", "known"}));
  EXPECT_EQ(wrap_to_width_of("at 10\u00a0km", "at 10 k"), (Lines{"at", "10\u00a0km"}));
  EXPECT_EQ(wrap_to_width_of("东西南。北", "东西南"), (Lines{"东西", "南。北"}));
  EXPECT_EQ(wrap_to_width_of("a 🥐🥐🥐", "a 🥐🥐"), (Lines{"a 🥐🥐", "🥐"}));
}

TEST_F(Paragraphs, BreakAtEveryKindOfNewline) {
  EXPECT_EQ(canvas.wrap_text("a \r\n\r\n  b\rc\u2028d\n", HUGE_VAL), (Lines{"a", "", "  b", "c", "d"}));
  EXPECT_EQ(canvas.wrap_text("", 100), Lines());
}

TEST_F(Paragraphs, SplitAWordThatIsTooWide) {
  EXPECT_EQ(wrap_to_width_of("nnnnnnn i", "nnn"), (Lines{"nnn", "nnn", "n i"}));
}

TEST_F(Paragraphs, NeverSplitAGraphemeCluster) {
  for (const double width : {1.0, 0.0, -5.0}) {
    EXPECT_EQ(canvas.wrap_text("e\u0301 👩\u200d🚀x", width), (Lines{"e\u0301", "👩\u200d🚀", "x"}));
  }
}

/// Calls `check(text, width)` for 200 random paragraphs.
void for_each_random_paragraph(const auto& check) {
  constexpr std::array pieces{"AV", "office", " ", "  ", "-", "东", "\u05d0\u05d1", "é", "To.", "\n", "\u0628\u0628"};
  Random random(11);
  for (int iteration = 0; iteration < 200; ++iteration) {
    std::string text;
    for (int i = 0; i < 30; ++i) text += pieces[random.integer(0, pieces.size() - 1)];
    const double width = random.integer(30, 200);
    check(text, width);
  }
}

TEST_F(Paragraphs, NeverExceedTheWrapWidth) {
  for_each_random_paragraph([&](const std::string& text, double width) {
    for (const std::string_view line : canvas.wrap_text(text, width)) {
      EXPECT_LE(canvas.measure_text(line).width, width + 1e-6) << line;
    }
  });
}

TEST_F(Paragraphs, PreserveEveryVisibleCharacter) {
  const auto remove_whitespace = [](std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
  };
  for_each_random_paragraph([&](const std::string& text, double width) {
    std::string joined;
    for (const std::string_view line : canvas.wrap_text(text, width)) joined += line;
    EXPECT_EQ(remove_whitespace(joined), remove_whitespace(text));
  });
}

TEST_F(Paragraphs, AreDrawnAsTheirLines) {
  constexpr std::string_view text = "one extra\u00adordinary";
  const Wrap wrap{.width = 100, .line_height = 30};
  EXPECT_EQ(draw_to_image([&](Canvas& target) {
              target.set_text_align(TextAlign::center);
              target.fill_paragraph(text, {100, 30}, wrap);
            }),
            draw_to_image([](Canvas& target) {
              target.set_text_align(TextAlign::center);
              target.fill_text("one extra-", 100, 30);
              target.fill_text("ordinary", 100, 60);
            }));
}

TEST_F(Paragraphs, AreMeasuredAsTheirLines) {
  constexpr std::string_view text = "one extra\u00adordinary";
  const Wrap wrap{.width = 100, .line_height = 30};
  EXPECT_EQ(canvas.measure_paragraph(text, wrap), Vec2(canvas.measure_text("one extra-").width, 60));
  EXPECT_EQ(canvas.measure_paragraph("a\nb").y, 2 * 23);
}

}  // namespace
}  // namespace lutin
