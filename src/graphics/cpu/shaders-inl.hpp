// Sources for gradients and patterns.
#if defined(LUTIN_CPU_SHADERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LUTIN_CPU_SHADERS_INL
#undef LUTIN_CPU_SHADERS_INL
#else
#define LUTIN_CPU_SHADERS_INL
#endif

#include <algorithm>
#include <cmath>
#include <span>

#include "graphics/cpu/blends-inl.hpp"
#include "graphics/cpu/images-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

/// One coordinate of paint space. It is relative to the draw's corner in the band, so floats are precise enough at any
/// distance from the shader's origin.
class ShaderAxis {
 public:
  /// If `period` is positive, `start` is reduced modulo `period`.
  HWY_INLINE ShaderAxis(const Draw& draw, double per_x, double per_y, double start, double period = 0)
      : left_(draw.command.left) {
    start += per_x * (left_ + 0.5) + per_y * (draw.top + 0.5);
    if (period > 0) start -= period * std::floor(start / period);
    // Squares of these must stay finite.
    const auto clamp_finite = [](double value) {
      return splat(static_cast<float>(value > -1e14 ? std::min(value, 1e14) : -1e14));
    };
    per_x_ = clamp_finite(per_x);
    rows_.fill(
        [&](int row) { return ConvertTo(as_floats, make_iota(row)) * clamp_finite(per_y) + clamp_finite(start); });
  }

  [[nodiscard]] HWY_INLINE auto strip(int x) const {
    return
        [this, x_term = ConvertTo(as_floats, make_iota(x - left_)) * per_x_](int row) { return x_term + rows_(row); };
  }

 private:
  Floats per_x_;
  PerRow<float> rows_;
  int left_;
};

/// Evaluates a gradient as the first stop's color plus the part of each segment before the offset. The result is
/// tinted.
class GradientEvaluator {
 public:
  HWY_INLINE GradientEvaluator(const Draw& draw, const Shader& shader)
      : tint_(draw.quad), first_(draw.scene.segments + shader.stops.first), last_(first_ + shader.stops.count - 1) {
    for (const GradientSegment& segment : std::span(first_, last_ + 1)) opaque_ &= get_alpha(segment.from) == 255;
  }

  /// The segments that overlap the offsets from the minimum of `low` to the maximum of `high`.
  [[nodiscard]] HWY_INLINE GradientEvaluator get_subrange(Floats low, Floats high) const {
    const auto find_segment = [&](Floats limit) {
      return std::partition_point(first_ + 1, std::max(first_ + 1, last_),
                                  [limit = GetLane(limit)](const GradientSegment& r) { return r.offset < limit; });
    };
    GradientEvaluator subrange = *this;
    subrange.first_ = find_segment(MinOfLanes(as_floats, low) - splat(1e-3F)) - 1;
    subrange.last_ = find_segment(MaxOfLanes(as_floats, high));
    subrange.last_ = std::min(subrange.last_, last_);
    return subrange;
  }

  /// Sums every segment, without a search.
  [[nodiscard]] HWY_INLINE Pixels sum(Floats offset) const {
    Channels color = widen(splat(first_->from));
    for (const GradientSegment* segment = first_; segment != last_; ++segment) {
      const Factors fraction = clamp_to_factors((offset - splat(segment->offset)) * splat(segment->slope));
      const Channels delta = scale(
          {BitCast(as_shorts, splat(segment->red_blue)), BitCast(as_shorts, splat(segment->green_alpha))}, fraction);
      color = {color.red_blue + delta.red_blue, color.green_alpha + delta.green_alpha};
    }
    return narrow(scale(opaque_ ? color : widen(premultiplied(narrow(color))), tint_.factors));
  }

  /// The offset may be NaN.
  HWY_INLINE Pixels operator()(Floats offset) const {
    constexpr int max_linear_segments = 3;
    offset = IfThenElse(offset > splat(-1.0F), offset, splat(-1.0F));
    return (last_ - first_ > max_linear_segments ? get_subrange(offset, offset) : *this).sum(offset);
  }

 private:
  MultiplyTint tint_;
  const GradientSegment* first_;
  const GradientSegment* last_;
  bool opaque_ = true;
};

/// The angle of (x, y), in turns from 0 to 1.
HWY_INLINE Floats get_angle_in_turns(Floats x, Floats y) {
  const Floats zero = splat(0.0F);
  const Floats t = Min(Abs(x), Abs(y)) / Max(Max(Abs(x), Abs(y)), splat(1e-20F));
  const Floats s = t * t;
  // A fit of atan(t) / 2π on [0, 1], good to 3e-5.
  Floats turns = t * (splat(0.1590299F) + s * (splat(-0.0511167F) + s * (splat(0.0232787F) + s * splat(-0.0062049F))));
  turns = IfThenElse(Abs(y) > Abs(x), splat(0.25F) - turns, turns);
  turns = IfThenElse(x < zero, splat(0.5F) - turns, turns);
  return IfThenElse(y < zero, splat(1.0F) - turns, turns);
}

