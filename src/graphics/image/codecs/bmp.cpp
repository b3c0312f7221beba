// The only available BMP decoder is SDL's, and Canvas must work without SDL. The format is only a header and rows, so
// it is decoded here. Where real files contradict the documentation, as for alpha, this follows browsers.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include "graphics/image/codecs/codecs.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

constexpr std::size_t file_header_size = 14;
constexpr std::size_t masks_offset = 54;

enum Compression : std::uint8_t { none, rle8, rle4, bit_fields, jpeg, png, alpha_bit_fields };

struct Header {
  std::size_t size = 0;  // Identifies the header version.
  std::size_t pixels_offset = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;
  bool top_down = false;
  unsigned depth = 0;
  std::uint32_t compression = none;
  std::uint32_t colors = 0;

  [[nodiscard]] bool is_os2_v1() const { return size == 12; }
  [[nodiscard]] bool is_windows() const { return size == 40 || size == 52 || size == 56 || size == 108 || size == 124; }
  [[nodiscard]] bool is_rle() const { return compression == rle8 || compression == rle4; }
  [[nodiscard]] std::size_t row_size() const { return (static_cast<std::size_t>(width) * depth + 31) / 32 * 4; }
  /// Maps a stored row to an image row.
  [[nodiscard]] int y(std::int64_t row) const { return static_cast<int>(top_down ? row : height - 1 - row); }
};

void check_compression(const Header& header) {
  const auto is = [&](Compression compression, std::initializer_list<unsigned> depths) {
    return header.compression == compression && std::ranges::contains(depths, header.depth);
  };
  if (is(none, {1, 2, 4, 8, 16, 24, 32}) || is(rle8, {8}) || is(rle4, {4})) return;
  if (is(bit_fields, {16, 32}) || is(alpha_bit_fields, {16, 32})) return;
  if (is(bit_fields, {1})) throw Error("the OS/2 Huffman kind of BMP is not supported");
  if (is(jpeg, {24}) && !header.is_windows()) throw Error("the OS/2 RLE24 kind of BMP is not supported");
  if (header.compression == jpeg || header.compression == png) {
    throw Error(fmt::format("a {} inside a BMP is not supported", header.compression == png ? "PNG" : "JPEG"));
  }
  throw Error(
      fmt::format("a BMP of {} bits a pixel with compression {} is not supported", header.depth, header.compression));
}

Header read_header(Bytes file) {
  Header header{.size = read_little_endian(file, file_header_size, 4),
                .pixels_offset = read_little_endian(file, 10, 4)};
  if (header.is_os2_v1()) {
    header.width = read_little_endian(file, 18, 2);
    header.height = read_little_endian(file, 20, 2);
    header.depth = read_little_endian(file, 24, 2);
  } else if (header.is_windows() || (header.size >= 16 && header.size <= 64)) {
    const std::int64_t height = static_cast<std::int32_t>(read_little_endian(file, 22, 4));
    header.width = static_cast<std::int32_t>(read_little_endian(file, 18, 4));
    header.height = std::abs(height);
    header.top_down = height < 0;
    header.depth = read_little_endian(file, 28, 2);
    if (header.size >= 20) header.compression = read_little_endian(file, 30, 4);
    if (header.size >= 36) header.colors = read_little_endian(file, 46, 4);
  } else {
    throw Error(fmt::format("no kind of BMP has a header of {} bytes", header.size));
  }
  check_compression(header);
  check_image_size(header.width, header.height);
  if (header.pixels_offset < file_header_size + header.size) throw Error("its pixels start inside its header");
  if (header.pixels_offset > file.size()) throw Error(truncated_file_message);
  return header;
}

using Palette = std::array<Pixel, 256>;

Pixel from_bgr(const std::uint8_t* bgr) { return opaque_black | bgr[0] << 16 | bgr[1] << 8 | bgr[2]; }

Palette read_palette(Bytes file, const Header& header) {
  const std::size_t start = file_header_size + header.size;
  const std::size_t entry = header.is_os2_v1() ? 3 : 4;
  std::size_t count = std::min(std::size_t{1} << header.depth, (header.pixels_offset - start) / entry);
  if (header.colors != 0) count = std::min<std::size_t>(count, header.colors);
  if (count == 0) throw Error("it has no palette");
  Palette palette{};
  palette.fill(opaque_black);
  for (std::size_t i = 0; i < count; ++i) palette[i] = from_bgr(&file[start + i * entry]);
  return palette;
}

/// Extracts up to the top eight bits of one channel, and expands them to [0, 255].
class Channel {
 public:
  explicit Channel(std::uint32_t mask) {
    if (mask == 0) return;
    const int bits = std::min(std::popcount(mask), 8);
    shift_ = 32 - std::countl_zero(mask) - bits;
    if (const std::uint32_t run = mask >> std::countr_zero(mask); (run & (run + 1)) != 0) {
      throw Error(fmt::format("color mask {:#x} is not contiguous", mask));
    }
    max_value_ = (1U << bits) - 1;
    for (unsigned value = 0; value <= max_value_; ++value) {
      levels_[value] = static_cast<std::uint8_t>((value * 255 + max_value_ / 2) / max_value_);
    }
  }

  Pixel operator()(std::uint32_t stored) const { return levels_[stored >> shift_ & max_value_]; }

 private:
  int shift_ = 0;
  unsigned max_value_ = 0;
  std::array<std::uint8_t, 256> levels_{};
};

