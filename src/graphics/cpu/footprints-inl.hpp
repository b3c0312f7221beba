// A footprint gives the pixels of a block that a draw may change (`visible`) and those that it is certain to occlude
// (`opaque`), as one bit per pixel and one 16-bit word per row. One vector holds many rows. A footprint is valid only
// inside the draw's bounding box.
#if defined(LUTIN_CPU_FOOTPRINTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LUTIN_CPU_FOOTPRINTS_INL
#undef LUTIN_CPU_FOOTPRINTS_INL
#else
#define LUTIN_CPU_FOOTPRINTS_INL
#endif

#include <algorithm>
#include <cmath>

#include "graphics/cpu/coverage-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

using Words = hn::Vec<decltype(as_words)>;
inline constexpr int rows_per_vector = 2 * lanes;

HWY_INLINE Words splat_word(unsigned bits) { return Set(as_words, static_cast<std::uint16_t>(bits)); }

/// `word` in the lanes whose bit is set in `rows`, starting at `row`, and 0 in the others.
HWY_INLINE Words broadcast_to_rows(Rows rows, int row, Words word) {
  const std::uint64_t bits = rows >> row;
  return IfThenElseZero(LoadMaskBits(as_words, reinterpret_cast<const std::uint8_t*>(&bits)), word);
}

/// The bit mask of the pixels [`left`, `right`) in the block that starts at `x`.
HWY_INLINE unsigned make_column_mask(int left, int right, int x) {
  const auto from = [&](int at) { return 0xffffU << std::clamp(at - x, 0, block_width); };
  return from(left) & ~from(right) & 0xffff;
}

/// A draw that may change its whole bounding box, and occludes that box shrunk by `inset`.
struct BoxFootprint {
  static constexpr bool fills_box = true;
  int left;
  int right;
  Rows rows;

  HWY_INLINE BoxFootprint(const Draw& draw, int inset)
      : left(draw.command.left + inset),
        right(draw.command.right - inset),
        rows(draw.rows(draw.command.top + inset, draw.command.bottom - inset)) {}

  [[nodiscard]] HWY_INLINE Words opaque(int x, int row) const {
    return broadcast_to_rows(rows, row, splat_word(make_column_mask(left, right, x)));
  }
};

struct ShapeFootprint {
  static constexpr bool fills_box = true;
  BandShapeCoverage coverage_source;

  [[nodiscard]] HWY_INLINE Words opaque(int x, int row) const {
    return broadcast_to_rows(coverage_source.get_block(x).filled, row, splat_word(0xffff));
  }
};

/// An unscaled image. If `shifted`, it has a subpixel offset and each pixel interpolates four texels.
template <bool shifted>
class ImageFootprint {
 public:
  static constexpr bool fills_box = false;

  HWY_INLINE ImageFootprint(const Draw& draw, const Opacity& opacity)
      : visible_(opacity.visible(0) + draw.top + draw.command.offset_y),
        opaque_(opacity.opaque(0) + draw.top + draw.command.offset_y),
        pitch_(opacity.pitch()),
        offset_(draw.command.offset_x) {}

  [[nodiscard]] HWY_INLINE Words visible(int x, int row) const {
    return combine(visible_ + row, x, [](Words a, Words b) { return Or(a, b); });
  }
  [[nodiscard]] HWY_INLINE Words opaque(int x, int row) const {
    return combine(opaque_ + row, x, [](Words a, Words b) { return And(a, b); });
  }

 private:
  template <class Merge>
  HWY_INLINE Words combine(const std::uint16_t* words, int x, Merge merge) const {
    const int shift = (x + offset_) & 15;
    words += ((x + offset_) >> 4) * pitch_;
    Words left = LoadU(as_words, words);
    Words right = LoadU(as_words, words + pitch_);
    if constexpr (shifted) {
      left = merge(left, LoadU(as_words, words + 1));
      right = merge(right, LoadU(as_words, words + pitch_ + 1));
    }
    left = ShiftRightSame(left, shift);
    right = ShiftLeftSame(right, 15 - shift);
    const Words aligned = Or(left, hn::ShiftLeft<1>(right));
    return shifted ? merge(aligned, Or(hn::ShiftRight<1>(left), right)) : aligned;
  }

  const std::uint16_t* visible_;
  const std::uint16_t* opaque_;
  std::ptrdiff_t pitch_;
  int offset_;
};

