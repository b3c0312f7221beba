// Coverage sources. Their strips return Factors.
#if defined(LUTIN_CPU_COVERAGE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LUTIN_CPU_COVERAGE_INL
#undef LUTIN_CPU_COVERAGE_INL
#else
#define LUTIN_CPU_COVERAGE_INL
#endif

#include <algorithm>
#include <cmath>

#include "graphics/cpu/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

/// The coverage of a pixel between two parallel lines `width` apart, if its center is `depth` past the first.
HWY_INLINE Floats get_slab_coverage(Floats depth, float width) {
  const Floats inside = Min(depth, splat(width) - depth) + splat(0.5F);
  return Max(Min(inside, splat(std::min(width, 1.0F))), splat(0.0F));
}

/// The coverage of an axis-aligned box, which is the same in all rows but the first and last.
class BoxCoverage {
 public:
  HWY_INLINE explicit BoxCoverage(const Draw& draw)
      : left_(draw.quad.x + std::min(draw.quad.a, 0.0F)), width_(std::abs(draw.quad.a)) {
    const float top = draw.quad.y + std::min(draw.quad.d, 0.0F);
    vertical_.fill(
        [&](int row) { return get_slab_coverage(centers_from(draw.top + row, top), std::abs(draw.quad.d)); });
  }

  [[nodiscard]] HWY_INLINE Floats horizontal(int x) const { return get_slab_coverage(centers_from(x, left_), width_); }

  [[nodiscard]] HWY_INLINE Floats vertical(int row) const { return vertical_(row); }

  HWY_INLINE auto operator()(int x, Rows /*rows*/) const {
    return [this, column_coverage = horizontal(x)](int row) { return to_factors(column_coverage * vertical_(row)); };
  }

 private:
  float left_;
  float width_;
  PerRow<float> vertical_;
};

/// The region between two opposite sides of a quad. The point (dx, dy), relative to the quad's origin, has the depth x
/// × dx + y × dy.
struct Slab {
  float x;
  float y;
  float width;

  /// The slab between two sides with the direction (side_x, side_y), offset from each other by (across_x, across_y).
  static HWY_INLINE Slab between(double side_x, double side_y, double across_x, double across_y) {
    const double area = across_x * side_y - across_y * side_x;
    const double inverse_length = std::copysign(1 / std::sqrt(side_x * side_x + side_y * side_y), area);
    return {static_cast<float>(side_y * inverse_length), static_cast<float>(-side_x * inverse_length),
            static_cast<float>(area * inverse_length)};
  }
  static HWY_INLINE Slab horizontal(const Quad& q) { return between(q.c, q.d, q.a, q.b); }
  static HWY_INLINE Slab vertical(const Quad& q) { return between(q.a, q.b, q.c, q.d); }
};

/// The depths of a band's pixel centers in a slab.
class SlabDepths {
 public:
  HWY_INLINE SlabDepths(const Draw& draw, const Slab& slab) : slab_(slab), x_(draw.quad.x) {
    rows_.fill([&](int row) { return centers_from(draw.top + row, draw.quad.y) * splat(slab.y); });
  }

  [[nodiscard]] HWY_INLINE float width() const { return slab_.width; }
  [[nodiscard]] HWY_INLINE auto strip(int x) const {
    return [this, x_term = centers_from(x, x_) * splat(slab_.x)](int row) { return x_term + rows_(row); };
  }
  /// The rows in which a pixel of the strip at `x` comes within `margin` of the slab.
  [[nodiscard]] HWY_INLINE Rows get_rows_near(int x, float margin) const {
    constexpr float half_strip = (lanes - 1) / 2.0F;
    const Floats center_offset = splat((static_cast<float>(x) + 0.5F + half_strip - x_) * slab_.x - slab_.width / 2);
    const Floats half_extent = splat(slab_.width / 2 + margin + half_strip * std::abs(slab_.x));
    Rows rows = 0;
    for (int row = 0; row < block_height; row += lanes)
      rows |= bits_of(as_floats, Abs(Load(as_floats, rows_.values + row) + center_offset) < half_extent) << row;
    return rows;
  }

 private:
  Slab slab_;
  float x_;
  PerRow<float> rows_;
};

/// Distance-based coverage, which is fast, and accurate enough for the border of an image.
class RotatedImageCoverage {
 public:
  HWY_INLINE explicit RotatedImageCoverage(const Draw& draw)
      : horizontal_(draw, Slab::horizontal(draw.quad)), vertical_(draw, Slab::vertical(draw.quad)) {}

  HWY_INLINE auto operator()(int x, Rows /*rows*/) const {
    return [horizontal = horizontal_.strip(x), vertical = vertical_.strip(x), width = horizontal_.width(),
            height = vertical_.width()](int row) {
      return to_factors(get_slab_coverage(horizontal(row), width) * get_slab_coverage(vertical(row), height));
    };
  }

 private:
  SlabDepths horizontal_;
  SlabDepths vertical_;
};

