// game/hour: a leak test that replays each game for one simulated hour, with audio. It compares the final heap usage
// with the usage after the first playthrough. Both are sampled on returning to the title scene.
#include <malloc.h>

#include <functional>
#include <gallery.hpp>
#include <string>
#include <vector>

#include "harness.hpp"
#include "runtime/app/loop.hpp"

namespace bench {
namespace {

using namespace lutin::detail;
using Kind = lutin::InputEvent::Kind;

/// Queues the input for `tick`, which is relative to the last return to the title scene.
using InputDriver = std::function<void(Simulation& game, std::int64_t tick)>;

double get_heap_megabytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

bool is_scene_active(const Simulation& game, std::string_view scene) {
  return game.watches().has("scene") && game.watches()["scene"].text() == scene;
}

void tap_enter_each_second(Simulation& game, std::int64_t tick) {
  if (tick % 60 != 59) return;
  for (const Kind kind : {Kind::key_press, Kind::key_release})
    game.queue_event(lutin::InputEvent{.kind = kind, .key = lutin::Key::enter});
}

void run_for_one_hour(const Options& options, const std::string& workload, const lutin::Program& program,
                      const std::vector<Assignment>& assignments, const InputDriver& input_driver) {
  // This workload cannot be shortened, so --quick runs it only if --only names it.
  if (!options.selects_workload(workload) || !options.selects_peer("early")) return;
  if (options.quick && !options.workload_prefix.starts_with("game/hour")) return;
  const auto hour = static_cast<std::int64_t>(3600 * program.settings.tick_rate);
  const lutin::detail::Options flags{.ticks = 2 * hour, .fps = 1, .seed = options.seed, .assignments = assignments};
  const RunContext context{.options = flags, .audio_output = lutin::Audio::Output::manual};
  Loop loop(context, program, std::nullopt);
  Simulation& game = loop.simulation();
  std::vector<float> sound(2 * static_cast<std::size_t>(lutin::Audio::rate / program.settings.tick_rate));
  Nanoseconds now = 0;

  const auto play_through = [&] {
    const std::int64_t start = game.tick_count();
    for (bool left_title = false; !left_title || !is_scene_active(game, "title");) {
      const std::int64_t tick = game.tick_count();
      if (tick - start > hour / 4) throw lutin::Error(workload + ": timed out waiting for the title scene");
      input_driver(game, tick - start);
      while (game.tick_count() == tick) now = loop.advance_to(now);
      loop.active_game().app().audio.render(sound);
      left_title |= !is_scene_active(game, "title");
    }
    return get_heap_megabytes();
  };
  const double early = play_through();
  double late = early;
  while (game.tick_count() < hour) late = play_through();
  report_row(options, {workload, "early", {late}, {early}, "MB"});
}

void run(const Options& options) {
  run_for_one_hour(options, "game/hour/skyraid", skyraid(), {{"autopilot", "true"}},
                   [](Simulation& game, std::int64_t tick) {
                     if (!is_scene_active(game, "flight")) tap_enter_each_second(game, tick);
                   });

  const Replay walkthrough = load_replay(BENCH_SOURCE_DIR "/../examples/forager/walkthrough.replay");
  std::optional<ReplayPlayer> player;
  run_for_one_hour(options, "game/hour/forager", forager(), {}, [&](Simulation& game, std::int64_t tick) {
    if (tick == 0) player.emplace(walkthrough);
    while (const std::optional<ReplayEvent> event = player->read_event(tick)) game.queue_event(*event);
    if (tick >= walkthrough.length() && is_scene_active(game, "ending")) tap_enter_each_second(game, tick);
  });
}

const Suite suite(run);

}  // namespace
}  // namespace bench
