// Kernels that paint a draw's cells. The generic kernel runs any draw through a scratch buffer, one stage at a time.
// The fast paths fuse the same sources and blends into one sweep for the most common draws.
#if defined(LUTIN_CPU_KERNELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LUTIN_CPU_KERNELS_INL
#undef LUTIN_CPU_KERNELS_INL
#else
#define LUTIN_CPU_KERNELS_INL
#endif

#include <array>
#include <type_traits>
#include <utility>

#include "graphics/cpu/blends-inl.hpp"
#include "graphics/cpu/coverage-inl.hpp"
#include "graphics/cpu/images-inl.hpp"
#include "graphics/cpu/shaders-inl.hpp"
#include "graphics/cpu/triangles-inl.hpp"
#include "lutin/assert.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

// The stages of the generic kernel.

/// Paints a gradient or pattern, optionally inside a shape. A per-row branch would be a measurable cost, so partially
/// and fully covered rows have separate loops.
HWY_INLINE void sweep_shader(const Draw& draw, Target to, bool composites, auto&& source) {
  for_each_strip(draw, [&](int x, Rows rows, LaneMask inside) {
    const auto paint = source(x, rows);
    if (composites && draw.command.key.coverage_type == CoverageType::shape) {
      const BandShapeCoverage coverage_source(draw, draw.brush().shape);
      const auto shade_coverage = [&, coverage = coverage_source(x, rows)](int row) {
        return scale(paint(row), coverage(row));
      };
      sweep_strip(to, x, rows & ~coverage_source.get_block(x).filled, inside, shade_coverage, Over());
      rows &= coverage_source.get_block(x).filled;
    }
    if (composites && !draw.command.key.occludes) return sweep_strip(to, x, rows, inside, paint, Over());
    sweep_strip(to, x, rows, inside, paint, Replace());
  });
}

/// Writes the tinted paint to `to`. If `composites`, a gradient or pattern is instead blended source-over, inside its
/// shape.
HWY_NOINLINE HWY_FLATTEN inline void shade(const Draw& draw, Target to, bool composites) {
  const auto tint = [tinted = draw.quad.color != opaque_white, apply_tint = MultiplyTint(draw.quad)](Pixels paint) {
    return tinted ? apply_tint(paint) : paint;
  };
  const auto write_source = [&](auto&& source) {
    sweep(draw, to, source, [=](Pixels paint, Pixels /*destination*/, LaneMask /*inside*/) { return tint(paint); });
  };
  switch (draw.command.key.paint) {
    case PaintType::color: return sweep(draw, to, make_solid_source(draw.quad.color), Replace());
    case PaintType::blit: return write_source(make_blit_source(draw));
    case PaintType::shifted:
    case PaintType::scaled: return visit_image_source<ScaledImage>(draw, write_source);
    case PaintType::rotated: return visit_image_source<TransformedImage>(draw, write_source);
    case PaintType::pattern:
      return visit_pattern_source(draw, [&](const auto& source) {
        sweep_shader(draw, to, composites, [&](int x, Rows rows) {
          return [=, strip = source(x, rows)](int row) { return tint(strip(row)); };
        });
      });
    case PaintType::gradient:
      return visit_gradient_source(draw, [&](const auto& source) { sweep_shader(draw, to, composites, source); });
    case PaintType::triangle:
      return visit_triangle_source(
          draw, [&](const TriangleEdges& /*edges*/, auto source) { sweep(draw, to, source, Replace()); });
  }
}

HWY_NOINLINE HWY_FLATTEN inline void apply_flash(const Draw& draw, Target scratch) {
  sweep(draw, scratch, make_solid_source(draw.brush().flash),
        [](Pixels flash_color, Pixels paint, LaneMask /*inside*/) {
          return IfVecThenElse(splat(0xff000000U), paint, composite(Composite::source_atop, flash_color, paint));
        });
}

struct ApplyCoverage {
  HWY_INLINE Pixels operator()(Factors coverage, Pixels paint, LaneMask /*inside*/) const {
    return scale(paint, coverage);
  }
};

HWY_NOINLINE HWY_FLATTEN inline void apply_shape_coverage(const Draw& draw, Target scratch, std::uint32_t shape) {
  const BandShapeCoverage coverage_source(draw, shape);
  for_each_strip(draw, [&](int x, Rows rows, LaneMask inside) {
    const Block& block = coverage_source.get_block(x);
    sweep_strip(scratch, x, rows & block.touched & ~block.filled, inside, coverage_source(x, rows), ApplyCoverage());
  });
}

