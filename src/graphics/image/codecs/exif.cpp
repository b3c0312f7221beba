#include <algorithm>

#include "graphics/image/codecs/codecs.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

constexpr std::uint32_t default_orientation = 1;

/// EXIF data is a small TIFF file, whose first directory has entries of 12 bytes.
std::uint32_t read_orientation(Bytes tiff) {
  constexpr std::uint32_t orientation_tag = 0x112;
  constexpr std::uint32_t long_type = 4;
  const auto read_integer = as_string_view(tiff).starts_with("II") ? read_little_endian : read_big_endian;
  try {
    const std::size_t directory = read_integer(tiff, 4, 4);
    const std::size_t count = read_integer(tiff, directory, 2);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t entry = directory + 2 + i * 12;
      if (read_integer(tiff, entry, 2) != orientation_tag) continue;
      return read_integer(tiff, entry + 8, read_integer(tiff, entry + 2, 2) == long_type ? 4 : 2);
    }
  } catch (const Error&) {
    return default_orientation;
  }
  return default_orientation;
}

}  // namespace

std::shared_ptr<Bitmap> apply_exif_orientation(std::shared_ptr<Bitmap> stored, Bytes exif) {
  const std::uint32_t orientation = exif.empty() ? default_orientation : read_orientation(exif);
  if (orientation < 2 || orientation > 8) return stored;

  // Each orientation is a start corner in the stored image and a stride for each axis.
  const bool transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  auto [width, height] = stored->size();
  const Pixel* corner = stored->row(from_bottom ? height - 1 : 0) + (from_right ? width - 1 : 0);
  std::ptrdiff_t x_stride = from_right ? -1 : 1;
  std::ptrdiff_t y_stride = from_bottom ? -stored->stride() : stored->stride();
  if (transposed) {
    std::swap(x_stride, y_stride);
    std::swap(width, height);
  }

  // Strips keep the rows that a transpose reads in cache.
  constexpr int strip = 64;
  auto oriented = make_bitmap(width, height);
  for (int left = 0; left < width; left += strip) {
    const int right = std::min(left + strip, width);
    for (int y = 0; y < height; ++y) {
      Pixel* row = oriented->row(y);
      for (int x = left; x < right; ++x) row[x] = corner[y * y_stride + x * x_stride];
    }
  }
  return oriented;
}

}  // namespace lutin::detail
