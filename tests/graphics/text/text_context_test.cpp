#include "graphics/text/text_context.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "allocations.hpp"
#include "lutin/canvas.hpp"

namespace lutin::detail {
namespace {

TEST(TextContexts, DoNotInvalidateEachOthersLines) {
  TextContext first;
  TextContext second;
  const Line line = first.get_shaper({}, nullptr).shape("A");
  const int expected_id = line.glyphs[0].id;
  EXPECT_NE(second.get_shaper({}, nullptr).shape("B").glyphs[0].id, expected_id);
  EXPECT_EQ(line.glyphs[0].id, expected_id);
}

TEST(TextContexts, AllowACanvasToMoveBetweenThreads) {
  const auto draw_first = [](Canvas& canvas) {
    canvas.set_font("20px sans-serif");
    canvas.set_lang("fr");
    canvas.fill_text("Tête", 10, 30);
  };
  Canvas expected(100, 100);
  Canvas actual(100, 100);
  draw_first(expected);
  std::thread(draw_first, std::ref(actual)).join();  // The thread's context is destroyed before the draw is flushed.
  expected.fill_text("à tête", 10, 70);
  actual.fill_text("à tête", 10, 70);
  EXPECT_EQ(actual.get_image_data(0, 0, 100, 100), expected.get_image_data(0, 0, 100, 100));
}

TEST(TextContexts, StayWarmForANewCanvas) {
  const auto count_allocations = [] {
    Canvas canvas(1, 1);
    const auto initial_count = test::get_new_count();
    canvas.set_font("17px sans-serif");
    (void)canvas.measure_text("Score: 12");
    (void)canvas.measure_paragraph("Tête \u05d0 extra\u00adordinary", {.width = 60});
    return test::get_new_count() - initial_count;
  };
  EXPECT_GT(count_allocations(), 0);
  EXPECT_EQ(count_allocations(), 0);
}

}  // namespace
}  // namespace lutin::detail
