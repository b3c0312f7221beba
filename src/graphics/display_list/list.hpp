// A display list holds a canvas's draws since its last render, with the state resolved. Every draw is one Quad, so the
// array index is the draw order and a GPU can use the array as instance data. Shared state is in separate tables.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/buffer.hpp"
#include "core/int_rect.hpp"
#include "graphics/image/bitmap.hpp"
#include "graphics/path/coverage.hpp"
#include "graphics/path/polygons.hpp"
#include "lutin/paint.hpp"

namespace lutin::detail {

/// The maximum distance of a quad from the origin, in pixels. Within it, a float is precise to 1/64 pixel.
inline constexpr float max_quad_coordinate = 131072;

/// The unit square under an affine transform to surface pixels. `x` and `y` are Transform's `e` and `f`.
struct Quad {
  float a;
  float b;
  float c;
  float d;
  float x;
  float y;
  Pixel color;  ///< The paint for Source::color. For other sources, a tint that multiplies the paint.
  std::uint32_t brush;

  [[nodiscard]] bool is_axis_aligned() const { return b == 0 && c == 0; }
  /// The signed area, in square pixels.
  [[nodiscard]] double determinant() const { return static_cast<double>(a) * d - static_cast<double>(b) * c; }
};

/// Determines a quad's coverage of each pixel.
enum class PrimitiveType : std::uint8_t {
  /// Anti-aliased, except that an axis-aligned image covers exactly the pixels whose centers it contains, so adjacent
  /// tiles have no seam. A straight line is also a box.
  box,
  /// The disc inscribed in an axis-aligned square. A pixel at distance d from its center has coverage 1/2 + (r² - d²) /
  /// 2r, which needs no square root and sums to the exact area. For r < 1, a factor of 4r / (r + 1)² preserves the
  /// area.
  disc,
  /// A Shape. The quad is its pixel-aligned bounding box.
  shape,
  /// The half of the quad at its origin, snapped to 1/16 pixel. It is rasterized by the top-left rule, so adjacent
  /// triangles have no overlap or gap. `Quad::color` is its index in `DisplayList::triangles`.
  triangle,
};

inline constexpr std::size_t primitive_type_count = 4;
static_assert(static_cast<std::size_t>(PrimitiveType::triangle) + 1 == primitive_type_count);

enum class Source : std::uint8_t { color, image, pattern, linear, radial, conic };

/// Whether `source` is a pattern or a gradient, for which `Brush::paint` is an index into `DisplayList::shaders`.
constexpr bool uses_shader(Source source) { return source != Source::color && source != Source::image; }

/// Whether `operation` changes pixels where the paint is transparent.
constexpr bool is_unbounded(Composite operation) {
  using enum Composite;
  return operation == copy || operation == source_in || operation == source_out || operation == destination_in ||
         operation == destination_atop;
}

/// The state that quads share.
struct Brush {
  PrimitiveType primitive_type = PrimitiveType::box;
  Source source = Source::color;
  /// Coverage and clip scale the paint before this is applied. An unbounded operation is therefore recorded only on a
  /// pixel-aligned box with no soft clip. `Composite::clear` is never recorded.
  Composite operation = Composite::source_over;
  bool smooth = false;
  std::uint16_t clip = 0;
  std::uint16_t paint = 0;  ///< An index into `images` for an image, or `shaders` for a pattern or gradient.
  std::uint32_t shape = 0;
  Pixel flash = 0;  ///< Applied after the tint: rgb = rgb × (1 - flash.a) + flash.rgb × a.

  /// The source rectangle, in texels.
  float source_x = 0;
  float source_y = 0;
  float source_width = 0;
  float source_height = 0;
  /// Sampling is clamped to these pixels of the image.
  std::int16_t left = 0;
  std::int16_t top = 0;
  std::int16_t right = 0;
  std::int16_t bottom = 0;

