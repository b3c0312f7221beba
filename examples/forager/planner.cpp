// `forager-planner > walkthrough.replay` solves each level by beam search and prints a replay of the whole game. Run it
// after changing a level or the simulation.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <lutin/testing.hpp>
#include <set>

#include "../gallery.hpp"
#include "resources.hpp"

namespace forage {
namespace {

constexpr int ticks_per_move = 10;
constexpr std::size_t beam_width = 60;
constexpr std::array<Controls, 6> moves = {{{.run = 1},
                                            {.run = 1, .jump = true},
                                            {.run = 0},
                                            {.run = 0, .jump = true},
                                            {.run = -1},
                                            {.run = -1, .jump = true}}};

struct SearchNode {
  World world;
  std::vector<std::uint8_t> moves;
  double fitness = 0;
};

/// Keeps the `beam_width` best nodes, half of them grounded, and at most one per cell of position and vertical
/// velocity. This diversity keeps both the nodes that wait for a moving platform and those that jump.
void prune_beam(std::vector<SearchNode>& beam) {
  std::ranges::stable_sort(beam, std::greater(), &SearchNode::fitness);
  std::set<std::array<int, 3>> visited_cells;
  std::array<std::size_t, 2> kept_counts{};
  std::vector<SearchNode> best;
  for (SearchNode& node : beam) {
    const Body& hero = node.world.hero;
    const std::array cell = {static_cast<int>(hero.position.x / 10), static_cast<int>(hero.position.y / 10),
                             static_cast<int>(hero.velocity.y / 200)};
    std::size_t& count = kept_counts[node.world.grounded ? 1 : 0];
    if (count == beam_width / 2 || !visited_cells.insert(cell).second) continue;
    ++count;
    best.push_back(std::move(node));
  }
  beam = std::move(best);
}

std::vector<std::uint8_t> solve_level(const Map& map) {
  std::vector<SearchNode> beam = {{World(map)}};
  for (int depth = 0; depth < 300; ++depth) {
    std::vector<SearchNode> next;
    for (const SearchNode& node : beam) {
      for (std::size_t move = 0; move < moves.size(); ++move) {
        SearchNode child = node;
        child.moves.push_back(static_cast<std::uint8_t>(move));
        for (int tick = 0; tick < ticks_per_move; ++tick) child.world.step(moves[move], 1.0 / 60);
        if (child.world.level_complete) return child.moves;
        const auto jump_count =
            std::ranges::count_if(child.moves, [](std::uint8_t move_index) { return moves[move_index].jump; });
        child.fitness = child.world.hero.position.x + 60 * child.world.score - 2 * static_cast<double>(jump_count);
        if (!child.world.is_hurt()) next.push_back(std::move(child));
      }
    }
    prune_beam(next);
    beam = std::move(next);
  }
  const std::string progress_text =
      beam.empty() ? "" : "; the best node reached x = " + std::to_string(beam.front().world.hero.position.x);
  throw Error("solve_level: no solution for level '" + map.properties()["title"].text() + "'" + progress_text);
}

/// Returns the tick at which `replay` starts its first level after `after_tick`.
std::int64_t find_level_start(const std::string& replay, std::int64_t after_tick) {
  const Outcome outcome = run_headless(forager(), {"--ticks", std::to_string(after_tick + 240), "--fps", "1"}, replay);
  return outcome.ticks - std::llround(outcome.watch["level.time"].number() * 60);
}

std::string generate_replay() {
  Assets assets;
  std::string replay = "lutin-replay 1\n90 press Enter\n92 release Enter\n";
  std::int64_t tick = 92;
  for (const std::string name : level_names) {
    tick = find_level_start(replay, tick);
    Controls held_controls;
    const auto set_controls = [&](Controls controls) {
      const auto append_key_event = [&](const char* code, bool was_down, bool is_down) {
        if (was_down != is_down) replay += std::to_string(tick) + (is_down ? " press " : " release ") + code + '\n';
      };
      append_key_event("ArrowRight", held_controls.run > 0, controls.run > 0);
      append_key_event("ArrowLeft", held_controls.run < 0, controls.run < 0);
      append_key_event("Space", held_controls.jump, controls.jump);
      held_controls = controls;
    };
    for (const std::uint8_t move : solve_level(assets.map("forager/" + name + "/level.tmx"))) {
      set_controls(moves[move]);
      tick += ticks_per_move;
    }
    set_controls({});
  }
  return replay + std::to_string(tick + 360) + " end\n";
}

}  // namespace
}  // namespace forage

int main() { std::fputs(forage::generate_replay().c_str(), stdout); }
