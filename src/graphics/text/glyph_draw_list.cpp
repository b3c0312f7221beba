#include "graphics/text/glyph_draw_list.hpp"

#include <algorithm>
#include <cmath>

#include "core/finite.hpp"
#include "graphics/text/shaper.hpp"
#include "graphics/text/strike.hpp"

namespace lutin::detail {
namespace {

/// Above this size, filling an outline is about as fast as drawing a mask, and masks would exhaust the cache.
constexpr double max_mask_size = 96;
constexpr double min_fitted_size = 2;
constexpr double max_stretch = 4;
/// The assumed maximum extent of a glyph from its origin, in ems. It is the margin for culling.
constexpr double max_glyph_extent = 8;

double round_to_step(double value, double steps_per_pixel) {
  return std::floor(value * steps_per_pixel + 0.5) / steps_per_pixel;
}

/// The alignment of a line with the pixel grid.
struct GridFit {
  bool is_horizontal;                ///< The baseline is parallel to the x axis.
  bool is_vertical;                  ///< The baseline is parallel to the y axis.
  bool snapped;                      ///< The baseline is axis-aligned, and glyph origins are rounded.
  bool hinted;                       ///< Snapped, not sheared, and in the size range for hinting.
  Vec2 scale;                        ///< Along the baseline, and across it.
  int steps_along = Strike::phases;  ///< The positions per pixel that an origin can have along the baseline.
  int steps_across = 1;

  GridFit(const SizedFace& sized_face, const Transform& t)
      : scale(std::abs(t.a) + std::abs(t.b), std::abs(t.c) + std::abs(t.d)) {
    // A rotation by 90 degrees leaves rounding errors in the matrix.
    const auto is_negligible = [](double value, double magnitude) { return std::abs(value) < magnitude * 1e-5; };
    const double size = sized_face.size * scale.y;
    is_horizontal = is_negligible(t.b, scale.x);
    is_vertical = is_negligible(t.a, scale.x);
    snapped = (is_horizontal || is_vertical) && size <= StrikeCache::max_fitted_size;
    hinted = snapped && is_negligible(is_horizontal ? t.c : t.d, scale.y) && size >= min_fitted_size &&
             scale.x <= scale.y * max_stretch && scale.y <= scale.x * max_stretch && !sized_face.face->has_pictures();
  }

  /// Snaps each glyph origin to a whole pixel, at any font size.
  void snap_to_whole_pixels() {
    snapped = is_horizontal || is_vertical;
    steps_along = 1;
    steps_across = 1;
  }