  [[nodiscard]] IntRect texels() const { return {left, top, right, bottom}; }
};

/// An index range in a vector.
struct Slice {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  template <class T>
  [[nodiscard]] std::span<const T> get_span(const std::vector<T>& buffer) const {
    return std::span(buffer).subspan(first, count);
  }
};

/// An outline to fill or stroke, in surface pixels.
struct Shape {
  Slice verbs;
  Slice points;
  IntRect bounds;  ///< The region to rasterize. Never empty.
  FillRule rule = FillRule::nonzero;
  bool stroked = false;
  Pen pen;  ///< `pen.dashes` is empty: the pattern is in `dashes`.
  Slice dashes;
  const StoredCoverage* mask = nullptr;  ///< If set, precomputed coverage that replaces the outline.
};

/// The product of the coverages of a chain of clips.
struct ClipMask {
  CoverageStore store;
  StoredCoverage coverage;
};

/// Restricts drawing to `box`. A soft (anti-aliased) clip also multiplies by the coverage of each shape in its chain.
struct Clip {
  IntRect box;
  bool soft = false;
  std::uint16_t parent = 0;  ///< The next clip in the chain, which ends at a clip that is not soft.
  std::uint32_t shape = 0;
};

struct Stop {
  float offset;
  Color color;
};

/// A gradient or a pattern.
struct Shader {
  /// Maps surface pixels to paint space. For a linear gradient, x is the stop offset. For a radial gradient, the origin
  /// is the first circle's center. For a conic gradient, the origin is the center and the start angle is along x. For a
  /// pattern, the result is in texels.
  Transform to_paint;
  Slice stops;       ///< At least one, sorted. Colors are interpolated before premultiplication.
  Vec2 center_step;  ///< The second circle's center minus the first's.
  double radius = 0;
  double radius_step = 0;
  std::uint16_t image = 0;
  bool repeat_x = false;
  bool repeat_y = false;

  /// For a radial gradient, the factor that normalizes its coordinates to about 1, where floats are precise enough.
  [[nodiscard]] double get_radial_scale() const { return 1 / std::max(center_step.length(), std::abs(radius_step)); }
};

/// Vertex attributes at the quad's origin and at the ends of its two edge vectors.
struct Triangle {
  std::array<float, 3> u;  ///< In texels.
  std::array<float, 3> v;
  std::array<Pixel, 3> colors;
};

struct DisplayList {
  Buffer<Quad> quads;
  Buffer<Brush> brushes;
  Buffer<Triangle> triangles;
  std::vector<std::shared_ptr<const Bitmap>> images;
  std::vector<Shader> shaders;
  std::vector<Stop> stops;
  std::vector<Clip> clips;
  std::vector<Shape> shapes;
  std::vector<std::shared_ptr<const ClipMask>> masks;  ///< Owns what `Shape::mask` points to.
  std::vector<Verb> verbs;
  std::vector<Vec2> points;
  std::vector<double> dashes;

  void clear();
  /// Whether the first quad overwrites every pixel of a surface of `size`.
  [[nodiscard]] bool starts_with_clear(Size size) const;
  /// A box that contains the pixels that `quad` can change.
  [[nodiscard]] IntRect get_pixel_bounds(const Quad& quad) const;
  /// A superset of the tiles that the list changes on a surface of `size`.
  [[nodiscard]] TileSet find_dirty_tiles(Size size) const;
};

/// Rasterizes the coverage of every shape in a list, for both renderers.
class ShapeCoverage {
 public:
  /// Discards the previous coverage and divides the shapes of `list` into jobs.
  void prepare(const DisplayList& list);
  /// The number of `rasterize` jobs, for `parallel_for`.
  [[nodiscard]] std::size_t job_count() const;
  void rasterize(const DisplayList& list, std::size_t job, int worker);

  [[nodiscard]] const Coverage& get_coverage(std::uint32_t shape) const { return coverages_[shape].coverage; }
  [[nodiscard]] const CoverageStore& get_store(std::uint32_t shape) const { return *coverages_[shape].store; }

 private:
  struct alignas(64) Worker {
    Polygons polygons;
    CoverageStore store;
  };

  std::vector<StoredCoverage> coverages_;
  std::vector<std::uint64_t> order_;  ///< A sort key in the high 32 bits and a shape index in the low 32.
  std::vector<Worker> workers_;
  std::size_t shapes_per_job_ = 1;
};

}  // namespace lutin::detail
