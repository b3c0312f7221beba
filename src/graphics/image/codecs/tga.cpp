// Truevision TGA 2.0. stb_image is not used because it accepts truncated files, ignores a right-to-left origin and
// drops the alpha bit of 16-bit pixels.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "graphics/image/codecs/codecs.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

constexpr std::size_t header_size = 18;
constexpr std::size_t max_packet_length = 128;

enum ImageType : std::uint8_t { color_mapped = 1, true_color = 2, grayscale = 3 };
enum class AlphaMode : std::uint8_t { ignored, straight, straight_unless_zero, premultiplied };

struct Header {
  explicit Header(Bytes file)
      : id_length(file[0]),
        color_map_type(file[1]),
        image_type(file[2] & ~8U),
        is_rle((file[2] & 8) != 0),
        first_map_index(read_little_endian(file, 3, 2)),
        map_length(color_map_type == 1 ? read_little_endian(file, 5, 2) : 0),
        map_depth(file[7]),
        width(read_little_endian(file, 12, 2)),
        height(read_little_endian(file, 14, 2)),
        depth(file[16]),
        descriptor(file[17]) {}

  std::size_t id_length;
  unsigned color_map_type;
  unsigned image_type;
  bool is_rle;
  std::size_t first_map_index;
  std::size_t map_length;
  unsigned map_depth;
  std::size_t width;
  std::size_t height;
  unsigned depth;
  unsigned descriptor;
};

bool is_color_depth(unsigned depth) { return std::ranges::contains(std::array{15U, 16U, 24U, 32U}, depth); }

Bytes take_bytes(Bytes& unread, std::size_t count) {
  if (count > unread.size()) throw Error(truncated_file_message);
  const Bytes taken = unread.first(count);
  unread = unread.subspan(count);
  return taken;
}

/// Converts little-endian ARGB to a pixel with straight alpha.
Pixel read_color(Bytes bytes, unsigned depth) {
  if (depth > 16)
    return bytes[2] | bytes[1] << 8 | bytes[0] << 16 | (depth == 32 ? Pixel{bytes[3]} << 24 : opaque_black);
  const unsigned bits = read_little_endian(bytes, 0, 2);
  const auto expand = [&](int shift) { return ((bits >> shift & 31) * 255 + 15) / 31; };
  return expand(10) | expand(5) << 8 | expand(0) << 16 | (depth == 15 || bits >> 15 != 0 ? opaque_black : 0);
}

AlphaMode read_alpha_mode(Bytes file, const Header& header) {
  constexpr std::string_view signature("TRUEVISION-XFILE.\0", 18);
  constexpr std::size_t footer_size = 26;
  constexpr std::size_t attributes_type_offset = 494;
  if (file.size() >= header_size + footer_size && as_string_view(file).ends_with(signature)) {
    const std::size_t extension = read_little_endian(file, file.size() - footer_size, 4);
    if (extension != 0 && extension < file.size() && attributes_type_offset < file.size() - extension) {
      const unsigned type = file[extension + attributes_type_offset];
      if (type == 3) return AlphaMode::straight;
      if (type == 4) return AlphaMode::premultiplied;
      if (type == 1 || type == 2) return AlphaMode::ignored;
    }
  }
  // Many writers store alpha and declare 0 alpha bits, and others declare the bit of a 16-bit pixel and never set it.
  const unsigned alpha_bits = header.descriptor & 15;
  const unsigned depth = header.image_type == color_mapped ? header.map_depth : header.depth;
  if (depth == 16 && header.image_type != grayscale)
    return alpha_bits == 0 ? AlphaMode::ignored : AlphaMode::straight_unless_zero;
  return alpha_bits == 0 ? AlphaMode::straight_unless_zero : AlphaMode::straight;
}

