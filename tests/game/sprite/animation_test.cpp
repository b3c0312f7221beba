#include <gtest/gtest.h>

#include <lutin/animation.hpp>
#include <type_traits>

namespace lutin {
namespace {

/// An animation that is the only owner of its sheet, and shows the second of two frames.
Animation make_animation() {
  Animation animation(Sheet::grid(Image(ImageData({2, 1}, "red")), {.cell = {1, 1}}).clip());
  animation.step(0.1);
  return animation;
}

static_assert(std::is_same_v<decltype(make_animation().clip()), Clip>);
static_assert(std::is_same_v<decltype(make_animation().sprite()), Sprite>);
static_assert(std::is_same_v<decltype(std::declval<Animation&>().clip()), const Clip&>);
static_assert(std::is_same_v<decltype(std::declval<Animation&>().sprite()), const Sprite&>);

TEST(Animation, AccessorResultsOutliveTemporary) {
  const Clip& clip = make_animation().clip();
  const Sprite& sprite = make_animation().sprite();
  EXPECT_DOUBLE_EQ(clip.period(), 0.2);
  EXPECT_EQ(sprite.source, Rect(1, 0, 1, 1));
}

}  // namespace
}  // namespace lutin
