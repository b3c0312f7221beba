// Glyph positioning in pixel art, under extreme scales, and with geometric precision.
#include <gtest/gtest.h>

#include "graphics/canvas/screen.hpp"
#include "graphics/text/font_builder.hpp"

namespace lutin::test {
namespace {

/// At 8 px, "!" is a bar of 1 x 6 px with an advance of 2.6 px, and a space is 3.2 px.
Font make_pixel_font() {
  return make_font(
      {{.first_character = ' ', .glyphs = {{.advance = 400}, {.advance = 325, .width = 125, .height = 750}}}});
}

void expect_whole_pixels(double expected_area, const std::function<void(Canvas&)>& configure) {
  const CoverageStats stats = measure_coverage(render_image([&](Canvas& canvas) {
    detail::set_pixel_art(canvas, true);
    canvas.set_font(make_pixel_font(), 8);
    canvas.translate(80.3, 50.6);
    configure(canvas);
    canvas.fill_text("!! ! !!", 0, 0);
  }));
  EXPECT_EQ(stats.partial_pixel_count, 0);
  EXPECT_EQ(stats.area, expected_area);
}

TEST(PixelFonts, SnapWithAnyAlignment) {
  for (const TextAlign align : {TextAlign::left, TextAlign::center, TextAlign::right})
    expect_whole_pixels(30, [&](Canvas& canvas) { canvas.set_text_align(align); });
}

TEST(PixelFonts, SnapWithFractionalSpacing) {
  expect_whole_pixels(30, [](Canvas& canvas) {
    canvas.set_letter_spacing("0.3px");
    canvas.set_word_spacing("1.7px");
  });
}

TEST(PixelFonts, SnapUnderAScale) {
  expect_whole_pixels(270, [](Canvas& canvas) { canvas.scale(3, 3); });
}

TEST(PixelFonts, SnapWhenDrawnAsOutlines) {
  expect_whole_pixels(30, [](Canvas& canvas) { canvas.scale(-1, 1); });
  expect_whole_pixels(30, [](Canvas& canvas) { canvas.transform(0, 1, -1, 0, 0, 0); });
}

TEST(PixelFonts, SnapWithGeometricPrecision) {
  expect_whole_pixels(30, [](Canvas& canvas) { canvas.set_text_rendering(TextRendering::geometric_precision); });
}

TEST(PixelFonts, ASmoothFontKeepsItsSubpixelPositionsInPixelArt) {
  const auto render = [](bool pixel_art) {
    return render_image([&](Canvas& canvas) {
      detail::set_pixel_art(canvas, pixel_art);
      canvas.fill_text("HELLO little world", 10, 50);
    });
  };
  EXPECT_EQ(render(true), render(false));
}

constexpr double scales[] = {1e-6, 1e-3, 10, 1e3, 1e7};

TEST(FontScale, AParagraphLooksTheSameInAnyUnit) {
  const auto measure_at = [](double scale, FontVariantCaps caps) {
    return measure_coverage(render_image([&](Canvas& canvas) {
      canvas.scale(scale, scale);
      canvas.set_font(Font(), 24 / scale);
      canvas.set_font_variant_caps(caps);
      canvas.set_text_baseline(TextBaseline::top);
      canvas.fill_paragraph("Ten metres to go", Vec2(5, 5) / scale, {.width = 160 / scale});
    }));
  };
  for (const FontVariantCaps caps : {FontVariantCaps::normal, FontVariantCaps::small_caps}) {
    const CoverageStats expected = measure_at(1, caps);
    for (const double scale : scales) {
      const CoverageStats actual = measure_at(scale, caps);
      EXPECT_NEAR(actual.area / expected.area, 1, 0.03) << scale;
      EXPECT_LT((actual.centroid - expected.centroid).length(), 1.5) << scale;
    }
  }
}

TEST(FontScale, MetricsAreProportionalToTheSize) {
  Canvas canvas(1, 1);
  canvas.set_font(Font(), 1000);
  const TextMetrics expected = canvas.measure_text("Hig");
  for (const double size : {1e-7, 0.024, 0.9, 5.0, 24000.0, 1e8}) {
    canvas.set_font(Font(), size);
    const TextMetrics actual = canvas.measure_text("Hig");
    for (const auto member :
         {&TextMetrics::width, &TextMetrics::actual_bounding_box_right, &TextMetrics::actual_bounding_box_ascent,
          &TextMetrics::actual_bounding_box_descent, &TextMetrics::font_bounding_box_ascent,
          &TextMetrics::font_bounding_box_descent, &TextMetrics::em_height_ascent, &TextMetrics::hanging_baseline}) {
      EXPECT_NEAR(actual.*member / size, expected.*member / 1000, 0.002) << size;
    }
  }
}

TEST(GeometricPrecision, FollowsAFractionalY) {
  const auto get_centroid_y = [](double size, double y, bool stroked) {
    const ImageData image = render_image([&](Canvas& canvas) {
      canvas.set_font(Font(), size);
      canvas.set_text_rendering(TextRendering::geometric_precision);
      if (stroked) return canvas.stroke_text("HE", 10, y);
      canvas.fill_text("HE", 10, y);
    });
    return measure_coverage(image).centroid.y;
  };
  for (const double size : {14, 48, 110}) {
    for (const bool stroked : {false, true}) {
      for (const double offset : {-0.3, 0.2, 0.45, 0.7, 0.95})
        EXPECT_NEAR(get_centroid_y(size, 90 + offset, stroked) - get_centroid_y(size, 90, stroked), offset, 0.15)
            << size;
    }
  }
}

}  // namespace
}  // namespace lutin::test
