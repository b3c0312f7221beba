#include "lutin/random.hpp"

#include <algorithm>
#include <cmath>

#include "lutin/assert.hpp"
#include "lutin/error.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

/// One step of SplitMix64: a bijective hash that maps adjacent inputs to unrelated outputs.
std::uint64_t split_mix64(std::uint64_t x) {
  x += 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

}  // namespace

Random::Random(std::uint64_t seed, std::uint64_t stream) {
  // Two consecutive words determine `seed` and `stream`, so distinct pairs have distinct states.
  std::uint64_t previous_word = split_mix64(seed);
  std::uint64_t current_word = split_mix64(previous_word ^ stream);
  for (std::uint64_t& word : state_) {
    word = previous_word + split_mix64(current_word);
    previous_word = std::exchange(current_word, word);
  }
}

std::uint64_t Random::generate_below(std::uint64_t count) {
  LUTIN_ASSERT(count > 0);
  // Rejection sampling: the lowest 2^64 % `count` values would cause modulo bias.
  for (;;) {
    const std::uint64_t value = bits();
    if (value >= count || value >= (0 - count) % count) return value % count;
  }
}

int Random::integer(int low, int high) {
  const std::int64_t first = std::min(low, high);
  const auto count = static_cast<std::uint64_t>(std::max(low, high) - first + 1);
  return static_cast<int>(first + static_cast<std::int64_t>(generate_below(count)));
}

std::size_t Random::index(std::size_t count) {
  if (count == 0) throw Error("Random::index: count must be > 0, got 0 (cannot pick from an empty range)");
  return static_cast<std::size_t>(generate_below(count));
}

double Random::gaussian(double mean, double deviation) {
  const double radius = std::sqrt(-2 * math::log(1 - uniform()));
  return mean + deviation * radius * direction().x;
}

Vec2 Random::direction() { return Vec2::polar(tau * uniform()); }

Vec2 Random::point_in(const Circle& circle) {
  const double distance = circle.radius * std::sqrt(uniform());
  return circle.center + direction() * distance;
}

}  // namespace lutin
