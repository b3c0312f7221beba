// Reading and writing pixels. Coordinates are logical units, so a buffer of another resolution is resampled.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "graphics/canvas/painter.hpp"
#include "graphics/image/rows.hpp"
#include "lutin/canvas.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace {

using detail::IntRect;

/// Intersects `limits` with a rectangle whose size may be negative, and whose corners may overflow an int.
IntRect intersect_rect(const IntRect& limits, double x, double y, double width, double height) {
  return limits.intersect_rounded_out(Transform::from_rect({x, y, width, height}).bounds({0, 0, 1, 1}));
}

}  // namespace

ImageData Canvas::create_image_data(int width, int height) {
  if (width == 0 || height == 0)
    throw Error(fmt::format("image data: width and height must be nonzero, got {} x {}", width, height));
  detail::check_image_size(std::llabs(width), std::llabs(height));
  return ImageData({std::abs(width), std::abs(height)});
}

ImageData Canvas::get_image_data(int x, int y, int width, int height) const {
  ImageData data = create_image_data(width, height);
  const IntRect box = intersect_rect(IntRect::from_size(size()), x, y, width, height);
  if (box.empty()) return data;
  painter_->get_logical_surface().read(box, data, box.left - (x + std::min(width, 0)),
                                       box.top - (y + std::min(height, 0)));
  return data;
}

void Canvas::put_image_data(const ImageData& data, int x, int y) {
  put_image_data(data, x, y, 0, 0, data.width(), data.height());
}

void Canvas::put_image_data(const ImageData& data, int x, int y, int dirty_x, int dirty_y, int dirty_width,
                            int dirty_height) {
  const IntRect dirty = intersect_rect(IntRect::from_size(data.size()), dirty_x, dirty_y, dirty_width, dirty_height);
  const IntRect area = IntRect::from_size(size()).intersect_rounded_out(dirty.rect().moved({x, y}));
  if (area.empty()) return;
  const auto bitmap = painter_->acquire_upload_bitmap(area.size());
  for (int row = 0; row < area.height(); ++row) {
    const std::size_t first = static_cast<std::size_t>(area.top + row - y) * data.width() + (area.left - x);
    detail::premultiply_row(&data.pixels()[first], area.width(), bitmap->row(row));
  }
  painter_->replace_pixels(Image(bitmap), {{}, area.size()}, painter_->device_transform({}).bounds(area.rect()), false);
}

void Canvas::apply_effect(const Effect& effect) { painter_->apply_effect(effect); }

Canvas::operator Image() const { return painter_->get_logical_surface().snapshot(); }

Image Canvas::snapshot() const {
  Image image = *this;
  if (!image.empty()) image.bitmap()->fetch();
  return image;
}

}  // namespace lutin