/// Multiplies `scratch` by the draw's coverage and its soft clips. Rows with zero coverage are already absent from the
/// cells.
HWY_NOINLINE HWY_FLATTEN inline void apply_coverage(const Draw& draw, Target scratch) {
  switch (draw.command.key.coverage_type) {
    case CoverageType::none: break;
    case CoverageType::box: sweep(draw, scratch, BoxCoverage(draw), ApplyCoverage()); break;
    case CoverageType::rotated: sweep(draw, scratch, RotatedImageCoverage(draw), ApplyCoverage()); break;
    case CoverageType::oriented_box: sweep(draw, scratch, OrientedBoxCoverage(draw), ApplyCoverage()); break;
    case CoverageType::disc: sweep(draw, scratch, DiscCoverage(draw), ApplyCoverage()); break;
    case CoverageType::shape: apply_shape_coverage(draw, scratch, draw.brush().shape); break;
  }
  const std::vector<Clip>& clips = draw.scene.list.clips;
  for (const Clip* clip = &clips[draw.brush().clip]; clip->soft; clip = &clips[clip->parent])
    apply_shape_coverage(draw, scratch, clip->shape);
}

HWY_NOINLINE HWY_FLATTEN inline void blend_source(const Draw& draw, decltype(make_memory_source(nullptr, 0, 0)) paint) {
  const auto apply = [&](auto operation) {
    sweep(draw, draw.target, paint, [=](Pixels source, Pixels destination, LaneMask inside) {
      return IfThenElse(inside, composite(operation, source, destination), destination);
    });
  };
  // The common operations have specialized loops.
  switch (const Composite operation = draw.brush().operation) {
    case Composite::source_over: return sweep(draw, draw.target, paint, Over());
    case Composite::multiply: return apply(std::integral_constant<Composite, Composite::multiply>());
    default: return apply(operation);
  }
}

inline void paint_generic(const Draw& full_draw) {
  const Brush& brush = full_draw.brush();
  constexpr int width = 9 * block_width;
  HWY_ALIGN Pixel pixels[block_height * width];
  for (auto first = full_draw.cells.begin(); first != full_draw.cells.end();) {
    auto end = first + 1;
    while (end != full_draw.cells.end() && end->x < first->x + width) ++end;
    Draw draw = full_draw;
    draw.cells = {first, end};
    const Target scratch{static_cast<Pixel*>(pixels) - first->x, width};
    shade(draw, scratch, false);
    if (brush.flash != 0) apply_flash(draw, scratch);
    apply_coverage(draw, scratch);
    blend_source(draw, make_memory_source(scratch.pixels, 0, scratch.stride));
    first = end;
  }
}

// Fast paths.

inline void paint_shaded(const Draw& draw) { shade(draw, draw.target, true); }

inline void paint_blended_blit(const Draw& draw) { blend_source(draw, make_blit_source(draw)); }

HWY_FLATTEN inline void paint_fill(const Draw& draw) {
  sweep_rows(draw, ~Rows{0}, make_solid_source(draw.quad.color), make_solid_source(draw.quad.color), Replace());
}

HWY_INLINE auto make_coverage_shader(const Draw& draw) {
  return [color = widen(splat(draw.quad.color))](Factors coverage) { return narrow(scale(color, coverage)); };
}

template <class Blend>
HWY_FLATTEN void paint_box(const Draw& draw) {
  const BoxCoverage coverage_source(draw);
  const auto shade_coverage = make_coverage_shader(draw);
  const Rows interior_rows = draw.rows(draw.command.top + 1, draw.command.bottom - 1);
  const auto side_source = [&](int x, Rows /*rows*/) {
    return make_constant_strip(shade_coverage(to_factors(coverage_source.horizontal(x))));
  };
  sweep_rows(draw, interior_rows, side_source, make_solid_source(draw.quad.color), Blend());
  const auto end_row_source = [&](int /*x*/, Rows /*rows*/) {
    return [&](int row) { return shade_coverage(to_factors(coverage_source.vertical(row))); };
  };
  sweep_rows(draw, ~interior_rows,
             transform_source([&](int x, Rows rows) { return coverage_source(x, rows); }, shade_coverage),
             end_row_source, Blend());
}

template <class Blend>
HWY_FLATTEN void paint_oriented_box(const Draw& draw) {
  const OrientedBoxCoverage coverage_source(draw);
  sweep_sparse(draw, coverage_source,
               transform_source([&](int x, Rows rows) { return coverage_source(x, rows); }, make_coverage_shader(draw)),
               Blend());
}

