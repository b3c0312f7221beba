// Four fragment shaders, each applied in a different way. They are in assets/effects, and are hot-reloaded when saved.
#include <cmath>
#include <lutin/lutin.hpp>
using namespace lutin;

namespace {

/// Returns a grayscale sprite, whose levels index the palette.
Image make_slime_image() {
  Canvas canvas(120, 100);
  const auto fill_ellipse = [&](int gray, double x, double y, double radius_x, double radius_y) {
    canvas.set_fill_style(Color(gray, gray, gray));
    canvas.begin_path();
    canvas.ellipse(x, y, radius_x, radius_y, 0, 0, tau);
    canvas.fill();
  };
  fill_ellipse(85, 60, 58, 54, 40);
  fill_ellipse(170, 57, 52, 47, 33);
  fill_ellipse(255, 36, 36, 11, 6);
  for (const int x : {48, 76}) fill_ellipse(0, x, 58, 5, 9);
  return canvas.snapshot();
}

Image make_palette_image() {
  const Color rows[3][4] = {{"#082818", "#1c8a48", "#58e070", "#e8ffd0"},
                            {"#30081c", "#b02858", "#ff6890", "#ffe0e8"},
                            {"#301800", "#c86810", "#ffc030", "#fff8d0"}};
  ImageData table({4, 3});
  for (int i = 0; i < 12; ++i) table.pixels()[i] = rows[i / 4][i % 4];
  return Image(table);
}

struct Effects : Game {
  Tunable<bool> crt_enabled{app, "crt", true};
  Tunable<bool> shockwave_enabled{app, "shockwave", true};
  Tunable<bool> palette_enabled{app, "palette", true};
  Tunable<bool> bloom_enabled{app, "bloom", true};

  Effect crt = app.assets.effect("effects/crt.glsl");
  Effect shockwave = app.assets.effect("effects/shockwave.glsl");
  Effect palette = app.assets.effect("effects/palette.glsl");
  Effect bright_pass = app.assets.effect("effects/bright.glsl");
  Image slime_image = make_slime_image();
  mutable Canvas bloom_canvas = app.make_canvas({200, 120});
  Vec2 shockwave_center = {400, 240};
  double shockwave_start_time = 0;
  StandardKeys keys{*this, {{"1", "CRT"}, {"2", "shockwave"}, {"3", "palette"}, {"4", "bloom"}}};

  Effects() { palette.set("palettes", make_palette_image()); }

  void update(const Tick& tick) override {
    keys.update(tick.input);
    for (int digit = 1; Tunable<bool>* enabled : {&crt_enabled, &shockwave_enabled, &palette_enabled, &bloom_enabled}) {
      if (tick.input.pressed(digit_key(digit++))) enabled->set(!enabled->get());
    }
    if (tick.input.pressed(Mouse::left)) shockwave_center = tick.input.pointer();
    if (tick.input.pressed(Mouse::left) || tick.time > shockwave_start_time + 2.5) shockwave_start_time = tick.time;
    // A post-processing effect, applied when the frame is presented.
    app.set_effect(crt_enabled ? crt : Effect());
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    draw_background(canvas, frame.time);

    // A per-draw effect, applied to each draw call while it is set.
    if (palette_enabled) canvas.set_effect(palette);
    for (int row = 0; row < 3; ++row) {
      const double jump_height = std::abs(math::sin(frame.time * 3 + row));
      palette.set("row", row);
      canvas.draw_image(slime_image, {220 + 180 * row, 400 - 60 * jump_height},
                        {.pivot = Vec2(60, 98), .scale = {1, 0.85 + jump_height / 4}});
    }
    canvas.set_effect({});

    if (bloom_enabled) add_bloom(canvas);

    // A full-canvas effect, applied to everything drawn so far.
    const double age = frame.time - shockwave_start_time;
    shockwave.set("center", shockwave_center);
    shockwave.set("radius", 300 * age);
    shockwave.set("strength", 40 * (2 - age));
    if (shockwave_enabled && age < 2) canvas.apply_effect(shockwave);

    crt.set("time", frame.time);
    keys.draw(canvas, 418);
  }

  void add_bloom(Canvas& canvas) const {
    bloom_canvas.clear();
    bloom_canvas.draw_image(canvas, 0, 0, bloom_canvas.width(), bloom_canvas.height());
    bloom_canvas.set_effect(bright_pass);
    bloom_canvas.set_filter("blur(4px)");
    bloom_canvas.draw_image(bloom_canvas, 0, 0);
    bloom_canvas.set_effect({});
    bloom_canvas.set_filter("none");
    canvas.save();
    canvas.set_global_composite_operation(Composite::lighter);
    canvas.set_global_alpha(0.45);
    canvas.draw_image(bloom_canvas, 0, 0, canvas.width(), canvas.height());
    canvas.restore();
  }

  static void draw_background(Canvas& canvas, double time) {
    canvas.clear("#140c2c");
    canvas.set_fill_style("#ff9040");
    canvas.fill_circle({400, 220}, 90);
    canvas.set_fill_style("#24164c");
    canvas.begin_path();
    canvas.move_to(0, 480);
    for (int x = 0; x <= 800; x += 8) canvas.line_to(x, 235 + 45 * Noise{7, 3}.at(x / 160.0));
    canvas.line_to(800, 480);
    canvas.fill();

    canvas.begin_path();
    for (int line = -14; line <= 14; ++line) {
      canvas.move_to(400 + 30 * line, 290);
      canvas.line_to(400 + 120 * line, 480);
    }
    for (int line = 0; line < 8; ++line) canvas.rect(-9, 290 + 3 * math::pow(line + std::fmod(time, 1), 2), 818, 0);
    canvas.set_stroke_style("#c840e0");
    canvas.set_line_width(2);
    canvas.stroke();

    canvas.set_font("italic bold 64px sans-serif");
    canvas.set_text_align(TextAlign::center);
    canvas.set_fill_style("#70f0ff");
    canvas.fill_text("EFFECTS", 400, 104);
  }

  void watch(Watches& watch) const override { watch("blast", shockwave_center); }
};

}  // namespace

Program effects() { return program<Effects>({.title = "Effects", .size = {800, 480}}); }

#ifndef IN_GALLERY
int main(int argc, char** argv) { return run(effects(), argc, argv); }
#endif
