#include "light_map.hpp"

namespace forage {
namespace {

constexpr int downscale_factor = 4;
constexpr int glow_radius = 32;

Image make_glow_image() {
  Canvas canvas(2 * glow_radius, 2 * glow_radius);
  Gradient glow = Canvas::create_radial_gradient(glow_radius, glow_radius, 0, glow_radius, glow_radius, glow_radius);
  glow.add_color_stop(0.2, "#ffff");
  glow.add_color_stop(0.6, "#fff5");
  glow.add_color_stop(1, "#fff0");
  canvas.set_fill_style(glow);
  canvas.fill_rect(canvas.bounds());
  return canvas.snapshot();
}

}  // namespace

LightMap::LightMap(App& app, const Map& map)
    : ambient_color_(map.properties()["light"].text()),
      glow_image_(make_glow_image()),
      render_target_(app.make_canvas({app.size().width / downscale_factor, app.size().height / downscale_factor})) {}

void LightMap::draw_light(Vec2 position, double radius, Color color) const {
  render_target_.set_image_smoothing_enabled(true);
  render_target_.draw_image(
      glow_image_, position,
      {.pivot = Vec2(glow_radius, glow_radius), .scale = Vec2(radius, radius) / glow_radius, .tint = color});
}

void LightMap::draw(Canvas& canvas, const Frame& frame, const Transform& view, const World& world) const {
  if (ambient_color_ == Color("white")) return;
  render_target_.clear(ambient_color_);
  render_target_.set_transform(Transform::scaling(Vec2(1, 1) / downscale_factor) * view);
  render_target_.set_global_composite_operation(Composite::lighter);
  draw_light(world.hero.at(frame) - Vec2(0, 8), 95, "#c8b890");
  for (const Entity& entity : world.entities) {
    const Vec2 light_position = entity.body.at(frame) - Vec2(0, 10);
    const double flicker = 6 * Noise{}.at(frame.time * 5, entity.id);
    if (entity.kind == Entity::Kind::mushroom && !entity.removed) draw_light(light_position, 30, "#60e0d0");
    if (entity.kind == Entity::Kind::home || (entity.kind == Entity::Kind::lantern && entity.activation_time >= 0))
      draw_light(light_position, 110 + flicker, "#ffc060");
  }
  canvas.save();
  canvas.set_image_smoothing_enabled(true);
  canvas.set_global_composite_operation(Composite::multiply);
  canvas.draw_image(render_target_, 0, 0, canvas.width(), canvas.height());
  canvas.restore();
}

}  // namespace forage
