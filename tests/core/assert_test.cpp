// Assertions are enabled here in every build type.
#ifndef LUTIN_ASSERTIONS
#define LUTIN_ASSERTIONS
#endif
#include "lutin/assert.hpp"

#include <gtest/gtest.h>

#include <string>
#include <type_traits>

#include "core/buffer.hpp"

namespace lutin {
namespace {

/// Has internal linkage, so that the linker cannot substitute a Buffer instantiation without assertions.
struct Element {
  int value;
};

constexpr int halve_even(int value) {
  LUTIN_ASSERT(value % 2 == 0);
  return value / 2;
}
constexpr int assertion_line = __LINE__ - 3;

template <int Value>
concept HalvesAtCompileTime = requires { typename std::integral_constant<int, halve_even(Value)>; };

TEST(Assert, EvaluatesConditionOnce) {
  int evaluation_count = 0;
  const auto evaluate = [&] { return ++evaluation_count; };
  LUTIN_ASSERT(evaluate() > 0);
  EXPECT_EQ(evaluation_count, 1);
}

TEST(Assert, IsCheckedInConstantExpressions) {
  EXPECT_TRUE(HalvesAtCompileTime<4>);
  EXPECT_FALSE(HalvesAtCompileTime<3>);
}

TEST(AssertDeathTest, FailureAbortsWithDiagnostic) {
  EXPECT_DEATH_IF_SUPPORTED(halve_even(3),
                            "assert_test.cpp:" + std::to_string(assertion_line) + ": assertion failed: value % 2 == 0");
}

TEST(AssertDeathTest, BufferRejectsIndexBeyondSize) {
  detail::Buffer<Element> buffer;
  buffer.reserve(8);
  buffer.resize(2);
  EXPECT_DEATH_IF_SUPPORTED(buffer[2].value = 1, "index < size_");
}

TEST(AssertDeathTest, EmptyBufferRejectsBack) {
  detail::Buffer<Element> buffer;
  EXPECT_DEATH_IF_SUPPORTED(buffer.back().value = 1, "assertion failed");
}

}  // namespace
}  // namespace lutin
