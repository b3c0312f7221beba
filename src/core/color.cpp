#include "lutin/color.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/color_syntax.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace {

/// Maps `fraction` in [0, 1] to [0, 255]. NaN gives 0.
int to_level(double fraction) {
  // The bias rounds a tie up even if floating-point error has made it slightly smaller.
  constexpr double half = 0.5 + 1e-9;
  return fraction > 0 ? static_cast<int>(std::min(fraction, 1.0) * 255 + half) : 0;
}

constexpr int invalid_digit = 16;
constexpr auto hex_values = [] {
  std::array<std::uint8_t, 256> values{};
  for (std::size_t c = 0; c < values.size(); ++c) {
    const std::size_t value = std::string_view("0123456789abcdef").find(detail::to_lower(static_cast<char>(c)));
    values[c] = static_cast<std::uint8_t>(std::min<std::size_t>(value, invalid_digit));
  }
  return values;
}();

std::optional<Color> parse_hex_color(std::string_view digits) {
  int digit_bits = 0;
  const auto parse_channel = [&](std::size_t high, std::size_t low) {
    const int high_nibble = hex_values[static_cast<unsigned char>(digits[high])];
    const int low_nibble = hex_values[static_cast<unsigned char>(digits[low])];
    digit_bits |= high_nibble | low_nibble;
    return (high_nibble * 16 + low_nibble) & 255;
  };
  Color color;
  switch (digits.size()) {
    case 3: color = {parse_channel(0, 0), parse_channel(1, 1), parse_channel(2, 2)}; break;
    case 4: color = {parse_channel(0, 0), parse_channel(1, 1), parse_channel(2, 2), parse_channel(3, 3)}; break;
    case 6: color = {parse_channel(0, 1), parse_channel(2, 3), parse_channel(4, 5)}; break;
    case 8: color = {parse_channel(0, 1), parse_channel(2, 3), parse_channel(4, 5), parse_channel(6, 7)}; break;
    default: return std::nullopt;
  }
  return digit_bits < invalid_digit ? std::optional(color) : std::nullopt;
}

}  // namespace

Color detail::to_color(const Channels& rgb, double alpha) {
  return {to_level(rgb[0]), to_level(rgb[1]), to_level(rgb[2]), to_level(alpha)};
}

std::optional<Color> detail::CssScanner::take_color() {
  CssScanner lookahead = *this;
  std::optional<Color> color;
  if (const std::string_view function = lookahead.take_function(); !function.empty()) {
    color = take_color_function(function, lookahead);
  } else if (const std::string_view word = lookahead.take_word(); !word.empty()) {
    color = find_named_color(word);
  } else {
    color = parse_hex_color(lookahead.take_hash());
  }
  if (color) *this = lookahead;
  return color;
}

Color::Color(std::string_view css) {
  const std::optional<Color> color = parse(css);
  if (!color) throw Error(fmt::format("Color: css must be a CSS color, got \"{}\"", css));
  *this = *color;
}

std::optional<Color> Color::parse(std::string_view css) {
  // Fast path: hex and named colors need no scanner.
  if (const auto color = css.starts_with('#') ? parse_hex_color(css.substr(1)) : detail::find_named_color(css))
    return color;

  detail::CssScanner scanner(css);
  const std::optional<Color> color = scanner.take_color();
  return scanner.at_end() ? color : std::nullopt;
}

Color Color::rgb(double red, double green, double blue, double alpha) {
  return detail::to_color({red, green, blue}, alpha);
}

Color Color::hsl(double hue, double saturation, double lightness, double alpha) {
  return detail::to_color(detail::hsl_to_rgb(hue, saturation, lightness), alpha);
}

Color Color::with_alpha(double alpha) const { return {r, g, b, to_level(alpha)}; }

std::string Color::css() const {
  if (a == 255) return fmt::format("#{:02x}{:02x}{:02x}", r, g, b);
  // Uses two decimals, unless the alpha needs three to round-trip.
  const double short_alpha = std::round(a / 2.55) / 100;
  return fmt::format("rgba({}, {}, {}, {})", r, g, b,
                     to_level(short_alpha) == a ? short_alpha : std::round(a / 0.255) / 1000);
}

Color lerp(Color from, Color to, double t) {
  // Weighting by alpha, as CSS does, keeps a fade to transparent from passing through gray.
  const double alpha = from.a + (to.a - from.a) * t;
  const double weight = alpha > 0 ? to.a * t / alpha : t;
  const auto mix = [weight](int start, int end) { return (start + (end - start) * weight) / 255; };
  return detail::to_color({mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b)}, alpha / 255);
}

}  // namespace lutin
