// Launches any of the other examples in the gallery's window. Each card's thumbnail comes from a short headless run.
#include "gallery.hpp"

#include <algorithm>
#include <lutin/lutin.hpp>
using namespace lutin;

namespace {

struct Example {
  Program (*program)();
  const char* name;
  const char* description;
  const char* replay;
};

constexpr Example examples[] = {
    {plane, "plane", "Parallax and turbo", "0 press Enter\n0 press Space\n30 end"},
    {mushrooms, "mushrooms", "Input, collision and score", "set trees=12\nset mushrooms=6\n1 end"},
    {actor, "actor", "Motion at any frame rate", "80 end"},
    {boundaries, "boundaries", "What happens at the edge", "set mode=follow\n0 press ArrowUp\n40 end"},
    {boxes, "boxes", "Each at its own speed", "66 end"},
    {flyer, "flyer", "A sprite sheet", "set scale=5\n68 end"},
    {skyraid, "skyraid", "A game: waves and a boss", "set autopilot=true\nset wave=4\n0 press Enter\n540 end"},
    {forager, "forager", "A game: three levels to cross", "0 press Enter\n60 press ArrowRight\n260 end"},
    {canvas_tour, "canvas_tour", "Paths, paint, filters and text", "40 end"},
    {bunnymark, "bunnymark", "As many sprites as you dare", "set bunnies=200\n60 end"},
    {effects, "effects", "Shaders on either renderer", "30 end"},
    {lights, "lights", "Meshes and a light map", "30 end"},
};

constexpr int example_count = std::size(examples);
constexpr int column_count = 4;
constexpr Vec2 card_size = {240, 176};
constexpr double thumbnail_height = card_size.y - 56;
constexpr int gap = 20;

Rect get_card_rect(int index) {
  const int row = index / column_count;
  return {{gap + index % column_count * (card_size.x + gap), 76 + row * (card_size.y + gap)}, card_size};
}

struct Gallery : Game {
  std::vector<Image> thumbnails;
  int selected_index = 0;
  std::vector<KeyHint> hints = {{"Arrows", "choose"}, {"Enter", "play"}, {"Esc", "come back, or quit"}};

  Gallery() {
    for (const Example& example : examples) {
      const Outcome outcome = run_headless(example.program(), {"--fps", "0.01"}, example.replay);
      if (outcome.status != 0) throw Error(outcome.errors);
      thumbnails.push_back(outcome.picture);
    }
  }

  void update(const Tick& tick) override {
    const Input& input = tick.input;
    const auto count_press = [&](Key key, Pad pad) { return input.repeated(key) || input.pressed(pad) ? 1 : 0; };
    selected_index += count_press(Key::arrow_right, Pad::right) - count_press(Key::arrow_left, Pad::left);
    selected_index += (count_press(Key::arrow_down, Pad::down) - count_press(Key::arrow_up, Pad::up)) * column_count;
    selected_index = (selected_index + example_count) % example_count;

    bool should_launch = input.pressed(Key::enter) || input.pressed(Key::space) || input.pressed(Pad::south);
    for (int index = 0; index < example_count; ++index) {
      const bool clicked = input.pressed(Mouse::left);
      if (get_card_rect(index).contains(input.pointer()) && (clicked || input.pointer() != input.previous_pointer())) {
        selected_index = index;
        should_launch |= clicked;
      }
    }
    if (should_launch) app.launch(examples[selected_index].program());
    if (input.pressed(Key::escape)) app.quit();
  }

  void draw(Canvas& canvas, const Frame& /*frame*/) const override {
    canvas.clear("#171a24");
    canvas.set_fill_style("white");
    canvas.set_font("bold 30px sans-serif");
    canvas.fill_text("Lutin", gap, 50);
    for (int index = 0; index < example_count; ++index) draw_card(canvas, index);
    draw_key_hints(canvas, hints, {0, canvas.height() - 44, canvas.width(), 36});
  }

  void draw_card(Canvas& canvas, int index) const {
    const Rect box = get_card_rect(index);
    canvas.set_fill_style(index == selected_index ? "#5ca0ff" : "#2a3040");
    canvas.begin_path();
    canvas.round_rect(box.x - 3, box.y - 3, box.width + 6, box.height + 6, 5);
    canvas.fill();

    const Image& thumbnail = thumbnails[index];
    const double scale = std::max(box.width / thumbnail.width(), thumbnail_height / thumbnail.height());
    const double source_top = (thumbnail.height() - thumbnail_height / scale) / 2;
    canvas.draw_image(thumbnail, 0, source_top, box.width / scale, thumbnail_height / scale, box.x, box.y, box.width,
                      thumbnail_height);

    canvas.set_fill_style(index == selected_index ? "#0d1526" : "white");
    canvas.set_font("bold 17px sans-serif");
    canvas.fill_text(examples[index].name, box.x + 10, box.bottom() - 31);
    canvas.set_font("13px sans-serif");
    canvas.fill_text(examples[index].description, box.x + 10, box.bottom() - 11);
  }

  void watch(Watches& watch) const override { watch("chosen", examples[selected_index].name); }
};

}  // namespace

Program gallery() {
  return program<Gallery>(
      {.title = "Lutin gallery", .size = {static_cast<int>(get_card_rect(column_count - 1).right()) + gap, 696}});
}

#ifndef IN_GALLERY
int main(int argc, char** argv) { return run(gallery(), argc, argv); }
#endif
