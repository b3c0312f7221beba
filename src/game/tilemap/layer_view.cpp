#include "game/tilemap/layer_view.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/finite.hpp"
#include "game/tilemap/image_cache.hpp"
#include "graphics/display_list/quad_mesh.hpp"
#include "lutin/overlap.hpp"

namespace lutin::detail {
namespace {

/// A float represents any coordinate of a quad exactly at this many steps per pixel.
constexpr double snap_subdivisions = 64;

bool is_integral(const Transform& t) {
  return std::ranges::all_of(std::array{t.a, t.b, t.c, t.d, t.e, t.f},
                             [](double value) { return value == std::floor(value); });
}

/// A pattern has no tint, and has mipmaps only while its size is even. This applies `tint` to `image`, and reduces it
/// to powers of two if `is_minified`.
Image prepare_pattern_image(const Image& image, Color tint, bool is_minified) {
  const auto reduce = [&](int length) {
    return is_minified ? static_cast<int>(std::bit_floor(static_cast<unsigned>(length))) : length;
  };
  const Size size{reduce(image.width()), reduce(image.height())};
  if (size == image.size() && tint == Color(255, 255, 255)) return image;
  ContentHash key;
  key.add_bits(image.bitmap()->serial());
  key.add_numbers(size.width, size.height, premultiply(tint));
  ImageCache& cache = ImageCache::get_instance();
  cache.reserve(4.0 * sizeof(Pixel) * size.width * size.height);
  return cache.get_or_render(key, [&] {
    Canvas canvas(size);
    detail::get_painter(canvas).draw_image(image, {{}, image.size()}, Transform::scaling(size), premultiply(tint), 0);
    return canvas.snapshot();
  });
}

}  // namespace

LayerView::LayerView(Canvas& canvas, const Transform& to_canvas)
    : canvas_(canvas),
      painter_(detail::get_painter(canvas)),
      to_canvas_(to_canvas),
      to_device_(painter_.device_transform(to_canvas)) {
  const std::optional<Transform> inverse = to_canvas.inverse();
  if (inverse && all_finite(*inverse)) bounds_ = inverse->bounds(get_clip_bounds(canvas));
  if (!is_axis_aligned() || is_integral(to_device_)) return;
  if (is_integral(Transform::scaling({to_device_.a, to_device_.d}))) {
    // At an integer zoom all edges have the same fraction, so one snap suffices. Pixel art is rounded again later.
    const Vec2 origin = snap_point({to_canvas.e, to_canvas.f}, painter_.pixel_art() ? 0x1p20 : snap_subdivisions);
    to_canvas_.e = origin.x;
    to_canvas_.f = origin.y;
  } else {
    snap_scale_ = painter_.pixel_art() ? 1 : snap_subdivisions;
  }
}

Rect LayerView::get_clip_bounds(const Canvas& canvas) {
  Painter& painter = detail::get_painter(canvas);
  const IntRect window = painter.recorder().clip_bounds();
  if (window == IntRect::from_size(painter.recorder().size())) return canvas.bounds();
  if (window.empty()) return {};
  return Transform::scaling({1 / painter.density().x, 1 / painter.density().y}).bounds(window.rect());
}

bool LayerView::is_visible(const Rect& box) const { return overlaps(to_canvas_.bounds(box), get_clip_bounds(canvas_)); }

bool LayerView::is_pixel_exact() const {
  const bool is_unscaled = std::abs(to_device_.a) == 1 && std::abs(to_device_.d) == 1;
  if (!is_axis_aligned()) return false;
  return painter_.state().smoothing ? is_unscaled && is_integral(to_device_) : is_unscaled || is_integral(to_device_);
}

Vec2 LayerView::snap_point(Vec2 point, double steps_per_pixel) const {
  constexpr double rounding_bias = 0.5 + 1e-6;  // Keeps exact halves away from the threshold.
  const Vec2 scale = painter_.density() * steps_per_pixel;
  return {std::floor(point.x * scale.x + rounding_bias) / scale.x,
          std::floor(point.y * scale.y + rounding_bias) / scale.y};
}

/// A quad stores a corner and a size as floats, so the shared edge of two tiles could round to different pixels. This
/// moves the edges of an axis-aligned image to positions that a float represents exactly.
Transform LayerView::snap_edges(Transform transform) const {
  const bool is_transposed = transform.a == 0 && transform.d == 0;
  if (!is_transposed && (transform.b != 0 || transform.c != 0)) return transform;
  const Vec2 corner = snap_point({transform.e, transform.f}, snap_scale_);
  const Vec2 size = snap_point(transform * Vec2(1, 1), snap_scale_) - corner;
  transform = Transform::from_rect({corner, size});
  if (is_transposed) {
    std::swap(transform.a, transform.c);
    std::swap(transform.b, transform.d);
  }
  return transform;
}

void LayerView::draw_mesh(const Image& image, const Rect& source, const Rect& box, Color tint) const {
  const auto vertices = make_quad_vertices(to_canvas_.after(box), Transform::from_rect(source), image.size(), tint);
  painter_.draw_mesh(vertices, quad_indices, image, {});
}

void LayerView::fill_pattern(const Image& image, Vec2 origin, Repetition repetition, Color tint, double alpha) const {
  const Vec2 period = image.size();
  // Starting from the copy nearest to the view keeps the coordinates within the precision of a float.
  const Vec2 distance = bounds_.center() - origin;
  if (repetition != Repetition::repeat_y) origin.x += std::floor(distance.x / period.x) * period.x;
  if (repetition != Repetition::repeat_x) origin.y += std::floor(distance.y / period.y) * period.y;

  const Image prepared = prepare_pattern_image(image, tint, painter_.state().smoothing && get_zoom() < 0.5);
  Pattern pattern = Canvas::create_pattern(prepared, repetition);
  pattern.set_transform(to_canvas_.after({origin, {period.x / prepared.width(), period.y / prepared.height()}}));
  canvas_.save();
  canvas_.reset_transform();
  canvas_.set_global_alpha(std::min(canvas_.global_alpha() * alpha, 1.0));
  canvas_.set_fill_style(pattern);
  canvas_.fill_rect(canvas_.bounds());
  canvas_.restore();
}

}  // namespace lutin::detail
