// Packs a display list, except its quads and images, into one data texture that the shaders read by record index. It
// includes the rasterizer's coverage blocks, so a path or a soft clip needs no stencil buffer and no extra draw call.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "graphics/display_list/list.hpp"
#include "graphics/gl/image_cache.hpp"

namespace lutin::detail::gl {

/// The element of `regions` for the image or pattern of `brush`, or a default region if it has neither.
[[nodiscard]] TextureRegion get_brush_region(const DisplayList& list, const Brush& brush,
                                             std::span<const TextureRegion> regions);

class RecordTable {
 public:
  /// Packs and uploads `list`, whose images are at `regions`, and binds the texture.
  void upload(Gpu& gpu, const DisplayList& list, std::span<const TextureRegion> regions);

 private:
  using Record = std::array<std::uint32_t, 4>;

  [[nodiscard]] std::uint32_t get_next_index() const { return static_cast<std::uint32_t>(records_.size()); }
  void add_shapes(const DisplayList& list);
  std::uint32_t add_levels(const CoverageStore& store);
  void add_clips(const DisplayList& list);
  void add_triangles(const DisplayList& list);
  std::uint32_t add_shader(const DisplayList& list, const Brush& brush);
  void set_brush(const DisplayList& list, std::size_t index, std::span<const TextureRegion> regions);
  void upload_records(Gpu& gpu);

  Buffer<Record> records_;
  ShapeCoverage coverage_;
  std::vector<std::uint32_t> shapes_;  ///< The index of each shape's first record.
  std::vector<std::pair<const CoverageStore*, std::uint32_t>> stores_;
  std::uint32_t clips_ = 0;
  std::uint32_t triangles_ = 0;
  /// A ring buffer, so that an upload rarely stalls on a draw that still reads its texture.
  std::array<Texture, 4> textures_;
  std::size_t next_texture_ = 0;
};

}  // namespace lutin::detail::gl
