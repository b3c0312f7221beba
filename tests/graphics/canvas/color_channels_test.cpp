#include <atomic>
#include <concepts>
#include <cstdint>

#include "fixture.hpp"

namespace lutin {
namespace {

static_assert(!std::constructible_from<Color, double, double, double>);
static_assert(!std::constructible_from<Color, float, float, float, float>);
static_assert(!std::constructible_from<Color, int, double, int>);
static_assert(!std::constructible_from<Color, int, int, int, double>);
static_assert(!std::constructible_from<Color, std::atomic<double>&, int, int>);
static_assert(std::constructible_from<Color, std::atomic<int>&, std::uint8_t, std::size_t>);

template <class Channel>
constexpr bool accepts_braced_channel = requires(Canvas canvas, Channel value) { canvas.clear({1, value, 0}); };
static_assert(accepts_braced_channel<int> && !accepts_braced_channel<double>);

template <class T>
constexpr bool accepts_zero = requires { T(0); };
static_assert(!accepts_zero<Color> && !accepts_zero<Paint>);

TEST(ColorChannels, ClampsIntegersOfAnyWidth) {
  EXPECT_EQ(Color(-1, 256, 128, 1000), Color("#00ff80"));
  EXPECT_EQ(Color(std::int64_t{1} << 32, 0xffffffffU, -(std::int64_t{1} << 32) + 9), Color("yellow"));
}

TEST(ColorChannels, RgbTakesFractions) {
  EXPECT_EQ(Color::rgb(1, 0.5, 0), Color(255, 128, 0));
  EXPECT_EQ(Color::rgb(2, -1, 0.2, 0.5), Color(255, 0, 51, 128));
}

}  // namespace
}  // namespace lutin
