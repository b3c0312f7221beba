// Input, collision and score: collect mushrooms among solid trees in the shortest time.
#include <algorithm>
#include <lutin/lutin.hpp>
using namespace lutin;

struct Translation {
  const char *walk_label, *score_label, *time_label, *best_label, *seconds_suffix;
  StandardWords keys;
};

const Translation translations[] = {
    {.walk_label = "walk",
     .score_label = "Mushrooms: ",
     .time_label = "Time: ",
     .best_label = "Best: ",
     .seconds_suffix = " s",
     .keys = {}},
    {.walk_label = "kõnni",
     .score_label = "Seeni: ",
     .time_label = "Aeg: ",
     .best_label = "Parim: ",
     .seconds_suffix = " s",
     .keys = {"paus", "jätka", "uuesti", "välju"}},
    {.walk_label = "marcher",
     .score_label = "Champignons : ",
     .time_label = "Temps : ",
     .best_label = "Record : ",
     .seconds_suffix = " s",
     .keys = {"pause", "reprendre", "rejouer", "quitter"}},
    {.walk_label = "移动",
     .score_label = "蘑菇：",
     .time_label = "用时：",
     .best_label = "最佳：",
     .seconds_suffix = " 秒",
     .keys = {"暂停", "继续", "重来", "退出"}},
};

struct Mushrooms : Game {
  enum class Language { en, et, fr, zh };
  enum class PickupMode { touch, center };
  static constexpr int tile_size = 32;
  static constexpr int max_layout_attempts = 200;

  Tunable<int> target_count{app, "goal", 10, 1, 1'000'000};
  Tunable<int> tree_count{app, "trees", 0, 0, 1'000'000};
  Tunable<int> max_mushroom_count{app, "mushrooms", 1, 1, 1'000'000};
  Tunable<PickupMode> pickup_mode{app, "pickup", PickupMode::touch, {"touch", "centre"}};
  Tunable<Language> language{app, "language", Language::en, {"en", "et", "fr", "zh"}};
  Tunable<bool> autoplay{app, "autoplay", false};

  Image tree_image = app.assets.image("mushrooms/tree.png");
  Image mushroom_image = app.assets.image("mushrooms/mushroom.png");
  Animation walk_animation{
      Sheet::grid(app.assets.image("mushrooms/hero.png"), {.cell = {32, 40}}).clip({.frame_rate = 16})};
  const Translation& translation = translations[static_cast<int>(language.get())];
  StandardKeys keys{*this, {{"← ↑ ↓ →", translation.walk_label}}, translation.keys};

  Rect play_area = app.bounds().inset(tile_size);
  Rect spawn_box = Rect::around(play_area.center(), {24, 24});
  Body hero{.size = spawn_box.size()};
  bool facing_left = false;
  std::vector<Rect> trees, mushrooms;
  Scatter scatter{play_area, tile_size};
  PathFinder path_finder{play_area, hero.size, 2};
  int collected_count = 0;
  double elapsed_time = 0, best_time = 0;

  Mushrooms() {
    // Trees can enclose the hero, so the layout is regenerated until `max_mushroom_count` mushrooms are reachable.
    for (int attempt = 1; !(place_trees() && place_mushrooms(max_mushroom_count)); ++attempt) {
      if (attempt == max_layout_attempts) {
        throw Error("the field is too crowded: no layout fits trees=" + std::to_string(tree_count.get()) +
                    " and mushrooms=" + std::to_string(max_mushroom_count.get()) + "; reduce either tunable");
      }
    }
    reset_field();
  }

  bool place_trees() {
    trees.clear();
    scatter.clear();
    scatter.keep_clear(spawn_box);
    while (std::ssize(trees) < tree_count) {
      const auto tree = scatter.place(app.random, {tile_size, tile_size});
      if (!tree) return false;
      trees.push_back(*tree);
    }
    std::ranges::stable_sort(trees, {}, &Rect::y);
    path_finder.set_solids(trees);
    return true;
  }

  bool place_mushrooms(int count) {
    mushrooms.clear();
    scatter.clear();
    scatter.keep_clear(spawn_box);
    scatter.keep_clear(trees);
    while (std::ssize(mushrooms) < count) {
      const auto cell = scatter.place(app.random, {tile_size, tile_size});
      if (!cell) return false;
      if (path_finder.distance(cell->inset(4).position(), spawn_box.position())) mushrooms.push_back(cell->inset(4));
    }
    return true;
  }

  void reset_field() {
    hero.position = spawn_box.position();
    place_mushrooms(app.random.integer(1, max_mushroom_count));
  }

