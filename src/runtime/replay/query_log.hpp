#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/replay/replay_writer.hpp"

namespace lutin::detail {

/// Makes queries of the window and devices, such as the clipboard, repeatable: it records each result that differs from
/// the previous one, and substitutes the recorded results during a replay.
class QueryLog {
 public:
  /// Either argument may be null.
  QueryLog(const Replay* replay, ReplayWriter* recording) : replay_(replay), recording_(recording) {}

  /// Returns what the game should see for the query `name`, whose result on this machine is `live_value`.
  [[nodiscard]] Value resolve(std::string_view name, Value live_value);
  /// Later queries belong to `tick`, even those of a constructor that runs before it.
  void set_tick(std::int64_t tick);

  bool is_suspended = false;  ///< While it is set, queries are live and not recorded.

 private:
  struct Query {
    std::int64_t tick = -1;  ///< Of the last call.
    int call_count = 0;      ///< In that tick.
    std::optional<Value> replayed_value;
    std::optional<Value> recorded_value;
  };

  const Replay* replay_;
  ReplayWriter* recording_;
  std::map<std::string, Query, std::less<>> queries_;
  std::int64_t tick_ = 0;
  std::size_t next_result_index_ = 0;  ///< Of the replay's first result that is not from an earlier tick.
};

}  // namespace lutin::detail
