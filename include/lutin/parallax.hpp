#pragma once

#include "lutin/geometry.hpp"
#include "lutin/image.hpp"
#include "lutin/interpolation.hpp"
#include "lutin/paint.hpp"
#include "lutin/tick.hpp"

namespace lutin {

class Canvas;

/// A background layer that tiles to fill the canvas, and scrolls at its own speed, with a camera, or both.
struct Parallax {
  Image image;
  double speed = 0;          ///< In pixels per second.
  Vec2 direction = {-1, 0};  ///< The scroll velocity is `direction * speed`.
  Vec2 follow = {1, 1};      ///< The parallax factor for camera motion: 0 for the sky, 1 for the ground.
  Repetition repetition = Repetition::repeat_x;
  Vec2 align = {0, 1};  ///< The initial alignment in the view: {0, 0} is top left, {1, 1} bottom right.
  Color tint = {255, 255, 255};
  Vec2 offset;                            ///< The scroll offset in pixels. `step` wraps it to one period.
  detail::MotionHistory internal_motion;  ///< Not part of the API.

  /// Scrolls for `dt` seconds.
  void step(double dt);
  /// Fills the region that is visible under the transform of `canvas`, interpolated for `frame`.
  void draw(Canvas& canvas, const Frame& frame) const;
};

}  // namespace lutin
