// Gradients and patterns.
#include "lutin/paint.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/finite.hpp"
#include "graphics/canvas/state.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace {

using detail::GradientData;
using detail::Source;

std::shared_ptr<GradientData> make_gradient_data(const char* function, std::initializer_list<double> arguments,
                                                 GradientData&& data) {
  for (const double argument : arguments) {
    if (!detail::all_finite(argument))
      throw Error(fmt::format("{}: arguments must be finite, got {}", function, argument));
  }
  return make_pooled(std::move(data));
}

}  // namespace

void Gradient::add_color_stop(double offset, Color color) {
  if (!detail::all_finite(offset) || offset < 0 || offset > 1) {
    throw Error(fmt::format("add_color_stop: offset must be in [0, 1], got {}", offset));
  }
  auto& stops = data_->stops;
  stops.reserve(4);
  const auto stop_offset = static_cast<float>(offset);
  stops.insert(std::ranges::upper_bound(stops, stop_offset, {}, &detail::Stop::offset), {stop_offset, color});
}

void Pattern::set_transform(const Transform& transform) {
  if (detail::all_finite(transform)) data_->transform = transform;
}

Gradient Canvas::create_linear_gradient(double x0, double y0, double x1, double y1) {
  const Vec2 direction(x1 - x0, y1 - y0);
  const Vec2 slope = direction / dot(direction, direction);
  return Gradient(make_gradient_data("create_linear_gradient", {x0, y0, x1, y1},
                                     {.kind = Source::linear,
                                      .shader = {.to_paint = {slope.x, 0, slope.y, 0, -dot(slope, {x0, y0}), 0}},
                                      .degenerate = !detail::all_finite(slope.x, slope.y)}));
}

Gradient Canvas::create_radial_gradient(double x0, double y0, double r0, double x1, double y1, double r1) {
  if (r0 < 0 || r1 < 0)
    throw Error(fmt::format("create_radial_gradient: r0 and r1 must be >= 0, got {} and {}", r0, r1));
  return Gradient(make_gradient_data("create_radial_gradient", {x0, y0, r0, x1, y1, r1},
                                     {.kind = Source::radial,
                                      .shader = {.to_paint = Transform::translation({-x0, -y0}),
                                                 .center_step = {x1 - x0, y1 - y0},
                                                 .radius = r0,
                                                 .radius_step = r1 - r0},
                                      .degenerate = x0 == x1 && y0 == y1 && r0 == r1}));
}

Gradient Canvas::create_conic_gradient(double start_angle, double x, double y) {
  return Gradient(make_gradient_data(
      "create_conic_gradient", {start_angle, x, y},
      {.kind = Source::conic,
       .shader = {.to_paint = Transform::rotation(-start_angle) * Transform::translation({-x, -y})}}));
}

Pattern Canvas::create_pattern(const Image& image, Repetition repetition) {
  if (image.empty()) throw Error("create_pattern: image must not be empty");
  return Pattern(make_pooled(detail::PatternData{image, repetition}));
}

}  // namespace lutin