  [[nodiscard]] Vec2 snap(Vec2 origin) const {
    if (!snapped) return origin;
    return {round_to_step(origin.x, is_horizontal ? steps_along : steps_across),
            round_to_step(origin.y, is_horizontal ? steps_across : steps_along)};
  }
};

/// Calls `visit(sized_face, glyphs)` for each run of glyphs that share a SizedFace.
void for_each_run(const TextShaper& shaper, const Line& line, const auto& visit) {
  if (!line.has_fallback) return visit(shaper.font_stack()[FontStack::primary], line.glyphs);
  for (auto start = line.glyphs.begin(), end = start; start != line.glyphs.end(); start = end) {
    end = std::find_if(start, line.glyphs.end(),
                       [&](const ShapedGlyph& glyph) { return glyph.sized_face != start->sized_face; });
    visit(shaper.font_stack()[start->sized_face], std::span(start, end));
  }
}

}  // namespace

void GlyphDrawList::reset(const Options& options) {
  options_ = options;
  masks.clear();
  outline.clear();
  pictures.clear();
  strikes_.trim();
}

void GlyphDrawList::add(const TextShaper& shaper, const Line& line, Transform transform) {
  if (!all_finite(transform) || line.glyphs.empty()) return;
  if (options_.on_whole_pixels) {
    transform.e = round_to_step(transform.e, 1);
    transform.f = round_to_step(transform.f, 1);
  }
  for_each_run(shaper, line, [&](const SizedFace& sized_face, std::span<const ShapedGlyph> glyphs) {
    GridFit fit(sized_face, transform);
    if (!shaper.hinted()) fit.steps_across = Strike::phases;
    if (options_.on_whole_pixels && sized_face.face->is_pixel_font()) fit.snap_to_whole_pixels();
    const double size = sized_face.size * std::max(fit.scale.x, fit.scale.y);
    // A strike has masks for one vertical phase, so glyphs that are offset from the baseline may need outlines.
    const bool has_one_y_phase =
        fit.steps_across == 1 || std::ranges::all_of(glyphs, [](const ShapedGlyph& glyph) { return glyph.y == 0; });
    if (options_.color && fit.hinted && fit.is_horizontal && transform.a > 0 && transform.d > 0 &&
        size <= max_mask_size && has_one_y_phase) {
      Transform row_transform = transform;
      int y_phase = 0;
      if (fit.steps_across > 1) {
        const double y = round_to_step(transform.f, Strike::phases);
        row_transform.f = std::floor(y);
        y_phase = std::isfinite(y) ? static_cast<int>((y - row_transform.f) * Strike::phases) : 0;
      }
      return add_masks(strikes_.get_grid_fitted_strike(sized_face, fit.scale, shaper.hinted(),
                                                       classify_luminance(*options_.color), y_phase),
                       glyphs, row_transform, options_.seen.inflated(static_cast<int>(size * max_glyph_extent)),
                       fit.steps_along);
    }
    Strike& strike = fit.hinted ? strikes_.get_grid_fitted_strike(sized_face, fit.scale, shaper.hinted())
                                : strikes_.get_scalable_strike(sized_face);
    const double strike_scale = sized_face.size / strike.size();
    Transform to_pixels = transform * Transform::scaling(fit.hinted ? Vec2(1 / fit.scale.x, 1 / fit.scale.y)
                                                                    : Vec2(strike_scale, strike_scale));
    const Rect origins = options_.seen.rect().inset(-size * max_glyph_extent);
    for (const ShapedGlyph& shaped : glyphs) {
      const Vec2 origin = fit.snap(transform * Vec2(shaped.x, shaped.y));
      to_pixels.e = origin.x;
      to_pixels.f = origin.y;
      if (origins.contains(origin)) add_glyph(strike, shaped.id, to_pixels, size);
    }
  });
}

void GlyphDrawList::add_masks(Strike& strike, std::span<const ShapedGlyph> glyphs, const Transform& transform,
                              IntRect origins, int x_steps) {
  // Coordinates are relative to the top-left corner of `origins` and so are >= 0: truncation rounds as `snap` does.
  const Vec2 scale(transform.a * Strike::phases, transform.d);
  const auto step_length = static_cast<unsigned>(Strike::phases / x_steps);  // In phases. It is a power of two.
  const unsigned step_mask = ~(step_length - 1);
  const Vec2 start((transform.e - origins.left) * Strike::phases + 0.5 * step_length, transform.f - origins.top + 0.5);
  const Vec2 end(origins.width() * Strike::phases, origins.height());
  const std::size_t old_count = masks.size();
  masks.resize(old_count + glyphs.size());
  Mask* out = masks.data() + old_count;
  for (const ShapedGlyph& glyph : glyphs) {
    const double x = start.x + glyph.x * scale.x;
    const double y = start.y + glyph.y * scale.y;
    if (!(x >= 0 && x < end.x && y >= 0 && y < end.y)) continue;
    const auto steps = static_cast<unsigned>(x) & step_mask;
    const Mask& mask = strike.mask(glyph.id, static_cast<int>(steps % Strike::phases));
    *out = mask;
    out->x = mask.x + origins.left + static_cast<int>(steps / Strike::phases);
    out->y = mask.y + origins.top + static_cast<int>(y);
    out += mask.width > 0 ? 1 : 0;  // Branchless, because spaces are unpredictable.
  }
  masks.resize(out - masks.data());
}

void GlyphDrawList::add_glyph(Strike& strike, std::uint16_t id, const Transform& transform, double pixel_size) {
  const Glyph* glyph = &strike.glyph(id);
  if (glyph->color_tree) {
    if (options_.seen.intersect_rounded_out(transform.bounds(glyph->bounds).inset(-1)).empty()) return;
    glyph = &strike.rasterize_color_tree(id, pixel_size, options_.color.value_or(Color(0, 0, 0)),
                                         options_.rasterize_color_glyph);
  }
  if (glyph->picture.empty()) return outline.add_path(glyph->outline, transform);
  pictures.push_back({&glyph->picture, transform.after(glyph->bounds), glyph->colored});
}

Rect compute_ink_bounds(StrikeCache& strikes, const TextShaper& shaper, const Line& line) {
  strikes.trim();
  Vec2 min_corner(HUGE_VAL, HUGE_VAL);
  Vec2 max_corner = -min_corner;
  // As in browsers, the bounds of each glyph are rounded out to whole pixels.
  const bool rounded = shaper.rounds_metrics();
  const auto round_down = [&](double value) { return rounded ? std::floor(value) : value; };
  const auto round_up = [&](double value) { return rounded ? std::ceil(value) : value; };
  for_each_run(shaper, line, [&](const SizedFace& sized_face, std::span<const ShapedGlyph> glyphs) {
    Strike& strike = rounded && GridFit(sized_face, {}).hinted
                         ? strikes.get_grid_fitted_strike(sized_face, {1, 1}, shaper.hinted())
                         : strikes.get_scalable_strike(sized_face);
    const Transform to_units = Transform::scaling(Vec2(sized_face.size, sized_face.size) / strike.size());
    for (const ShapedGlyph& glyph : glyphs) {
      const Rect ink = to_units.bounds(strike.glyph(glyph.id).bounds);
      if (ink.width == 0 || ink.height == 0) continue;
      min_corner = {std::min(min_corner.x, glyph.x + round_down(ink.x)),
                    std::min(min_corner.y, glyph.y + round_down(ink.y))};
      max_corner = {std::max(max_corner.x, glyph.x + round_up(ink.right())),
                    std::max(max_corner.y, glyph.y + round_up(ink.bottom()))};
    }
  });
  return min_corner.x < max_corner.x ? Rect(min_corner, max_corner - min_corner) : Rect();
}

}  // namespace lutin::detail
