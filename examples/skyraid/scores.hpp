// The high-score table, and the result scene that adds an entry to it.
#pragma once

#include "resources.hpp"

namespace raid {

class HighScoreScene : public MenuScene {
 public:
  explicit HighScoreScene(std::optional<int> new_row = {});
};

class ResultScene : public Scene {
 public:
  ResultScene(Resources& resources, bool won, int score);

  void update(const Tick& tick) override;
  void draw(Canvas& canvas, const Frame& frame) const override;

 private:
  void edit_name_with_gamepad(const Input& input);

  Resources& resources_;
  bool won_;
  int score_;
  Tweened<int> displayed_score_ = 0;
  bool accepts_input_ = false;  ///< Delayed, because the player may still be pressing Fire.
  std::optional<int> row_;      ///< The score's index in the table, or nullopt if it is too low.
  TextField name_field_{"", Rect::around({640, 430}, {300, 52})};
};

}  // namespace raid
