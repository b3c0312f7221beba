#include "lutin/image.hpp"

#include <fmt/core.h>

#include <utility>

#include "graphics/image/bitmap.hpp"
#include "graphics/image/rows.hpp"
#include "lutin/error.hpp"

namespace lutin {

ImageData::ImageData(Size size, Color fill) : size_(size) {
  detail::check_image_size(size.width, size.height);
  pixels_.assign(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height), fill);
}

void ImageData::throw_out_of_range(int x, int y) const {
  throw Error(
      fmt::format("ImageData::at: pixel ({}, {}) is outside image data of {} x {}", x, y, size_.width, size_.height));
}

Image::Image(const ImageData& data) : size_(data.size()) {
  if (data.pixels().empty()) return;
  const auto bitmap = std::make_shared<detail::Bitmap>(size_);
  for (int y = 0; y < size_.height; ++y) {
    detail::premultiply_row(data.pixels().data() + std::ptrdiff_t{y} * size_.width, size_.width, bitmap->row(y));
  }
  bitmap_ = bitmap;
}

Image::Image(std::shared_ptr<const detail::Bitmap> bitmap) : bitmap_(std::move(bitmap)), size_(bitmap_->size()) {}

ImageData Image::data() const {
  ImageData data(size());
  if (empty()) return data;
  bitmap_->fetch();
  for (int y = 0; y < height(); ++y) detail::unpremultiply_row(bitmap()->row(y), width(), &data.at(0, y));
  return data;
}

}  // namespace lutin
