#pragma once

#include <lutin/lutin.hpp>

#include "world.hpp"

namespace forage {

/// The light map of a dark level. It has a reduced resolution, because the lights have no sharp edges.
class LightMap {
 public:
  LightMap(App& app, const Map& map);

  /// Multiplies `canvas` by the light map. `view` is the camera transform.
  void draw(Canvas& canvas, const Frame& frame, const Transform& view, const World& world) const;

 private:
  void draw_light(Vec2 position, double radius, Color color) const;

  Color ambient_color_;
  Image glow_image_;
  mutable Canvas render_target_;
};

}  // namespace forage
