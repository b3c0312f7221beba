// Canvas size, state stack and transform.
#include "lutin/canvas.hpp"

#include <utility>

#include "core/finite.hpp"
#include "graphics/canvas/painter.hpp"
#include "graphics/canvas/screen.hpp"
#include "graphics/cpu/surface.hpp"

namespace lutin {

using detail::all_finite;

Canvas::Canvas(Size size) : Canvas(std::make_unique<detail::Painter>(detail::make_cpu_surface(size))) {}
Canvas::Canvas(std::unique_ptr<detail::Painter> painter) : painter_(std::move(painter)) {}
Canvas::Canvas(Canvas&&) noexcept = default;
Canvas& Canvas::operator=(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

Size Canvas::size() const { return painter_->size(); }

void Canvas::resize(Size size) {
  painter_->resize(size);
  detail::reset_state(*this);
}

void Canvas::save() { painter_->save(transform_); }

void Canvas::restore() { painter_->restore(transform_); }

void Canvas::reset() {
  detail::reset_state(*this);
  clear();
}

void Canvas::translate(double x, double y) {
  if (!all_finite(x, y)) return;
  const Vec2 origin = transform_ * Vec2(x, y);
  transform_.e = origin.x;
  transform_.f = origin.y;
}

void Canvas::rotate(double angle) {
  if (all_finite(angle)) transform_ = transform_ * Transform::rotation(angle);
}

void Canvas::scale(double x, double y) {
  if (all_finite(x, y)) transform_ = transform_ * Transform::scaling({x, y});
}

void Canvas::transform(const Transform& matrix) {
  if (all_finite(matrix)) transform_ = transform_ * matrix;
}

void Canvas::set_transform(const Transform& matrix) {
  if (all_finite(matrix)) transform_ = matrix;
}

void Canvas::flush() const { painter_->recorder().flush(); }

namespace detail {

void set_resolution(Canvas& canvas, Size pixels) { get_painter(canvas).set_resolution(pixels); }

void set_pixel_art(Canvas& canvas, bool pixel_art) { get_painter(canvas).set_pixel_art(pixel_art); }

void reset_state(Canvas& canvas) {
  get_painter(canvas).reset_state();
  canvas.reset_transform();
  canvas.begin_path();
}

Image get_buffer_image(const Canvas& canvas) { return get_painter(canvas).recorder().flush().snapshot(); }

Canvas make_canvas(std::unique_ptr<Surface> surface) { return Canvas(std::make_unique<Painter>(std::move(surface))); }

Canvas make_sibling(const Canvas& canvas, Size size) {
  Canvas sibling = make_canvas(get_painter(canvas).recorder().surface().make_sibling(size));
  get_painter(sibling).set_default_smoothing(get_painter(canvas).default_smoothing());
  return sibling;
}

}  // namespace detail
}  // namespace lutin
