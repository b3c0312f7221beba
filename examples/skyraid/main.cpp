// Skyraid: a shooter with six waves and a boss. This file has the title scene and the entry point.
#include "flight_scene.hpp"
#include "scores.hpp"

namespace raid {
namespace {

struct MainMenuScene : TitleScene {
  Resources& resources;
  Image plane = app.assets.image("plane/plane.png");
  Tweened<Vec2> logo_position = Vec2(640, -120);

  explicit MainMenuScene(Resources& shared_resources) : resources(shared_resources) {
    menu.add("Play", [this] { scenes.replace<FlightScene>(resources).wipe(0.5, "#181030"); });
    menu.add("High scores", [this] { scenes.push<HighScoreScene>(); });
    menu.add("Options", [this] { scenes.push<OptionsScene>(); });
    timeline.start().tween(logo_position, {640, 150}, 0.9, ease::out_bounce);
    timeline.start().tween(resources.background.time_of_day, 0, 2);
    timeline.start().tween(resources.background.speed, 1, 2);
    app.audio.play_music(resources.load_music("theme"));
  }

  void update(const Tick& tick) override {
    resources.background.step(tick.dt);
    TitleScene::update(tick);
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    resources.background.draw(canvas, frame);
    if (scenes.top() != this) return;
    const Vec2 position = logo_position.at(frame);
    canvas.set_font("italic bold 140px sans-serif");
    canvas.set_text_align(TextAlign::center);
    canvas.set_text_baseline(TextBaseline::middle);
    canvas.set_line_join(LineJoin::round);
    canvas.set_line_width(16);
    canvas.set_stroke_style("#47182b");
    canvas.stroke_text("SKYRAID", position + Vec2(0, 5));
    canvas.set_fill_style("#ffd447");
    canvas.fill_text("SKYRAID", position);

    const double sway_phase = frame.time * 1.3;
    canvas.draw_image(plane, {640, 315 + 14 * math::sin(sway_phase)},
                      {.pivot = Vec2(100, 47), .angle = 0.06 * math::cos(sway_phase)});
    draw_shadowed_text(canvas, "Esc quits", {1260, 696}, "18px sans-serif", TextAlign::right);
    TitleScene::draw(canvas, frame);
  }

  void watch(Watches& watch) const override { watch("score", 0); }
};

}  // namespace

Skyraid::Skyraid() {
  scenes.style = {.size = 26, .bold = true, .accent = "#ffc247", .panel = "#181030e6"};
  scenes.on_move = [this] { app.audio.play(resources.load_sound("move"), {.volume = 0.5}); };
  scenes.on_choose = [this] { app.audio.play(resources.load_sound("choose"), {.volume = 0.5}); };
  app.audio.set_volume(0.64);
  scenes.push<MainMenuScene>(resources);
}

void show_title(Scenes& scenes, Resources& resources, std::optional<int> new_row) {
  scenes.reset<MainMenuScene>(resources).fade();
  if (new_row) scenes.push<HighScoreScene>(new_row);
}

}  // namespace raid

lutin::Program skyraid() {
  return lutin::program<raid::Skyraid>(
      {.title = "Skyraid", .size = {1280, 720}, .preload = raid::Resources::get_preloads(), .id = "lutin.skyraid"});
}

#ifndef IN_GALLERY
int main(int argc, char** argv) { return lutin::run(skyraid(), argc, argv); }
#endif
