// All painting is one loop, `sweep`, over a source and a blend. It iterates down strips one vector wide, so values that
// depend only on x are computed once for many rows. `source(x, rows)` is called for each strip and returns a callable
// `strip(row)`. No result depends on where a strip starts, so every vector width gives the same pixels.
#if defined(LUTIN_CPU_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LUTIN_CPU_SWEEP_INL
#undef LUTIN_CPU_SWEEP_INL
#else
#define LUTIN_CPU_SWEEP_INL
#endif

#include <bit>
#include <cstddef>
#include <span>

#include "graphics/cpu/band.hpp"
#include "graphics/image/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

/// Rows of pixels, addressed by the surface's x and the band's row.
struct Target {
  Pixel* pixels;
  std::ptrdiff_t stride;
};

/// The part of one quad that lies in one band.
struct Draw {
  const Scene& scene;
  const Quad& quad;
  const DrawCommand& command;
  int top;  ///< The band's first row.
  Target target;
  std::span<const Cell> cells;

  [[nodiscard]] HWY_INLINE const Brush& brush() const { return scene.list.brushes[quad.brush]; }
  [[nodiscard]] HWY_INLINE const ImageView& image_view() const { return scene.images[command.key.image]; }
  /// The band's row mask for the surface rows [`from`, `to`).
  [[nodiscard]] HWY_INLINE Rows rows(int from, int to) const {
    const auto get_rows_from = [&](int y) {
      return static_cast<Rows>(~std::uint64_t{0} << std::clamp(y - top, 0, block_height));
    };
    return get_rows_from(from) & ~get_rows_from(to);
  }
};

using LaneMask = hn::Mask<PixelTag>;
struct AllLanes {};

HWY_INLINE Pixels select_lanes(LaneMask inside, Pixels if_true, Pixels if_false) {
  return IfThenElse(inside, if_true, if_false);
}
HWY_INLINE Pixels select_lanes(AllLanes /*inside*/, Pixels if_true, Pixels /*if_false*/) { return if_true; }
HWY_INLINE Pixels mask_lanes(LaneMask inside, Pixels pixels) { return IfThenElseZero(inside, pixels); }
HWY_INLINE Floats mask_lanes(LaneMask inside, Floats values) {
  return IfThenElseZero(RebindMask(as_floats, inside), values);
}
HWY_INLINE Pixels mask_lanes(AllLanes /*inside*/, Pixels pixels) { return pixels; }

HWY_INLINE Ints make_iota(int first) { return Iota(as_ints, 0) + splat(first); }
/// The x coordinates of the centers of `pixels`, relative to `origin`.
HWY_INLINE Floats get_pixel_centers(Ints pixels, float origin) {
  return ConvertTo(as_floats, pixels) + splat(0.5F) - splat(origin);
}
HWY_INLINE Floats centers_from(int first, float origin) { return get_pixel_centers(make_iota(first), origin); }

/// One value per row of a band.
template <class T>
struct PerRow {
  HWY_ALIGN T values[block_height];

  /// `compute(row)` returns a vector of the values starting at `row`.
  template <class Compute>
  HWY_INLINE void fill(Compute compute) {
    for (int row = 0; row < block_height; row += lanes) Store(compute(row), hn::Rebind<T, PixelTag>(), values + row);
  }
  HWY_INLINE auto operator()(int row) const { return splat(values[row]); }
};

HWY_INLINE Cell make_cell(int x, Rows rows, int width = block_width) {
  return {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(width), rows};
}

/// The strips of a cell that overlap a draw's bounding box.
struct Strips {
  int first;
  int last;

  HWY_INLINE Strips(const Cell& cell, const DrawCommand& command) : first(cell.x), last(cell.x + cell.width - lanes) {
    if constexpr (lanes == block_width) return;
    first += std::max(command.left - first, 0) & -lanes;
    last -= std::max(last + lanes - command.right, 0) & -lanes;
  }
};

HWY_INLINE LaneMask make_lane_mask(Ints xs, int left, int right) {
  return RebindMask(as_pixels, AndNot(xs < splat(left), xs < splat(right)));
}
HWY_INLINE LaneMask get_bounds_mask(const DrawCommand& command, int x) {
  return make_lane_mask(make_iota(x), command.left, command.right);
}

/// Calls `visit(x, rows, lanes)` for each strip, where `lanes` masks the pixels inside the draw's bounding box.
template <class Visit>
HWY_INLINE void for_each_strip(const Draw& draw, Visit visit) {
  const DrawCommand command = draw.command;
  for (const Cell cell : draw.cells) {
    const Strips strips(cell, command);
    int x = strips.first;
    do {
      visit(x, cell.rows, get_bounds_mask(command, x));
    } while ((x += lanes) <= strips.last);
  }
}

// Both return 0 for an empty mask.
HWY_INLINE int get_first_row(Rows rows) { return std::countr_zero(rows) % block_height; }
HWY_INLINE int get_last_row(Rows rows) { return std::bit_width(rows | 1) - 1; }

