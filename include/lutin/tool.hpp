#pragma once

#include <memory>
#include <vector>

#include "lutin/canvas.hpp"
#include "lutin/cursor.hpp"
#include "lutin/input_event.hpp"

namespace lutin {

class App;

/// Something that lies over a game's window and is no part of the game, such as an editor. It works in the window's
/// points, and goes on while the game is frozen. Of the tools that are alive, the newest is the one at work.
class Tool {
 public:
  explicit Tool(App& app);
  Tool(const Tool&) = delete;
  Tool& operator=(const Tool&) = delete;
  virtual ~Tool();

  /// Sees each event first. One that it takes reaches neither the game nor its recording.
  virtual bool take(const InputEvent& event) = 0;
  /// The window has lost the keyboard.
  virtual void release_all() {}
  /// It leaves the canvas's state as it found it.
  virtual void draw(Canvas& canvas, Vec2 size) = 0;

 private:
  std::shared_ptr<std::vector<Tool*>> tools_;  ///< The app's, which may end first.
};

}  // namespace lutin
