// Parses the color functions of CSS Color 4, and converts each color space to sRGB.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/color_syntax.hpp"
#include "lutin/geometry.hpp"
#include "lutin/math.hpp"

namespace lutin::detail {
namespace {

using Matrix = std::array<Channels, 3>;

Channels operator*(const Matrix& m, const Channels& c) {
  const auto dot_row = [&](const Channels& r) { return r[0] * c[0] + r[1] * c[1] + r[2] * c[2]; };
  return {dot_row(m[0]), dot_row(m[1]), dot_row(m[2])};
}

Channels map_channels(const Channels& c, auto curve) { return {curve(c[0]), curve(c[1]), curve(c[2])}; }

/// Applies `curve` to each channel, extended to negative values by odd symmetry.
Channels apply_transfer_function(const Channels& c, double (*curve)(double)) {
  return map_channels(c, [curve](double v) { return std::copysign(curve(std::abs(v)), v); });
}

double srgb_encode(double v) { return v <= 0.0031308 ? v * 12.92 : 1.055 * math::pow(v, 1 / 2.4) - 0.055; }
double srgb_decode(double v) { return v <= 0.04045 ? v / 12.92 : math::pow((v + 0.055) / 1.055, 2.4); }
double a98_decode(double v) { return math::pow(v, 563.0 / 256); }
double prophoto_decode(double v) { return v <= 1.0 / 32 ? v / 16 : math::pow(v, 1.8); }
double rec2020_decode(double v) { return v < 0.0812429 ? v / 4.5 : math::pow((v + 0.0992968) / 1.0992968, 1 / 0.45); }

// Each matrix converts to linear sRGB.
constexpr Matrix xyz_d65{
    {{3.2409699, -1.5373832, -0.4986108}, {-0.9692436, 1.8759675, 0.0415551}, {0.0556301, -0.2039770, 1.0569715}}};
constexpr Matrix xyz_d50{
    {{3.1341360, -1.6173863, -0.4906619}, {-0.9787955, 1.9162546, 0.0334427}, {0.0719554, -0.2289768, 1.4053861}}};
constexpr Matrix display_p3{
    {{1.2249402, -0.2249402, 0}, {-0.0420570, 1.0420570, 0}, {-0.0196376, -0.0786360, 1.0982736}}};
constexpr Matrix a98{{{1.3983557, -0.3983557, 0}, {0, 1, 0}, {0, -0.0429290, 1.0429290}}};
constexpr Matrix prophoto{
    {{2.0343808, -0.7276358, -0.3067450}, {-0.2288257, 1.2317425, -0.0029168}, {-0.0085588, -0.1532667, 1.1618255}}};
constexpr Matrix rec2020{
    {{1.6604910, -0.5876411, -0.0728499}, {-0.1245505, 1.1328999, -0.0083494}, {-0.0181508, -0.1005789, 1.1187297}}};
constexpr Matrix lms_to_linear{
    {{4.0767417, -3.3077116, 0.2309699}, {-1.2684380, 2.6097574, -0.3413194}, {-0.0041961, -0.7034186, 1.7076147}}};

Channels from_linear(Channels c) { return apply_transfer_function(c, srgb_encode); }
Channels from_rgb(Channels c) { return {c[0] / 255, c[1] / 255, c[2] / 255}; }
Channels from_hsl(Channels c) { return hsl_to_rgb(c[0], c[1] / 100, c[2] / 100); }
Channels from_xyz(Channels c) { return from_linear(xyz_d65 * c); }

Channels from_hwb(Channels c) {
  const double white = std::max(c[1], 0.0);
  const double black = std::max(c[2], 0.0);
  const double total = std::max(white + black, 100.0);
  return map_channels(hsl_to_rgb(c[0], 1, 0.5),
                      [&](double channel) { return (channel * (total - white - black) + white) / total; });
}

Channels from_lab(Channels c) {
  const double y = (std::clamp(c[0], 0.0, 100.0) + 16) / 116;
  const Channels xyz = map_channels({y + c[1] / 500, y, y - c[2] / 200},
                                    [](double f) { return f > 6.0 / 29 ? f * f * f : (116 * f - 16) * 27 / 24389; });
  return from_linear(xyz_d50 * Channels{xyz[0] * 0.9642957, xyz[1], xyz[2] * 0.8251046});
}

Channels from_oklab(Channels c) {
  constexpr Matrix oklab_to_lms{{{1, 0.3963378, 0.2158038}, {1, -0.1055613, -0.0638542}, {1, -0.0894842, -1.2914855}}};
  c[0] = std::clamp(c[0], 0.0, 1.0);
  return from_linear(lms_to_linear * map_channels(oklab_to_lms * c, [](double v) { return v * v * v; }));
}

Channels from_polar(Channels c) {
  const Vec2 ab = Vec2::polar(std::fmod(c[2], 360) * pi / 180, std::max(c[1], 0.0));
  return {c[0], ab.x, ab.y};
}

/// A sentinel for `full_scale` that marks the channel as an angle.
constexpr double hue_channel = 0;

struct ColorSpace {
  std::string_view name;
  Channels (*to_srgb)(Channels);
  Channels full_scale = {1, 1, 1};  ///< The value of 100% for each channel.
};

constexpr auto color_functions = std::to_array<ColorSpace>({
    {"rgb", from_rgb, {255, 255, 255}},
    {"rgba", from_rgb, {255, 255, 255}},
    {"hsl", from_hsl, {hue_channel, 100, 100}},
    {"hsla", from_hsl, {hue_channel, 100, 100}},
    {"hwb", from_hwb, {hue_channel, 100, 100}},
    {"lab", from_lab, {100, 125, 125}},
    {"lch", [](Channels c) { return from_lab(from_polar(c)); }, {100, 150, hue_channel}},
    {"oklab", from_oklab, {1, 0.4, 0.4}},
    {"oklch", [](Channels c) { return from_oklab(from_polar(c)); }, {1, 0.4, hue_channel}},
});

/// The color spaces that color() accepts.
constexpr auto predefined_spaces = std::to_array<ColorSpace>({
    {"srgb", [](Channels c) { return c; }},
    {"srgb-linear", from_linear},
    {"display-p3", [](Channels c) { return from_linear(display_p3 * apply_transfer_function(c, srgb_decode)); }},
    {"display-p3-linear", [](Channels c) { return from_linear(display_p3 * c); }},
    {"a98-rgb", [](Channels c) { return from_linear(a98 * apply_transfer_function(c, a98_decode)); }},
    {"prophoto-rgb", [](Channels c) { return from_linear(prophoto * apply_transfer_function(c, prophoto_decode)); }},
    {"rec2020", [](Channels c) { return from_linear(rec2020 * apply_transfer_function(c, rec2020_decode)); }},
    {"xyz", from_xyz},
    {"xyz-d65", from_xyz},
    {"xyz-d50", [](Channels c) { return from_linear(xyz_d50 * c); }},
});

const ColorSpace* find_color_space(const auto& spaces, std::string_view name) {
  for (const ColorSpace& space : spaces) {
    if (is_keyword(name, space.name)) return &space;
  }
  return nullptr;
}

struct Component {
  enum class Type : std::uint8_t { number, percentage, none };
  double value = 0;
  Type type = Type::number;
};

std::optional<Component> take_component(CssScanner& css, double full_scale) {
  const std::optional<Quantity> quantity = css.take_quantity();
  if (!quantity) return css.take_keyword("none") ? std::optional(Component{0, Component::Type::none}) : std::nullopt;
  if (quantity->unit.empty()) return Component{quantity->value};
  if (full_scale == hue_channel) {
    if (const std::optional<double> degrees = quantity->degrees()) return Component{*degrees};
  } else if (quantity->unit == "%") {
    return Component{quantity->value * full_scale / 100, Component::Type::percentage};
  }
  return std::nullopt;
}

/// The legacy comma-separated syntax applies only to rgb() and hsl(), and is stricter about units.
bool is_valid_legacy_syntax(const ColorSpace& space, const std::array<Component, 3>& components,
                            const Component& alpha) {
  using enum Component::Type;
  if (components[0].type == none || alpha.type == none || components[1].type != components[2].type) return false;
  if (space.to_srgb == from_rgb) return components[0].type == components[1].type;
  return space.to_srgb == from_hsl && components[1].type == percentage;
}

}  // namespace

Channels hsl_to_rgb(double degrees, double saturation, double lightness) {
  const double hue_sector = std::fmod(degrees, 360) / 30 + 12;
  lightness = std::clamp(lightness, 0.0, 1.0);
  const double half_chroma = std::clamp(saturation, 0.0, 1.0) * std::min(lightness, 1 - lightness);
  return map_channels({0, 8, 4}, [&](double phase) {
    const double k = phase + hue_sector - 12 * std::floor((phase + hue_sector) / 12);
    return lightness - half_chroma * std::clamp(std::min(k - 3, 9 - k), -1.0, 1.0);
  });
}

std::optional<Color> take_color_function(std::string_view name, CssScanner& css) {
  const ColorSpace* space = is_keyword(name, "color") ? find_color_space(predefined_spaces, css.take_word())
                                                      : find_color_space(color_functions, name);
  if (space == nullptr) return std::nullopt;

  std::array<Component, 3> components;
  bool has_commas = false;
  for (std::size_t i = 0; i < components.size(); ++i) {
    if (i == 1) has_commas = css.take(',');
    if (i == 2 && has_commas && !css.take(',')) return std::nullopt;
    const std::optional<Component> component = take_component(css, space->full_scale[i]);
    if (!component) return std::nullopt;
    components[i] = *component;
  }
  const std::optional<Component> alpha = css.take(has_commas ? ',' : '/') ? take_component(css, 1) : Component{1};
  if (!alpha || !css.take_close() || (has_commas && !is_valid_legacy_syntax(*space, components, *alpha)))
    return std::nullopt;
  return to_color(space->to_srgb({components[0].value, components[1].value, components[2].value}), alpha->value);
}

}  // namespace lutin::detail
