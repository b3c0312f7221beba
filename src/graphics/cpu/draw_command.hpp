// Before painting, each quad is classified into a DrawCommand: its pixel bounds and the kernel that paints it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "graphics/display_list/list.hpp"
#include "graphics/image/opacity.hpp"

namespace lutin::detail {

/// The source of a draw's colors.
enum class PaintType : std::uint8_t {
  color,
  blit,     ///< A pixel-aligned, unscaled image.
  shifted,  ///< An unscaled image at a subpixel offset.
  scaled,   ///< Any other axis-aligned image.
  rotated,
  pattern,
  gradient,
  triangle,  ///< Transparent outside its edges.
};

/// The source of a draw's anti-aliasing coverage.
enum class CoverageType : std::uint8_t {
  none,
  box,
  rotated,       ///< An image that is not axis-aligned.
  oriented_box,  ///< Any other box that is not axis-aligned.
  disc,
  shape,
};

/// Every kernel other than `generic` is a fast path that produces identical pixels.
enum class Kernel : std::uint8_t {
  generic,
  fill,
  shaded,        ///< A source-over gradient or pattern, in a pixel-aligned box or a shape.
  blended_blit,  ///< An untinted blit with any bounded composite operation.
  box,
  additive_box,
  oriented_box,
  additive_oriented_box,
  disc,
  additive_disc,
  shape,
  additive_shape,
  scaled,
  additive_scaled,
  tinted_scaled,
  additive_tinted_scaled,
  triangle,
  additive_triangle,
  // Pixel-aligned, unscaled images. `is_blit_kernel` requires these to be last.
  copy,
  blit,
  additive_blit,
  tinted_blit,
  additive_tinted_blit,
  count,
};

/// Whether a BlitQueue paints `kernel`. It is one comparison because it runs for every draw in every band.
constexpr bool is_blit_kernel(Kernel kernel) { return kernel >= Kernel::copy; }
static_assert(is_blit_kernel(Kernel::blit) && is_blit_kernel(Kernel::additive_blit) &&
              is_blit_kernel(Kernel::tinted_blit) && is_blit_kernel(Kernel::additive_tinted_blit));
static_assert(std::to_underlying(Kernel::count) - std::to_underlying(Kernel::copy) == 5,
              "only the five blit kernels may follow `copy`");

/// The `Composite::lighter` variant of the source-over kernel `kernel`, or the generic kernel if it has none.
constexpr Kernel get_additive_kernel(Kernel kernel) {
  switch (kernel) {
    case Kernel::box: return Kernel::additive_box;
    case Kernel::oriented_box: return Kernel::additive_oriented_box;
    case Kernel::disc: return Kernel::additive_disc;
    case Kernel::shape: return Kernel::additive_shape;
    case Kernel::scaled: return Kernel::additive_scaled;
    case Kernel::tinted_scaled: return Kernel::additive_tinted_scaled;
    case Kernel::triangle: return Kernel::additive_triangle;
    case Kernel::blit: return Kernel::additive_blit;
    case Kernel::tinted_blit: return Kernel::additive_tinted_blit;
    default: return Kernel::generic;
  }
}

struct PipelineKey {
  std::uint16_t image;
  Kernel kernel;
  PaintType paint : 3;
  CoverageType coverage_type : 3;
  bool occludes : 1;  ///< Whether to use the draw as an occluder.
};

/// An empty command has `left == right`.
struct DrawCommand {
  std::int16_t left;
  std::int16_t top;
  std::int16_t right;
  std::int16_t bottom;
  /// The offset from a pixel to its texel for a blit, or to the first of its four texels for a shifted image.
  std::int16_t offset_x;
  std::int16_t offset_y;
  PipelineKey key;
};

/// The geometry of a DrawCommand before translation and clipping.
struct CommandTemplate {
  IntRect box;
  IntRect clip;
  int offset_x;
  int offset_y;
};

/// A non-owning view of one of the list's images.
struct ImageView {
  const Pixel* pixels;
  std::ptrdiff_t stride;
  Size size;
  const Opacity* opacity;  ///< May be null.
};

/// The segment of a gradient between two adjacent stops.
struct GradientSegment {
  float offset;
  float slope;  ///< Factors per unit offset. `q15_one` is the end of the segment.
  Pixel from;   ///< Not premultiplied.
  /// The difference to the next stop, as pairs of 16-bit integers.
  Pixel red_blue;
  Pixel green_alpha;
};

/// One texture coordinate of the point (dx, dy) relative to a Sampling's origin: x × dx + (y × dy + start).
struct TexelAxis {
  float x;
  float y;
  float start;
};

/// Maps pixels to texture coordinates whose integer part is the nearest texel, or the first of the bilinear texels.
struct Sampling {
  float origin_x;
  float origin_y;
  TexelAxis u;
  TexelAxis v;
  bool smooth;
};

/// The offset to subtract from an image position to get its Sampling coordinate. Without smoothing, a position exactly
/// between two texels selects the lower one, as in browsers.
constexpr float get_sampling_offset(bool smooth) { return smooth ? 0.5F : 1.0F / 512; }

[[nodiscard]] Sampling make_sampling(const Quad& quad, const Brush& brush);
[[nodiscard]] GradientSegment make_gradient_segment(const Stop& from, const Stop& to);

/// Pixel-aligned quads such as sprites, tiles and glyphs mostly repeat an earlier quad at another position. The builder
/// therefore caches one CommandTemplate per brush and only translates it.
class CommandBuilder {
 public:
  /// Invalidates the cache for a new list.
  void start() {
    ++generation_;
    cache_.resize(cache_size);
  }
  void build_commands(const DisplayList& list, const ImageView* images, std::span<const Quad> quads,
                      DrawCommand* commands);

 private:
  struct CacheEntry {
    std::uint64_t generation;
    Quad quad;
    CommandTemplate command_template;
    PipelineKey key;
  };
  static constexpr std::size_t cache_size = 512;

  std::uint64_t generation_ = 0;
  std::vector<CacheEntry> cache_;
};

}  // namespace lutin::detail
