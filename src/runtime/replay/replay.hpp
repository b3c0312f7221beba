// A replay is text, so that people can write and edit one. docs/replays.md describes the format.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "lutin/input_event.hpp"
#include "lutin/saves.hpp"
#include "runtime/devtools/tunables.hpp"

namespace lutin::detail {

inline constexpr std::string_view replay_heading = "lutin-replay 1";
/// About three days of a pointer and a stick that move in every tick.
inline constexpr std::size_t max_replay_size = std::size_t{2047} << 20;

/// The values of a game's own command-line flags, by name.
using GameFlags = std::map<std::string, std::string, std::less<>>;

/// The state hash after a tick.
struct Checkpoint {
  std::uint64_t hash = 0;
};

/// The value that a watch must have after a tick.
struct Expectation : Assignment {};

/// The watches that the state hash covers, from this tick on.
struct WatchList {
  std::vector<std::string> names;
};

/// A saved value that another process has changed. `nullopt` means that it was erased.
struct SaveChange {
  std::string name;
  std::optional<Value> value;
};

using ReplayEvent = std::variant<InputEvent, Assignment, Checkpoint, Expectation, WatchList, SaveChange>;

struct ReplayEntry {
  std::int64_t tick = 0;
  ReplayEvent event;
};

/// What a query of the window or a device returns, from call `call_index` of that `name` in `tick` on.
struct QueryResult {
  std::int64_t tick = 0;
  std::string name;
  Value value;
  int call_index = 0;
};

/// A validated replay. Its entries stay as text, which is several times smaller, until a ReplayCursor reaches them.
/// A game key is empty for the run's first game, and is `get_launched_game_key` for any other.
struct Replay {
  std::string name;
  std::optional<std::uint64_t> seed;
  std::optional<double> tick_rate;
  GameFlags flags;
  std::vector<Assignment> assignments;
  std::map<std::string, std::vector<Assignment>> tunable_defaults;  ///< By game key, in the order of declaration.
  std::map<std::string, SaveData> saves;                            ///< By game key.
  std::optional<WatchList> initial_watches;
  std::vector<QueryResult> query_results;
  std::optional<std::int64_t> last_entry_tick;
  std::optional<std::int64_t> end;
  bool is_recording = false;  ///< Whether it has lines that only `--record` writes.
  std::string warning;        ///< Set if a truncated last line was ignored.
  std::vector<std::byte> bytes;

  /// The number of ticks that include all its entries.
  [[nodiscard]] std::int64_t length() const { return end.value_or(last_entry_tick.value_or(-1) + 1); }
};

/// Throws Error, which names `name` and the line.
[[nodiscard]] Replay parse_replay(std::string_view text, std::string_view name);
[[nodiscard]] Replay load_replay(std::string_view path);
/// Whether the first line of `text` that is not blank or a comment is a replay's heading.
[[nodiscard]] bool has_replay_heading(std::string_view text);

/// Iterates over the entries of a replay, which must outlive it.
class ReplayCursor {
 public:
  explicit ReplayCursor(const Replay& replay);

  /// Returns the next entry and advances, unless there is none at or before `max_tick`.
  [[nodiscard]] std::optional<ReplayEntry> read_next(std::int64_t max_tick);

 private:
  const Replay& replay_;
  std::string_view remaining_text_;
  std::int64_t line_number_ = 0;
  std::optional<ReplayEntry> next_entry_;
};

}  // namespace lutin::detail
