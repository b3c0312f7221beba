#include <gtest/gtest.h>

#include <lutin/ease.hpp>

namespace lutin {
namespace {

TEST(Ease, IsContinuousFromZeroToOne) {
  using namespace ease;
  for (const Ease function :
       {Ease(linear), Ease(in_bounce), out_quad, out_cubic, out_sine, out_back, out_elastic, out_bounce, in_out_sine}) {
    EXPECT_NEAR(function(0), 0, 1e-9);
    EXPECT_NEAR(function(1), 1, 1e-9);
    for (int index = 0; index < 1000; ++index)
      ASSERT_NEAR(function(index / 1000.0), function((index + 1) / 1000.0), 0.02);
  }
}

}  // namespace
}  // namespace lutin
