#pragma once

#include <cmath>

#include "graphics/canvas/painter.hpp"
#include "lutin/canvas.hpp"

namespace lutin::detail {

/// Maps the pixels of one layer to a canvas, and draws images there so that adjacent ones leave no seam.
class LayerView {
 public:
  /// `to_canvas` maps the layer to untransformed canvas units.
  LayerView(Canvas& canvas, const Transform& to_canvas);

  /// The bounding box of the clip of `canvas`, in untransformed canvas units.
  [[nodiscard]] static Rect get_clip_bounds(const Canvas& canvas);

  /// The bounding box of the visible part of the layer. Empty if the transform is singular.
  [[nodiscard]] const Rect& bounds() const { return bounds_; }
  [[nodiscard]] bool is_visible(const Rect& box) const;
  [[nodiscard]] bool is_axis_aligned() const { return to_device_.b == 0 && to_device_.c == 0; }
  /// Whether each device pixel shows exactly one pixel of the layer.
  [[nodiscard]] bool is_pixel_exact() const;
  /// Device pixels per layer pixel: the geometric mean of both axes.
  [[nodiscard]] double get_zoom() const { return std::sqrt(std::abs(to_device_.determinant())); }

  /// Draws `source` on the unit square under `placement`, which maps it to the layer.
  void draw_image(const Image& image, const Rect& source, const Transform& placement, Pixel tint) const {
    const Transform transform = to_canvas_ * placement;
    painter_.draw_image(image, source, snap_scale_ > 0 ? snap_edges(transform) : transform, tint, 0);
  }
  /// Draws `source` on `box` as two triangles, which cover each pixel once under any transform. Sampling reaches one
  /// texel outside `source`. `tint` is not premultiplied, and the global alpha applies.
  void draw_mesh(const Image& image, const Rect& source, const Rect& box, Color tint) const;
  /// Fills the view with copies of `image`, one of which has its corner at `origin`. The cost does not depend on their
  /// count.
  void fill_pattern(const Image& image, Vec2 origin, Repetition repetition, Color tint, double alpha) const;

 private:
  [[nodiscard]] Vec2 snap_point(Vec2 point, double steps_per_pixel) const;
  [[nodiscard]] Transform snap_edges(Transform transform) const;

  Canvas& canvas_;
  Painter& painter_;
  Transform to_canvas_;
  Transform to_device_;
  Rect bounds_;
  double snap_scale_ = 0;  ///< The edge positions per device pixel, or 0 if edges are not snapped.
};

}  // namespace lutin::detail
