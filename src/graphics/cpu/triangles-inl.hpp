// The triangles of a mesh.
#if defined(LUTIN_CPU_TRIANGLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LUTIN_CPU_TRIANGLES_INL
#undef LUTIN_CPU_TRIANGLES_INL
#else
#define LUTIN_CPU_TRIANGLES_INL
#endif

#include <array>
#include <utility>

#include "graphics/cpu/images-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

/// The left and right crossing of a triangle in each row. Every edge is evaluated from its top vertex, so two triangles
/// that share it compute identical values.
class TriangleEdges {
 public:
  HWY_INLINE explicit TriangleEdges(const Draw& draw) {
    struct Point {
      float x;
      float y;
    };
    const Quad& q = draw.quad;
    Point top{q.x, q.y};
    Point middle{q.x + q.a, q.y + q.b};
    Point bottom{q.x + q.c, q.y + q.d};
    if (middle.y < top.y) std::swap(top, middle);
    if (bottom.y < middle.y) std::swap(middle, bottom);
    if (middle.y < top.y) std::swap(top, middle);
    for (int row = 0; row < block_height; row += lanes) {
      const Floats y = centers_from(draw.top + row, 0);
      const auto get_crossing = [&](Point from, Point to) {
        return splat(from.x) + (y - splat(from.y)) * splat(to.x - from.x) / splat(to.y - from.y);
      };
      const Floats long_edge = get_crossing(top, bottom);
      const Floats short_edge =
          IfThenElse(y < splat(middle.y), get_crossing(top, middle), get_crossing(middle, bottom));
      Store(Min(long_edge, short_edge), as_floats, left_.values + row);
      Store(Max(long_edge, short_edge), as_floats, right_.values + row);
    }
  }

  /// The rows in which the strip at `x` may overlap the triangle.
  [[nodiscard]] HWY_INLINE Rows get_rows(int x) const {
    Rows rows = 0;
    for (int row = 0; row < block_height; row += lanes) {
      const auto overlaps = And(Load(as_floats, left_.values + row) < splat(static_cast<float>(x + lanes)),
                                Load(as_floats, right_.values + row) > splat(static_cast<float>(x) + 0.5F));
      rows |= bits_of(as_floats, overlaps) << row;
    }
    return rows;
  }

  [[nodiscard]] HWY_INLINE LaneMask contains(Floats centers, int row) const {
    return RebindMask(as_pixels, AndNot(centers < left_(row), centers < right_(row)));
  }

 private:
  PerRow<float> left_;
  PerRow<float> right_;
};

/// Computes the plane equation that interpolates a vertex attribute.
class AttributeInterpolator {
 public:
  HWY_INLINE explicit AttributeInterpolator(const Quad& quad) : quad_(quad), inverse_area_(1 / quad.determinant()) {}

  [[nodiscard]] HWY_INLINE TexelAxis get_plane(const std::array<float, 3>& values, float offset = 0) const {
    const double first = (values[1] - values[0]) * inverse_area_;
    const double second = (values[2] - values[0]) * inverse_area_;
    return {static_cast<float>(first * quad_.d - second * quad_.b),
            static_cast<float>(second * quad_.a - first * quad_.c), values[0] + offset};
  }

 private:
  const Quad& quad_;
  double inverse_area_;
};

/// The interpolated vertex colors, as Factors.
class TriangleColors {
 public:
  HWY_INLINE TriangleColors(const Draw& draw, const AttributeInterpolator& interpolator,
                            const std::array<Pixel, 3>& colors)
      : uniform_factors_(channel_factors(splat(colors[0]))),
        is_uniform_(colors[0] == colors[1] && colors[0] == colors[2]),
        top_(static_cast<float>(draw.top) + 0.5F - draw.quad.y) {
    for (int channel = 0; channel < 4 && !is_uniform_; ++channel) {
      const auto factor = [&](Pixel color) { return static_cast<float>((color >> 8 * channel & 255) * 257 >> 1); };
      channels_[channel] = interpolator.get_plane({factor(colors[0]), factor(colors[1]), factor(colors[2])});
    }
  }

  [[nodiscard]] HWY_INLINE Channels at(Floats dx, int row) const {
    if (is_uniform_) return uniform_factors_;
    const auto factor = [&, dy = top_ + static_cast<float>(row)](int channel) {
      const TexelAxis& axis = channels_[channel];
      const Floats value = dx * splat(axis.x) + splat(dy * axis.y + axis.start);
      return rounded_bits(Min(Max(value, splat(0.0F)), splat(float{q15_one})));
    };
    const auto pack_pair = [&](int low, int high) {
      return BitCast(as_shorts, Or(And(factor(low), splat(0xffff)), hn::ShiftLeft<16>(factor(high))));
    };
    return {pack_pair(0, 2), pack_pair(1, 3)};
  }

 private:
  Channels uniform_factors_;
  bool is_uniform_;
  float top_;
  std::array<TexelAxis, 4> channels_{};
};

/// Calls `callback` with the edges and a source that is transparent outside them.
template <class Callback>
HWY_INLINE void visit_triangle_source(const Draw& draw, Callback callback) {
  const Quad& quad = draw.quad;
  const Triangle& triangle = draw.scene.list.triangles[quad.color];
  const TriangleEdges edges(draw);
  const AttributeInterpolator interpolator(quad);
  const TriangleColors colors(draw, interpolator, triangle.colors);
  const auto visit_textured = [&](auto&& texture) {
    callback(edges, [&](int x, Rows rows) {
      return [&, texels = texture(x, rows), centers = centers_from(x, 0), dx = centers_from(x, quad.x)](int row) {
        return mask_lanes(edges.contains(centers, row), narrow(scale(widen(texels(row)), colors.at(dx, row))));
      };
    });
  };
  if (draw.brush().source == Source::color) return visit_textured(make_solid_source(opaque_white));
  const bool smooth = draw.brush().smooth;
  const float offset_bias = -get_sampling_offset(smooth);
  const Sampling sampling{quad.x, quad.y, interpolator.get_plane(triangle.u, offset_bias),
                          interpolator.get_plane(triangle.v, offset_bias), smooth};
  if (smooth) {
    visit_textured(TransformedImage<true>(draw, sampling));
  } else {
    visit_textured(TransformedImage<false>(draw, sampling));
  }
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
