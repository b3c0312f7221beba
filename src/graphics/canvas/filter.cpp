// The CSS filter functions, with the matrices that the Filter Effects standard gives for them.
#include "graphics/canvas/filter.hpp"

#include <algorithm>

#include "core/css.hpp"
#include "lutin/math.hpp"

namespace lutin::detail {
namespace {

/// A 3 x 3 matrix from input RGB to output RGB.
using RgbMatrix = std::array<std::array<double, 3>, 3>;

constexpr RgbMatrix identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
constexpr RgbMatrix grayscale = {{{0.2126, 0.7152, 0.0722}, {0.2126, 0.7152, 0.0722}, {0.2126, 0.7152, 0.0722}}};
constexpr RgbMatrix sepia = {{{0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}}};
constexpr RgbMatrix desaturated = {{{0.213, 0.715, 0.072}, {0.213, 0.715, 0.072}, {0.213, 0.715, 0.072}}};
constexpr RgbMatrix hue_sine_term = {{{-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}}};

RgbMatrix weighted_sum(const RgbMatrix& a, double a_weight, const RgbMatrix& b, double b_weight) {
  RgbMatrix sum{};
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 3; ++column) {
      sum[row][column] = a[row][column] * a_weight + b[row][column] * b_weight;
    }
  }
  return sum;
}

RgbMatrix lerp_from_identity(const RgbMatrix& target, double amount) {
  return weighted_sum(identity, 1 - amount, target, amount);
}
RgbMatrix scale_identity(double factor) { return weighted_sum(identity, factor, identity, 0); }

ColorMatrix to_matrix(const RgbMatrix& rgb, double constant = 0, double opacity = 1) {
  ColorMatrix matrix{};
  for (std::size_t row = 0; row < 3; ++row) {
    std::ranges::transform(rgb[row], matrix[row].begin(), [](double factor) { return static_cast<float>(factor); });
    matrix[row][4] = static_cast<float>(constant);
  }
  matrix[3][3] = static_cast<float>(opacity);
  return matrix;
}

std::optional<FilterStep> parse_color_adjustment(std::string_view name, CssScanner& css) {
  const Quantity argument = css.take_quantity().value_or(Quantity{1});
  if (argument.value < 0 || (!argument.unit.empty() && argument.unit != "%")) return std::nullopt;
  // A larger amount gives the same pixels, and could overflow.
  const double amount = std::min(argument.unit.empty() ? argument.value : argument.value / 100, 1e6);
  const double clamped_amount = std::min(amount, 1.0);

  if (is_keyword(name, "brightness")) return to_matrix(scale_identity(amount));
  if (is_keyword(name, "contrast")) return to_matrix(scale_identity(amount), (1 - amount) / 2);
  if (is_keyword(name, "grayscale")) return to_matrix(lerp_from_identity(grayscale, clamped_amount));
  if (is_keyword(name, "invert")) return to_matrix(scale_identity(1 - 2 * clamped_amount), clamped_amount);
  if (is_keyword(name, "opacity")) return to_matrix(identity, 0, clamped_amount);
  if (is_keyword(name, "saturate")) return to_matrix(lerp_from_identity(desaturated, 1 - amount));
  if (is_keyword(name, "sepia")) return to_matrix(lerp_from_identity(sepia, clamped_amount));
  return std::nullopt;
}

std::optional<FilterStep> parse_hue_rotation(CssScanner& css) {
  const std::optional<double> degrees = css.take_quantity().value_or(Quantity()).degrees();
  if (!degrees) return std::nullopt;
  const auto [sin, cos] = math::sin_cos(*degrees * pi / 180);
  return to_matrix(weighted_sum(lerp_from_identity(desaturated, 1 - cos), 1, hue_sine_term, sin));
}

/// Parses a standard deviation, which defaults to 0.
std::optional<double> parse_deviation(CssScanner& css, double em) {
  const std::optional<double> deviation = css.take_quantity().value_or(Quantity()).pixels(em);
  return deviation && *deviation >= 0 ? deviation : std::nullopt;
}

std::optional<double> parse_length(CssScanner& css, double em) {
  const std::optional<Quantity> length = css.take_quantity();
  return length ? length->pixels(em) : std::nullopt;
}

std::optional<FilterStep> parse_drop_shadow(CssScanner& css, double em) {
  std::optional<Color> color = css.take_color();
  const std::optional<double> x = parse_length(css, em);
  const std::optional<double> y = parse_length(css, em);
  const std::optional<double> deviation = parse_deviation(css, em);
  if (!x || !y || !deviation) return std::nullopt;
  if (!color) color = css.take_color();
  return Shadow{{*x, *y}, *deviation, color.value_or(Color(0, 0, 0))};
}

std::optional<FilterStep> parse_step(CssScanner& css, double em) {
  const std::string_view name = css.take_function();
  if (is_keyword(name, "drop-shadow")) return parse_drop_shadow(css, em);
  if (is_keyword(name, "hue-rotate")) return parse_hue_rotation(css);
  if (!is_keyword(name, "blur")) return parse_color_adjustment(name, css);
  const std::optional<double> deviation = parse_deviation(css, em);
  return deviation ? std::optional(Blur{*deviation}) : std::nullopt;
}

}  // namespace

std::optional<Filter> parse_filter(std::string_view css, double em) {
  CssScanner scanner(css);
  if (scanner.take_keyword("none")) return scanner.at_end() ? std::optional(Filter()) : std::nullopt;
  Filter filter;
  do {
    const std::optional<FilterStep> step = parse_step(scanner, em);
    if (!step || !scanner.take_close()) return std::nullopt;
    filter.steps.push_back(*step);
  } while (!scanner.at_end());
  filter.css = css;
  return filter;
}

}  // namespace lutin::detail