/// A radial gradient's offset at p is the largest t whose circle has a positive radius and passes through p, which is a
/// root of a t² - 2 b t + c.
class RadialGradient {
 public:
  HWY_INLINE RadialGradient(const Shader& shader, double scale)
      : step_x_(static_cast<float>(shader.center_step.x * scale)),
        step_y_(static_cast<float>(shader.center_step.y * scale)),
        radius_(static_cast<float>(std::min(shader.radius * scale, 1e14))),
        radius_step_(static_cast<float>(shader.radius_step * scale)),
        a_(static_cast<float>((dot(shader.center_step, shader.center_step) - shader.radius_step * shader.radius_step) *
                              scale * scale)) {}

  HWY_INLINE Pixels operator()(Floats x, Floats y, const GradientEvaluator& segments) const {
    const Floats squared = x * x + y * y;
    if (step_x_ == 0 && step_y_ == 0)
      return segments((Sqrt(squared) - splat(radius_)) * splat(radius_step_));  // It is ±1.
    const Floats b = x * splat(step_x_) + y * splat(step_y_) + splat(radius_ * radius_step_);
    const Floats c = squared - splat(radius_ * radius_);
    // This form of the roots stays exact as `a` nears zero. With no root they are NaN, which fails each test.
    const Floats q = b + CopySign(Sqrt(b * b - splat(a_) * c), b);
    const Floats first = c / q;
    const Floats second = a_ == 0 ? first : q / splat(a_);
    const auto is_valid_root = [&](Floats t) {
      return And(t * splat(radius_step_) + splat(radius_) >= splat(0.0F), Abs(t) < splat(1e30F));
    };
    const auto uses_second = AndNot(And(is_valid_root(first), first > second), is_valid_root(second));
    const auto painted = RebindMask(as_pixels, Or(is_valid_root(first), is_valid_root(second)));
    return IfThenElseZero(painted, segments(IfThenElse(uses_second, second, first)));
  }

 private:
  float step_x_;
  float step_y_;
  float radius_;
  float radius_step_;
  float a_;
};

/// Calls `callback` with a source that evaluates `shade(x, y)`.
template <class Shade, class Callback>
HWY_INLINE void visit_plane_source(const ShaderAxis& xs, const ShaderAxis& ys, Shade shade, Callback callback) {
  callback([&](int x, Rows /*rows*/) {
    return [=, u = xs.strip(x), v = ys.strip(x)](int row) { return shade(u(row), v(row)); };
  });
}

template <class Callback>
HWY_INLINE void visit_gradient_source(const Draw& draw, Callback callback) {
  const Source kind = draw.brush().source;
  const Shader& shader = draw.scene.list.shaders[draw.brush().paint];
  const GradientEvaluator segments(draw, shader);
  const Transform& t = shader.to_paint;
  const double scale = kind == Source::radial ? shader.get_radial_scale() : 1;
  const ShaderAxis xs(draw, t.a * scale, t.c * scale, t.e * scale);
  if (kind == Source::linear) {
    return callback([&](int x, Rows rows) {
      const auto offset = xs.strip(x);
      const Floats upper = offset(get_first_row(rows));
      const Floats lower = offset(get_last_row(rows));
      return [=, subrange = segments.get_subrange(Min(upper, lower), Max(upper, lower))](int row) {
        return subrange.sum(offset(row));
      };
    });
  }
  const ShaderAxis ys(draw, t.b * scale, t.d * scale, t.f * scale);
  if (kind == Source::conic)
    return visit_plane_source(xs, ys, [=](Floats x, Floats y) { return segments(get_angle_in_turns(x, y)); }, callback);
  visit_plane_source(
      xs, ys, [=, cone = RadialGradient(shader, scale)](Floats x, Floats y) { return cone(x, y, segments); }, callback);
}

/// One axis of a pattern's image.
struct PatternAxis {
  int size;
  bool repeats;

