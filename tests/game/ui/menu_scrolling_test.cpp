#include "game/ui/menu_fixture.hpp"

namespace lutin::test {
namespace {

struct MenuScrolling : MenuFixture {
  int chosen_index = -1;

  MenuScrolling() {
    for (int index = 0; index < 30; ++index) menu->add("Item", [this, index] { chosen_index = index; });
    send({});
  }

  int click_first_row() {
    click(20, 10);
    return chosen_index;
  }
  /// The visible row that is highlighted, or -1.
  [[nodiscard]] int find_highlighted_row() const {
    const ImageData pixels = draw();
    for (int row = 0; row < 5; ++row) {
      if (pixels.at(20, row * 36 + 18) == menu->style.accent) return row;
    }
    return -1;
  }
};

TEST_F(MenuScrolling, EndsAboveBottomOfCanvas) { EXPECT_EQ(menu->box(), Rect(0, 0, 300, 180)); }

TEST_F(MenuScrolling, ObeysMaxHeight) {
  menu->max_height = 110;
  EXPECT_EQ(menu->box().height, 108);
}

TEST_F(MenuScrolling, KeysKeepSelectionInView) {
  for (int count = 1; count <= 30; ++count) {
    tap(Key::arrow_down);
    ASSERT_EQ(find_highlighted_row(), std::min(count % 30, 4));
  }
  tap(Key::arrow_up);
  tap(Key::arrow_up);
  EXPECT_EQ(find_highlighted_row(), 3);
}

TEST_F(MenuScrolling, SelectBringsItemIntoView) {
  menu->select(20);
  EXPECT_EQ(find_highlighted_row(), 4);
  EXPECT_EQ(click_first_row(), 16);
}

TEST_F(MenuScrolling, WheelAccumulatesFractionsOfNotch) {
  for (int count = 0; count < 10; ++count) turn_wheel(0.75);
  EXPECT_EQ(menu->selected(), 7);
  EXPECT_EQ(click_first_row(), 7);
}

TEST_F(MenuScrolling, WheelStopsAtBothEnds) {
  turn_wheel(1e300);
  EXPECT_EQ(click_first_row(), 25);
  turn_wheel(-1e300);
  EXPECT_EQ(click_first_row(), 0);
}

TEST_F(MenuScrolling, DraggingRowsScrollsWithoutClicking) {
  send({move_to(20, 160), press, move_to(20, 160 - 3 * 36), release});
  EXPECT_EQ(chosen_index, -1);
  EXPECT_EQ(click_first_row(), 3);
}

TEST_F(MenuScrolling, DraggingScrollbarReachesLastItem) {
  send({move_to(295, 10), press, move_to(500, 400), release});
  EXPECT_EQ(chosen_index, -1);
  EXPECT_EQ(click_first_row(), 25);
}

}  // namespace
}  // namespace lutin::test
