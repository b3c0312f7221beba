// Pixels that move between the CPU and the GPU.
#include <gtest/gtest.h>

#include <optional>
#include <thread>

#include "graphics/canvas/screen.hpp"
#include "graphics/gl/renderer.hpp"
#include "system/platform/egl_context.hpp"

namespace lutin {
namespace {

TEST(GlTransfer, UploadsOnlyChangedTilesOfCpuCanvas) {
  for (const int max_texture_side : {4096, 512}) {
    const detail::gl::Renderer renderer(detail::make_offscreen_context());
    renderer.limit_texture_side(max_texture_side);
    Canvas source(1024, 1024);
    Canvas target = detail::make_canvas(renderer.make_surface({100, 1}));
    for (int i = 0; i < 100; ++i) {
      source.set_fill_style(Color(i, 0, 0));
      source.fill_rect(i * 10, i * 9, 32, 32);
      target.draw_image(source, i * 10, i * 9, 32, 32, i, 0, 32, 32);
    }
    const ImageData pixels = target.get_image_data(0, 0, 100, 1);
    for (int i = 0; i < 100; ++i) ASSERT_EQ(pixels.at(i, 0), Color(i, 0, 0));
    // One upload for each of the canvas's three bitmaps, where one for each draw would be 400 MiB.
    EXPECT_LT(renderer.usage().uploaded_bytes, 20 << 20);
    renderer.check_errors();
  }
}

TEST(GlTransfer, KeepsImageWhenLastCanvasIsDestroyedOnAnotherThread) {
  std::optional canvas =
      detail::make_canvas(detail::gl::Renderer(detail::make_offscreen_context()).make_surface({5, 5}));
  canvas->clear("red");
  const Image read_at_once = *canvas;
  canvas->clear("blue");
  const Image read_later = *canvas;
  std::thread([&] { canvas.reset(); }).join();
  EXPECT_EQ(read_at_once.data(), ImageData({5, 5}, "red"));
  const detail::gl::Renderer next(detail::make_offscreen_context());
  EXPECT_EQ(read_later.data(), ImageData({5, 5}, "blue"));
}

}  // namespace
}  // namespace lutin
