// COLR gradients are evaluated here because those of a canvas cannot repeat or reflect.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>

#include "graphics/text/color_glyph.hpp"
#include "lutin/math.hpp"

namespace lutin::detail {
namespace {

constexpr double no_offset = NAN;

/// The largest offset whose circle passes through `point` and has a radius >= 0.
double solve_radial_offset(const ColorFill& fill, Vec2 point) {
  const double a = dot(fill.center_delta, fill.center_delta) - fill.delta * fill.delta;
  const double b = dot(point, fill.center_delta) + fill.start * fill.delta;
  const double c = dot(point, point) - fill.start * fill.start;
  const double q = b + std::copysign(std::sqrt(b * b - a * c), b);
  double largest = no_offset;
  for (const double offset : {q / a, c / q}) {
    if (std::isfinite(offset) && fill.start + offset * fill.delta >= 0) largest = std::fmax(largest, offset);
  }
  return largest;
}

double compute_offset(const ColorFill& fill, Vec2 point) {
  if (fill.type == ColorFill::Type::radial) return solve_radial_offset(fill, point);
  if (fill.type != ColorFill::Type::sweep) return point.x;
  const double angle = math::atan2(point.y, point.x);
  return ((angle < 0 ? angle + 2 * std::numbers::pi : angle) - fill.start) / fill.delta;
}

double apply_extend(const ColorFill& fill, double offset) {
  if (fill.extend == ColorFill::Extend::pad || fill.stops.size() == 1) return offset;
  const double first = fill.stops.front().offset;
  const double length = fill.stops.back().offset - first;
  const double periods = (offset - first) / length;
  const double fraction = fill.extend == ColorFill::Extend::repeat ? periods - std::floor(periods)
                                                                   : std::abs(periods - 2 * std::round(periods / 2));
  return first + fraction * length;
}

}  // namespace

Color ColorFill::evaluate_color(Vec2 point, Color text_color) const {
  const double offset = apply_extend(*this, compute_offset(*this, to_gradient * point));
  if (std::isnan(offset)) return {};
  const auto next = std::ranges::upper_bound(stops, offset, {}, &Stop::offset);
  const Stop& low = next == stops.begin() ? *next : *std::prev(next);
  const Stop& high = next == stops.end() ? low : *next;
  const double t = &low == &high ? 0 : (offset - low.offset) / (high.offset - low.offset);

  // As in Chromium, colors are interpolated before they are premultiplied.
  const Color from = low.color.value_or(text_color);
  const Color to = high.color.value_or(text_color);
  const auto mix = [t](double a, double b) { return static_cast<int>(std::lround(a + (b - a) * t)); };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a * low.alpha, to.a * high.alpha)};
}

}  // namespace lutin::detail
