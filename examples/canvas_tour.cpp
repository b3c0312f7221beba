// A tour of the canvas API, one feature per panel. Each panel is 220 x 160 pixels, and `time` is in seconds.
#include <cmath>
#include <lutin/lutin.hpp>
using namespace lutin;

namespace {

const Color coral = "#ff6b5e";
const Color gold = "#ffc94d";
const Color mint = "#3ddbb0";
const Color sky = "#5ca0ff";
const Color night = "#171a24";

void fill_circle(Canvas& canvas, Vec2 center, double radius, const Paint& paint) {
  canvas.set_fill_style(paint);
  canvas.fill_circle(center, radius);
}

Gradient add_color_stops(Gradient gradient, std::initializer_list<Color> colors) {
  double index = 0;
  for (const Color color : colors) gradient.add_color_stop(index++ / (colors.size() - 1), color);
  return gradient;
}

const Image& get_landscape_image() {
  static const Image image = [] {
    Canvas canvas(128, 128);
    canvas.set_fill_style(add_color_stops(canvas.create_linear_gradient(0, 0, 0, 100), {sky, gold}));
    canvas.fill_rect(canvas.bounds());
    fill_circle(canvas, {88, 52}, 22, coral);
    canvas.set_fill_style("#1f8f6f");
    canvas.fill(Path("M0 90 Q30 50 64 90 T128 80 V128 H0 Z"));
    return canvas.snapshot();
  }();
  return image;
}

void draw_paths(Canvas& canvas, double time) {
  static const Path heart("M0 -18 C14 -48 56 -28 34 6 Q24 22 0 40 Q-24 22 -34 6 C-56 -28 -14 -48 0 -18 Z");
  canvas.begin_path();
  for (int i = 0; i < 5; ++i)
    canvas.line_to(62 + 50 * std::sin(time / 2 + i * tau * 0.4), 80 - 50 * std::cos(time / 2 + i * tau * 0.4));
  canvas.set_fill_style(gold);
  canvas.fill(FillRule::evenodd);
  canvas.translate(164, 80);
  canvas.scale(1 + std::sin(4 * time) / 16, 1 + std::sin(4 * time) / 16);
  canvas.set_fill_style(coral);
  canvas.fill(heart);
}

void draw_strokes(Canvas& canvas, double time) {
  const LineCap caps[] = {LineCap::butt, LineCap::round, LineCap::square};
  const LineJoin joins[] = {LineJoin::miter, LineJoin::round, LineJoin::bevel};
  canvas.set_line_width(16);
  for (int i = 0; i < 3; ++i) {
    canvas.begin_path();
    canvas.move_to(24 + i * 66, 125);
    canvas.line_to(44 + i * 66, 70 + 14 * std::sin(2 * time + i));
    canvas.line_to(64 + i * 66, 125);
    canvas.set_line_cap(caps[i]);
    canvas.set_line_join(joins[i]);
    canvas.set_stroke_style(lerp(mint, sky, i / 2.0));
    canvas.stroke();
  }
}

void draw_dashes(Canvas& canvas, double time) {
  static const Path wave("M40 80 C70 0 90 160 110 80 S150 160 180 80");
  canvas.set_line_width(5);
  canvas.set_line_dash_offset(-20 * time);
  canvas.set_line_dash({16, 6, 4, 6});
  canvas.set_stroke_style(sky);
  canvas.begin_path();
  canvas.round_rect(20, 20, 180, 120, 27.5);
  canvas.stroke();
  canvas.set_line_dash({0, 9});
  canvas.set_line_cap(LineCap::round);
  canvas.set_stroke_style(gold);
  canvas.stroke(wave);
}

void draw_gradients(Canvas& canvas, double time) {
  canvas.set_fill_style(add_color_stops(canvas.create_linear_gradient(16, 0, 204, 0), {coral, gold, mint, sky}));
  canvas.fill_rect(16, 116, 188, 28);
  const Vec2 focal_point = Vec2(60, 58) + Vec2::polar(time, 20);
  fill_circle(canvas, {60, 58}, 44,
              add_color_stops(canvas.create_radial_gradient(focal_point.x, focal_point.y, 2, 60, 58, 48),
                              {"white", sky, "navy"}));
  fill_circle(canvas, {160, 58}, 44,
              add_color_stops(canvas.create_conic_gradient(time, 160, 58), {coral, gold, mint, sky, coral}));
}

void draw_patterns(Canvas& canvas, double time) {
  Pattern pattern = canvas.create_pattern(get_landscape_image());
  pattern.set_transform(Transform::translation({110, 80}) * Transform::rotation(time / 4) *
                        Transform::scaling({0.3, 0.3}));
  canvas.set_fill_style(pattern);
  canvas.begin_path();
  canvas.ellipse(110, 80, 96, 66, 0, 0, tau);
  canvas.fill();
}

void draw_clips(Canvas& canvas, double time) {
  for (const double side : {-1, 1}) {
    canvas.begin_path();
    canvas.arc(110 + side * (26 + 10 * std::sin(time)), 80, 66, 0, tau);
    canvas.clip();
    canvas.set_global_alpha(side < 0 ? 0.3 : 1);
    canvas.draw_image(get_landscape_image(), 0, -30, 220, 220);
  }
}

void draw_blending(Canvas& canvas, double time) {
  canvas.set_global_composite_operation(Composite::screen);
  const Color primary_colors[] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}};
  for (int i = 0; i < 3; ++i)
    fill_circle(canvas, Vec2(110, 80) + Vec2::polar(time + i * tau / 3, 25), 44, primary_colors[i]);
}

