// The resources that Forager's scenes share: sprites, sounds, input actions and saved progress.
#pragma once

#include <array>
#include <lutin/lutin.hpp>

#include "world.hpp"

namespace forage {

inline constexpr std::array level_names = {"meadow", "amber", "hollow"};
inline constexpr int level_count = level_names.size();
/// The world is drawn at 2x scale, so menus and motion have a higher resolution than the pixel art.
inline constexpr double zoom = 2;

/// The player's progress. It is saved at each checkpoint (a lantern) and at the end of each level.
struct Progress {
  int level = 0;
  int total_score = 0;  ///< Mushrooms collected in earlier levels.
  int checkpoint_id = 0;
  std::vector<int> collected_ids;

  /// Returns nullopt if `saves` has no game in progress.
  [[nodiscard]] static std::optional<Progress> load(const Saves& saves);
  void save(Saves& saves) const;
};

struct Resources {
  [[nodiscard]] static std::vector<Preload> get_preloads();
  [[nodiscard]] Map load_map(int level_index) const;
  [[nodiscard]] Sound load_sound(const std::string& name) const { return app.assets.sound("forager/" + name + ".wav"); }
  void play_music(const Map& level_map) const;

  /// Draws `text` centered on `position`, in canvas pixels.
  void draw_text(Canvas& canvas, std::string_view text, Vec2 position, double scale = zoom,
                 Color color = "#fff8ec") const;
  void draw_panel(Canvas& canvas, const Rect& box) const;

  App& app;
  Action left =
      app.actions.add("Left", {Key::arrow_left, Key::a, Pad::left, Pad::left_stick_left, Rect(0, 240, 110, 192)});
  Action right =
      app.actions.add("Right", {Key::arrow_right, Key::d, Pad::right, Pad::left_stick_right, Rect(110, 240, 130, 192)});
  Action jump = app.actions.add("Jump", {Key::space, Key::arrow_up, Key::w, Pad::south, Rect(520, 200, 248, 232)});
  Action drop = app.actions.add("Drop", {Key::arrow_down, Key::s, Pad::down, Pad::left_stick_down});

  Sheet hero_sheet = app.assets.sheet("forager/hero.json");
  Sheet entity_sheet = app.assets.sheet("forager/things.json");
  NineSlice panel = NineSlice::of(app.assets.image("forager/panel.png"), 4);
  BitmapFont font{
      app.assets.image("forager/font.png"),
      {.cell = {7, 9}, .characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/:!?.,", .proportional = true, .gap = -1}};
};

/// Draws `sprite` with its bottom center at `foot_position`.
void draw_sprite_at_feet(Canvas& canvas, const Sprite& sprite, Vec2 foot_position, ImageOptions options = {});

// Scene transitions, declared here because the scenes refer to each other.
void show_title(Scenes& scenes, Resources& resources);
void show_level(Scenes& scenes, Resources& resources, const Progress& progress);
void show_ending(Scenes& scenes, Resources& resources, int total_score);

}  // namespace forage
