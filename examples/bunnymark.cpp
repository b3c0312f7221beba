// A sprite throughput benchmark. Hold Space or the left mouse button to add sprites. F3 shows the frame time.
#include <algorithm>
#include <cmath>
#include <lutin/lutin.hpp>
using namespace lutin;

/// Returns a white sprite, which a tint turns into any color.
Image make_bunny_image() {
  Canvas canvas(26, 37);
  const auto fill_ellipse = [&](Color color, double x, double y, double radius_x, double radius_y,
                                double rotation = 0) {
    canvas.begin_path();
    canvas.ellipse(x, y, radius_x, radius_y, rotation, 0, tau);
    canvas.set_fill_style(color);
    canvas.fill();
  };
  for (const auto& [color, outline_width] : {std::pair<Color, double>("#334", 1), {"white", 0}}) {
    for (const double side : {-1, 1}) {
      fill_ellipse(color, 13 + 5 * side, 9, 2.8 + outline_width, 7.5 + outline_width, 0.2 * side);
      fill_ellipse(color, 13 + 6 * side, 33.5, 4 + outline_width, 2.3 + outline_width);
    }
    fill_ellipse(color, 13, 28, 7.5 + outline_width, 7 + outline_width);
    fill_ellipse(color, 13, 19.5, 9.5 + outline_width, 7 + outline_width);
  }
  for (const double side : {-1, 1}) {
    fill_ellipse("pink", 13 + 5.2 * side, 8.5, 1.2, 4.8, 0.2 * side);
    fill_ellipse("#334", 13 + 4 * side, 19, 1.3, 1.7);
  }
  fill_ellipse("#e78", 13, 22, 1.6, 1.1);
  return canvas.snapshot();
}

struct Bunnymark : Game {
  struct Bunny {
    float x, y, velocity_x, velocity_y;
    Color tint;
  };
  static constexpr int max_bunny_count = 5'000'000;

  Tunable<int> bunny_count{app, "bunnies", 1000, 0, max_bunny_count};
  Image bunny_image = make_bunny_image();
  Vec2 max_position = Vec2(app.size()) - bunny_image.size();
  std::vector<Bunny> bunnies;
  mutable std::vector<Stamp> stamps;

  Bunnymark() { set_bunny_count(bunny_count); }

  void set_bunny_count(std::size_t new_count) {
    const auto generate_float = [&](double low, double high) {
      return static_cast<float>(app.random.uniform(low, high));
    };
    while (bunnies.size() < new_count) {
      bunnies.push_back({.x = generate_float(0, max_position.x),
                         .y = generate_float(0, max_position.y / 2),
                         .velocity_x = generate_float(-300, 300),
                         .velocity_y = generate_float(-200, 200),
                         .tint = Color::hsl(generate_float(0, 360), 0.9, 0.8)});
    }
    bunnies.resize(new_count);
  }

  void update(const Tick& tick) override {
    if (bunny_count.changed()) set_bunny_count(bunny_count);
    if (tick.input.held(Key::space) || tick.input.held(Mouse::left)) {
      set_bunny_count(std::min<std::size_t>(max_bunny_count, bunnies.size() + 100 + bunnies.size() / 50));
    }
    const auto dt = static_cast<float>(tick.dt);
    for (Bunny& bunny : bunnies) {
      // The velocity is reflected before the integration step, so draw() can interpolate backward along it.
      if (bunny.x < 0 || bunny.x > max_position.x) bunny.velocity_x = std::copysign(bunny.velocity_x, -bunny.x);
      bunny.velocity_y = bunny.y > max_position.y ? -std::abs(bunny.velocity_y) : bunny.velocity_y + 900 * dt;
      bunny.x += bunny.velocity_x * dt;
      bunny.y += bunny.velocity_y * dt;
    }
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    const auto rewind_time = static_cast<float>((1 - frame.blend) * frame.dt);
    stamps.resize(bunnies.size());
    std::ranges::transform(bunnies, stamps.begin(), [rewind_time](const Bunny& bunny) {
      return Stamp{bunny.x - bunny.velocity_x * rewind_time, bunny.y - bunny.velocity_y * rewind_time, bunny.tint};
    });
    canvas.clear("#2d6a4f");
    canvas.draw_images(bunny_image, stamps);

    canvas.set_fill_style("#000c");
    canvas.begin_path();
    canvas.round_rect(12, 12, 260, 62, 10);
    canvas.fill();
    canvas.set_fill_style("white");
    canvas.set_font("bold 22px sans-serif");
    canvas.fill_text(std::to_string(bunnies.size()) + " bunnies", 26, 41);
    canvas.set_font("14px sans-serif");
    canvas.fill_text("Hold Space or the mouse for more", 26, 62);
  }

  void watch(Watches& watch) const override { watch("bunnies", static_cast<int>(bunnies.size())); }
};

Program bunnymark() { return program<Bunnymark>({.title = "Bunnymark", .size = {1280, 720}}); }

#ifndef IN_GALLERY
int main(int argc, char** argv) { return run(bunnymark(), argc, argv); }
#endif
