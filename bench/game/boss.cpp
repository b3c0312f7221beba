// game/boss: full frames of Skyraid's boss fight (one tick and one CPU-rendered draw), compared with a 4 ms budget.
#include <algorithm>
#include <chrono>
#include <ctime>
#include <gallery.hpp>

#include "harness.hpp"
#include "runtime/app/loop.hpp"

namespace bench {
namespace {

using namespace lutin::detail;

constexpr double budget_ms = 4;

void run(const Options& options) {
  if (!options.selects_workload("game/boss") || !options.selects_peer("budget")) return;
  const lutin::detail::Options flags{.fps = 0.5};
  const RunContext context{flags};
  Loop loop(context, skyraid(), load_replay(BENCH_SOURCE_DIR "/../examples/skyraid/victory.replay"));
  const lutin::Watches& watch = loop.simulation().watches();
  const auto is_bullet_peak = [&] { return watch.has("bullets") && watch["bullets"].integer() >= 10'000; };
  Nanoseconds now = 0;
  while (!is_bullet_peak()) {
    now = loop.advance_to(now);
    if (loop.is_done()) throw lutin::Error("game/boss: the boss never fired 10,000 bullets");
  }
  loop.active_game().app().set_fps(60);
  now = loop.advance_to(now);  // The new rate starts after this call.

  // The frames differ, so the median is reported instead of the minimum.
  std::vector<double> times;
  const std::clock_t cpu_start = std::clock();
  while (is_bullet_peak() && static_cast<double>(times.size()) < 400 * options.get_duration()) {
    const auto start = std::chrono::steady_clock::now();
    for (const std::int64_t drawn = loop.frame_count(); loop.frame_count() == drawn;) now = loop.advance_to(now);
    times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  if (times.empty()) throw lutin::Error("game/boss: the bullet count fell below 10,000 before a frame was timed");
  const double cpu =
      1000.0 * static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC / static_cast<double>(times.size());
  std::ranges::sort(times);
  report_row(options, {"game/boss", "budget", {times[times.size() / 2], cpu}, {budget_ms, budget_ms}});
}

const Suite suite(run);

}  // namespace
}  // namespace bench
