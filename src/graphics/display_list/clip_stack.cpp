#include "graphics/display_list/clip_stack.hpp"

#include <algorithm>
#include <cmath>

#include "lutin/assert.hpp"

namespace lutin::detail {
namespace {

/// Whether `outline` is a single axis-aligned rectangle.
bool is_rectangle(Outline outline) {
  const auto verbs = outline.verbs;
  if (verbs.size() < 4 || verbs[1] != Verb::line || verbs[2] != Verb::line || verbs[3] != Verb::line) return false;
  if (!std::all_of(verbs.begin() + 4, verbs.end(), [](Verb v) { return v == Verb::close || v == Verb::move; }))
    return false;
  const auto p = outline.points;
  return (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x) ||
         (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y);
}

}  // namespace

std::size_t ClipStack::push(std::size_t depth, const IntRect& clip_bounds, Outline outline, const Transform& transform,
                            FillRule rule) {
  if (depth < levels_.size()) {
    verbs_.resize(levels_[depth].verbs.first);
    points_.resize(levels_[depth].points.first);
    levels_.resize(depth);
    shaped_indices_.resize(depth > 0 ? levels_.back().shape_count : 0);
    for (CachedMask& cached : masks_) {
      if (cached.shape_count > shaped_indices_.size()) cached.shape_count = 0;
    }
  }
  Level level{.serial = ++last_serial_, .rule = rule};
  level.verbs = append(verbs_, outline.verbs);
  level.points = append_points(points_, outline, transform);
  Outline device_outline = this->outline(level);
  const bool is_rectangular = is_rectangle(device_outline);
  if (is_rectangular) device_outline = {device_outline.verbs.first(4), device_outline.points.first(4)};
  const Rect bounds = bounds_of(device_outline);
  level.box = device_outline.verbs.empty() ? IntRect{} : clip_bounds.intersect_rounded_out(bounds);
  if (!level.box.empty() && !(is_rectangular && covers(bounds, level.box))) shaped_indices_.push_back(depth);
  level.shape_count = shaped_indices_.size();
  levels_.push_back(level);
  return levels_.size();
}

std::shared_ptr<const ClipMask> ClipStack::get_mask(std::size_t shape_count) {
  LUTIN_ASSERT(shape_count % shapes_per_mask == 0);
  CachedMask nearest{};
  for (const CachedMask& cached : masks_) {
    if (cached.shape_count > nearest.shape_count && cached.shape_count <= shape_count) nearest = cached;
  }
  while (nearest.shape_count < shape_count) {
    nearest.shape_count += shapes_per_mask;
    nearest.mask = build_mask(nearest.shape_count, nearest.mask.get());
  }
  return nearest.mask;
}

std::shared_ptr<ClipMask> ClipStack::build_mask(std::size_t shape_count, const ClipMask* previous) {
  // The cache keeps masks at exponentially growing distances: O(log n) of them, and O(n log n) to restore n levels.
  for (CachedMask& cached : masks_) {
    const std::size_t lowest_bit = cached.shape_count & (~cached.shape_count + 1);
    if (cached.shape_count + 2 * lowest_bit < shape_count) cached.shape_count = 0;
  }
  auto entry = std::ranges::find_if(
      masks_, [](const CachedMask& cached) { return cached.shape_count == 0 && cached.mask.use_count() == 1; });
  if (entry == masks_.end()) entry = masks_.insert(entry, {0, std::make_shared<ClipMask>()});
  ClipMask& mask = *entry->mask;

  const IntRect& box = get_shaped_level(shape_count).box;
  shape_store_.clear();
  const auto rasterize = [&](std::size_t count) {
    const Level& level = get_shaped_level(count);
    trace_fill(outline(level), box, polygons_);
    return StoredCoverage{shape_store_.add(polygons_, level.rule, box), &shape_store_};
  };
  std::size_t count = shape_count - shapes_per_mask;
  StoredCoverage product = previous != nullptr ? previous->coverage : rasterize(++count);
  while (count < shape_count) {
    const StoredCoverage shape = rasterize(++count);
    // The two stores alternate, and the last product is in the mask's.
    CoverageStore& store = (shape_count - count) % 2 == 0 ? mask.store : product_store_;
    store.clear();
    product = {store.add_intersection(product, shape, box), &store};
  }
  mask.coverage = product;
  entry->shape_count = shape_count;
  return entry->mask;
}

}  // namespace lutin::detail