void apply_alpha_mode(AlphaMode mode, bool has_nonzero_alpha, Bitmap& bitmap) {
  const bool is_opaque = mode == AlphaMode::ignored || (mode == AlphaMode::straight_unless_zero && !has_nonzero_alpha);
  if (!is_opaque && mode != AlphaMode::premultiplied) return;
  for (int y = 0; y < bitmap.size().height; ++y) {
    for (Pixel& pixel : std::span(bitmap.row(y), bitmap.size().width)) {
      const Pixel alpha = get_alpha(pixel);
      const auto divide = [&](int shift) {
        return std::min(((pixel >> shift & 255) * 255 + alpha / 2) / alpha, 255U) << shift;
      };
      if (is_opaque) {
        pixel |= opaque_black;
      } else if (alpha != 0) {
        pixel = divide(0) | divide(8) | divide(16) | alpha << 24;
      }
    }
  }
}

}  // namespace

bool is_tga(Bytes bytes) {
  if (bytes.size() < header_size) return false;
  const Header header(bytes);
  if (header.color_map_type > 1 || (header.map_length > 0 && !is_color_depth(header.map_depth))) return false;
  if (header.image_type == true_color) return is_color_depth(header.depth);
  return (header.image_type == color_mapped || header.image_type == grayscale) &&
         (header.depth == 8 || header.depth == 16);
}

std::shared_ptr<Bitmap> decode_straight_tga(Bytes bytes) {
  Bytes unread = bytes;
  const Header header(take_bytes(unread, header_size));
  if (header.descriptor >> 6 != 0) throw Error("interleaved rows are not supported");
  check_image_size(static_cast<std::int64_t>(header.width), static_cast<std::int64_t>(header.height));
  take_bytes(unread, header.id_length);
  std::vector<Pixel> palette(header.map_length);
  for (Pixel& entry : palette) entry = read_color(take_bytes(unread, (header.map_depth + 7) / 8), header.map_depth);

  const std::size_t pixel_size = (header.depth + 7) / 8;
  const std::size_t pixel_count = header.width * header.height;
  const std::size_t min_size =
      header.is_rle ? pixel_count / max_packet_length * (1 + pixel_size) : pixel_count * pixel_size;
  if (unread.size() < min_size) throw Error(truncated_file_message);

  const auto read_pixel = [&]() -> Pixel {
    const Bytes stored = take_bytes(unread, pixel_size);
    if (header.image_type == true_color) return read_color(stored, header.depth);
    if (header.image_type == grayscale)
      return stored[0] * 0x010101U | (pixel_size == 2 ? Pixel{stored[1]} << 24 : opaque_black);
    const std::size_t index = read_little_endian(stored, 0, pixel_size);
    if (index - header.first_map_index >= palette.size()) {
      throw Error(fmt::format("color index {} is outside the color map of {} entries from index {}", index,
                              palette.size(), header.first_map_index));
    }
    return palette[index - header.first_map_index];
  };

  auto bitmap = make_bitmap(static_cast<std::int64_t>(header.width), static_cast<std::int64_t>(header.height));
  const bool is_right_to_left = (header.descriptor & 16) != 0;
  const bool is_top_down = (header.descriptor & 32) != 0;
  std::size_t packet_remainder = header.is_rle ? 0 : pixel_count;  // A packet may span rows.
  std::optional<Pixel> run_pixel;
  bool has_nonzero_alpha = false;
  for (std::size_t y = 0; y < header.height; ++y) {
    Pixel* row = bitmap->row(static_cast<int>(is_top_down ? y : header.height - 1 - y));
    for (std::size_t x = 0; x < header.width; ++x, --packet_remainder) {
      if (packet_remainder == 0) {
        const unsigned packet = take_bytes(unread, 1)[0];
        packet_remainder = packet % max_packet_length + 1;
        run_pixel = packet >= max_packet_length ? std::optional(read_pixel()) : std::nullopt;
      }
      const Pixel pixel = run_pixel ? *run_pixel : read_pixel();
      has_nonzero_alpha = has_nonzero_alpha || get_alpha(pixel) != 0;
      row[is_right_to_left ? header.width - 1 - x : x] = pixel;
    }
  }
  apply_alpha_mode(read_alpha_mode(bytes, header), has_nonzero_alpha, *bitmap);
  return bitmap;
}

}  // namespace lutin::detail
