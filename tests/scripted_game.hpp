// Runs a pair of callbacks as a headless game, through the real loop.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <lutin/testing.hpp>
#include <string>

namespace lutin::test {

using UpdateCallback = std::function<void(const Tick&)>;
using DrawCallback = std::function<void(Canvas&, const Frame&)>;

inline void run_callbacks(const Settings& settings, int tick_count, const UpdateCallback& update,
                          const DrawCallback& draw) {
  // A Program holds a plain function, so the callbacks reach the game through these.
  static const UpdateCallback* current_update = nullptr;
  static const DrawCallback* current_draw = nullptr;
  struct CallbackGame : Game {
    void update(const Tick& tick) override { (*current_update)(tick); }
    void draw(Canvas& canvas, const Frame& frame) const override { (*current_draw)(canvas, frame); }
  };
  current_update = &update;
  current_draw = &draw;
  const Outcome outcome = run_headless(program<CallbackGame>(settings), {"--ticks", std::to_string(tick_count)});
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
}

}  // namespace lutin::test
