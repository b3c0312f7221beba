#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "lutin/app.hpp"
#include "runtime/devtools/tunables.hpp"

namespace lutin::detail {

/// The part of one game that the Simulation steps.
struct GameState {
  Saves& saves;
  Tunables tunables;
  double tick_rate;
  Size canvas_size;
  Actions actions{saves};
  std::int64_t played_tick_count = 0;  ///< Since the game was constructed, without the ticks in which it was paused.
  std::unique_ptr<Game> game;          ///< Null while its assets load.

  /// The fixed timestep, in seconds.
  [[nodiscard]] double dt() const { return 1 / tick_rate; }
};

}  // namespace lutin::detail
