#include <gtest/gtest.h>

#include <lutin/lutin.hpp>

namespace lutin {
namespace {

using Kind = InputEvent::Kind;

/// Rows of 300 x 36, that start at the origin.
struct MenuTest : testing::Test {
  Menu menu{{150, 0}};
  Input input;
  Random random;
  std::string log;
  double level = 0.5;
  bool is_enabled = false;

  MenuTest() {
    menu.add("Play", [this] { log += "play "; });
    menu.add_slider("Volume", [this] { return level; }, [this](double value) { level = value; });
    menu.add_toggle("Lights", [this] { return is_enabled; }, [this](bool value) { is_enabled = value; });
    menu.on_back = [this] { log += "back "; };
  }

  void send(std::initializer_list<InputEvent> events = {}) {
    input.next_tick();
    for (const InputEvent& event : events) input.apply(event);
    menu.update({.input = input, .random = random, .dt = 0.01});
  }
  void tap(Key key) { send({{.kind = Kind::key_press, .key = key}, {.kind = Kind::key_release, .key = key}}); }
  void tap(Pad pad) { send({{.kind = Kind::pad_press, .pad = pad}, {.kind = Kind::pad_release, .pad = pad}}); }
};

TEST_F(MenuTest, HandlesKeyboard) {
  for (const Key key : {Key::enter, Key::arrow_up, Key::space, Key::w, Key::arrow_right, Key::escape}) tap(key);
  EXPECT_EQ(std::tuple(log, level, is_enabled), std::tuple("play back ", 0.55, true));
}

TEST_F(MenuTest, HandlesGamepad) {
  for (const Pad pad : {Pad::south, Pad::east, Pad::down}) tap(pad);
  EXPECT_EQ(log, "play back ");
  EXPECT_EQ(menu.selected(), 1);
}

TEST_F(MenuTest, HeldStickAutoRepeats) {
  tap(Pad::down);
  send({{.kind = Kind::pad_axis, .axis = PadAxis::left_x, .value = {-1, 0}}});
  for (int count = 0; count < 35; ++count) send();
  EXPECT_EQ(level, 0.45);
  for (int count = 0; count < 100; ++count) send();
  EXPECT_EQ(level, 0);
}

const InputEvent press{.kind = Kind::mouse_press};
const InputEvent release{.kind = Kind::mouse_release};
InputEvent move_to(int x, int y) { return {.kind = Kind::move, .value = {x, y}}; }

TEST_F(MenuTest, ReleaseOnAnotherRowActivatesNothing) {
  send({move_to(20, 10), press, move_to(20, 90), release});
  EXPECT_EQ(std::tuple(log, is_enabled), std::tuple("", false));
}

TEST_F(MenuTest, ClickActivatesItem) {
  send({move_to(20, 10), press, release, move_to(20, 90)});
  EXPECT_EQ(log, "play ");
}

TEST_F(MenuTest, ClickOnSliderLabelKeepsLevel) {
  send({move_to(20, 50), press, release});
  EXPECT_EQ(level, 0.5);
}

TEST_F(MenuTest, SliderDragContinuesOutsideRow) {
  send({move_to(176, 50), press});
  EXPECT_EQ(level, 0.2);
  send({move_to(900, 90), release});
  EXPECT_EQ(std::tuple(level, is_enabled), std::tuple(1.0, false));
}

}  // namespace
}  // namespace lutin
