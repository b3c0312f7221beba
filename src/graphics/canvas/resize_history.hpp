// A canvas that is never cleared keeps its picture when its buffer is resized. Resampling the buffer at each step of a
// drag would accumulate blur. So each pixel is kept at the resolution at which it was drawn, and resampled from there:
// the buffer at the first resize is the base, and the tiles that were drawn on between two resizes are a layer.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "graphics/image/bitmap.hpp"
#include "lutin/image.hpp"

namespace lutin::detail {

class ResizeHistory {
 public:
  /// Call when every pixel of the buffer is replaced.
  void clear();
  /// Records what has been drawn on `buffer` since `set_baseline`.
  void record_changes(const Image& buffer);
  /// The image to resample first.
  [[nodiscard]] const Image& base() const { return base_; }
  [[nodiscard]] bool has_layers() const { return !layers_.empty(); }
  /// A copy of `resampled_base` with the layers resampled over it. It discards the patches that newer ones hide.
  [[nodiscard]] Image composite_layers(const Image& resampled_base, bool smooth);
  /// `buffer` is the result of the resize.
  void set_baseline(const Image& buffer) { baseline_ = buffer; }

 private:
  static constexpr int tile_size = 32;
  /// How many of the neighboring pixels a patch has on each side, for the filter.
  static constexpr int padding = 2;
  static constexpr int patch_size = tile_size + 2 * padding;

  struct Patch {
    int left;  ///< Of the tile.
    int top;
    std::array<std::uint32_t, tile_size> changed_pixels;  ///< A bit for each pixel of each row of the tile.
    std::array<std::array<Pixel, patch_size>, patch_size> pixels;
  };
  struct Layer {
    Size resolution;
    std::vector<Patch> patches;
  };
  class PatchSampler;

  [[nodiscard]] static Layer find_changes(const Bitmap& before, const Bitmap& after);
  void discard_hidden_patches(Size size, bool smooth);

  Image base_;
  Image baseline_;
  std::vector<Layer> layers_;  ///< Oldest first.
};

}  // namespace lutin::detail
