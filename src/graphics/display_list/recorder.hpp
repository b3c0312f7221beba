// Records draws into a display list, and flushes it when it grows large. It works in pixels and does not depend on
// canvas state. The inline functions are the hot path: a game may call them 100,000 times per frame.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "graphics/display_list/clip_stack.hpp"
#include "graphics/display_list/list.hpp"
#include "graphics/display_list/mask.hpp"
#include "graphics/display_list/pixel_grid.hpp"
#include "graphics/display_list/surface.hpp"
#include "lutin/assert.hpp"
#include "lutin/mesh.hpp"

namespace lutin::detail {

/// The paint of a fill or stroke.
struct ResolvedPaint {
  Pixel color = 0;
  Source source = Source::color;
  Pixel flash = 0;  ///< For color glyphs, which `color` does not tint.
  // The remaining members are for gradients and patterns.
  bool smooth = true;
  const Shader* shader = nullptr;
  std::span<const Stop> stops;
  const Image* image = nullptr;
};

/// The tint, flash color and filtering of an image draw.
struct ImageStyle {
  Pixel tint = opaque_white;
  Pixel flash = 0;
  bool smooth = true;
};

/// Indexed triangles. The caller has validated the indices.
struct Mesh {
  std::span<const Vertex> vertices;
  std::span<const std::uint32_t> indices;
  const Image* image = nullptr;
  std::uint32_t opacity = 255;
  bool smooth = true;
  bool white = false;         ///< Whether to ignore the vertex colors.
  bool aligns_edges = false;  ///< Whether an axis-aligned edge must end at the pixel where an image's would.
};

class Recorder {
 public:
  /// Larger discs are recorded as shapes, whose interior needs no per-pixel coverage.
  static constexpr double max_disc_radius = 32;

  explicit Recorder(std::unique_ptr<Surface> surface);

  [[nodiscard]] Size size() const { return size_; }
  /// Renders the pending draws and returns the surface.
  Surface& flush();
  /// The surface without a flush, for calls that do not access its pixels.
  [[nodiscard]] Surface& surface() const { return *surface_; }
  void reshape(Size size);

  /// Sets the composite operation, and the clip to the first `depth` levels of `clips`, for subsequent draws.
  void set_mode(Composite operation, ClipStack* clips = nullptr, std::size_t depth = 0);
  /// The bounding box of the current clip.
  [[nodiscard]] const IntRect& clip_bounds() const { return clip_bounds_; }
  /// The pixels within the clip bounds whose centers are in `area`, by the rule for an axis-aligned image.
  [[nodiscard]] IntRect get_pixels_by_center(const Rect& area) const;

  /// Discards the pending draws and sets every pixel to `color`.
  void clear(Pixel color);

  /// Records the unit square under `transform`.
  void add_box(const Transform& transform, const ResolvedPaint& paint) {
    if (!is_in_range(transform)) return add_oversized_box(transform, paint);
    flush_if_full();
    add_quad(transform, paint.color, get_brush(PrimitiveType::box, paint));
  }

  /// `radius` must be in (0, `max_disc_radius`].
  void add_disc(Vec2 center, double radius, const ResolvedPaint& paint) {
    LUTIN_ASSERT(!(radius > max_disc_radius));
    if (!(std::abs(center.x) + std::abs(center.y) < max_quad_coordinate)) return;
    flush_if_full();
    add_quad({2 * radius, 0, 0, 2 * radius, center.x - radius, center.y - radius}, paint.color,
             get_brush(PrimitiveType::disc, paint));
  }

  /// Records `outline` under `transform`: filled, or stroked if `pen` is not null. `pen` is in surface pixels.
  void add_shape(Outline outline, const Transform& transform, FillRule rule, const Pen* pen,
                 const ResolvedPaint& paint);

  /// Maps `source`, which must lie within `image`, to the unit square under `transform`.
  [[gnu::always_inline]] void add_image(const Image& image, const Rect& source, const Transform& transform,
                                        const ImageStyle& style) {
    const bool is_unscaled = transform.a == source.width && transform.d == source.height;
    if (!is_in_range(transform) ||
        (!is_unscaled && (is_right_angle_rotation(transform) || (style.smooth && needs_mipmap(source, transform)))))
        [[unlikely]] {
      return add_image_slow_path(image, source, transform, style);
    }
    flush_if_full();
    add_quad(transform, style.tint, get_brush(image.bitmap(), source, style));
  }

