// Standard menu screens. Each takes its style from `Scenes::style`.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lutin/menu.hpp"
#include "lutin/scenes.hpp"

namespace lutin {

/// A heading and a menu, on a panel over the scene below. The back control pops it.
class MenuScene : public Scene {
 public:
  /// `scene_name` initializes `name`, and `title` initializes `heading`.
  MenuScene(std::string scene_name, std::string title);

  void enter() override;
  void update(const Tick& tick) override;
  void draw(Canvas& canvas, const Frame& frame) const override;

  std::string heading;
  Menu menu;
  Vec2 center;  ///< The center of the panel, which is clamped to the canvas.

 private:
  void update_layout();

  std::optional<std::size_t> laid_out_item_count_;
};

/// A root menu, in which Escape quits the game. To draw a background, override `draw` and call this class's last.
class TitleScene : public MenuScene {
 public:
  TitleScene();

  void update(const Tick& tick) override;
  void draw(Canvas& canvas, const Frame& frame) const override;
};

/// A pause menu: resume, options and quit.
class PauseScene : public MenuScene {
 public:
  /// `quit` is called by "Quit to title".
  explicit PauseScene(std::function<void()> quit);

  /// Whether `input` has a press of Escape, P or Start, or a gamepad disconnection, or the window has no focus. P is
  /// ignored if it is bound to one of `app.actions`.
  [[nodiscard]] static bool wanted(const App& app, const Input& input);
  void update(const Tick& tick) override;
};

/// Settings for the music and sound volumes, full screen and the controls. All are saved, and `Scenes` restores them in
/// the next run.
class OptionsScene : public MenuScene {
 public:
  OptionsScene();
};

/// Rebinds each of `app.actions` to a key, a mouse button or a gamepad control.
class ControlsScene : public MenuScene {
 public:
  ControlsScene();

  void update(const Tick& tick) override;

 private:
  void update_labels();

  std::vector<std::string> labels_;
  std::optional<std::size_t> capturing_index_;  ///< The action that the next pressed control is bound to.
  Sequence capture_timeout_;
};

}  // namespace lutin
