#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/files.hpp"
#include "lutin/watches.hpp"
#include "runtime/replay/replay.hpp"

namespace lutin::detail {

/// Records a run. It buffers lines, and each flush appends whole lines, so that a crash leaves a valid file.
class ReplayWriter {
 public:
  ReplayWriter(std::uint64_t seed, double tick_rate, const GameFlags& flags);

  /// Adds the state after the first game's construction, and creates the file. Until then nothing is flushed.
  void start(std::string_view path, const Tunables& tunables, const Watches& watches);
  void add_tunable_default(const std::string& game_key, const TunableSlot& slot);
  void add_saves(const std::string& game_key, const SaveData& saves);
  void add_query_result(const QueryResult& result);
  void add_event(std::int64_t tick, const ReplayEvent& event);
  /// Adds the state after `tick`. A hash line is written if the tick had an event, and for every tenth tick.
  void add_state(std::int64_t tick, const Watches& watches, std::uint64_t hash);
  /// Call it after the events of `tick`, and before its update. It flushes.
  void begin_tick(std::int64_t tick);
  void flush();
  /// Appends the last hash and the `end` line, and closes the file, if it is open.
  void finish();

 private:
  void add_line(std::int64_t tick, const ReplayEvent& event);
  void add_pending_hash();

  std::optional<OutputFile> file_;
  std::string lines_;
  WatchList watch_list_;
  std::optional<ReplayEntry> pending_hash_;  ///< Of the last tick, if it has no line.
  std::int64_t tick_count_ = 0;              ///< The ticks that have begun.
  bool is_seekable_ = false;
  bool has_event_in_tick_ = false;
};

}  // namespace lutin::detail