template <class Visit>
HWY_INLINE void for_each_row(Rows rows, Visit visit) {
  for (; rows != 0; rows &= rows - 1) visit(std::countr_zero(rows));
}

HWY_INLINE void blend_at(Pixel* address, auto paint, auto inside, auto blend) {
  StoreU(blend(paint, LoadU(as_pixels, address), inside), as_pixels, address);
}

/// Sets each pixel to `blend(strip(row), pixel, inside)`.
template <class Strip, class Blend>
HWY_INLINE HWY_FLATTEN void sweep_strip(Target target, int x, Rows rows, LaneMask inside, Strip strip, Blend blend) {
  for (; rows != 0; rows &= rows - 1) {
    const int row = std::countr_zero(rows);
    blend_at(target.pixels + x + row * target.stride, strip(row), inside, blend);
  }
}

template <class Source, class Blend>
HWY_INLINE void sweep(const Draw& draw, Target target, Source&& source, Blend blend) {
  for_each_strip(
      draw, [&](int x, Rows rows, LaneMask inside) { sweep_strip(target, x, rows, inside, source(x, rows), blend); });
}

/// `sweep` for a primitive that overlaps only a few rows in each strip of its bounding box.
template <class Primitive, class Source, class Blend>
HWY_INLINE void sweep_sparse(const Draw& draw, const Primitive& primitive, Source&& source, Blend blend) {
  for_each_strip(draw, [&](int x, Rows rows, LaneMask inside) {
    rows &= primitive.get_rows(x);
    if (rows != 0) sweep_strip(draw.target, x, rows, inside, source(x, rows), blend);
  });
}

/// `sweep` in row-major order, for memory locality, where the paint is constant along a row. `inner` is the source for
/// all strips but a cell's first and last.
template <class Source, class Inner, class Blend>
HWY_INLINE void sweep_rows(const Draw& draw, Rows row_filter, Source source, Inner inner, Blend blend) {
  const DrawCommand command = draw.command;
  const Target target = draw.target;
  for (const Cell cell : draw.cells) {
    const Rows rows = cell.rows & row_filter;
    const Strips strips(cell, command);
    auto head = source(strips.first, rows);
    const LaneMask head_lanes = get_bounds_mask(command, strips.first);
    if (strips.first == strips.last) {
      sweep_strip(target, strips.first, rows, head_lanes, head, blend);
      continue;
    }
    auto tail = source(strips.last, rows);
    const LaneMask tail_lanes = get_bounds_mask(command, strips.last);
    for_each_row(rows, [&](int row) {
      Pixel* const line = target.pixels + row * target.stride;
      blend_at(line + strips.first, head(row), head_lanes, blend);
      for (std::ptrdiff_t x = strips.first + lanes; x < strips.last; x += lanes)
        blend_at(line + x, inner(x, rows)(row), AllLanes(), blend);
      blend_at(line + strips.last, tail(row), tail_lanes, blend);
    });
  }
}

// With 16-lane vectors, a draw that is at most half a vector wide is painted two rows at a time.

inline constexpr hn::Half<PixelTag> as_half;

constexpr bool fits_half_strip(int width) { return lanes == block_width && width <= lanes / 2; }
HWY_INLINE Ints make_half_iota() { return And(Iota(as_ints, 0), splat(lanes / 2 - 1)); }
HWY_INLINE Pixels load_pair(const Pixel* upper, const Pixel* lower) {
  return Combine(as_pixels, LoadU(as_half, lower), LoadU(as_half, upper));
}

template <class ShadeRows, class Blend>
HWY_INLINE void sweep_pairs(Target corner, int rows, LaneMask inside, ShadeRows shade_rows, Blend blend) {
  for (int row = 0; row < rows; row += 2) {
    // An odd last row is stored twice. The correct pixels are stored second.
    const int next = std::min(row + 1, rows - 1);
    Pixel* const upper = corner.pixels + row * corner.stride;
    Pixel* const lower = corner.pixels + next * corner.stride;
    const Pixels result = blend(shade_rows(row, next), load_pair(upper, lower), inside);
    StoreU(UpperHalf(as_half, result), as_half, lower);
    StoreU(LowerHalf(result), as_half, upper);
  }
}

HWY_INLINE auto make_constant_strip(Pixels pixels) {
  return [=](int /*row*/) { return pixels; };
}

HWY_INLINE auto make_solid_source(Pixel color) {
  return [pixels = splat(color)](int /*x*/, Rows /*rows*/) { return make_constant_strip(pixels); };
}

/// A source that reads pixel (x, row) from `origin[offset + x + row * stride]`.
HWY_INLINE auto make_memory_source(const Pixel* origin, std::ptrdiff_t offset, std::ptrdiff_t stride) {
  return [=](std::ptrdiff_t x, Rows /*rows*/) {
    return [=](int row) { return LoadU(as_pixels, origin + (offset + x + row * stride)); };
  };
}

/// A source that applies `function` to the values of `source`.
template <class Source, class Function>
HWY_INLINE auto transform_source(Source source, Function function) {
  return
      [=](int x, Rows rows) { return [=, strip = source(x, rows)](int row) mutable { return function(strip(row)); }; };
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
