#pragma once

#include <cstdint>
#include <optional>

#include "runtime/replay/replay.hpp"
#include "runtime/replay/replay_verifier.hpp"

namespace lutin::detail {

/// Feeds the events of a replay to a run, and verifies the run against the replay's checks.
class ReplayPlayer {
 public:
  explicit ReplayPlayer(Replay replay) : replay_(std::move(replay)) {}
  ReplayPlayer(const ReplayPlayer&) = delete;
  ReplayPlayer& operator=(const ReplayPlayer&) = delete;
  ~ReplayPlayer() = default;

  [[nodiscard]] const Replay& replay() const { return replay_; }
  [[nodiscard]] ReplayVerifier& verifier() { return verifier_; }

  /// The next input of `tick`, if there is one. Checks go to the verifier.
  [[nodiscard]] std::optional<ReplayEvent> read_event(std::int64_t tick);
  /// The recorded defaults of the game with `game_key`, for its Tunables to consume.
  [[nodiscard]] std::vector<Assignment>& get_tunable_defaults(const std::string& game_key) {
    return replay_.tunable_defaults[game_key];
  }
  /// Throws Error if a check remains after `tick_count` ticks, since it would otherwise pass unnoticed.
  void check_all_reached(std::int64_t tick_count);

 private:
  Replay replay_;
  ReplayCursor cursor_{replay_};
  ReplayVerifier verifier_{replay_};
};

}  // namespace lutin::detail
