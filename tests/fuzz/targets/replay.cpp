// Replays, with the tunables, saved values and bindings that they hold.
#include "runtime/replay/replay.hpp"

#include "fuzz/targets.hpp"
#include "lutin/action.hpp"
#include "lutin/testing.hpp"

namespace lutin {
namespace {

struct InputProbeGame : Game {
  Tunable<double> speed{app, "speed", 100, 0, 500};
  Tunable<int> lives{app, "lives", 3};
  Tunable<bool> hard{app, "hard", false};
  Tunable<std::string> hero{app, "hero", "fox", {"fox", "owl"}};
  Steering steering = app.actions.add_steering();

  void watch(Watches& watch) const override { watch("runs", app.saves.get<int>("runs", 0) % 100 + 1); }
};

}  // namespace

void fuzz::replay(std::string_view input) {
  static_cast<void>(
      detail::parse_replay(input, "replay"));  // Most inputs are rejected here, which is much faster than a run.
  const Outcome end = run_headless(program<InputProbeGame>({.size = {8, 8}}), {"--ticks", "24"}, input);
  require(end.status == 0 || !end.errors.empty());
}

}  // namespace lutin