/// The exact area of each pixel inside a slab. Distance-based coverage would cause roping artifacts on thin lines.
class SlabArea {
 public:
  HWY_INLINE SlabArea(const Draw& draw, const Slab& slab)
      : SlabArea(draw, slab, 1 / std::max(std::abs(slab.x), std::abs(slab.y))) {}

  [[nodiscard]] HWY_INLINE Rows get_rows(int x) const { return depths_.get_rows_near(x, 0.6F + slant_ / 2); }

  HWY_INLINE auto operator()(int x, Rows rows) const {
    const auto depth = depths_.strip(x);
    const Floats width = splat(depths_.width());
    // Most strips are far from the ends of a line, or from all sides of a box.
    const Floats upper = depth(get_first_row(rows));
    const Floats lower = depth(get_last_row(rows));
    const bool is_interior = AllTrue(as_floats, Min(Min(upper, lower), width - Max(upper, lower)) > splat(1.01F));
    return [=, half_extent = splat(slant_ / 2), curvature = splat(0.5F / slant_)](int row) {
      if (is_interior) return splat(1.0F);
      // The area beyond a side is linear in depth, except where the side cuts a corner of the pixel.
      const auto get_area_beyond = [&](Floats d) {
        const Floats corner = Max(half_extent - Abs(Abs(d) - splat(0.5F)), splat(0.0F));
        return Min(Max(d, splat(-0.5F)), splat(0.5F)) - CopySignToAbs(corner * corner * curvature, d);
      };
      return get_area_beyond(depth(row)) - get_area_beyond(depth(row) - width);
    };
  }

 private:
  /// Depths are measured along the axis that is closest to the slab's normal.
  HWY_INLINE SlabArea(const Draw& draw, const Slab& slab, float scale)
      : depths_(draw, {slab.x * scale, slab.y * scale, slab.width * scale}),
        slant_(std::max(std::min(std::abs(slab.x), std::abs(slab.y)) * scale, 1e-6F)) {}

  SlabDepths depths_;
  float slant_;
};

class OrientedBoxCoverage {
 public:
  HWY_INLINE explicit OrientedBoxCoverage(const Draw& draw)
      : horizontal_(draw, Slab::horizontal(draw.quad)), vertical_(draw, Slab::vertical(draw.quad)) {}

  /// A line runs along the quad's first side, so testing the other slab would cull few more rows.
  [[nodiscard]] HWY_INLINE Rows get_rows(int x) const { return vertical_.get_rows(x); }

  HWY_INLINE auto operator()(int x, Rows rows) const {
    return [horizontal = horizontal_(x, rows), vertical = vertical_(x, rows)](int row) {
      return to_factors(horizontal(row) * vertical(row));
    };
  }

 private:
  SlabArea horizontal_;
  SlabArea vertical_;
};

/// The coverage formula of PrimitiveType::disc, as `peak - slope × d²` in units of Factors.
struct DiscCoverage {
  float x;
  float y;
  float slope;
  float peak;
  int top;

  HWY_INLINE explicit DiscCoverage(const Draw& draw) : top(draw.top) {
    const float r = draw.quad.a / 2;
    x = draw.quad.x + r;
    y = draw.quad.y + r;
    slope = 2 * float{q15_one} / (r < 1 ? (r + 1) * (r + 1) : 4 * r);
    peak = slope * (r * r + r);
  }

  [[nodiscard]] HWY_INLINE Floats horizontal(Floats dx) const { return splat(peak) - dx * dx * splat(slope); }
  [[nodiscard]] HWY_INLINE Floats vertical(Floats dy) const { return dy * dy * splat(slope); }

  HWY_INLINE auto operator()(int first, Rows /*rows*/) const {
    return [disc = *this, x_term = horizontal(centers_from(first, x))](int row) {
      return clamp_to_factors(x_term - disc.vertical(splat(static_cast<float>(disc.top + row) + 0.5F - disc.y)));
    };
  }
};

/// A shape's blocks in the draw's band.
class BandShapeCoverage {
 public:
  HWY_INLINE BandShapeCoverage(const Draw& draw, std::uint32_t shape)
      : store_(draw.scene.shapes.get_store(shape)),
        blocks_(store_.blocks(draw.scene.shapes.get_coverage(shape), draw.top / block_height)),
        first_column_(draw.scene.shapes.get_coverage(shape).grid.left) {}

  [[nodiscard]] HWY_INLINE const Block& get_block(int x) const {
    return blocks_[static_cast<unsigned>(x) / block_width - first_column_];
  }

  /// The coverage of the pixel at `x` in row 0 of the band. Only rows in the block's `touched` mask may be read.
  [[nodiscard]] HWY_INLINE const std::uint8_t* get_levels(int x) const {
    return store_.levels(get_block(x)) + static_cast<unsigned>(x) % block_width;
  }

  HWY_INLINE auto operator()(int x, Rows /*rows*/) const {
    return [levels = get_levels(x)](int row) { return load_levels(levels + row * block_width); };
  }

 private:
  const CoverageStore& store_;
  const Block* blocks_;
  int first_column_;
};

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
