#include <gtest/gtest.h>

#include "lutin/canvas.hpp"
#include "lutin/parallax.hpp"
#include "lutin/random.hpp"

namespace lutin {
namespace {

Random unused_random(0);

TEST(ParallaxScroll, RepeatsSeamlesslyAtAnyOffset) {
  ImageData stripes({256, 4}, "red");
  stripes.at(7, 0) = "blue";
  const auto render_at_offset = [&](double distance) {
    Parallax layer{.image = Image(stripes), .speed = distance};
    layer.step(1);
    Canvas canvas(700, 6);
    layer.draw(canvas, {unused_random});
    return canvas.snapshot().data();
  };
  EXPECT_EQ(render_at_offset(3).at(4 + 512, 2), Color("blue"));
  EXPECT_EQ(render_at_offset(256'000'003), render_at_offset(3));
  const ImageData fractional_pixels = render_at_offset(3.37);
  for (int x = 0; x < 700; ++x) EXPECT_EQ(fractional_pixels.at(x, 5), Color("red"));
}

TEST(ParallaxScroll, ScalesCanvasTranslationByFollow) {
  ImageData stripes({16, 4}, "red");
  stripes.at(7, 0) = "blue";
  const Parallax layer{.image = Image(stripes), .follow = {0.25, 0}};
  Canvas canvas(40, 4);
  canvas.translate(-1608, -50);
  layer.draw(canvas, {unused_random});
  const ImageData pixels = canvas.snapshot().data();
  for (int x = 0; x < 40; ++x) EXPECT_EQ(pixels.at(x, 0), Color(x % 16 == 5 ? "blue" : "red")) << x;
}

}  // namespace
}  // namespace lutin
