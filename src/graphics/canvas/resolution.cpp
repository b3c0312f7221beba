// A painter's logical size and the resolution of its buffer.
#include <algorithm>
#include <cmath>

#include "graphics/canvas/painter.hpp"

namespace lutin::detail {

void Painter::resize(Size size) {
  check_image_size(size.width, size.height);
  const auto to_pixels = [](int units, double density) {
    return std::max(static_cast<int>(std::lround(units * density)), std::min(units, 1));
  };
  set_sizes(size, {to_pixels(size.width, density_.x), to_pixels(size.height, density_.y)});
  resize_history_.clear();
  logical_view_.reset();
  reset_state();
}

void Painter::set_sizes(Size logical_size, Size buffer_size) {
  recorder_.reshape(buffer_size);
  size_ = logical_size;
  fitter_.set_sizes(logical_size, buffer_size);
  if (IntRect::from_size(logical_size).empty()) return;
  density_ = {static_cast<double>(buffer_size.width) / logical_size.width,
              static_cast<double>(buffer_size.height) / logical_size.height};
}

void Painter::set_resolution(Size pixels) {
  if (pixels == recorder_.size() || IntRect::from_size(pixels).empty() || IntRect::from_size(size_).empty()) return;
  check_image_size(pixels.width, pixels.height);
  resize_history_.record_changes(recorder_.flush().snapshot());
  set_sizes(size_, pixels);
  const Rect bounds({}, pixels);
  const Image& base = resize_history_.base();
  replace_pixels(base, {{}, base.size()}, bounds, !pixel_art_);
  if (resize_history_.has_layers())
    replace_pixels(resize_history_.composite_layers(recorder_.flush().snapshot(), !pixel_art_), bounds, bounds, false);
  resize_history_.set_baseline(recorder_.flush().snapshot());
}

Surface& Painter::get_logical_surface() {
  Surface& surface = recorder_.flush();
  if (recorder_.size() == size_ || IntRect::from_size(size_).empty()) return surface;
  if (!logical_view_) logical_view_ = std::make_unique<LogicalView>(surface.make_sibling(size_));
  return logical_view_->update(surface.snapshot());
}

}  // namespace lutin::detail
