#include "graphics/canvas/logical_view.hpp"

namespace lutin::detail {

Surface& LogicalView::update(const Image& buffer) {
  const auto get_serial = [this] { return recorder_.flush().snapshot().bitmap()->serial(); };
  if (get_serial() != serial_) buffer_versions_ = {};
  const IntRect bounds = IntRect::from_size(recorder_.size());
  const Transform to_logical = Transform::scaling(
      {static_cast<double>(bounds.width()) / buffer.width(), static_cast<double>(bounds.height()) / buffer.height()});
  const TileVersions& versions = buffer.bitmap()->tile_versions();
  versions.find_stale_tiles(buffer_versions_).for_each_box([&](const IntRect& stale) {
    // The filter, with its mip level, reaches less than two pixels of the coarser of the two.
    const IntRect box = bounds.intersect_rounded_out(to_logical.bounds(stale.inflated(2).rect()).inset(-2));
    clips_.push(0, box, unit_square, Transform::from_rect(box.rect()), FillRule::nonzero);
    recorder_.set_mode(Composite::copy, &clips_, 1);
    recorder_.add_image(buffer, {{}, buffer.size()}, Transform::from_rect(bounds.rect()), {});
  });
  buffer_versions_ = versions;
  serial_ = get_serial();
  return recorder_.surface();
}

}  // namespace lutin::detail
