#include "lutin/property.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <limits>

#include "lutin/error.hpp"

namespace lutin::test {
namespace {

/// Stores `value` in a property, and reads it as `T`.
template <class T>
T read_as(double value) {
  Property group;
  group.set("count", Property(value));
  return group.get<T>("count", 0);
}

TEST(Property, ReadsTheLimitsOfEachIntegerType) {
  EXPECT_EQ(read_as<std::uint8_t>(255), 255);
  EXPECT_EQ(read_as<std::int8_t>(-128), -128);
  EXPECT_EQ(read_as<int>(0x1p31 - 1), std::numeric_limits<int>::max());
  EXPECT_EQ(read_as<std::uint32_t>(0x1p32 - 1), std::numeric_limits<std::uint32_t>::max());
  EXPECT_EQ(read_as<std::int64_t>(-0x1p63), std::numeric_limits<std::int64_t>::min());
  EXPECT_EQ(read_as<std::uint64_t>(0x1p63), std::uint64_t{1} << 63);
}

TEST(Property, ThrowsForAnIntegerOutsideTheRequestedType) {
  EXPECT_THROW(read_as<std::uint8_t>(256), Error);
  EXPECT_THROW(read_as<std::int8_t>(-129), Error);
  EXPECT_THROW(read_as<int>(0x1p31), Error);
  EXPECT_THROW(read_as<unsigned>(-1), Error);
  EXPECT_THROW(read_as<std::int64_t>(0x1p63), Error);
  EXPECT_THROW(read_as<std::uint64_t>(-1), Error);
  EXPECT_THROW(read_as<std::uint64_t>(0x1p64), Error);
  EXPECT_THROW(static_cast<void>(Property(5e9).integer()), Error);
}

TEST(Property, ThrowsIfAnIntegerIsRequestedFromANonInteger) {
  EXPECT_THROW(read_as<int>(0.5), Error);
  EXPECT_THROW(read_as<int>(std::numeric_limits<double>::quiet_NaN()), Error);
  EXPECT_THROW(read_as<std::int64_t>(std::numeric_limits<double>::infinity()), Error);
}

TEST(Property, ThrowsIfAFloatWouldOverflow) {
  EXPECT_THROW(read_as<float>(-1e39), Error);
  EXPECT_EQ(read_as<float>(0.1), 0.1F);
  EXPECT_EQ(read_as<double>(1e39), 1e39);
}

}  // namespace
}  // namespace lutin::test