void draw_shadows(Canvas& canvas, double time) {
  canvas.set_shadow_color(mint);
  canvas.set_shadow_blur(22 + 10 * std::sin(3 * time));
  fill_circle(canvas, {60, 80}, 30, "white");
  canvas.set_shadow_color("black");
  canvas.set_shadow_blur(8);
  canvas.set_shadow_offset_x(9 * std::cos(time));
  canvas.set_shadow_offset_y(9);
  canvas.draw_image(get_landscape_image(), 122, 44, 72, 72);
}

void draw_filters(Canvas& canvas, double /*time*/) {
  const char* const filter_strings[] = {"none",      "sepia()",  "hue-rotate(140deg)",
                                        "blur(2px)", "invert()", "grayscale() contrast(2)"};
  for (int i = 0; i < 6; ++i) {
    const int row = i / 3;
    canvas.set_filter(filter_strings[i]);
    canvas.draw_image(get_landscape_image(), 14 + i % 3 * 66, 17 + row * 66, 60, 60);
  }
}

void draw_images(Canvas& canvas, double time) {
  canvas.draw_image(get_landscape_image(), {60, 80}, {.pivot = Vec2(64, 64), .scale = {0.55, 0.55}, .angle = time / 2});
  canvas.draw_image(get_landscape_image(), {126, 14}, {.scale = {0.5, 0.5}, .flip_x = true, .tint = mint});
  canvas.set_image_smoothing_enabled(false);
  canvas.draw_image(get_landscape_image(), 62, 34, 16, 16, 126, 84, 64, 64);
}

void draw_text(Canvas& canvas, double time) {
  canvas.set_text_align(TextAlign::center);
  canvas.set_font("italic bold 58px sans-serif");
  canvas.set_fill_style(add_color_stops(canvas.create_linear_gradient(0, 30, 0, 76), {gold, coral}));
  canvas.set_stroke_style("white");
  canvas.set_line_width(4);
  canvas.set_line_join(LineJoin::round);
  canvas.stroke_text("Lutin", 110, 72);
  canvas.fill_text("Lutin", 110, 72);
  canvas.set_font("14px sans-serif");
  canvas.set_fill_style("white");
  canvas.fill_paragraph("Shaped, kerned and wrapped, in English, Ελληνικά or русский.", {110, 102},
                        {.width = 176 + 24 * std::sin(time)});
}

void draw_pixels(Canvas& canvas, double time) {
  static ImageData ripples({188, 128});
  for (int y = 0; y < ripples.height(); ++y) {
    for (int x = 0; x < ripples.width(); ++x) {
      const double height = std::sin(Vec2(x - 60, y - 64).length() / 4 - 3 * time) +
                            std::sin(Vec2(x - 128, y - 64).length() / 4 - 3 * time);
      ripples.at(x, y) = lerp(night, sky, 0.5 + height / 4);
    }
  }
  // put_image_data() ignores the current transform, so the position is transformed here.
  const Vec2 corner = canvas.get_transform() * Vec2(16, 16);
  canvas.put_image_data(ripples, static_cast<int>(corner.x), static_cast<int>(corner.y));
}

struct Panel {
  const char* title;
  void (*draw)(Canvas& canvas, double time);
};

constexpr Panel panels[] = {
    {"Paths", draw_paths},       {"Strokes", draw_strokes}, {"Dashes", draw_dashes},     {"Gradients", draw_gradients},
    {"Patterns", draw_patterns}, {"Clips", draw_clips},     {"Blending", draw_blending}, {"Shadows", draw_shadows},
    {"Filters", draw_filters},   {"Images", draw_images},   {"Text", draw_text},         {"Pixels", draw_pixels},
};

struct CanvasTour : Game {
  StandardKeys keys{*this};

  void update(const Tick& tick) override { keys.update(tick.input); }

  void draw(Canvas& canvas, const Frame& frame) const override {
    canvas.clear(night);
    canvas.set_font("bold 15px sans-serif");
    for (int i = 0; i < std::ssize(panels); ++i) {
      const int row = i / 4;
      canvas.save();
      canvas.translate(16 + i % 4 * 236, 36 + row * 196);
      canvas.set_fill_style("white");
      canvas.fill_text(panels[i].title, 2, -9);
      canvas.set_fill_style("#2a3040");
      canvas.begin_path();
      canvas.round_rect(0, 0, 220, 160, 8);
      canvas.fill();
      panels[i].draw(canvas, frame.time);
      canvas.restore();
    }
    keys.draw(canvas);
  }
};

}  // namespace

Program canvas_tour() { return program<CanvasTour>({.title = "Canvas tour", .size = {960, 630}}); }

#ifndef IN_GALLERY
int main(int argc, char** argv) { return run(canvas_tour(), argc, argv); }
#endif
