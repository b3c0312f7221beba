#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "graphics/display_list/list.hpp"

namespace lutin::detail {

/// A canvas's clips, outermost first. Each clip intersects the previous one, so a saved state needs only a depth.
class ClipStack {
 public:
  /// After every `shapes_per_mask` non-rectangular levels, all levels so far are merged into one mask, so the cost of a
  /// draw does not grow with the depth.
  static constexpr std::size_t shapes_per_mask = 8;

  struct Level {
    std::uint64_t serial;  ///< Unique, and never 0.
    IntRect box;           ///< The intersection of the bounds of this and all earlier levels.
    /// The number of levels up to and including this one that are not pixel-aligned rectangles.
    std::size_t shape_count;
    FillRule rule;
    Slice verbs;
    Slice points;
  };

  /// Truncates the stack to `depth`, pushes a clip and returns the new depth. `clip_bounds` is the bounds at `depth`,
  /// and `transform` maps `outline` to pixels.
  std::size_t push(std::size_t depth, const IntRect& clip_bounds, Outline outline, const Transform& transform,
                   FillRule rule);

  [[nodiscard]] const Level& operator[](std::size_t index) const { return levels_[index]; }
  [[nodiscard]] Outline outline(const Level& level) const {
    return {level.verbs.get_span(verbs_), level.points.get_span(points_)};
  }
  /// The `shape_count`-th level that has a shape, counting from 1.
  [[nodiscard]] const Level& get_shaped_level(std::size_t shape_count) const {
    return levels_[shaped_indices_[shape_count - 1]];
  }
  /// The product of the first `shape_count` shapes, a multiple of `shapes_per_mask`. The last one's box is not empty.
  [[nodiscard]] std::shared_ptr<const ClipMask> get_mask(std::size_t shape_count);

 private:
  struct CachedMask {
    std::size_t shape_count;  ///< 0 if the entry is free.
    std::shared_ptr<ClipMask> mask;
  };

  /// Builds and caches the mask of `shape_count` shapes. `previous` is the mask before it, or null for the first.
  [[nodiscard]] std::shared_ptr<ClipMask> build_mask(std::size_t shape_count, const ClipMask* previous);

  std::vector<Level> levels_;
  std::vector<Verb> verbs_;
  std::vector<Vec2> points_;
  std::uint64_t last_serial_ = 0;
  std::vector<std::size_t> shaped_indices_;
  std::vector<CachedMask> masks_;
  Polygons polygons_;
  CoverageStore shape_store_;
  CoverageStore product_store_;
};

/// Appends `items` to `buffer` and returns their range.
template <class T>
Slice append(std::vector<T>& buffer, std::span<const T> items) {
  const Slice slice{static_cast<std::uint32_t>(buffer.size()), static_cast<std::uint32_t>(items.size())};
  buffer.insert(buffer.end(), items.begin(), items.end());
  return slice;
}

inline Slice append_points(std::vector<Vec2>& buffer, Outline outline, const Transform& transform) {
  const Slice slice{static_cast<std::uint32_t>(buffer.size()), static_cast<std::uint32_t>(outline.points.size())};
  transform_points(outline, transform, buffer);
  return slice;
}

}  // namespace lutin::detail
