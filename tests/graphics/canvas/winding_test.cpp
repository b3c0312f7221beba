// Coverage where a pixel holds winding numbers that are not consecutive, or that are very large.
#include "core/simd.hpp"
#include "fixture.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

Path repeat_path(const Path& path, int count) {
  Path repeated;
  for (int i = 0; i < count; ++i) repeated.add_path(path);
  return repeated;
}

TEST_P(Drawing, FillsSharedEdgeOfOppositeWindings) {
  for (const char* svg :
       {"M10 10 H50.5 V90 H10 Z M90 10 H50.5 V90 H90 Z", "M10 10 H90 V50.3 H10 Z M10 90 H90 V50.3 H10 Z",
        "M10 10 H90 V90 Z M10 10 V90 H90 Z", "M10 10 H50.5 V90 H90 V10 H50.5 V90 H10 Z"}) {
    for (const FillRule rule : {FillRule::nonzero, FillRule::evenodd}) {
      Canvas filled = make_canvas();
      filled.fill(Path(svg), rule);
      EXPECT_TRUE(has_color(filled, Rect(10, 10, 80, 80), black)) << svg;
      EXPECT_NEAR(sum_alpha(filled), 80 * 80, 0.1) << svg;
      Canvas clipped = make_canvas();
      clipped.clip(Path(svg), rule);
      clipped.fill_rect(clipped.bounds());
      EXPECT_TRUE(images_match(clipped, filled)) << svg;
    }
  }
}

TEST_P(Drawing, FillsRepeatedSubpathByFillRule) {
  for (const char* svg : {"M10 10 H90 V90 H10 Z", "M10.25 10.5 V80.75 H70.5 V10.5 Z", "M10 50 A40 40 0 1 1 50 90 Z"}) {
    Canvas once = make_canvas();
    once.fill(Path(svg));
    for (const int count : {2, 3, 64, 511, 512, 1023, 1024, 1025, 2048}) {
      for (const FillRule rule : {FillRule::nonzero, FillRule::evenodd}) {
        Canvas canvas = make_canvas();
        canvas.fill(repeat_path(Path(svg), count), rule);
        const bool is_empty = rule == FillRule::evenodd && count % 2 == 0;
        EXPECT_TRUE(is_empty ? has_color(canvas, canvas.bounds(), clear) : images_match(canvas, once, 10))
            << svg << " " << count;
      }
    }
  }
}

TEST_P(Drawing, FillsWindingNumber1024FromDistinctEdges) {
  for (const double spacing : {1.0 / 1024, 1.0 / 32}) {
    Canvas canvas = make_canvas();
    for (int i = 0; i < 1024; ++i) canvas.rect(Rect(5, 5, 90, 90).inset(i * spacing));
    canvas.fill();
    EXPECT_TRUE(has_color(canvas, Rect(5, 5, 90, 90), black)) << spacing;
  }
}

TEST_P(Drawing, ClipsToWindingNumber1024) {
  Canvas canvas = make_canvas();
  canvas.clip(repeat_path(Path("M10 10 H90 V90 H10 Z"), 1024));
  canvas.fill_rect(canvas.bounds());
  EXPECT_TRUE(has_color(canvas, Rect(10, 10, 80, 80), black));
}

TEST_P(Drawing, StrokesRepeatedSubpathOnce) {
  const auto stroke = [](int count) {
    Canvas canvas = make_canvas();
    canvas.set_line_width(9);
    canvas.stroke(repeat_path(Path("M10 20 H70 L40 80"), count));
    return canvas;
  };
  for (const int count : {2, 1024}) EXPECT_TRUE(images_match(stroke(count), stroke(1), 10)) << count;
}

TEST(Winding, GivesSamePixelsOnEverySimdTarget) {
  const auto draw = [] {
    Random random(1);
    Canvas canvas(100, 100);
    for (const int count : {3, 127, 128, 129, 400}) {
      canvas.begin_path();
      for (int i = 0; i < count; ++i)
        canvas.ellipse(50, 50, 40, 30 + random.uniform(), count, 0, tau, count == 3 && i == 1);
      canvas.set_fill_style(Color(count, 0, 255, 100));
      canvas.fill();
    }
    return read_pixels(canvas);
  };
  const ImageData expected = draw();
  for (const std::int64_t target : detail::get_simd_targets()) {
    detail::use_simd_target(target);
    EXPECT_TRUE(draw() == expected) << target;
  }
  detail::use_simd_target(0);
}

}  // namespace
}  // namespace lutin