  /// Records `source` axis-aligned and unscaled, with its top-left corner at `position`.
  [[gnu::always_inline]] void add_image_at(const Image& image, const Rect& source, Vec2 position,
                                           const ImageStyle& style) {
    const Transform transform = Transform::from_rect({position, source.size()});
    // Every image is smaller than the other half of the coordinate range.
    if (!(std::abs(position.x) + std::abs(position.y) < max_quad_coordinate / 2)) [[unlikely]] {
      return add_image_slow_path(image, source, transform, style);
    }
    flush_if_full();
    add_quad(transform, style.tint, get_brush(image.bitmap(), source, style));
  }

  /// Records `count` instances of `image`. `linear_transform` is their transform without translation, and
  /// `get_instance(i)` returns the position and tint of instance `i`.
  template <class GetInstance>
  void add_images(const Image& image, const Transform& linear_transform, bool smooth, std::size_t count,
                  GetInstance get_instance) {
    const Rect source({}, image.size());
    const double max_offset = max_quad_coordinate - (std::abs(linear_transform.a) + std::abs(linear_transform.b) +
                                                     std::abs(linear_transform.c) + std::abs(linear_transform.d));
    const bool uses_slow_path = smooth && needs_mipmap(source, linear_transform);
    for (std::size_t i = 0; i < count;) {
      if (!uses_slow_path) {
        flush_if_full();
        const Quad quad = make_quad(linear_transform, 0, get_brush(image.bitmap(), source, {.smooth = smooth}));
        const std::size_t end = std::min(count, i + max_quads - list_.quads.size());
        list_.quads.reserve(list_.quads.size() + end - i);
        Quad* out = list_.quads.data() + list_.quads.size();
        for (; i < end; ++i) {
          const auto [corner, tint] = get_instance(i);
          if (!(std::abs(corner.x) + std::abs(corner.y) < max_offset)) break;
          *out++ = {quad.a, quad.b,    quad.c, quad.d, static_cast<float>(corner.x), static_cast<float>(corner.y),
                    tint,   quad.brush};
        }
        list_.quads.resize(out - list_.quads.data());
        if (i == end) continue;
      }
      const auto [corner, tint] = get_instance(i++);
      add_image_slow_path(
          image, source,
          {linear_transform.a, linear_transform.b, linear_transform.c, linear_transform.d, corner.x, corner.y},
          {tint, 0, smooth});
    }
  }

  /// The positions of `masks` must be within `max_quad_coordinate`.
  void add_masks(std::span<const Mask> masks, Pixel color);

  /// Defined in meshes.cpp.
  void add_mesh(const Mesh& mesh, const Transform& transform);

 private:
  static constexpr std::size_t max_quads = 1 << 17;
  static constexpr std::uint32_t max_brush_cache_mask = 4095;
  static constexpr std::uint32_t no_index = ~0U;

  /// An entry of the direct-mapped cache of image brushes. Sprite sheets and tile maps reuse a few source rectangles.
  struct CachedBrush {
    /// The brush's fields, packed for fast comparison. The generation is the `brush_generation_` at creation.
    struct Key {
      std::uint64_t slot_and_generation;
      std::uint64_t corner;
      std::uint64_t size;
      std::uint64_t style;

      friend bool operator==(const Key&, const Key&) = default;
    };
    Key key;
    std::uint32_t brush;
  };

  /// Whether `t` stays within `max_quad_coordinate`. Returns false for NaN.
  static bool is_in_range(const Transform& t) {
    return (std::abs(t.a) + std::abs(t.c) + std::abs(t.e)) + (std::abs(t.b) + std::abs(t.d) + std::abs(t.f)) <
           max_quad_coordinate;
  }
  /// Whether `t` rotates by 90, 180 or 270 degrees, within the rounding error of a sine.
  static bool is_right_angle_rotation(const Transform& t) {
    const double off_diagonal = std::abs(t.b) + std::abs(t.c);
    return off_diagonal != 0 && std::min(off_diagonal, std::abs(t.a) + std::abs(t.d)) < 1e-3;
  }
  /// Whether the minification exceeds 2, so that bilinear sampling would skip texels.
  static bool needs_mipmap(double texels, Vec2 side) { return texels * texels > 4 * dot(side, side); }
  static bool needs_mipmap(const Rect& source, const Transform& t) {
    return needs_mipmap(source.width, {t.a, t.b}) || needs_mipmap(source.height, {t.c, t.d});
  }

  /// Every draw calls this first, and does not flush afterwards.
  void flush_if_full() {
    if (list_.quads.size() >= quad_limit_) [[unlikely]] {
      flush();
    }
  }

  static Quad make_quad(const Transform& t, Pixel color, std::uint32_t brush) {
    const auto to_float = [](double value) { return static_cast<float>(value); };
    return {to_float(t.a), to_float(t.b), to_float(t.c), to_float(t.d), to_float(t.e), to_float(t.f), color, brush};
  }
  void add_quad(const Transform& t, Pixel color, std::uint32_t brush) {
    list_.quads.append() = make_quad(t, color, brush);
  }

