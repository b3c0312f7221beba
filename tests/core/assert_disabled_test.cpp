// Assertions are disabled here in every build type.
#undef LUTIN_ASSERTIONS
#ifndef NDEBUG
#define NDEBUG
#endif
#include <gtest/gtest.h>

#include "lutin/assert.hpp"

namespace lutin {
namespace {

TEST(Assert, DoesNotEvaluateConditionWhenDisabled) {
  int evaluation_count = 0;
  const auto evaluate = [&] { return ++evaluation_count; };
  LUTIN_ASSERT(evaluate() < 0);
  EXPECT_EQ(evaluation_count, 0);
}

}  // namespace
}  // namespace lutin
