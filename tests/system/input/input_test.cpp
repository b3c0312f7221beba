#include "lutin/input.hpp"

#include <gtest/gtest.h>

#include "system/input/key_names.hpp"

namespace lutin {
namespace {

using Kind = InputEvent::Kind;

InputEvent make_axis_event(PadAxis axis, double position, int player = 0) {
  return {.kind = Kind::pad_axis, .axis = axis, .index = player, .value = {position, 0}};
}

/// Applies a press and a release of `key` within one tick.
void tap_key(Input& input, Key key) {
  input.apply({.kind = Kind::key_press, .key = key});
  input.apply({.kind = Kind::key_release, .key = key});
}

TEST(Input, RejectsReleaseOfKeyThatIsUp) {
  Input input;
  EXPECT_FALSE(input.apply({.kind = Kind::key_release, .key = Key::d}));
}

TEST(Input, SubTickTapSetsBothEdgesForOneTick) {
  Input input;
  tap_key(input, Key::d);
  EXPECT_TRUE(input.pressed(Key::d) && input.released(Key::d) && !input.held(Key::d));
  input.next_tick();
  EXPECT_FALSE(input.pressed(Key::d) || input.released(Key::d));
}

TEST(Input, SubTickTapSetsDirectionForOneTick) {
  Input input;
  tap_key(input, Key::d);
  EXPECT_EQ(input.direction(), Vec2(1, 0));
  input.next_tick();
  EXPECT_EQ(input.direction(), Vec2());
}

TEST(Input, KeyRepeatIsNotAPress) {
  Input input;
  input.apply({.kind = Kind::key_press, .key = Key::a});
  input.next_tick();
  input.apply({.kind = Kind::key_repeat, .key = Key::a});
  EXPECT_TRUE(input.repeated(Key::a) && !input.pressed(Key::a));
}

TEST(Input, BindingCodesRoundTrip) {
  std::vector<Binding> bindings = {Mouse::left, Mouse::forward, Rect(-1, 2.5, 3, 4)};
  for (std::size_t pad = 0; pad < detail::pad_control_count; ++pad) bindings.emplace_back(static_cast<Pad>(pad));
  for (int key = 0; key < 256; ++key) {
    if (!key_code(static_cast<Key>(key)).empty()) bindings.emplace_back(static_cast<Key>(key));
  }
  for (const Binding& binding : bindings)
    EXPECT_EQ(detail::binding_from_code(detail::get_binding_code(binding)), binding);
}

TEST(Input, KeyCodesFollowW3c) {
  EXPECT_EQ(key_code(Key::arrow_up), "ArrowUp");
  EXPECT_EQ(key_code(Key::f24), "F24");
  EXPECT_EQ(key_code(digit_key(0)), "Digit0");
}

TEST(Gamepad, IgnoresDeflectionInsideDeadZone) {
  Input input(0.25);
  input.apply(make_axis_event(PadAxis::left_x, 0.2));
  EXPECT_EQ(input.direction(), Vec2());
}

TEST(Gamepad, RescalesRadiallyOutsideDeadZone) {
  Input input(0.25);
  input.apply(make_axis_event(PadAxis::left_x, 0.375));
  input.apply(make_axis_event(PadAxis::left_y, -0.5));
  EXPECT_NEAR(input.direction().x, 0.3, 1e-12);
  EXPECT_NEAR(input.direction().y, -0.4, 1e-12);
}

TEST(Gamepad, ClampsStickToUnitLength) {
  Input input(0.25);
  input.apply(make_axis_event(PadAxis::left_x, 1));
  input.apply(make_axis_event(PadAxis::left_y, 1));
  EXPECT_NEAR(input.gamepad().left_stick().length(), 1, 1e-12);
}

TEST(Gamepad, HysteresisFiltersJitterAtThreshold) {
  Input input;
  int press_count = 0;
  for (const double position : {0.5, 0.6, 0.5, 0.6, 0.45, 0.6}) {
    input.next_tick();
    input.apply(make_axis_event(PadAxis::right_trigger, position));
    press_count += input.pressed(Pad::right_trigger) ? 1 : 0;
  }
  EXPECT_EQ(press_count, 1);
}

TEST(Action, IgnoresOtherPlayersGamepad) {
  const Action jump("Jump", {Key::space, Pad::south}, 1);
  Input input;
  input.apply({.kind = Kind::pad_press, .pad = Pad::south, .index = 0});
  EXPECT_FALSE(input.pressed(jump));
}

TEST(Action, IsHeldWhileAnyBindingIsHeld) {
  const Action jump("Jump", {Key::space, Pad::south}, 1);
  Input input;
  input.apply({.kind = Kind::pad_press, .pad = Pad::south, .index = 0});
  input.apply({.kind = Kind::pad_press, .pad = Pad::south, .index = 1});
  input.apply({.kind = Kind::key_press, .key = Key::space});
  EXPECT_TRUE(input.pressed(jump));
  input.next_tick();
  input.apply({.kind = Kind::key_release, .key = Key::space});
  EXPECT_TRUE(input.held(jump) && !input.released(jump));
  input.apply({.kind = Kind::pad_disconnect, .index = 1});
  EXPECT_TRUE(!input.held(jump) && input.released(jump));
}

TEST(Action, TouchZoneTracksTouchEnteringOrLeaving) {
  const Action fire("Fire", {Rect(0, 0, 50, 50)});
  Input input;
  const auto apply_touch = [&](Kind kind, Vec2 position) {
    input.next_tick();
    input.apply({.kind = kind, .index = 7, .value = position});
    return std::array{input.pressed(fire), input.held(fire), input.released(fire)};
  };
  EXPECT_EQ(apply_touch(Kind::touch, {10, 10}), (std::array{true, true, false}));
  EXPECT_EQ(apply_touch(Kind::touch, {20, 10}), (std::array{false, true, false}));
  EXPECT_EQ(apply_touch(Kind::touch, {60, 10}), (std::array{false, false, true}));
  EXPECT_EQ(apply_touch(Kind::touch, {40, 10}), (std::array{true, true, false}));
  EXPECT_EQ(apply_touch(Kind::lift, {}), (std::array{false, false, true}));
  input.next_tick();
  EXPECT_TRUE(input.touches().empty());
}

}  // namespace
}  // namespace lutin
