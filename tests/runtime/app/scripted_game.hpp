// A game whose behaviour a test supplies as functions.
#pragma once

#include <functional>
#include <utility>

#include "lutin/app.hpp"

namespace lutin::test {

struct Script {
  std::function<void(App& app)> construct;
  std::function<void(App& app, const Tick& tick)> update;
  std::function<void(App& app, Canvas& canvas, const Frame& frame)> draw;
  std::function<void(App& app, Watches& watch)> watch;
  std::function<void(App& app)> destroy;
};

/// Each value of `Id` is a different type of game.
template <int Id>
struct ScriptedGame : Game {
  static inline Script next_script;
  Script script = next_script;

  ScriptedGame() {
    if (script.construct) script.construct(app);
  }
  ~ScriptedGame() override {
    if (script.destroy) script.destroy(app);
  }
  void update(const Tick& tick) override {
    if (script.update) script.update(app, tick);
  }
  void draw(Canvas& canvas, const Frame& frame) const override {
    if (script.draw) script.draw(app, canvas, frame);
  }
  void watch(Watches& watch) const override {
    if (script.watch) script.watch(app, watch);
  }
};

/// The script applies to every game with this `Id` that is constructed until the next call.
template <int Id = 0>
Program make_program(Script script, Settings settings = {}) {
  ScriptedGame<Id>::next_script = std::move(script);
  if (settings.size == Settings().size) settings.size = {16, 16};
  return program<ScriptedGame<Id>>(std::move(settings));
}

}  // namespace lutin::test
