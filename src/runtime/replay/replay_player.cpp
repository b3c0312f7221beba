#include "runtime/replay/replay_player.hpp"

#include <fmt/core.h>

#include "runtime/replay/tick_limits.hpp"

namespace lutin::detail {

std::optional<ReplayEvent> ReplayPlayer::read_event(std::int64_t tick) {
  while (std::optional<ReplayEntry> entry = cursor_.read_next(tick)) {
    if (auto* assignment = std::get_if<Assignment>(&entry->event)) assignment->is_optional = replay_.is_recording;
    if (!verifier_.accept(entry->event)) return std::move(entry->event);
  }
  return std::nullopt;
}

void ReplayPlayer::check_all_reached(std::int64_t tick_count) {
  while (const std::optional<ReplayEntry> entry = cursor_.read_next(max_tick_count)) {
    if (std::holds_alternative<Expectation>(entry->event) || std::holds_alternative<Checkpoint>(entry->event)) {
      throw Error(fmt::format("{}: the run ended after {} ticks, before the check at tick {}", replay_.name, tick_count,
                              entry->tick));
    }
  }
}

}  // namespace lutin::detail