  /// Returns 1/256 texels. Without repetition, coordinates outside the image are clamped to just outside it.
  [[nodiscard]] HWY_INLINE Ints fixed(Floats coordinate) const {
    const Floats period = splat(static_cast<float>(size));
    if (repeats) coordinate -= period * Floor(coordinate / period);
    const int top = repeats ? size * 256 - 1 : size * 256;
    return Min(ConvertTo(as_ints, Floor(Min(Max(coordinate, splat(repeats ? 0.0F : -2.0F)), period) * splat(256.0F))),
               splat(top));
  }
  [[nodiscard]] HWY_INLINE Ints next(Ints texel) const {
    texel += splat(1);
    return repeats ? IfThenZeroElse(texel == splat(size), texel) : texel;
  }
  [[nodiscard]] HWY_INLINE auto contains(Ints texel) const { return AndNot(texel < splat(0), texel < splat(size)); }
};

/// A pixel-aligned, unscaled image that repeats on both axes.
class TiledImage {
 public:
  HWY_INLINE TiledImage(const Draw& draw, const ImageView& view, Vec2 offset)
      : pixels_(view.pixels), width_(view.size.width) {
    const auto wrap_coordinate = [](double value, int size) {
      return (static_cast<int>(std::fmod(value, size)) + size) % size;
    };
    offset_ = wrap_coordinate(offset.x, width_);
    int y = wrap_coordinate(offset.y + draw.top, view.size.height);
    for (std::ptrdiff_t& start : row_starts_) {
      start = y * view.stride;
      y = y + 1 < view.size.height ? y + 1 : 0;
    }
    for (int lane = 0; lane < 2 * lanes; ++lane) columns_[lane] = lane < width_ ? lane : columns_[lane - width_];
  }

  HWY_INLINE auto operator()(int x, Rows /*rows*/) const {
    const int first = (x + offset_) % width_;
    const bool is_narrow = width_ < lanes;
    const auto order = IndicesFromVec(as_pixels, is_narrow ? LoadU(as_ints, columns_ + first) : splat(0));
    const int before_seam = std::min(width_ - first, lanes);
    return [=, this, pixels = pixels_, seam_mask = FirstN(as_pixels, before_seam)](int row) {
      const Pixel* const line = pixels + row_starts_[row];
      if (is_narrow) return TableLookupLanes(LoadU(as_pixels, line), order);
      const Pixels texels = LoadU(as_pixels, line + first);
      return before_seam == lanes ? texels : IfThenElse(seam_mask, texels, LoadU(as_pixels, line - before_seam));
    };
  }

 private:
  const Pixel* pixels_;
  int width_;
  int offset_;
  std::ptrdiff_t row_starts_[block_height];
  std::int32_t columns_[2 * lanes];
};

template <class Callback>
HWY_INLINE void visit_pattern_source(const Draw& draw, Callback callback) {
  const Shader& shader = draw.scene.list.shaders[draw.brush().paint];
  const ImageView view = draw.scene.images[shader.image];
  const Transform& t = shader.to_paint;
  const bool aligned = t.a == 1 && t.b == 0 && t.c == 0 && t.d == 1 && t.e == std::floor(t.e) && t.f == std::floor(t.f);
  if (aligned && shader.repeat_x && shader.repeat_y && std::isfinite(t.e + t.f))
    return callback(TiledImage(draw, view, {t.e, t.f}));
  const bool smooth = draw.brush().smooth && !aligned;
  const double offset_bias = get_sampling_offset(smooth);
  const PatternAxis x_axis{view.size.width, shader.repeat_x};
  const PatternAxis y_axis{view.size.height, shader.repeat_y};
  const ShaderAxis us(draw, t.a, t.c, t.e - offset_bias, x_axis.repeats ? x_axis.size : 0);
  const ShaderAxis vs(draw, t.b, t.d, t.f - offset_bias, y_axis.repeats ? y_axis.size : 0);

  const auto read = [=](Ints x, Ints y) {
    const auto inside = And(x_axis.contains(x), y_axis.contains(y));
    const Ints index = IfThenElseZero(inside, y * splat(static_cast<int>(view.stride)) + x);
    const int first = GetLane(index);
    const bool is_contiguous = AllTrue(as_ints, index == make_iota(first));
    const Pixels texels =
        is_contiguous ? LoadU(as_pixels, view.pixels + first) : GatherIndex(as_pixels, view.pixels, index);
    return IfThenElseZero(RebindMask(as_pixels, inside), texels);
  };
  const auto shade = [=](Floats u, Floats v) {
    const Ints fixed_x = x_axis.fixed(u);
    const Ints fixed_y = y_axis.fixed(v);
    const Ints x = get_integer_part(fixed_x);
    const Ints y = get_integer_part(fixed_y);
    if (!smooth) return read(x, y);
    const auto row = [&](Ints at) { return mix(read(x, at), read(x_axis.next(x), at), get_fraction(fixed_x)); };
    return narrow(mix(row(y), row(y_axis.next(y)), get_fraction(fixed_y)));
  };
  visit_plane_source(us, vs, shade, callback);
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
