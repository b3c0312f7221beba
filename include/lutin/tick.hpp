#pragma once

#include <cstdint>

#include "lutin/geometry.hpp"

namespace lutin {

class Input;
class Random;

/// The context of one fixed timestep of a game.
struct Tick {
  const Input& input;
  Random& random;           ///< The simulation's random stream, determined by the seed.
  double dt = 0;            ///< The timestep in seconds. It is constant.
  std::int64_t number = 0;  ///< The 0-based tick index over the whole run, as in a replay.
  double time = 0;          ///< Game time before this tick in seconds, excluding pauses.
  Size canvas_size;         ///< The game's logical size, in pixels.
};

/// The context of one rendered frame, between the last two ticks. While the game is paused only `number` changes.
struct Frame {
  Random& random;           ///< A separate stream for drawing, so that visual effects cannot change the simulation.
  double blend = 1;         ///< The interpolation factor: 0 is the state before the last tick, 1 the state after it.
  double time = 0;          ///< Game time in seconds, excluding pauses.
  double dt = 0;            ///< The timestep in seconds.
  std::int64_t number = 0;  ///< The 0-based frame index over the whole run.
  std::int64_t ticks = 0;   ///< The number of ticks so far in the run.
  /// Whether the GPU context was lost since the last frame, so the game's canvases may be blank. Images and snapshots
  /// are unaffected.
  bool canvases_lost = false;
  bool pixel_art = false;  ///< `Settings::pixel_art`, under which the camera and bodies snap to whole pixels.
};

namespace detail {

/// The 1-based index of the tick that this thread is running, or 0 outside a tick.
inline thread_local constinit std::int64_t running_tick = 0;

/// The tick in which an object was last stepped. An object that was not stepped in the last tick is not interpolated.
struct TickStamp {
  std::int64_t tick = 0;

  [[nodiscard]] static TickStamp now() { return {running_tick}; }
  [[nodiscard]] bool is_this_tick() const { return tick > 0 && tick == running_tick; }
  /// The interpolation factor for `frame`, or 1 if the stamp is from an earlier tick.
  [[nodiscard]] constexpr double blend(const Frame& frame) const {
    return tick == 0 || tick == frame.ticks ? frame.blend : 1;
  }
};

}  // namespace detail

}  // namespace lutin
