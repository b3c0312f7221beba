// Regression tests for defects that fuzzing found.
#include <gtest/gtest.h>

#include "ascii_image.hpp"

namespace lutin::test {
namespace {

using namespace std::string_view_literals;

TEST(FuzzRegression, NullInFontFamilyFollowsCss) {
  Canvas canvas(1, 1);
  canvas.set_font("9px 'a \0'"sv);
  EXPECT_EQ(canvas.font(), "9px \"a \ufffd\"");
}

TEST(FuzzRegression, EffectErrorDoesNotSplitAUtf8Sequence) {
  EXPECT_EQ(get_error_message([] { return Effect("float\u00a0x;"); }),
            "effect:1: this line has a character that is not ASCII, which GLSL allows only in comments");
}

}  // namespace
}  // namespace lutin::test
