// Glyphs of the COLR table. "A" is drawn at 40 px with its origin at (20, 80), so a pixel is 25 font units.
#include <gtest/gtest.h>

#include "graphics/text/font_builder.hpp"

namespace lutin::test {
namespace {

using detail::IntRect;

constexpr int one = 0x4000;  ///< As an F2DOT14.
constexpr int red_index = 0;
constexpr int blue_index = 1;
constexpr int text_color_index = 0xffff;
constexpr int square_glyph = 2;  ///< The whole em.
constexpr int bar_glyph = 3;     ///< 20 x 10 px.
constexpr Color red = {255, 0, 0};
constexpr Color blue = {0, 0, 255};

/// A paint whose first field is the offset of `child`, and whose other `fields` have 16 bits.
std::string make_paint(int format, const std::vector<std::int64_t>& fields, const std::string& child) {
  return encode_integers(1, {format}) + encode_integers(3, {4 + 2 * std::ssize(fields)}) + encode_integers(2, fields) +
         child;
}

std::string make_solid(int palette_index) { return encode_integers(1, {2}) + encode_integers(2, {palette_index, one}); }
std::string clip_to_glyph(int glyph_id, const std::string& paint) { return make_paint(10, {glyph_id}, paint); }
std::string make_red_bar() { return clip_to_glyph(bar_glyph, make_solid(red_index)); }

/// From red to blue, over the em square.
std::string make_gradient(int format, const std::vector<std::int64_t>& geometry, int extend = 0) {
  const std::string line =
      encode_integers(1, {extend}) + encode_integers(2, {2, 0, red_index, one, one, blue_index, one});
  return clip_to_glyph(square_glyph, make_paint(format, geometry, line));
}

std::string make_composite(const std::string& source, int mode, const std::string& backdrop) {
  return encode_integers(1, {32}) + encode_integers(3, {8}) + encode_integers(1, {mode}) +
         encode_integers(3, {8 + std::ssize(source)}) + source + backdrop;
}

/// A table of version 1 in which "A" is `paint`.
std::string make_table(const std::string& paint, const std::vector<std::string>& layers = {},
                       const std::string& clip_list = "") {
  constexpr std::int64_t header_size = 34;
  const std::string glyph_list = encode_integers(4, {1}) + encode_integers(2, {1}) + encode_integers(4, {10}) + paint;
  std::string layer_list = encode_integers(4, {std::ssize(layers)});
  std::string layer_paints;
  for (const std::string& layer : layers) {
    layer_list += encode_integers(4, {4 + 4 * std::ssize(layers) + std::ssize(layer_paints)});
    layer_paints += layer;
  }
  const std::string body = glyph_list + layer_list + layer_paints;
  const std::int64_t clip_offset = clip_list.empty() ? 0 : header_size + std::ssize(body);
  return encode_integers(2, {1}) + std::string(12, '\0') +
         encode_integers(4, {header_size, header_size + std::ssize(glyph_list), clip_offset, 0, 0}) + body + clip_list;
}

std::string make_layers(int count) { return encode_integers(1, {1, count}) + encode_integers(4, {0}); }

/// Without its colors, "A" is a square of 2 x 2 px.
Font make_color_font(const std::string& table) {
  const std::string palette = encode_integers(2, {0, 2, 1, 2, 0, 14, 0}) + encode_integers(4, {0x0000ffff, 0xff0000ff});
  return make_font(
      {{.glyphs = {{.width = 50, .height = 50}, {.width = 1000, .height = 1000}, {.width = 500, .height = 250}},
        .extra_tables = {{"COLR", table}, {"CPAL", palette}}}});
}

ImageData render_glyph(const std::string& table, Color text_color = {0, 0, 0}) {
  return render_image([&](Canvas& canvas) {
    canvas.set_font(make_color_font(table), 40);
    canvas.set_fill_style(text_color);
    canvas.fill_text("A", 20, 80);
  });
}

/// Expects the pixel at (`x`, `y`) to be the mix of red and blue at `offset`.
void expect_gradient_offset(const ImageData& image, int x, int y, double offset) {
  EXPECT_NEAR(image.at(x, y).b, 255 * offset, 2) << x << ", " << y;
  EXPECT_NEAR(image.at(x, y).r, 255 * (1 - offset), 2) << x << ", " << y;
}

TEST(ColorGlyphs, DrawLayersBottomUp) {
  const ImageData image =
      render_glyph(make_table(make_layers(2), {clip_to_glyph(square_glyph, make_solid(blue_index)), make_red_bar()}));
  EXPECT_EQ(image.at(39, 70), red);
  EXPECT_EQ(image.at(40, 70), blue);
  EXPECT_EQ(measure_coverage(image).bounds, (IntRect{20, 40, 60, 80}));
}

TEST(ColorGlyphs, DrawVersion0WithTheTextColor) {
  const std::string table = encode_integers(2, {0, 1, 0, 14, 0, 20, 2}) + encode_integers(2, {1, 0, 2}) +
                            encode_integers(2, {square_glyph, text_color_index, bar_glyph, red_index});
  const ImageData image = render_glyph(table, {0, 255, 0, 128});
  EXPECT_EQ(image.at(30, 75), Color(255, 0, 0, 128));
  EXPECT_EQ(image.at(50, 50), Color(0, 255, 0, 128));
}

TEST(ColorGlyphs, ApplyEachTransformFormat) {
  const auto get_bounds = [](int format, const std::vector<std::int64_t>& fields) {
    return measure_coverage(render_glyph(make_table(make_paint(format, fields, make_red_bar())))).bounds;
  };
  EXPECT_EQ(get_bounds(14, {250, 500}), (IntRect{30, 50, 50, 60}));
  EXPECT_EQ(get_bounds(16, {one / 2, one * 3 / 2}), (IntRect{20, 65, 30, 80}));
  EXPECT_EQ(get_bounds(22, {one / 2, 500, 250}), (IntRect{30, 70, 40, 75}));
  EXPECT_EQ(get_bounds(24, {one / 2}), (IntRect{10, 60, 20, 80}));
  EXPECT_EQ(get_bounds(28, {one / 4, 0}), (IntRect{10, 70, 40, 80}));
}

TEST(ColorGlyphs, ExtendALinearGradient) {
  const auto render_with = [](int extend) {
    return render_glyph(make_table(make_gradient(4, {0, 0, 250, 0, 0, 100}, extend)));
  };
  expect_gradient_offset(render_with(0), 22, 60, 0.25);
  expect_gradient_offset(render_with(0), 32, 60, 1);
  expect_gradient_offset(render_with(1), 32, 60, 0.25);
  expect_gradient_offset(render_with(2), 32, 60, 0.75);
}

TEST(ColorGlyphs, DrawARadialGradient) {
  const ImageData image = render_glyph(make_table(make_gradient(6, {0, 0, 250, 0, 0, 750})));
  expect_gradient_offset(image, 21, 78, 0);
  expect_gradient_offset(image, 39, 79, 0.475);
}

TEST(ColorGlyphs, DrawASweepGradientCounterclockwise) {
  const ImageData image = render_glyph(make_table(make_gradient(8, {500, 500, -one, one})));
  expect_gradient_offset(image, 50, 49, 0.125);
  expect_gradient_offset(image, 29, 70, 0.625);
}

TEST(ColorGlyphs, CompositeInIsolation) {
  constexpr int source_in = 5;
  constexpr int screen = 13;
  const ImageData masked = render_glyph(make_table(make_composite(make_solid(blue_index), source_in, make_red_bar())));
  EXPECT_EQ(masked.at(30, 75), blue);
  EXPECT_EQ(measure_coverage(masked).area, 200);
  const std::string blue_square = clip_to_glyph(square_glyph, make_solid(blue_index));
  EXPECT_EQ(render_glyph(make_table(make_composite(make_red_bar(), screen, blue_square))).at(30, 75),
            Color(255, 0, 255));
}

TEST(ColorGlyphs, AreClippedToTheirClipBox) {
  const std::string clip_list = encode_integers(1, {1}) + encode_integers(2, {0, 1, 1, 1}) + encode_integers(3, {12}) +
                                encode_integers(1, {1}) + encode_integers(2, {250, 0, 500, 750});
  EXPECT_EQ(measure_coverage(render_glyph(make_table(make_solid(red_index), {}, clip_list))).bounds,
            (IntRect{30, 50, 40, 80}));
}

TEST(ColorGlyphs, AreMeasuredByTheirLayers) {
  Canvas canvas(1, 1);
  canvas.set_font(make_color_font(make_table(make_red_bar())), 40);
  EXPECT_NEAR(canvas.measure_text("A").actual_bounding_box_right, 20, 1);
  EXPECT_NEAR(canvas.measure_text("A").actual_bounding_box_ascent, 10, 1);
}

TEST(ColorGlyphs, FallBackToTheOutlineIfInvalid) {
  const std::string self_reference = encode_integers(1, {11}) + encode_integers(2, {1});
  const std::string valid = make_table(make_red_bar());
  std::string exponential_tree = make_red_bar();
  for (int i = 0; i < 40; ++i)
    exponential_tree = make_composite("", 3, exponential_tree);  // Both operands are one paint.
  for (const std::string& table : {make_table(self_reference), make_table(make_solid(red_index)),
                                   make_table(clip_to_glyph(bar_glyph, make_solid(9))),
                                   valid.substr(0, valid.size() - 8), make_table(exponential_tree)}) {
    EXPECT_NEAR(measure_coverage(render_glyph(table)).area, 4, 0.1);
  }
}

}  // namespace
}  // namespace lutin::test
