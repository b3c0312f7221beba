#include "allocations.hpp"
#include "core/workers.hpp"
#include "fixture.hpp"

namespace lutin {
namespace {

TEST_P(Drawing, SteadyFrameDoesNotAllocate) {
  // With more threads, it is nondeterministic which thread's scratch buffers grow for the largest shape.
  detail::limit_workers(1);
  Canvas canvas = make_canvas({200, 200});
  Canvas offscreen = make_canvas();
  const ImageData data({30, 30}, red);
  const auto frame = [&] {
    offscreen.clear();
    draw_random_shapes(offscreen, Random(1), 10);
    canvas.clear();
    canvas.put_image_data(data, 0, 150);
    canvas.draw_image(offscreen, 90, 90);
    draw_random_shapes(canvas, Random(2), 150);
    canvas.flush();
  };
  for (int i = 0; i < 6; ++i) frame();
  const auto before = test::get_new_count();
  for (int i = 0; i < 5; ++i) frame();
  EXPECT_EQ(test::get_new_count() - before, 0);
  detail::limit_workers(0);
}

}  // namespace
}  // namespace lutin