struct Columns {
  int left;
  int right;
};

/// One span of pixels per row.
class Spans {
 public:
  /// `compute(dy, from, to)` narrows the x range of covered pixel centers, for the rows `dy` below the quad's origin.
  template <class Compute>
  HWY_INLINE void fill(const Draw& draw, Compute compute) {
    constexpr hn::Rebind<std::int16_t, PixelTag> as_ends;
    const Floats origin = splat(draw.quad.x - 0.5F);
    for (int row = 0; row < block_height; row += lanes) {
      Floats from = splat(-2 * max_quad_coordinate);
      Floats to = splat(2 * max_quad_coordinate);
      compute(centers_from(draw.top + row, draw.quad.y), from, to);
      const auto end = [&](Floats x) {
        return DemoteTo(as_ends,
                        ConvertTo(as_ints, Ceil(Min(Max(x + origin, splat(0.0F)), splat(float{max_image_side})))));
      };
      Store(end(from), as_ends, lefts_ + row);
      Store(end(to), as_ends, rights_ + row);
    }
  }

  /// The union of the column ranges of all spans.
  [[nodiscard]] HWY_INLINE Columns columns() const {
    Shorts left = Set(as_shorts, max_image_side);
    Shorts right = Zero(as_shorts);
    for (int row = 0; row < block_height; row += rows_per_vector) {
      const Shorts from = Load(as_shorts, lefts_ + row);
      const Shorts to = Load(as_shorts, rights_ + row);
      left = IfThenElse(from < to, Min(left, from), left);
      right = IfThenElse(from < to, Max(right, to), right);
    }
    return {GetLane(MinOfLanes(as_shorts, left)), GetLane(MaxOfLanes(as_shorts, right))};
  }

  [[nodiscard]] HWY_INLINE Words words(int x, int row) const {
    return AndNot(from(rights_ + row, x), from(lefts_ + row, x));
  }

 private:
  /// For each of `ends`, the bit mask of the pixels at or after it in the block at `x`.
  static HWY_INLINE Words from(const std::int16_t* ends, int x) {
    alignas(16) static constexpr std::uint8_t tails[16] = {0xff, 0xfe, 0xfc, 0xf8, 0xf0, 0xe0, 0xc0, 0x80};
    const Words count = BitCast(
        as_words, Min(Max(Load(as_shorts, ends) - Set(as_shorts, static_cast<std::int16_t>(x)), Zero(as_shorts)),
                      Set(as_shorts, 16)));
    const auto halves =
        SaturatedSub(BitCast(as_bytes, Or(count, hn::ShiftLeft<8>(count))), BitCast(as_bytes, splat_word(0x0800)));
    return BitCast(as_words, TableLookupBytes(LoadDup128(as_bytes, tails), Min(halves, Set(as_bytes, 8))));
  }

  HWY_ALIGN std::int16_t lefts_[block_height];
  HWY_ALIGN std::int16_t rights_[block_height];
};

/// A disc, or a quad under any transform. For an image, only its central opaque box occludes.
class SpanFootprint {
 public:
  static constexpr bool fills_box = false;

  HWY_INLINE SpanFootprint(const Draw& draw, bool is_occluder) {
    if (draw.command.key.coverage_type == CoverageType::disc) {
      const float r = draw.quad.a / 2;
      fill_disc(visible_, draw, r, r + 0.5F + epsilon);
      if (is_occluder) fill_disc(opaque_, draw, r, r - 0.6F - epsilon);
      return;
    }
    const Slab horizontal = Slab::horizontal(draw.quad);
    const Slab vertical = Slab::vertical(draw.quad);
    const auto fill = [&](Spans& spans, Range x, Range y) {
      spans.fill(draw, [&](Floats dy, Floats& from, Floats& to) {
        clip_to_slab(horizontal, x, dy, from, to);
        clip_to_slab(vertical, y, dy, from, to);
      });
    };
    // A pixel's corner is 0.71 from its center, and its side 0.5.
    const float border = (draw.command.key.coverage_type == CoverageType::oriented_box ? 0.71F : 0.5F) + epsilon;
    fill(visible_, {-border, horizontal.width + border}, {-border, vertical.width + border});
    if (!is_occluder) return;
    const float inset = draw.command.key.coverage_type == CoverageType::none ? -1 : border;
    Range x{inset, horizontal.width - inset};
    Range y{inset, vertical.width - inset};
    if (const Brush& brush = draw.brush(); brush.source == Source::image) {
      const IntRect core = draw.image_view().opacity->get_opaque_rect(brush.texels());
      x.restrict_to_texels(core.left, core.right, brush.left, brush.right, brush.source_x,
                           horizontal.width / brush.source_width);
      y.restrict_to_texels(core.top, core.bottom, brush.top, brush.bottom, brush.source_y,
                           vertical.width / brush.source_height);
    }
    fill(opaque_, x, y);
  }

