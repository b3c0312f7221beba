#pragma once

// The decoders throw Error with only the cause, and `decode_image` prefixes the file name. Each validates sizes before
// it allocates. None applies gamma or a color profile, so pixels keep their stored values.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "graphics/image/bitmap.hpp"
#include "lutin/image.hpp"

namespace lutin::detail {

using Bytes = std::span<const std::uint8_t>;

inline constexpr std::size_t max_animation_frames = 65536;
inline constexpr const char* truncated_file_message = "the file is cut short";

enum class Frames : std::uint8_t { first, all };

/// The fully composited frames of an image file. A still image has one.
struct DecodedImage {
  struct Frame {
    std::shared_ptr<Bitmap> bitmap;
    int delay_ms = 0;  ///< As stored.
  };

  std::vector<Frame> frames;
  int plays = 0;  ///< The play count. 0 is infinite.
};

/// Whether `bytes` has the signature of a known image format, even one with no decoder.
[[nodiscard]] bool is_image(std::span<const std::byte> bytes);
[[nodiscard]] DecodedImage decode_image(std::span<const std::byte> bytes, std::string_view name,
                                        Frames frame_selection);
/// The first frame with straight alpha. PNG and TGA keep their exact channels, also where alpha is 0.
[[nodiscard]] ImageData decode_straight_image(std::span<const std::byte> bytes, std::string_view name);

[[nodiscard]] std::shared_ptr<Bitmap> decode_bmp(Bytes bytes);
[[nodiscard]] DecodedImage decode_gif(Bytes bytes, Frames frame_selection);
[[nodiscard]] std::shared_ptr<Bitmap> decode_jpeg(Bytes bytes);
[[nodiscard]] DecodedImage decode_webp(Bytes bytes, Frames frame_selection);
/// These two return straight alpha.
[[nodiscard]] std::shared_ptr<Bitmap> decode_straight_png(Bytes bytes);
[[nodiscard]] std::shared_ptr<Bitmap> decode_straight_tga(Bytes bytes);
/// TGA has no signature, so this checks that the header is valid.
[[nodiscard]] bool is_tga(Bytes bytes);

// Helpers for the decoders

/// Throws Error if the size is empty or past the limit.
[[nodiscard]] std::shared_ptr<Bitmap> make_bitmap(std::int64_t width, std::int64_t height);
/// Throws Error if an animation cannot have so many frames of this size.
void check_animation_size(std::int64_t width, std::int64_t height, std::size_t frames);
/// Turns straight pixels into premultiplied ones, in place.
void premultiply_all(Bitmap& bitmap);
/// Applies the orientation in `exif` to `stored`. Invalid EXIF data is ignored.
[[nodiscard]] std::shared_ptr<Bitmap> apply_exif_orientation(std::shared_ptr<Bitmap> stored, Bytes exif);

/// Reads an unsigned integer of `size` bytes at `offset`. Throws Error if it is out of range.
[[nodiscard]] std::uint32_t read_little_endian(Bytes bytes, std::size_t offset, std::size_t size);
[[nodiscard]] std::uint32_t read_big_endian(Bytes bytes, std::size_t offset, std::size_t size);

[[nodiscard]] inline std::string_view as_string_view(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
[[nodiscard]] inline std::uint8_t* row_bytes(Bitmap& bitmap, int y) {
  return reinterpret_cast<std::uint8_t*>(bitmap.row(y));
}

}  // namespace lutin::detail
