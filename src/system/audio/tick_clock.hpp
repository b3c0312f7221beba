#pragma once

#include "lutin/audio.hpp"

namespace lutin::detail {

/// Advances the logical voices of `audio` by `seconds`. From the first call on, `Audio::playing` and voice stealing
/// follow these calls and never the output. Call it with 0 before the game's first use of `audio`, and then after
/// each tick.
void advance_tick_clock(Audio& audio, double seconds);

/// Stops every voice and resumes every group, for a game that restarts. Volumes are kept.
void reset_playback(Audio& audio);

}  // namespace lutin::detail
