// Clips that are nested deeply, as when `restore` is never called.
#include "fixture.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

void clip_to_disc(Canvas& canvas, Vec2 center, double radius) {
  canvas.begin_path();
  canvas.arc(center.x, center.y, radius, 0, tau);
  canvas.clip();
}

/// Clips away the pixel with `index` in row-major order.
void clip_out_pixel(Canvas& canvas, int index) {
  canvas.begin_path();
  canvas.rect(canvas.bounds());
  const int row = index / canvas.width();
  canvas.rect(index % canvas.width(), row, 1, 1);
  canvas.clip(FillRule::evenodd);
}

TEST_P(Drawing, AppliesEveryOneOf40000NestedClips) {
  Canvas canvas = make_canvas({20, 20});
  for (int i = 0; i < 40'000; ++i) {
    clip_out_pixel(canvas, i == 0 ? 0 : 1 + i % 199);
    if (i >= 200) fill_rect(canvas, canvas.bounds(), red);
  }
  EXPECT_TRUE(has_color(canvas, Rect(0, 0, 20, 10), clear));
  EXPECT_TRUE(has_color(canvas, Rect(0, 10, 20, 10), red));
}

TEST_P(Drawing, RestoresEachDepthOfNestedClips) {
  Canvas canvas = make_canvas({20, 20});
  for (int depth = 0; depth < 150; ++depth) {
    canvas.save();
    clip_out_pixel(canvas, depth);
  }
  for (int depth = 150; depth > 0; --depth) {
    canvas.clear();
    canvas.save();
    clip_out_pixel(canvas, 399);
    canvas.fill_rect(canvas.bounds());
    canvas.restore();
    ASSERT_EQ(sum_alpha(canvas), 399 - depth);
    canvas.restore();
  }
}

TEST_P(Drawing, AntiAliasesMergedClips) {
  Canvas nested = make_canvas();
  Canvas single = make_canvas();
  clip_to_disc(single, {50, 50}, 30);
  clip_to_disc(nested, {50, 50}, 30);
  for (int i = 0; i < 20; ++i) clip_to_disc(nested, {45 + i / 2.0, 50}, 40);
  for (Canvas* canvas : {&nested, &single}) canvas->fill_rect(canvas->bounds());
  EXPECT_TRUE(images_match(nested, single, 1));
}

}  // namespace
}  // namespace lutin
