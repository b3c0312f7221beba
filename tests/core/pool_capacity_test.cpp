#include <gtest/gtest.h>

#include "lutin/pool.hpp"

namespace lutin {
namespace {

TEST(PoolCapacity, RejectsItemWhenFull) {
  Pool<int> pool(3);
  for (const int value : {1, 2, 3}) pool.add(value);
  EXPECT_EQ(pool.add(4), nullptr);
}

TEST(PoolCapacity, RemovesItemWithoutReallocating) {
  Pool<int> pool(3);
  const int* first_item = pool.add(1);
  pool.add(2);
  pool.add(3);
  EXPECT_EQ(pool.remove_if([](int value) { return value == 2; }), 1);
  EXPECT_EQ(&pool[0], first_item);
  EXPECT_EQ(pool[1], 3);
}

}  // namespace
}  // namespace lutin
