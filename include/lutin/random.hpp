#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "lutin/geometry.hpp"

namespace lutin {

/// A seeded pseudorandom number generator (PRNG) whose output is identical on every platform. A copy continues with the
/// same sequence as the original.
///
/// The evaluation order of function arguments is unspecified, so write `Vec2{random.uniform(), random.uniform()}` with
/// braces, which evaluate left to right, or draw each number in a separate statement.
class Random {
 public:
  /// Each `stream` of a `seed` is an independent sequence, so that, for example, particles do not affect level
  /// generation.
  explicit Random(std::uint64_t seed = 0, std::uint64_t stream = 0);

  /// Returns 64 random bits, from Blackman and Vigna's xoshiro256++.
  std::uint64_t bits() {
    const auto [a, b, c, d] = state_;
    state_ = {a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17), std::rotl(b ^ d, 45)};
    return std::rotl(a + d, 23) + a;
  }

  /// Returns a uniform value in [0, 1).
  double uniform() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53; }
  /// Returns a uniform value between `low` and `high`.
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  /// Returns a uniform integer between `low` and `high` inclusive. The bounds may be in either order.
  int integer(int low, int high);
  /// Returns a uniform index in [0, `count`). Throws Error if `count` is 0.
  std::size_t index(std::size_t count);
  /// Returns true with `probability`, in [0, 1].
  bool chance(double probability) { return uniform() < probability; }
  /// Returns a sample of the normal distribution with `mean` and the standard deviation `deviation`.
  double gaussian(double mean = 0, double deviation = 1);

  /// Returns a unit vector with a uniform angle.
  Vec2 direction();
  /// Returns a uniform point inside `rect`.
  Vec2 point_in(const Rect& rect) { return {uniform(rect.x, rect.right()), uniform(rect.y, rect.bottom())}; }
  /// Returns a uniform point inside `circle`.
  Vec2 point_in(const Circle& circle);

  /// Returns a reference to a random element of `items`: a vector, span or `std::array`. Throws Error if it is empty.
  template <class Items>
  auto pick(Items& items) -> decltype(items[items.size()]) {
    return items[index(items.size())];
  }
  /// Returns a copy of a random element of the temporary `items`, since a reference would dangle.
  template <class Items>
  auto pick(const Items&& items) {
    return pick(items);
  }
  /// Returns a copy of a random element of `items`, a C array or a braced list: `pick({"red", "gold"})`.
  template <class Item, std::size_t N>
  Item pick(const Item (&items)[N]) {
    return items[index(N)];
  }
  /// Shuffles `items`, a vector, span or `std::array`, in place (Fisher-Yates).
  template <class Items>
  void shuffle(Items&& items) {
    using std::swap;
    for (std::size_t remaining = items.size(); remaining > 1; --remaining)
      swap(items[remaining - 1], items[index(remaining)]);
  }

  friend bool operator==(const Random&, const Random&) = default;

 private:
  std::uint64_t generate_below(std::uint64_t count);

  std::array<std::uint64_t, 4> state_;
};

}  // namespace lutin
