#include "graphics/path/sampling.hpp"

#include "graphics/path/clipper.hpp"
#include "lutin/assert.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "graphics/path/sampling.cpp"
#include <hwy/foreach_target.h>

#include "graphics/image/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats splat_float(double value) { return splat(static_cast<float>(value)); }

struct Vectors {
  Floats x;
  Floats y;
};

HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) { return a.x * b.x + a.y * b.y; }

HWY_INLINE Vectors evaluate_quadratic(const Vectors (&coefficients)[3], Floats t) {
  const auto& [a, b, c] = coefficients;
  return {(a.x * t + b.x) * t + c.x, (a.y * t + b.y) * t + c.y};
}

/// One axis of a curve, relative to a nearby integer, so that float rounding does not depend on the curve's position.
struct Axis {
  HWY_INLINE Axis(const Polynomial& curve, const BoundingBox& clip_bounds, double Vec2::* axis)
      : a(splat_float(curve.a.*axis)),
        b(splat_float(curve.b.*axis)),
        c(splat_float(curve.c.*axis)),
        d(splat_float(curve.d.*axis - static_cast<int>(curve.d.*axis))),
        origin(splat_float(static_cast<int>(curve.d.*axis)) + splat(snap_bias)),
        low(splat_float(clip_bounds.low.*axis)),
        high(splat_float(clip_bounds.high.*axis)) {}

  [[nodiscard]] HWY_INLINE Floats at(Floats t) const { return ((a * t + b) * t + c) * t + d; }
  [[nodiscard]] HWY_INLINE Floats to_clamped_pixel(Floats x) const {
    return Min(Max(x + origin - splat(snap_bias), low), high);
  }

  Floats a;
  Floats b;
  Floats c;
  Floats d;
  Floats origin;
  Floats low;
  Floats high;
};

HWY_INLINE Floats get_step_indices(int first) { return Iota(as_floats, 0) + splat_float(first); }

HWY_INLINE void store(Floats x, Floats y, Point* to) { StoreInterleaved2(x, y, as_floats, &to->x); }

}  // namespace

void sample_curve_kernel(const Polynomial& curve, int count, const BoundingBox& clip_bounds, Point* points) {
  const Axis x(curve, clip_bounds, &Vec2::x);
  const Axis y(curve, clip_bounds, &Vec2::y);
  const Floats h = splat_float(1.0 / count);
  for (int i = 0; i + 1 < count; i += lanes) {
    const Floats t = get_step_indices(i + 1) * h;
    store(x.to_clamped_pixel(x.at(t)), y.to_clamped_pixel(y.at(t)), points + i);
  }
}

std::uint64_t sample_offset_curves_kernel(const Polynomial& curve, int count, const StrokeGeometry& geometry,
                                          const BoundingBox& clip_bounds, Point* left, Point* right) {
  const Axis x(curve, clip_bounds, &Vec2::x);
  const Axis y(curve, clip_bounds, &Vec2::y);
  // The derivative's coefficients, in pen space and per step.
  const double step = 1.0 / count;
  const Vec2 a = geometry.to_pen.vector(curve.a) * (3 * step);
  const Vec2 b = geometry.to_pen.vector(curve.b) * (2 * step);
  const Vec2 c = geometry.to_pen.vector(curve.c) * step;
  const Vectors coefficients[] = {
      {splat_float(a.x), splat_float(a.y)}, {splat_float(b.x), splat_float(b.y)}, {splat_float(c.x), splat_float(c.y)}};
  const Vectors offset_x = {splat_float(-geometry.pen_to_offset.c), splat_float(geometry.pen_to_offset.a)};
  const Vectors offset_y = {splat_float(-geometry.pen_to_offset.d), splat_float(geometry.pen_to_offset.b)};
  const Floats h = splat_float(step);
  const Floats max_sin_squared = splat_float(geometry.max_angle_sin * geometry.max_angle_sin);
  const Floats width_squared = splat_float(4 * geometry.radius * geometry.radius);

  std::uint64_t smooth = 0;
  for (int i = 0; i + 1 < count; i += lanes) {
    const Floats t = get_step_indices(i + 1) * h;
    const Vectors previous = evaluate_quadratic(coefficients, t - h);
    const Vectors velocity = evaluate_quadratic(coefficients, t);
    const Floats previous_squared = dot(previous, previous);
    const Floats squared = dot(velocity, velocity);
    const Floats scale = splat(1.0F) / Sqrt(squared);
    const Vectors tangent = {velocity.x * scale, velocity.y * scale};

    const Vectors center = {x.at(t), y.at(t)};
    const Vectors offset = {dot(offset_x, tangent), dot(offset_y, tangent)};
    store(x.to_clamped_pixel(center.x + offset.x), y.to_clamped_pixel(center.y + offset.y), left + i);
    store(x.to_clamped_pixel(center.x - offset.x), y.to_clamped_pixel(center.y - offset.y), right + i);

    // A step is not smooth if any of this overflows or is NaN.
    const Floats cross_product = previous.x * tangent.y - previous.y * tangent.x;
    const Floats sin_squared = cross_product * cross_product / previous_squared;
    const auto is_small_angle = And(dot(previous, tangent) > splat(0.0F), sin_squared < max_sin_squared);
    const auto is_forward = And(sin_squared * width_squared < previous_squared, sin_squared * width_squared < squared);
    smooth |= std::uint64_t{bits_of(as_floats, And(is_small_angle, is_forward))} << i;
  }
  return ~smooth | ~std::uint64_t{0} << (count - 1);
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lutin::detail {

HWY_EXPORT(sample_curve_kernel);
HWY_EXPORT(sample_offset_curves_kernel);

void sample_curve(const Polynomial& curve, int count, const BoundingBox& clip_bounds, Point* points) {
  LUTIN_ASSERT(count <= max_segment_count);
  HWY_DYNAMIC_DISPATCH(sample_curve_kernel)(curve, count, clip_bounds, points);
}

std::uint64_t sample_offset_curves(const Polynomial& curve, int count, const StrokeGeometry& geometry,
                                   const BoundingBox& clip_bounds, Point* left, Point* right) {
  LUTIN_ASSERT(count <= max_segment_count);
  return HWY_DYNAMIC_DISPATCH(sample_offset_curves_kernel)(curve, count, geometry, clip_bounds, left, right);
}

}  // namespace lutin::detail
#endif
