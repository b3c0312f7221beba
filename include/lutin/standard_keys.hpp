#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lutin/widgets.hpp"

namespace lutin {

class Game;

struct StandardWords {
  std::string pause = "pause";
  std::string resume = "resume";
  std::string restart = "restart";
  std::string quit = "quit";
};

/// The keys that a small game has in place of menus: P pauses and resumes, R restarts and Escape quits. It shows them
/// along the bottom of the canvas, after the game's own.
///
///     StandardKeys keys{*this, {{"Arrows", "walk"}}};
class StandardKeys {
 public:
  explicit StandardKeys(Game& game, std::vector<KeyHint> game_hints = {}, const StandardWords& words = {});

  void update(const Input& input);
  /// Along the bottom, or else from `top` down.
  void draw(Canvas& canvas, std::optional<double> top = {}) const;

 private:
  Game& game_;
  std::vector<KeyHint> hints_;
  std::vector<KeyHint> paused_hints_;
};

}  // namespace lutin