  [[nodiscard]] HWY_INLINE Columns columns() const { return visible_.columns(); }
  [[nodiscard]] HWY_INLINE Words visible(int x, int row) const { return visible_.words(x, row); }
  [[nodiscard]] HWY_INLINE Words opaque(int x, int row) const { return opaque_.words(x, row); }

 private:
  /// An upper bound on the rounding errors, in pixels or texels.
  static constexpr float epsilon = 0.1F;

  /// An interval of depths in a slab.
  struct Range {
    float low;
    float high;

    /// Restricts the range to samples that read only the texels [`first`, `end`). Sampling is clamped to [`min`,
    /// `max`).
    HWY_INLINE void restrict_to_texels(int first, int end, int min, int max, float start, float scale) {
      if (first > min) low = std::max(low, (static_cast<float>(first) + 0.5F + epsilon - start) * scale + epsilon);
      if (end < max) high = std::min(high, (static_cast<float>(end) - 0.5F - epsilon - start) * scale - epsilon);
    }
  };

  static HWY_INLINE void clip_to_slab(const Slab& slab, Range range, Floats dy, Floats& from, Floats& to) {
    constexpr float min_slope = 1e-7F;
    const Floats inverse_slope = splat(1 / std::copysign(std::max(std::abs(slab.x), min_slope), slab.x));
    const auto get_crossing = [&](float depth) { return (splat(depth) - dy * splat(slab.y)) * inverse_slope; };
    const bool is_reversed = std::signbit(slab.x);
    from = Max(from, get_crossing(is_reversed ? range.high : range.low));
    to = Min(to, get_crossing(is_reversed ? range.low : range.high));
  }

  static HWY_INLINE void fill_disc(Spans& spans, const Draw& draw, float center, float radius) {
    spans.fill(draw, [&](Floats dy, Floats& from, Floats& to) {
      dy -= splat(center);
      const Floats half = Sqrt(Max(splat(radius * std::abs(radius)) - dy * dy, splat(0.0F)));
      from = splat(center) - half;
      to = splat(center) + half;
    });
  }

  Spans visible_;
  Spans opaque_;
};

/// The column range to test. A long line crosses only a few of its bounding box's columns in one band.
HWY_INLINE Columns get_column_range(const DrawCommand& command, const auto& footprint) {
  if constexpr (requires { footprint.columns(); }) {
    if (command.right - command.left > 8 * block_width) {
      const Columns span_columns = footprint.columns();
      return {std::max<int>(span_columns.left, command.left), std::min<int>(span_columns.right, command.right)};
    }
  }
  return {command.left, command.right};
}

template <class Callback>
HWY_INLINE auto visit_footprint(const Draw& draw, bool is_occluder, Callback callback) {
  const DrawCommand& command = draw.command;
  if (command.key.paint == PaintType::blit || command.key.paint == PaintType::shifted) {
    if (const Opacity* opacity = draw.image_view().opacity) {
      return command.key.paint == PaintType::blit ? callback(ImageFootprint<false>(draw, *opacity))
                                                  : callback(ImageFootprint<true>(draw, *opacity));
    }
  }
  if (command.key.coverage_type == CoverageType::shape)
    return callback(ShapeFootprint{BandShapeCoverage(draw, draw.brush().shape)});
  const bool has_spans = command.key.coverage_type == CoverageType::rotated ||
                         command.key.coverage_type == CoverageType::oriented_box ||
                         command.key.coverage_type == CoverageType::disc;
  if (has_spans || (is_occluder && command.key.paint == PaintType::scaled))
    return callback(SpanFootprint(draw, is_occluder));
  return callback(BoxFootprint(draw, command.key.coverage_type == CoverageType::box ? 1 : 0));
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
