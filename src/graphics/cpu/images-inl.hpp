// Sources that sample an image. Coordinates are fixed-point, in 1/256 texel.
#if defined(LUTIN_CPU_IMAGES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LUTIN_CPU_IMAGES_INL
#undef LUTIN_CPU_IMAGES_INL
#else
#define LUTIN_CPU_IMAGES_INL
#endif

#include <algorithm>

#include "graphics/cpu/sweep-inl.hpp"
#include "graphics/image/sampling-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

HWY_INLINE auto make_blit_source(const Draw& draw) {
  const ImageView& view = draw.image_view();
  return make_memory_source(view.pixels, (draw.top + draw.command.offset_y) * view.stride + draw.command.offset_x,
                            view.stride);
}

/// An axis-aligned image. Each strip reads the same columns in every row, close enough together to load and shuffle.
template <bool smooth>
class ScaledImage {
 public:
  HWY_INLINE ScaledImage(const Draw& draw, const Sampling& sampling)
      : pixels_(draw.image_view().pixels),
        stride_(draw.image_view().stride),
        texels_(draw.brush().texels()),
        sampling_(sampling) {
    const auto fixed = [&](int row) {
      const Floats v = centers_from(draw.top + row, sampling.origin_y) * splat(sampling.v.y) + splat(sampling.v.start);
      return to_fixed(v, texels_.top, texels_.bottom);
    };
    rows_.fill([&](int row) { return get_integer_part(fixed(row)); });
    if constexpr (smooth) fractions_.fill([&](int row) { return BitCast(as_pixels, get_fraction(fixed(row))); });
  }

  HWY_INLINE auto operator()(int x, Rows /*rows*/) const {
    const Floats u = centers_from(x, sampling_.origin_x) * splat(sampling_.u.x) + splat(sampling_.u.start);
    const Ints fixed = to_fixed(u, texels_.left, texels_.right);
    const Columns columns(pixels_, get_integer_part(fixed));
    if constexpr (smooth) {
      // Caches the two source rows: the next output row usually needs the same pair, or advances by one.
      return [=, this, stride = stride_, x_fraction = get_fraction(fixed), cached_y = -2, upper = widen(splat(0U)),
              lower = widen(splat(0U))](int row) mutable {
        const auto read = [&](int y) {
          return mix(columns.read(y * stride), columns.read(y * stride + 1), x_fraction);
        };
        const int y = rows_.values[row];
        if (y != cached_y) {
          upper = y == cached_y + 1 ? lower : read(y);
          lower = read(y + 1);
          cached_y = y;
        }
        return narrow(mix(upper, lower, BitCast(as_shorts, fractions_(row))));
      };
    } else {
      return [=, this, stride = stride_](int row) { return columns.read(rows_.values[row] * stride); };
    }
  }

 private:
  class Columns {
   public:
    HWY_INLINE Columns(const Pixel* pixels, Ints columns) {
      const int first_column = GetLane(columns);
      const int last_column = GetLane(Reverse(as_ints, columns));
      first_ = pixels + std::min(first_column, last_column);
      extent_ = std::abs(last_column - first_column);
      index_ = columns - splat(std::min(first_column, last_column));
      order_ = IndicesFromVec(as_pixels, And(index_, splat(lanes - 1)));
    }

    [[nodiscard]] HWY_INLINE Pixels read(std::ptrdiff_t offset) const {
      const Pixel* const from = first_ + offset;
      const Pixels first_vector = TableLookupLanes(LoadU(as_pixels, from), order_);
      if (extent_ < lanes) [[likely]] {
        return first_vector;
      }
      if (extent_ >= 2 * lanes) return GatherIndex(as_pixels, from, index_);
      const Pixels second_vector = TableLookupLanes(LoadU(as_pixels, from + lanes), order_);
      return IfThenElse(RebindMask(as_pixels, index_ < splat(lanes)), first_vector, second_vector);
    }

   private:
    Ints index_;
    decltype(IndicesFromVec(as_pixels, splat(0))) order_;
    const Pixel* first_;
    int extent_;
  };

  const Pixel* pixels_;
  std::ptrdiff_t stride_;
  IntRect texels_;
  Sampling sampling_;
  PerRow<std::int32_t> rows_;
  PerRow<Pixel> fractions_;
};

/// An image under any transform.
template <bool smooth>
class TransformedImage {
 public:
  HWY_INLINE TransformedImage(const Draw& draw, const Sampling& sampling)
      : pixels_(draw.image_view().pixels),
        stride_(draw.image_view().stride),
        texels_(draw.brush().texels()),
        sampling_(sampling) {
    const auto make_row_function = [&](const TexelAxis& axis) {
      return [&, axis](int row) {
        return centers_from(draw.top + row, sampling.origin_y) * splat(axis.y) + splat(axis.start);
      };
    };
    u_rows_.fill(make_row_function(sampling.u));
    v_rows_.fill(make_row_function(sampling.v));
  }

  HWY_INLINE auto operator()(int x, Rows rows) {
    const Floats dx = centers_from(x, sampling_.origin_x);
    const Floats u_term = dx * splat(sampling_.u.x);
    const Floats v_term = dx * splat(sampling_.v.x);
    const Ints strides = splat(static_cast<int>(stride_));
    for_each_row(rows, [&, texels = texels_](int row) {
      samples_[row].locate(u_term + u_rows_(row), v_term + v_rows_(row), texels, strides);
    });
    for_each_row(rows, [&, pixels = pixels_, stride = stride_](int row) { samples_[row].load(pixels, stride); });
    return [this](int row) { return samples_[row].mixed(); };
  }

 private:
  const Pixel* pixels_;
  std::ptrdiff_t stride_;
  IntRect texels_;
  Sampling sampling_;
  PerRow<float> u_rows_;
  PerRow<float> v_rows_;
  Samples<smooth> samples_[block_height];
};

/// Calls `callback` with the bilinear or the nearest-neighbor variant of `Image`.
template <template <bool> class Image, class Callback>
HWY_INLINE void visit_image_source(const Draw& draw, Callback callback) {
  const Sampling sampling = make_sampling(draw.quad, draw.brush());
  if (sampling.smooth) return callback(Image<true>(draw, sampling));
  callback(Image<false>(draw, sampling));
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
