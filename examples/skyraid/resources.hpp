// The resources that Skyraid's scenes share: images, sounds, input actions and the background.
#pragma once

#include <array>
#include <lutin/lutin.hpp>

namespace raid {

using namespace lutin;

inline constexpr Rect screen_bounds = {0, 0, 1280, 720};

/// The parallax hills and the sky. `time_of_day` blends from noon (0) through dusk (1) to night (2).
struct Background {
  explicit Background(Assets& assets);

  void step(double dt);
  void draw(Canvas& canvas, const Frame& frame) const;

  std::array<Image, 3> sky_images;
  Parallax far_layer;
  Parallax near_layer;
  Tweened<double> time_of_day = 0;
  Tweened<double> speed = 1;
};

struct Resources {
  [[nodiscard]] static std::vector<Preload> get_preloads();
  [[nodiscard]] Image load_image(const std::string& name) const { return app.assets.image("skyraid/" + name + ".png"); }
  [[nodiscard]] Sound load_sound(const std::string& name) const { return app.assets.sound("skyraid/" + name + ".ogg"); }
  [[nodiscard]] Music load_music(const std::string& name) const { return app.assets.music("skyraid/" + name + ".ogg"); }

  App& app;
  Tunable<int> first_wave{app, "wave", 1, 1, 7};  ///< Wave 7 is the boss.
  Tunable<bool> autopilot{app, "autopilot", false};

  Steering steering = app.actions.add_steering();
  Action fire = app.actions.add("Fire", {Key::space, Pad::south, Pad::right_trigger, screen_bounds});
  Action bomb = app.actions.add("Bomb", {Key::x, Pad::west, Rect(0, 600, 160, 120)});
  Action slow = app.actions.add("Fly slowly", {Key::shift_left, Pad::left_shoulder});
  Background background{app.assets};
};

struct Skyraid : Game {
  Resources resources{app};
  Scenes scenes{app};

  Skyraid();
  void update(const Tick& tick) override { scenes.update(tick); }
  void draw(Canvas& canvas, const Frame& frame) const override { scenes.draw(canvas, frame); }
  void watch(Watches& watch) const override { scenes.watch(watch); }
};

/// Draws `text` at `position` with a drop shadow, so it is legible on any background.
void draw_shadowed_text(Canvas& canvas, std::string_view text, Vec2 position, std::string_view font,
                        TextAlign align = TextAlign::center, Color color = {255, 255, 255});

/// Resets `scenes` to the title. If `new_row` has a value, also opens the high-score table with that row selected.
void show_title(Scenes& scenes, Resources& resources, std::optional<int> new_row = {});

}  // namespace raid
