#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lutin/watches.hpp"
#include "runtime/replay/replay.hpp"
#include "runtime/replay/state_hash.hpp"

namespace lutin::detail {

/// The run differs from its replay, though the game itself has not failed.
class Divergence : public Error {
 public:
  using Error::Error;
};

/// Sets `list` to the names of `watches`, and returns whether that changed it.
bool update_watch_list(WatchList& list, const Watches& watches);

/// Checks a run against the `expect` and `hash` lines of its replay. It hashes only the watches that the recording
/// lists, so that one that has been added or moved since leaves the hashes valid.
class ReplayVerifier {
 public:
  explicit ReplayVerifier(const Replay& replay) : name_(replay.name), recorded_list_(replay.initial_watches) {}

  /// Returns whether `event` is a check, which then applies to the next call of `verify`.
  bool accept(const ReplayEvent& event);
  void add_state(const Watches& watches, std::uint64_t random_bits);
  /// Throws Divergence if the state after `tick` fails a check.
  void verify(const Watches& watches, std::int64_t tick);

 private:
  void match_watches();

  std::string name_;
  std::optional<WatchList> recorded_list_;  ///< Without one, all watches are hashed.
  WatchList published_list_;
  std::vector<std::size_t> watch_indices_;  ///< For each recorded watch, its index among the published ones.
  bool needs_matching_ = true;
  std::optional<std::string> missing_watch_;
  StateHash hash_;
  std::optional<std::uint64_t> expected_hash_;
  std::vector<Expectation> expectations_;
  std::int64_t verified_tick_count_ = 0;
};

}  // namespace lutin::detail
