// Canvas attributes. As the standard specifies, an invalid value is ignored.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/finite.hpp"
#include "graphics/canvas/painter.hpp"
#include "graphics/text/font_request.hpp"
#include "lutin/canvas.hpp"

namespace lutin {
namespace {

using detail::all_finite;
using detail::Style;

void assign_color(Style& style, Color color) {
  style.color = color;
  if (!style.is_color()) style = {color};
}

}  // namespace

Style Canvas::to_style(const Paint& paint) {
  return {{}, paint.gradient ? paint.gradient->data_ : nullptr, paint.pattern ? paint.pattern->data_ : nullptr};
}

Paint Canvas::to_paint(const Style& style) {
  if (style.gradient) return Gradient(style.gradient);
  if (style.pattern) return Pattern(style.pattern);
  return style.color;
}

void Canvas::set_fill_style(const Paint& paint) {
  if (paint.color) return assign_color(painter_->get_mutable_state().fill, *paint.color);
  if (paint.gradient || paint.pattern) painter_->get_mutable_state().fill = to_style(paint);
}
Paint Canvas::fill_style() const { return to_paint(painter_->state().fill); }

void Canvas::set_stroke_style(const Paint& paint) {
  if (paint.color) return assign_color(painter_->get_mutable_state().stroke, *paint.color);
  if (paint.gradient || paint.pattern) painter_->get_mutable_state().stroke = to_style(paint);
}
Paint Canvas::stroke_style() const { return to_paint(painter_->state().stroke); }

void Canvas::set_line_width(double width) {
  if (width > 0 && all_finite(width)) painter_->get_mutable_state().pen.width = width;
}
double Canvas::line_width() const { return painter_->state().pen.width; }

void Canvas::set_line_cap(LineCap cap) { painter_->get_mutable_state().pen.cap = cap; }
LineCap Canvas::line_cap() const { return painter_->state().pen.cap; }

void Canvas::set_line_join(LineJoin join) { painter_->get_mutable_state().pen.join = join; }
LineJoin Canvas::line_join() const { return painter_->state().pen.join; }

void Canvas::set_miter_limit(double limit) {
  if (limit > 0 && all_finite(limit)) painter_->get_mutable_state().pen.miter_limit = limit;
}
double Canvas::miter_limit() const { return painter_->state().pen.miter_limit; }

void Canvas::set_line_dash(std::span<const double> lengths) {
  if (std::ranges::all_of(lengths, [](double length) { return length >= 0 && all_finite(length); })) {
    painter_->set_dashes(lengths);
  }
}
std::vector<double> Canvas::get_line_dash() const {
  const std::span<const double> dashes = painter_->get_pen({}).dashes;
  return {dashes.begin(), dashes.end()};
}

void Canvas::set_line_dash_offset(double offset) {
  if (all_finite(offset)) painter_->get_mutable_state().pen.dash_offset = offset;
}
double Canvas::line_dash_offset() const { return painter_->state().pen.dash_offset; }

void Canvas::set_global_alpha(double alpha) {
  if (std::isnan(alpha) || alpha < 0 || alpha > 1) return;
  detail::State& state = painter_->get_mutable_state();
  state.alpha = alpha;
  state.opacity = detail::to_level(alpha);
}
double Canvas::global_alpha() const { return painter_->state().alpha; }

void Canvas::set_global_composite_operation(Composite operation) {
  painter_->get_mutable_state().operation = operation;
  painter_->update_fast_path_flags();
}
Composite Canvas::global_composite_operation() const { return painter_->state().operation; }

void Canvas::set_shadow_color(const Paint& color) {
  if (!color.color) return;
  painter_->get_mutable_state().shadow_color = *color.color;
  painter_->update_fast_path_flags();
}
Color Canvas::shadow_color() const { return painter_->state().shadow_color; }

void Canvas::set_shadow_blur(double blur) {
  if (blur < 0 || !all_finite(blur)) return;
  painter_->get_mutable_state().shadow_blur = blur;
  painter_->update_fast_path_flags();
}
double Canvas::shadow_blur() const { return painter_->state().shadow_blur; }

void Canvas::set_shadow_offset_x(double offset) {
  if (!all_finite(offset)) return;
  painter_->get_mutable_state().shadow_offset.x = offset;
  painter_->update_fast_path_flags();
}
double Canvas::shadow_offset_x() const { return painter_->state().shadow_offset.x; }

void Canvas::set_shadow_offset_y(double offset) {
  if (!all_finite(offset)) return;
  painter_->get_mutable_state().shadow_offset.y = offset;
  painter_->update_fast_path_flags();
}
double Canvas::shadow_offset_y() const { return painter_->state().shadow_offset.y; }

void Canvas::set_filter(std::string_view css) {
  const auto& font = painter_->state().text.font;
  std::optional<detail::Filter> filter = detail::parse_filter(css, font ? font->size : detail::initial_font_size);
  if (!filter) return;
  painter_->get_mutable_state().filter = filter->steps.empty() ? nullptr : make_pooled(std::move(*filter));
  painter_->update_fast_path_flags();
}
std::string Canvas::filter() const {
  const auto& filter = painter_->state().filter;
  return filter ? std::string(filter->css) : "none";
}

void Canvas::set_effect(const Effect& effect) {
  painter_->get_mutable_state().effect = effect;
  painter_->update_fast_path_flags();
}
Effect Canvas::effect() const { return painter_->state().effect; }

void Canvas::set_image_smoothing_enabled(bool enabled) { painter_->get_mutable_state().smoothing = enabled; }
bool Canvas::image_smoothing_enabled() const { return painter_->state().smoothing; }

void Canvas::set_image_smoothing_quality(SmoothingQuality quality) {
  painter_->get_mutable_state().smoothing_quality = quality;
}
SmoothingQuality Canvas::image_smoothing_quality() const { return painter_->state().smoothing_quality; }

}  // namespace lutin
