// The parts of the CSS color parser that have their own source files: named colors and color functions.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/css.hpp"

namespace lutin::detail {

/// Red, green and blue. Each is in [0, 1] for a color inside the sRGB gamut.
using Channels = std::array<double, 3>;

[[nodiscard]] Channels hsl_to_rgb(double degrees, double saturation, double lightness);
/// Clamps `rgb` and `alpha` to [0, 1], and rounds them to 8 bits.
[[nodiscard]] Color to_color(const Channels& rgb, double alpha);

[[nodiscard]] std::optional<Color> find_named_color(std::string_view name);
/// Consumes the arguments and the closing parenthesis of the color function `name`, such as "rgb", from `css`.
[[nodiscard]] std::optional<Color> take_color_function(std::string_view name, CssScanner& css);

}  // namespace lutin::detail
