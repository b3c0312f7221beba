#include "graphics/image/codecs/codecs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/files.hpp"
#include "graphics/image/rows.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace detail {
namespace {

using namespace std::string_view_literals;

template <std::shared_ptr<Bitmap> (*decode)(Bytes)>
DecodedImage decode_single_frame(Bytes bytes, Frames /*frame_selection*/) {
  return {.frames = {{decode(bytes)}}};
}

struct Format {
  std::string_view name;
  std::string_view signature;
  std::size_t signature_offset = 0;
  DecodedImage (*decode)(Bytes, Frames) = nullptr;
  bool has_straight_alpha = false;  ///< Whether the result of `decode` is not premultiplied.
};

constexpr Format tga_format{
    .name = "TGA", .decode = decode_single_frame<decode_straight_tga>, .has_straight_alpha = true};

// Formats with no decoder are listed so that the error message can name them.
constexpr std::array formats = {
    Format{.name = "PNG",
           .signature = "\x89PNG",
           .decode = decode_single_frame<decode_straight_png>,
           .has_straight_alpha = true},
    Format{"JPEG", "\xff\xd8\xff", 0, decode_single_frame<decode_jpeg>},
    Format{"GIF", "GIF8", 0, decode_gif},
    Format{"WebP", "WEBPVP8", 8, decode_webp},
    Format{"BMP", "BM", 0, decode_single_frame<decode_bmp>},
    Format{"Aseprite", "\xe0\xa5", 4},
    Format{"Photoshop", "8BPS"},
    Format{"GIMP", "gimp xcf"},
    Format{"TIFF", "II*\0"sv},
    Format{"TIFF", "MM\0*"sv},
    Format{"AVIF", "ftypavi", 4},
    Format{"HEIC", "ftypheic", 4},
    Format{"QOI", "qoif"},
    Format{"DDS", "DDS "},
    Format{"OS/2 bitmap array BMP", "BA(\0"sv},
};

Bytes to_unsigned_bytes(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

const Format* detect_format(Bytes bytes) {
  const std::string_view text = as_string_view(bytes);
  for (const Format& format : formats) {
    if (text.size() > format.signature_offset && text.substr(format.signature_offset).starts_with(format.signature)) {
      return &format;
    }
  }
  return is_tga(bytes) ? &tga_format : nullptr;
}

Bytes get_field(Bytes bytes, std::size_t offset, std::size_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) throw Error(truncated_file_message);
  return bytes.subspan(offset, size);
}

/// Leaves the alpha as the decoder of the format returns it.
DecodedImage run_decoder(std::span<const std::byte> bytes, std::string_view name, Frames frame_selection) {
  if (bytes.empty()) throw Error(fmt::format("{}: the file is empty", name));
  const Format* format = detect_format(to_unsigned_bytes(bytes));
  if (format == nullptr) throw Error(fmt::format("{}: not a PNG, JPEG, GIF, WebP, BMP or TGA image", name));
  if (format->decode == nullptr) {
    throw Error(fmt::format("{}: {} images cannot be read; export it as PNG", name, format->name));
  }
  try {
    return format->decode(to_unsigned_bytes(bytes), frame_selection);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: cannot read this {}: {}", name, format->name, error.what()));
  }
}

bool has_straight_alpha(std::span<const std::byte> bytes) {
  const Format* format = detect_format(to_unsigned_bytes(bytes));
  return format != nullptr && format->has_straight_alpha;
}

}  // namespace

bool is_image(std::span<const std::byte> bytes) { return detect_format(to_unsigned_bytes(bytes)) != nullptr; }

DecodedImage decode_image(std::span<const std::byte> bytes, std::string_view name, Frames frame_selection) {
  DecodedImage image = run_decoder(bytes, name, frame_selection);
  if (has_straight_alpha(bytes)) premultiply_all(*image.frames.front().bitmap);
  return image;
}

ImageData decode_straight_image(std::span<const std::byte> bytes, std::string_view name) {
  const std::shared_ptr<Bitmap> bitmap = run_decoder(bytes, name, Frames::first).frames.front().bitmap;
  if (!has_straight_alpha(bytes)) return Image(bitmap).data();
  ImageData data(bitmap->size());
  for (int y = 0; y < data.height(); ++y) {
    std::ranges::transform(std::span(bitmap->row(y), data.width()), &data.at(0, y),
                           [](Pixel pixel) { return std::bit_cast<Color>(pixel); });
  }
  return data;
}

std::shared_ptr<Bitmap> make_bitmap(std::int64_t width, std::int64_t height) {
  check_image_size(width, height);
  if (width == 0 || height == 0) throw Error("it has no pixels");
  return std::make_shared<Bitmap>(Size{static_cast<int>(width), static_cast<int>(height)});
}

void check_animation_size(std::int64_t width, std::int64_t height, std::size_t frames) {
  check_image_size(width, height);
  // A row occupies whole cache lines, so a frame counts as at least 16 pixels wide.
  const std::int64_t pixels = std::max<std::int64_t>(width, 16) * height * static_cast<std::int64_t>(frames);
  if (frames > max_animation_frames || pixels > max_image_pixels) {
    throw Error(fmt::format("{} frames of {} x {} are past the limit of {} frames and {} pixels in all", frames, width,
                            height, max_animation_frames, max_image_pixels));
  }
}

void premultiply_all(Bitmap& bitmap) {
  const auto [width, height] = bitmap.size();
  for (int y = 0; y < height; ++y) {
    premultiply_row(reinterpret_cast<const Color*>(bitmap.row(y)), width, bitmap.row(y));
  }
}

std::uint32_t read_little_endian(Bytes bytes, std::size_t offset, std::size_t size) {
  const Bytes digits = get_field(bytes, offset, size);
  std::uint32_t value = 0;
  for (std::size_t i = size; i-- > 0;) value = value << 8 | digits[i];
  return value;
}

std::uint32_t read_big_endian(Bytes bytes, std::size_t offset, std::size_t size) {
  std::uint32_t value = 0;
  for (const std::uint8_t digit : get_field(bytes, offset, size)) value = value << 8 | digit;
  return value;
}

}  // namespace detail

Image Image::load(std::string_view path) { return decode(detail::read_file(path), path); }

Image Image::decode(std::span<const std::byte> bytes, std::string_view name) {
  return Image(detail::decode_image(bytes, name, detail::Frames::first).frames.front().bitmap);
}

}  // namespace lutin