template <class Blend>
HWY_FLATTEN void paint_disc(const Draw& draw) {
  const DiscCoverage disc(draw);
  const auto shade_coverage = make_coverage_shader(draw);
  const Cell cell = draw.cells[0];
  const int first = get_first_row(cell.rows);
  const int count = get_last_row(cell.rows) + 1 - first;
  if (draw.command.right - cell.x > lanes || count > lanes)
    return sweep(draw, draw.target, transform_source(disc, shade_coverage), Blend());

  // A particle fits in one strip, and one vector holds a value for each of its rows.
  const Target corner{draw.target.pixels + cell.x + first * draw.target.stride, draw.target.stride};
  if (fits_half_strip(draw.command.right - cell.x)) {
    const Ints xs = splat(int{cell.x}) + make_half_iota();
    const Ints ys = splat(draw.top + first) + IfThenZeroElse(FirstN(as_ints, lanes / 2), splat(1));
    const auto shade_rows = [&, horizontal = disc.horizontal(get_pixel_centers(xs, disc.x))](int upper, int /*lower*/) {
      return shade_coverage(clamp_to_factors(horizontal - disc.vertical(get_pixel_centers(ys + splat(upper), disc.y))));
    };
    return sweep_pairs(corner, count, make_lane_mask(xs, draw.command.left, draw.command.right), shade_rows, Blend());
  }
  HWY_ALIGN float vertical[lanes];
  Store(disc.vertical(centers_from(draw.top + first, disc.y)), as_floats, vertical);
  const Floats horizontal =
      mask_lanes(get_bounds_mask(draw.command, cell.x), disc.horizontal(centers_from(cell.x, disc.x)));
  for (int row = 0; row < count; ++row)
    blend_at(corner.pixels + row * corner.stride, shade_coverage(clamp_to_factors(horizontal - splat(vertical[row]))),
             AllLanes(), Blend());
}

/// Paints whole block rows without a lane mask, because a shape's coverage is zero outside its bounding box.
template <class Blend>
HWY_FLATTEN void paint_shape(const Draw& draw) {
  const BandShapeCoverage coverage_source(draw, draw.brush().shape);
  const auto shade_coverage = make_coverage_shader(draw);
  const Pixels color = splat(draw.quad.color);
  const Target target = draw.target;
  for (const Cell cell : draw.cells) {
    const auto paint = [&](auto pixels) {
      for_each_row(cell.rows, [&](int row) {
        Pixel* const line = target.pixels + cell.x + row * target.stride;
#pragma GCC unroll 4
        for (int x = 0; x < block_width; x += lanes)
          blend_at(line + x, pixels(row * block_width + x), AllLanes(), Blend());
      });
    };
    if ((cell.rows & ~coverage_source.get_block(cell.x).filled) == 0) {
      paint(make_constant_strip(color));
    } else {
      paint([&, levels = coverage_source.get_levels(cell.x)](int offset) {
        return shade_coverage(load_levels(levels + offset));
      });
    }
  }
}

template <class Tint, class Blend>
HWY_FLATTEN void paint_scaled(const Draw& draw) {
  visit_image_source<ScaledImage>(draw, [&](const auto& image) {
    sweep(draw, draw.target, transform_source([&](int x, Rows rows) { return image(x, rows); }, Tint(draw.quad)),
          Blend());
  });
}

template <class Blend>
HWY_FLATTEN void paint_triangle(const Draw& draw) {
  visit_triangle_source(draw,
                        [&](const TriangleEdges& edges, auto source) { sweep_sparse(draw, edges, source, Blend()); });
}

/// Runs any kernel that BlitQueue does not handle.
HWY_INLINE void run_kernel(const Draw& draw) {
  static constexpr auto functions = [] {
    std::array<void (*)(const Draw&), std::to_underlying(Kernel::copy)> table{};
    std::size_t entry_count = 0;
    const auto add_kernel = [&](Kernel kernel, void (*function)(const Draw&)) {
      table[std::to_underlying(kernel)] = function;
      ++entry_count;
    };
    add_kernel(Kernel::generic, paint_generic);
    add_kernel(Kernel::fill, paint_fill);
    add_kernel(Kernel::shaded, paint_shaded);
    add_kernel(Kernel::blended_blit, paint_blended_blit);
    add_kernel(Kernel::box, paint_box<Over>);
    add_kernel(Kernel::additive_box, paint_box<Lighter>);
    add_kernel(Kernel::oriented_box, paint_oriented_box<Over>);
    add_kernel(Kernel::additive_oriented_box, paint_oriented_box<Lighter>);
    add_kernel(Kernel::disc, paint_disc<Over>);
    add_kernel(Kernel::additive_disc, paint_disc<Lighter>);
    add_kernel(Kernel::shape, paint_shape<Over>);
    add_kernel(Kernel::additive_shape, paint_shape<Lighter>);
    add_kernel(Kernel::scaled, paint_scaled<NoTint, Over>);
    add_kernel(Kernel::additive_scaled, paint_scaled<NoTint, Lighter>);
    add_kernel(Kernel::tinted_scaled, paint_scaled<MultiplyTint, Over>);
    add_kernel(Kernel::additive_tinted_scaled, paint_scaled<MultiplyTint, Lighter>);
    add_kernel(Kernel::triangle, paint_triangle<Over>);
    add_kernel(Kernel::additive_triangle, paint_triangle<Lighter>);
    return std::pair(table, entry_count);
  }();
  static_assert(functions.second == functions.first.size(), "every kernel before `copy` needs a function");
  LUTIN_ASSERT(!is_blit_kernel(draw.command.key.kernel));
  functions.first[std::to_underlying(draw.command.key.kernel)](draw);
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
