// A light map. Each light is a triangle fan whose vertices are found by raycasting, and the map multiplies the scene.
#include <algorithm>
#include <lutin/lutin.hpp>
using namespace lutin;

namespace {

struct Lights : Game {
  static constexpr std::uint32_t ray_count = 720;

  std::vector<Rect> crates = {{150, 110, 60, 60},  {330, 80, 40, 110}, {560, 130, 110, 40},
                              {210, 300, 110, 40}, {450, 290, 50, 50}, {620, 310, 50, 80}};
  Body torch{.position = {410, 235}};
  Image falloff = make_falloff_image();
  std::vector<std::uint32_t> fan_indices;
  mutable std::vector<Vertex> vertices;
  mutable Canvas light_map = app.make_canvas(app.size());
  StandardKeys keys{*this, {{"Arrows", "carry the torch"}}};

  Lights() {
    for (std::uint32_t ray = 0; ray < ray_count; ++ray)
      fan_indices.insert(fan_indices.end(), {ray_count, ray, (ray + 1) % ray_count});
  }

  static Image make_falloff_image() {
    Canvas canvas(128, 128);
    Gradient gradient = Canvas::create_radial_gradient(64, 64, 0, 64, 64, 64);
    for (const double t : {0.0, 0.25, 0.5, 0.75, 1.0})
      gradient.add_color_stop(t, Color("white").with_alpha((1 - t) * (1 - t * t)));
    canvas.set_fill_style(gradient);
    canvas.fill_rect(canvas.bounds());
    return canvas.snapshot();
  }

  void update(const Tick& tick) override {
    keys.update(tick.input);
    if (paused) return;
    torch.velocity = tick.input.direction() * 220;
    torch.step(tick.dt);
    if (tick.input.pointer() != tick.input.previous_pointer()) torch.position = tick.input.pointer();
  }

  void draw_light(Vec2 light_position, double radius, Color color) const {
    const auto make_vertex = [&](Vec2 offset) {
      const auto to_float = [](double value) { return static_cast<float>(value); };
      return Vertex{to_float(light_position.x + offset.x), to_float(light_position.y + offset.y),
                    to_float(0.5 + offset.x / radius / 2), to_float(0.5 + offset.y / radius / 2), color};
    };
    vertices.clear();
    for (std::uint32_t ray = 0; ray < ray_count; ++ray) {
      Vec2 offset = Vec2::polar(tau * ray / ray_count, radius);
      for (const Rect& crate : crates) {
        if (const auto hit = raycast(light_position, offset, crate)) offset *= hit->fraction;
      }
      vertices.push_back(make_vertex(offset));
    }
    vertices.push_back(make_vertex({}));
    light_map.draw_mesh(vertices, fan_indices, falloff);
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    canvas.clear("#8a8078");
    for (int tile = 0; tile < 20 * 12; ++tile) {
      const int row = tile / 20;
      canvas.set_fill_style(Color::hsl(35, 0.2, 0.8 + 0.08 * Noise{1}.at(tile % 20, row)));
      canvas.fill_rect(tile % 20 * 40 + 1, row * 40 + 1, 38, 38);
    }

    light_map.clear("#181c30");
    light_map.set_global_composite_operation(Composite::lighter);
    draw_light(torch.at(frame), 360 + 25 * Noise{2}.at(frame.time * 6), "#ffc880");
    draw_light(Vec2(110, 240) + Vec2(0, 150) * math::sin(frame.time * 0.7), 280, "#4080ff");
    draw_light(Vec2(640, 240) + Vec2(90, 0) * math::cos(frame.time), 260, "#ff3070");
    canvas.set_global_composite_operation(Composite::multiply);
    canvas.draw_image(light_map, 0, 0);
    canvas.set_global_composite_operation(Composite::source_over);

    canvas.set_fill_style("#3c3038");
    for (const Rect& crate : crates) canvas.fill_rect(crate.inset(-1));
    canvas.set_fill_style("#fff4d8");
    canvas.fill_circle(torch.at(frame), 6);
    keys.draw(canvas);
  }

  void watch(Watches& watch) const override { watch("torch", torch.position); }
};

}  // namespace

Program lights() { return program<Lights>({.title = "Lights", .size = {800, 480}}); }

#ifndef IN_GALLERY
int main(int argc, char** argv) { return run(lights(), argc, argv); }
#endif