  bool is_finished() const { return collected_count >= target_count; }

  void update(const Tick& tick) override {
    keys.update(tick.input);
    if (target_count.changed() || tree_count.changed() || max_mushroom_count.changed() || language.changed())
      return app.restart();
    if (paused || is_finished()) return;

    const Vec2 displacement =
        autoplay ? path_finder.next_move(hero.position, mushrooms[0].position()) : tick.input.direction() * 2;
    hero.move(displacement);
    slide(hero, trees);
    clamp(hero, play_area);
    if (displacement.x != 0) facing_left = displacement.x < 0;
    if (displacement == Vec2()) {
      walk_animation.restart();
    } else {
      walk_animation.step(tick.dt);
    }

    std::erase_if(mushrooms, [&](const Rect& mushroom) {
      const bool is_collected =
          pickup_mode == PickupMode::touch ? overlaps(hero.box(), mushroom) : overlaps(hero.center(), mushroom);
      collected_count += is_collected && !is_finished() ? 1 : 0;
      return is_collected;
    });
    elapsed_time = tick.time + tick.dt;
    if (mushrooms.empty()) reset_field();
    if (is_finished()) {
      const std::string save_key = "best_time." + std::to_string(target_count);
      best_time = std::min(elapsed_time, app.saves.get<double>(save_key, elapsed_time));
      app.saves.set(save_key, best_time);
    }
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    const auto draw_tree = [&](Vec2 cell) { canvas.draw_image(tree_image, cell - Vec2(6, 15)); };
    canvas.clear();
    for (int x = 0; x < canvas.width(); x += tile_size) draw_tree({x, 0});
    for (const Rect& mushroom : mushrooms) canvas.draw_image(mushroom_image, mushroom.position() - Vec2(2, 2));
    for (const Rect& tree : trees) draw_tree(tree.position());
    canvas.draw_image(walk_animation.sprite(), hero.at(frame) - Vec2(4, 14), {.flip_x = facing_left});
    for (int y = tile_size; y < canvas.height(); y += tile_size) {
      const int spacing = y < play_area.bottom() ? canvas.width() - tile_size : tile_size;
      for (int x = 0; x < canvas.width(); x += spacing) draw_tree({x, y});
    }

    canvas.set_text_baseline(TextBaseline::middle);
    canvas.set_font("bold 16px sans-serif");
    draw_panel(canvas, {156, 3, 200, 26});
    draw_labeled_value(canvas, 17, translation.score_label,
                       std::to_string(collected_count) + " / " + std::to_string(target_count));
    if (is_finished()) {
      canvas.set_font("bold 26px sans-serif");
      draw_panel(canvas, {126, 96, 260, 104});
      draw_labeled_value(canvas, 129, translation.time_label, to_fixed(elapsed_time, 2) + translation.seconds_suffix);
      draw_labeled_value(canvas, 169, translation.best_label, to_fixed(best_time, 2) + translation.seconds_suffix);
    }
    keys.draw(canvas);
  }

  static void draw_panel(Canvas& canvas, const Rect& box) {
    canvas.set_fill_style("#12141bcc");
    canvas.begin_path();
    canvas.round_rect(box, 13);
    canvas.fill();
  }

  static void draw_labeled_value(Canvas& canvas, double y, std::string_view label, std::string_view value) {
    const double label_width = canvas.measure_text(label).width;
    const double x = (canvas.width() - label_width - canvas.measure_text(value).width) / 2;
    canvas.set_fill_style("white");
    canvas.fill_text(label, x, y);
    canvas.set_fill_style("gold");
    canvas.fill_text(value, x + label_width, y);
  }

  void watch(Watches& watch) const override {
    watch("hero", hero.position);
    watch("collected", collected_count);
    watch("finished", is_finished());
    watch("mushrooms", mushrooms.size());
    if (!mushrooms.empty()) watch("mushroom", mushrooms[0].position());
    if (is_finished()) watch("best", best_time);
  }
};

Program mushrooms() {
  return program<Mushrooms>({
      .title = "Mushrooms",
      .size = {512, 480},
      .tick_rate = 1000.0 / 30,
      .background_image = "mushrooms/ground.png",
      .preload = {"mushrooms/tree.png", "mushrooms/mushroom.png", "mushrooms/hero.png"},
      .id = "lutin.mushrooms",
  });
}

#ifndef IN_GALLERY
int main(int argc, char** argv) { return run(mushrooms(), argc, argv); }
#endif
