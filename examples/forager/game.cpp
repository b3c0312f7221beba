// Forager: a platformer of three levels. This file has the title scene, the ending scene and the Game that owns the
// scene stack.
#include "../gallery.hpp"
#include "resources.hpp"

namespace forage {
namespace {

/// Draws `map` with the hero at `foot_position`. The camera is centered at `camera_offset` from the hero.
void draw_backdrop(Canvas& canvas, const Frame& frame, const Map& map, const Clip& clip, Vec2 foot_position,
                   Vec2 camera_offset) {
  canvas.transform(Camera{.size = canvas.size(), .center = foot_position + camera_offset, .zoom = zoom}.at(frame));
  map.draw(canvas, {.time = frame.time});
  draw_sprite_at_feet(canvas, clip.at(frame.time), foot_position);
}

struct MainMenuScene : TitleScene {
  Resources& resources;
  Map map = resources.load_map(0);
  Vec2 start = map.objects("Start").at(0).position + Vec2(40, 0);
  Clip idle = resources.hero_sheet.clip("idle");
  Tweened<double> logo_y = -60;

  explicit MainMenuScene(Resources& shared_resources) : resources(shared_resources) {
    if (const std::optional<Progress> saved = Progress::load(app.saves)) {
      menu.add("Continue", [this, saved] { show_level(scenes, resources, *saved); });
    }
    menu.add("New game", [this] { show_level(scenes, resources, {}); });
    menu.add("Options", [this] { scenes.push<OptionsScene>(); });
    center.y = 250;
    timeline.start().tween(logo_y, 86, 0.9, ease::out_bounce);
    resources.play_music(map);
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    canvas.save();
    canvas.set_image_smoothing_enabled(false);
    draw_backdrop(canvas, frame, map, idle, start, {110, -56});
    canvas.reset_transform();
    if (scenes.top() == this) {
      resources.draw_text(canvas, "FORAGER", {384, logo_y.at(frame)}, 10, "#ffd84a");
      resources.draw_text(canvas, "PICK THE MUSHROOMS AND BRING THEM HOME", {384, 152});
      resources.draw_text(canvas, "ARROWS RUN   SPACE JUMPS   ESC QUITS", {384, 410});
    }
    canvas.restore();
    TitleScene::draw(canvas, frame);
  }

  void watch(Watches& watch) const override { watch("score", 0); }
};

struct EndingScene : MenuScene {
  Resources& resources;
  int total_score;
  Map map = resources.load_map(level_count - 1);
  Vec2 door_position = map.objects("Home").at(0).position;
  Clip idle = resources.hero_sheet.clip("idle");
  Clip house = resources.entity_sheet.clip("Home");
  std::string score_text;
  Emitter fireflies{
      {.life = {2, 4}, .speed = {2, 10}, .spread = 170, .colors = {"#d8ff7000", "#d8ff70", "#d8ff7000"}, .radii = {1}}};

  EndingScene(Resources& shared_resources, int final_score)
      : MenuScene("ending", ""), resources(shared_resources), total_score(final_score) {
    std::size_t mushroom_count = 0;
    for (int level = 0; level < level_count; ++level)
      mushroom_count += resources.load_map(level).objects("Mushroom").size();
    score_text = std::to_string(total_score) + " OF " + std::to_string(mushroom_count) +
                 " MUSHROOMS.  BEST: " + std::to_string(app.saves.get<int>("best", 0));
    see_through = false;
    menu.on_back = [this] { show_title(scenes, resources); };
    menu.add("Back to the title", menu.on_back);
    menu.width = 220;
    center.y = 390;
  }

  void update(const Tick& tick) override {
    fireflies.stream(door_position - Vec2(80, 40), 30 * tick.dt);
    fireflies.step(tick.dt);
    MenuScene::update(tick);
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    canvas.save();
    canvas.set_image_smoothing_enabled(false);
    draw_backdrop(canvas, frame, map, idle, door_position - Vec2(36, 0), {-104, -50});
    draw_sprite_at_feet(canvas, house.at(0), door_position);
    fireflies.draw(canvas, frame);
    canvas.restore();
    MenuScene::draw(canvas, frame);
    canvas.save();
    canvas.set_image_smoothing_enabled(false);
    resources.draw_text(canvas, "SOUP FOR SUPPER!", {384, 80}, 6, "#ffd84a");
    resources.draw_text(canvas, score_text, {384, 140});
    canvas.restore();
  }

  void watch(Watches& watch) const override { watch("score", total_score); }
};

struct Forager : Game {
  Resources resources{app};
  Scenes scenes{app};

  Forager() {
    scenes.style = {.size = 18, .bold = true, .accent = "#ffd84a", .panel = "#2a1c2ee8"};
    scenes.on_move = [this] { app.audio.play(resources.load_sound("tick")); };
    scenes.on_choose = [this] { app.audio.play(resources.load_sound("pick")); };
    app.audio.set_volume(0.64);
    scenes.push<MainMenuScene>(resources);
  }

  void update(const Tick& tick) override { scenes.update(tick); }
  void draw(Canvas& canvas, const Frame& frame) const override { scenes.draw(canvas, frame); }
  void watch(Watches& watch) const override { scenes.watch(watch); }
};

}  // namespace

void show_title(Scenes& scenes, Resources& resources) { scenes.reset<MainMenuScene>(resources).fade(); }
void show_ending(Scenes& scenes, Resources& resources, int total_score) {
  scenes.reset<EndingScene>(resources, total_score).fade(1.5);
}

}  // namespace forage

lutin::Program forager() {
  return lutin::program<forage::Forager>(
      {.title = "Forager", .size = {768, 432}, .preload = forage::Resources::get_preloads(), .id = "lutin.forager"});
}
