#include <gtest/gtest.h>

#include <lutin/lutin.hpp>

namespace lutin {
namespace {

using Kind = InputEvent::Kind;

Input make_input(std::initializer_list<InputEvent> events) {
  Input input;
  for (const InputEvent& event : events) input.apply(event);
  return input;
}

const InputEvent move_inside{.kind = Kind::move, .value = {5, 5}};
const InputEvent move_outside{.kind = Kind::move, .value = {500, 5}};
const InputEvent press{.kind = Kind::mouse_press};
const InputEvent release{.kind = Kind::mouse_release};
InputEvent make_key_event(Key key) { return {.kind = Kind::key_press, .key = key}; }
InputEvent make_text_event(const char* text) { return {.kind = Kind::text, .text = text}; }

constexpr Rect box(0, 0, 100, 20);

TEST(Button, ClickMustStayInsideBox) {
  Button button("Go", box);
  EXPECT_TRUE(button.update(make_input({move_inside, press, release, move_outside})));
  EXPECT_FALSE(button.update(make_input({move_inside, press, move_outside, release})));
  EXPECT_FALSE(button.update(make_input({move_outside, press, move_inside, release})));
}

TEST(NumberField, CommitsOnlyNumbersClampedToRange) {
  const auto get_value_after = [](std::initializer_list<InputEvent> events) {
    NumberField field("", box, 5, 0, 100);
    field.update(make_input({move_inside, press, release}));
    field.update(make_input(events));
    return field.value;
  };
  EXPECT_EQ(get_value_after({make_text_event("1x2,5"), make_key_event(Key::enter)}), 12.5);
  EXPECT_EQ(get_value_after({make_text_event("999"), move_outside, press}), 100);
  EXPECT_EQ(get_value_after({make_text_event("1.2.3"), make_key_event(Key::tab)}), 5);
  EXPECT_EQ(get_value_after({make_text_event("7"), make_key_event(Key::escape)}), 5);
  EXPECT_EQ(get_value_after({make_text_event("7")}), 5);
  EXPECT_EQ(get_value_after({make_text_event("7"), make_key_event(Key::arrow_up)}), 8);
}

TEST(TextField, EditsMultibyteCharactersUpToMaxLength) {
  TextField field("", box, "old");
  field.max_length = 4;
  field.focus();
  EXPECT_TRUE(
      field.update(make_input({make_text_event("aé东b!"), make_key_event(Key::arrow_left),
                               make_key_event(Key::backspace), make_text_event("ß"), make_key_event(Key::enter)})));
  EXPECT_EQ(field.text, "aéßb");
  EXPECT_TRUE(field.editing() && !field.focused());
}

TEST(TextField, DrawsComposition) {
  TextField field("", box);
  field.focus();
  const auto render = [&] {
    Canvas canvas(100, 20);
    field.draw(canvas);
    return canvas.snapshot().data();
  };
  const ImageData empty = render();
  EXPECT_FALSE(field.update(make_input({{.kind = Kind::compose, .text = "dong"}, make_key_event(Key::enter)})));
  EXPECT_NE(render(), empty);
}

TEST(TextField, IgnoresKeysDuringComposition) {
  TextField field("", box);
  field.focus();
  EXPECT_FALSE(field.update(make_input({{.kind = Kind::compose, .text = "dong"}, make_key_event(Key::enter)})));
  EXPECT_TRUE(field.update(make_input({make_text_event("东"), make_key_event(Key::enter)})));
  EXPECT_EQ(field.text, "东");
}

}  // namespace
}  // namespace lutin
