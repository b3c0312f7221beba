// Checks that are shared by the tests of the complete games.
#pragma once

#include <gtest/gtest.h>

#include <lutin/lutin.hpp>
#include <set>
#include <string>

#include "runtime/app/loop_fixture.hpp"

namespace lutin::test {

/// Runs `replay` at several frame rates, expects equal state hashes, and returns the outcome of the reference run.
inline Outcome run_at_multiple_frame_rates(const Program& game, const std::string& replay) {
  // Drawing every frame of a whole game would take minutes, so the window is hidden most of the time.
  const Outcome outcome = run_headless(game, {"--replay", replay, "--fps", "0.37"});
  EXPECT_EQ(outcome.errors, "");
  for (const double fps : {5, 30, 60, 144}) {
    FakeWindow window(game.settings.size);
    window.keeps_pictures = false;
    LoopFixture fixture(game, {.fps = fps, .replay = replay}, window);
    for (int second = 0; !fixture.loop.is_done(); ++second) {
      fixture.window.shown = second % 20 == 0;
      fixture.run(fixture.window.shown ? 0.2 : 1);
    }
    EXPECT_EQ(fixture.loop.simulation().hash(), std::stoull(outcome.state_hash, nullptr, 16)) << fps;
  }
  return outcome;
}

/// Sends ten simulated minutes of random keyboard, mouse, touch and gamepad events. Returns the visited scenes.
inline std::set<std::string> run_with_random_input(const Program& game, std::uint64_t seed) {
  using enum Key;
  Random random(seed);
  FakeWindow window(game.settings.size);
  window.keeps_pictures = false;
  LoopFixture fixture(game, {.fps = 0.5, .seed = seed}, window);
  std::set<std::string> scenes;
  for (int step = 0; step < 12'000; ++step) {
    const std::string scene = fixture.watch("scene").text();
    scenes.insert(scene);
    const bool is_down = random.chance(0.5);
    InputEvent event{.kind = is_down ? Kind::key_press : Kind::key_release,
                     .key = random.pick({arrow_up, arrow_down, arrow_left, arrow_right, space, x, z, enter, backspace}),
                     .pad = static_cast<Pad>(random.integer(0, static_cast<int>(Pad::right))),
                     .axis = static_cast<PadAxis>(random.integer(0, 5)),
                     .index = random.integer(0, 1),
                     .value = random.point_in(Rect({}, game.settings.size).inset(-20)),
                     .text = "é"};
    if (random.chance(0.3)) {
      event.kind = random.pick({Kind::move, Kind::mouse_press, Kind::mouse_release, Kind::text, Kind::touch, Kind::lift,
                                Kind::pad_press, Kind::pad_release, Kind::pad_axis});
    }
    if (random.chance(0.001)) event.kind = Kind::pad_disconnect;
    if (event.kind == Kind::pad_axis) event.value = {random.uniform(-1, 1), 0};
    // Escape is sent in isolation, so it cannot coincide with a transition to the title, where it would quit.
    if (scene != "title" && random.chance(0.002)) {
      fixture.run(0.6);
      if (fixture.watch("scene").text() != "title") fixture.tap(escape);
    } else {
      fixture.send(event);
    }
    fixture.run(0.05);
  }
  EXPECT_FALSE(fixture.loop.is_done());
  EXPECT_GE(fixture.ticks(), 600 * game.settings.tick_rate - 1);
  EXPECT_EQ(fixture.warnings, "");
  return scenes;
}

}  // namespace lutin::test