std::array<Channel, 4> read_channels(Bytes file, const Header& header) {
  const auto mask = [&](std::size_t i) { return Channel(read_little_endian(file, masks_offset + 4 * i, 4)); };
  const bool has_alpha = header.compression == alpha_bit_fields || (header.is_windows() && header.size >= 56);
  const Channel alpha = has_alpha ? mask(3) : Channel(0);
  if (header.compression != none) return {mask(0), mask(1), mask(2), alpha};
  if (header.depth == 16) return {Channel(0x7c00), Channel(0x3e0), Channel(0x1f), alpha};
  return {Channel(0xff0000), Channel(0xff00), Channel(0xff), alpha};
}

/// Sets each pixel to `pixel(stored_row, x)`.
template <class Convert>
void read_rows(Bytes pixels, const Header& header, Bitmap& bitmap, Convert pixel) {
  const auto width = static_cast<std::size_t>(header.width);
  for (std::int64_t row = 0; row < header.height; ++row) {
    const std::uint8_t* from = &pixels[static_cast<std::size_t>(row) * header.row_size()];
    Pixel* to = bitmap.row(header.y(row));
    for (std::size_t x = 0; x < width; ++x) to[x] = pixel(from, x);
  }
}

void read_masked(Bytes file, const Header& header, Bitmap& bitmap) {
  const std::array<Channel, 4> channels = read_channels(file, header);
  const Bytes pixels = file.subspan(header.pixels_offset);
  const auto stored = [wide = header.depth == 32](const std::uint8_t* row, std::size_t x) -> std::uint32_t {
    const std::uint8_t* offset = row + x * (wide ? 4 : 2);
    return offset[0] | offset[1] << 8 | (wide ? offset[2] << 16 | std::uint32_t{offset[3]} << 24 : 0);
  };
  Pixel combined_bits = 0;
  read_rows(pixels, header, bitmap, [&](const std::uint8_t* row, std::size_t x) {
    const std::uint32_t bits = stored(row, x);
    const Pixel pixel = channels[0](bits) | channels[1](bits) << 8 | channels[2](bits) << 16 | channels[3](bits) << 24;
    combined_bits |= pixel;
    return pixel;
  });
  if (get_alpha(combined_bits) != 0) return premultiply_all(bitmap);

  // Alpha that is 0 everywhere means that the writer left it out.
  for (int y = 0; y < header.height; ++y) {
    std::for_each_n(bitmap.row(y), header.width, [](Pixel& pixel) { pixel |= opaque_black; });
  }
}

/// The `i`th index of `depth` bits, counted from the top of each byte.
unsigned read_index(const std::uint8_t* bytes, std::size_t i, unsigned depth) {
  const std::size_t bit = i * depth;
  return bytes[bit / 8] >> (8 - depth - bit % 8) & ((1U << depth) - 1);
}

/// Decodes RLE data. Pixels that no run covers stay transparent.
void decode_rle(Bytes runs, const Header& header, const Palette& palette, Bitmap& bitmap) {
  enum Escape : std::uint8_t { end_of_row, end_of_bitmap, move };
  const auto take = [&](std::size_t count) {
    if (count > runs.size()) throw Error(truncated_file_message);
    const std::uint8_t* taken = runs.data();
    runs = runs.subspan(count);
    return taken;
  };
  std::int64_t x = 0;
  std::int64_t row = 0;
  const auto put = [&](const std::uint8_t* indices, std::size_t count, std::size_t period) {
    Pixel* to = bitmap.row(header.y(row));
    for (std::size_t i = 0; i < count && x < header.width; ++i) {
      to[x++] = palette[read_index(indices, i % period, header.depth)];
    }
  };
  while (row < header.height && (row + 1 < header.height || x < header.width)) {
    const std::uint8_t* code = take(2);
    if (code[0] != 0) {
      put(code + 1, code[0], 8 / header.depth);
    } else if (code[1] == end_of_row) {
      x = 0;
      ++row;
    } else if (code[1] == end_of_bitmap) {
      return;
    } else if (code[1] == move) {
      const std::uint8_t* delta = take(2);
      x += delta[0];
      row += delta[1];
    } else {
      put(take(std::size_t{(code[1] * header.depth + 15) / 16} * 2), code[1], code[1]);
    }
  }
}

}  // namespace

std::shared_ptr<Bitmap> decode_bmp(Bytes bytes) {
  const Header header = read_header(bytes);
  const Bytes pixels = bytes.subspan(header.pixels_offset);
  // The last row may lack its padding.
  const std::int64_t min_size =
      (header.height - 1) * static_cast<std::int64_t>(header.row_size()) + (header.width * header.depth + 7) / 8;
  if (!header.is_rle() && static_cast<std::int64_t>(pixels.size()) < min_size) throw Error(truncated_file_message);

  auto bitmap = make_bitmap(header.width, header.height);
  if (header.is_rle()) {
    decode_rle(pixels, header, read_palette(bytes, header), *bitmap);
  } else if (header.depth <= 8) {
    read_rows(pixels, header, *bitmap,
              [palette = read_palette(bytes, header), depth = header.depth](const std::uint8_t* row, std::size_t x) {
                return palette[read_index(row, x, depth)];
              });
  } else if (header.depth == 24) {
    read_rows(pixels, header, *bitmap, [](const std::uint8_t* row, std::size_t x) { return from_bgr(row + x * 3); });
  } else {
    read_masked(bytes, header, *bitmap);
  }
  return bitmap;
}

}  // namespace lutin::detail
