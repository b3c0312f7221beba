#include <gtest/gtest.h>

#include <lutin/input.hpp>
#include <lutin/widgets.hpp>
#include <variant>

namespace lutin {
namespace {

using Edit = std::variant<std::string, Key>;

const std::string graphemes[] = {
    "e\u0301\u0323",                                                           // A letter with two accents
    "\U0001F1EF\U0001F1F5",                                                    // A flag
    "\U0001F44D\U0001F3FD",                                                    // A skin tone
    "\U0001F469\u200D\U0001F469\u200D\U0001F467",                              // A family
    "\u2764\uFE0F\u200D\U0001F525",                                            // A variation selector and a joiner
    "1\uFE0F\u20E3",                                                           // A keycap
    "\U0001F3F4\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F",  // A flag of tags
    "\u1112\u1161\u11AB",                                                      // Hangul jamo
    "\u0915\u094D\u0937\u093F",                                                // A Devanagari conjunct
    "\u0E19\u0E49\u0E33",                                                      // Thai
};

std::string apply_edits(const std::vector<Edit>& edits, int max_length = 256) {
  TextField field("", {0, 0, 100, 20});
  field.max_length = max_length;
  field.focus();
  for (const Edit& edit : edits) {
    Input input;
    if (const Key* key = std::get_if<Key>(&edit)) {
      input.apply({.kind = InputEvent::Kind::key_press, .key = *key});
    } else {
      input.apply({.kind = InputEvent::Kind::text, .text = std::get<std::string>(edit)});
    }
    field.update(input);
  }
  field.accept();
  return field.text;
}

TEST(TextFieldGraphemes, BackspaceErasesOne) {
  for (const std::string& grapheme : graphemes) EXPECT_EQ(apply_edits({grapheme, grapheme, Key::backspace}), grapheme);
}

TEST(TextFieldGraphemes, DeleteErasesOne) {
  for (const std::string& grapheme : graphemes)
    EXPECT_EQ(apply_edits({grapheme, grapheme, Key::home, Key::delete_forward}), grapheme);
}

TEST(TextFieldGraphemes, ArrowsMoveByOne) {
  for (const std::string& grapheme : graphemes) {
    EXPECT_EQ(apply_edits({grapheme, Key::arrow_left, "<", Key::arrow_right, ">"}),
              std::string("<").append(grapheme).append(">"));
  }
}

TEST(TextFieldGraphemes, MaxLengthCountsThem) {
  for (const std::string& grapheme : graphemes) {
    const std::string two = grapheme + grapheme;
    EXPECT_EQ(apply_edits({two + grapheme}, 2), two);
    EXPECT_EQ(apply_edits({"z", Key::home, two}, 2), grapheme + "z");
  }
}

TEST(TextFieldGraphemes, FullFieldAcceptsAccentForLastLetter) {
  EXPECT_EQ(apply_edits({"ab", "\u0301", "c"}, 2), "ab\u0301");
}

TEST(TextFieldGraphemes, CaretLeavesGraphemeThatInsertionJoined) {
  EXPECT_EQ(apply_edits({"\u0301", Key::home, "e", "x"}), "e\u0301x");
}

TEST(TextFieldGraphemes, MaxLengthBoundsCombiningMarks) {
  std::string marks = "a";
  for (int count = 0; count < 100'000; ++count) marks += "\u0301";
  EXPECT_LT(apply_edits({marks}, 3).size(), 200);
}

}  // namespace
}  // namespace lutin