  std::uint32_t get_brush(PrimitiveType primitive_type, const ResolvedPaint& paint) {
    const std::uint32_t cached = color_brushes_[static_cast<int>(primitive_type)];
    return paint.source == Source::color && cached != no_index ? cached : add_brush(primitive_type, paint);
  }

  [[gnu::always_inline]] std::uint32_t get_brush(const std::shared_ptr<const Bitmap>& bitmap, const Rect& source,
                                                 const ImageStyle& style) {
    const auto pack_words = [](std::uint32_t low, std::uint32_t high) { return low | std::uint64_t{high} << 32; };
    const auto get_bits = [](double value) { return std::bit_cast<std::uint32_t>(static_cast<float>(value)); };
    const CachedBrush::Key key{
        pack_words(bitmap->slot(), brush_generation_), pack_words(get_bits(source.x), get_bits(source.y)),
        pack_words(get_bits(source.width), get_bits(source.height)), pack_words(style.flash, style.smooth ? 1 : 0)};
    // These multipliers hash a grid of source rectangles uniformly.
    const std::uint32_t hash =
        static_cast<std::uint32_t>(source.x) * 0xc13fa9a9 + static_cast<std::uint32_t>(source.y) * 0x91e10da5;
    CachedBrush& entry = brush_cache_[((hash >> 20) + bitmap->slot()) & brush_cache_mask_];
    if (entry.key == key) [[likely]] {
      return entry.brush;
    }
    entry.key = key;
    const std::uint32_t brush = entry.brush = add_brush(bitmap, source, style);
    if (brush > brush_cache_mask_ / 4 && brush_cache_mask_ < max_brush_cache_mask) grow_brush_cache();
    return brush;
  }

  void add_oversized_box(const Transform& transform, const ResolvedPaint& paint);
  void add_image_slow_path(const Image& image, Rect source, Transform transform, const ImageStyle& style);
  std::uint32_t add_brush(PrimitiveType primitive_type, const ResolvedPaint& paint);
  std::uint32_t add_brush(const std::shared_ptr<const Bitmap>& bitmap, const Rect& source, const ImageStyle& style);
  Brush& append_brush(PrimitiveType primitive_type, Source source);
  std::uint16_t retain_image(const std::shared_ptr<const Bitmap>& bitmap);
  /// Makes the next draw flush if the list retains a snapshot that forces its canvas to switch bitmaps.
  void track_snapshot(const Bitmap& bitmap);
  std::uint16_t record_clip();
  /// Records the first `shape_count` shapes of the clip stack as a chain, and returns the index of its last link.
  std::uint16_t record_clip_chain(std::size_t shape_count);
  std::uint16_t add_clip(const Clip& clip);
  /// Adds `bytes` to the estimated memory for rendering the list, and makes the next draw flush if a limit is exceeded.
  void track_memory(std::size_t bytes);
  void track_memory(const Shape& shape);
  void grow_brush_cache();
  void invalidate_brush_cache();
  void reset_list();

  DisplayList list_;
  std::size_t quad_limit_ = max_quads;
  std::uint32_t brush_generation_ = 1;  ///< Incremented to invalidate the cached brushes.
  std::array<std::uint32_t, primitive_type_count> color_brushes_ = {no_index, no_index, no_index, no_index};
  std::vector<CachedBrush> brush_cache_{1};
  std::uint32_t brush_cache_mask_ = 0;
  std::vector<std::uint32_t> image_indices_;  ///< Maps a bitmap's slot to its index in `list_.images`.
  struct MaskBrush {
    std::uint32_t generation = 0;
    std::uint32_t brush = 0;
  };
  std::vector<MaskBrush> mask_brushes_;  ///< Indexed by bitmap slot.

  Composite operation_ = Composite::source_over;
  ClipStack* clips_ = nullptr;
  std::size_t clip_depth_ = 0;
  std::uint64_t clip_serial_ = 0;
  std::uint32_t clip_index_ = no_index;  ///< The current clip's index in `list_.clips`.
  struct RecordedClip {
    std::uint64_t serial;
    std::uint16_t index;
  };
  std::array<RecordedClip, 16> recorded_chains_{};      ///< A direct-mapped cache, by shape count.
  std::array<const Bitmap*, 8> recent_large_images_{};  ///< A ring buffer. The list holds them.
  std::size_t large_image_count_ = 0;
  IntRect clip_bounds_;

  std::size_t list_bytes_ = 0;
  std::size_t image_bytes_ = 0;
  std::unique_ptr<Surface> surface_;
  Size size_;
};

}  // namespace lutin::detail
