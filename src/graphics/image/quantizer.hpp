#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graphics/image/pixel.hpp"

namespace lutin::detail {

/// Selects a palette for pixels, ignoring alpha. Reuse one instance across frames to reuse its tables.
class Quantizer {
 public:
  static constexpr std::size_t max_colors = 255;

  /// Returns the palette, and writes each pixel's palette index to `indices`. Up to `max_colors` colors are exact.
  [[nodiscard]] std::span<const Pixel> quantize(std::span<const Pixel> pixels, std::span<std::uint8_t> indices);

  /// A histogram bin.
  struct Bin {
    std::uint64_t red = 0;  ///< Each is summed over the pixels.
    std::uint64_t green = 0;
    std::uint64_t blue = 0;
    std::uint32_t count = 0;
    std::uint32_t key = 0;
  };

 private:
  bool try_exact_palette(std::span<const Pixel> pixels, std::span<std::uint8_t> indices);
  void build_histogram(std::span<const Pixel> pixels);
  void choose_palette();

  std::vector<Pixel> palette_;
  std::vector<Bin> bins_;
  std::vector<std::uint32_t>
      entry_by_key_;  // 0 if unused; otherwise 1 + the bin index, and later 1 + the palette index.
};

}  // namespace lutin::detail
