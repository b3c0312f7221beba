// Color is four bytes with straight alpha, the layout of ImageData. It converts implicitly from CSS text.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lutin {

/// An integer, or a type that converts to one. Floating-point channels go to `Color::rgb`.
template <class T>
concept IntegerChannel = requires(const T& value) {
  { +value } -> std::integral;
};

/// An 8-bit sRGB color with straight alpha. The default is transparent.
struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  constexpr Color() = default;
  /// Each channel is an integer, clamped to [0, 255]. A floating-point argument does not compile, since its range
  /// could be [0, 1] or [0, 255].
  template <IntegerChannel Alpha = int>
  constexpr Color(const IntegerChannel auto& red, const IntegerChannel auto& green, const IntegerChannel auto& blue,
                  const Alpha& alpha = 255)
      : r(clamp_channel(+red)), g(clamp_channel(+green)), b(clamp_channel(+blue)), a(clamp_channel(+alpha)) {}
  /// Parses `css`, such as "tomato", "#f63" or "rgb(255 99 71 / 50%)". Throws Error if it is not a CSS color.
  Color(std::string_view css);
  Color(const char* css) : Color(std::string_view(css)) {}
  Color(const std::string& css) : Color(std::string_view(css)) {}
  /// Rejects `Color(0)`, which would be a null string.
  Color(std::nullptr_t) = delete;

  /// Returns the CSS color `css`, or nullopt if it is invalid.
  [[nodiscard]] static std::optional<Color> parse(std::string_view css);
  /// Each channel is clamped to [0, 1]: `Color::rgb(1, 0.5, 0)` is orange.
  [[nodiscard]] static Color rgb(double red, double green, double blue, double alpha = 1);
  /// `hue` is in degrees, as in CSS. `saturation`, `lightness` and `alpha` are in [0, 1].
  [[nodiscard]] static Color hsl(double hue, double saturation, double lightness, double alpha = 1);

  /// Returns this color with opacity `alpha`, clamped to [0, 1].
  [[nodiscard]] Color with_alpha(double alpha) const;
  /// Serializes as a canvas does: "#rrggbb", or "rgba(r, g, b, a)" if the color is not opaque.
  [[nodiscard]] std::string css() const;

  friend constexpr bool operator==(Color, Color) = default;

 private:
  static constexpr std::uint8_t clamp_channel(std::integral auto value) {
    if (value <= 0) return 0;
    return value > 255 ? 255 : static_cast<std::uint8_t>(value);
  }
};

/// Interpolates from `from` (`t` = 0) to `to` (`t` = 1) with premultiplied alpha, as CSS does.
[[nodiscard]] Color lerp(Color from, Color to, double t);

}  // namespace lutin
