// Image is an immutable, shared handle to premultiplied pixels, so that a renderer can defer draws and cache textures.
// ImageData is the mutable counterpart, with straight alpha.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lutin/color.hpp"
#include "lutin/geometry.hpp"

namespace lutin {

namespace detail {
class Bitmap;
}
template <class T>
struct AssetLoader;

/// Mutable pixels in row-major order, with straight (not premultiplied) alpha.
class ImageData {
 public:
  ImageData() = default;
  /// Sets every pixel to `fill`. Throws Error if `size` is negative or exceeds the image size limit.
  explicit ImageData(Size size, Color fill = {});

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int width() const { return size_.width; }
  [[nodiscard]] int height() const { return size_.height; }
  [[nodiscard]] std::span<Color> pixels() { return pixels_; }
  [[nodiscard]] std::span<const Color> pixels() const { return pixels_; }
  /// Returns pixel (`x`, `y`). Throws Error if it is out of range.
  [[nodiscard]] Color& at(int x, int y) { return pixels_[get_index(x, y)]; }
  [[nodiscard]] Color at(int x, int y) const { return pixels_[get_index(x, y)]; }

  friend bool operator==(const ImageData&, const ImageData&) = default;

 private:
  [[nodiscard]] std::size_t get_index(int x, int y) const {
    if (x < 0 || y < 0 || x >= size_.width || y >= size_.height) throw_out_of_range(x, y);
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.width) + static_cast<std::size_t>(x);
  }
  [[noreturn]] void throw_out_of_range(int x, int y) const;

  Size size_;
  std::vector<Color> pixels_;
};

/// An image that is immutable, except by hot reload. Copies are cheap, and share the pixels.
class Image {
 public:
  Image() = default;
  /// Copies and premultiplies `data`.
  explicit Image(const ImageData& data);
  /// Internal: wraps `bitmap`, which must not be null.
  explicit Image(std::shared_ptr<const detail::Bitmap> bitmap);

  /// Decodes the file at the UTF-8 `path`, detecting the format from its content. An animation gives its first frame.
  /// Throws Error if the file cannot be read or decoded.
  [[nodiscard]] static Image load(std::string_view path);
  /// Like `load`, from `bytes`. `name` identifies the data in error messages.
  [[nodiscard]] static Image decode(std::span<const std::byte> bytes, std::string_view name = "image");

  /// In pixels.
  [[nodiscard]] Size size() const { return get_current().size_; }
  [[nodiscard]] int width() const { return size().width; }
  [[nodiscard]] int height() const { return size().height; }
  [[nodiscard]] bool empty() const { return !bitmap_; }

  /// Returns a copy of the pixels, with straight alpha.
  [[nodiscard]] ImageData data() const;
  /// Returns the bytes of a PNG file. Throws Error if the image is empty.
  [[nodiscard]] std::vector<std::byte> encode_png() const;
  /// Writes the PNG file `path`. Throws Error if the image is empty or the write fails.
  void save_png(std::string_view path) const;

  /// Internal: null if the image is empty.
  [[nodiscard]] const std::shared_ptr<const detail::Bitmap>& bitmap() const { return get_current().bitmap_; }

 private:
  friend struct AssetLoader<Image>;

  [[nodiscard]] const Image& get_current() const { return reloaded_ ? *reloaded_ : *this; }

  std::shared_ptr<Image> reloaded_;  ///< Null unless the file is watched for hot reload.
  std::shared_ptr<const detail::Bitmap> bitmap_;
  Size size_;
};

/// One frame of a sprite sheet. Drawing it undoes the packer's trimming and rotation.
struct Sprite {
  Image image;
  Rect source;                ///< The stored rectangle, in pixels of `image`.
  Vec2 size = source.size();  ///< The size before trimming and rotation.
  Vec2 offset;                ///< The position of the stored rectangle within `size`.
  std::optional<Vec2> pivot;  ///< The default `ImageOptions::pivot`, within `size`.
  bool rotated = false;       ///< Whether it is stored rotated 90 degrees clockwise.
};

}  // namespace lutin
