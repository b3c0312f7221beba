#include "runtime/replay/query_log.hpp"

#include <span>
#include <utility>

#include "core/value.hpp"

namespace lutin::detail {

Value QueryLog::resolve(std::string_view name, Value live_value) {
  if (is_suspended || (replay_ == nullptr && recording_ == nullptr)) return live_value;
  auto found = queries_.find(name);
  if (found == queries_.end()) found = queries_.emplace(name, Query()).first;
  Query& query = found->second;
  if (std::exchange(query.tick, tick_) != tick_) query.call_count = 0;
  const int call_index = query.call_count++;

  Value value = std::move(live_value);
  if (replay_ != nullptr && (tick_ < replay_->length() || tick_ == 0)) {
    for (const QueryResult& result : std::span(replay_->query_results).subspan(next_result_index_)) {
      if (result.tick > tick_) break;
      if (result.name == name && result.call_index <= call_index) query.replayed_value = result.value;
    }
    if (query.replayed_value) {
      if (!is_convertible_to(*query.replayed_value, value.kind()))
        throw Error(replay_->name + ": the query " + std::string(name) + " must be " +
                    std::string(describe_kind(value.kind())));
      value = *query.replayed_value;
    }
  }
  if (recording_ != nullptr && query.recorded_value != value) {
    query.recorded_value = value;
    recording_->add_query_result({.tick = tick_, .name = std::string(name), .value = value, .call_index = call_index});
    recording_->flush();
  }
  return value;
}

void QueryLog::set_tick(std::int64_t tick) {
  tick_ = tick;
  for (; replay_ != nullptr && next_result_index_ < replay_->query_results.size(); ++next_result_index_) {
    const QueryResult& result = replay_->query_results[next_result_index_];
    if (result.tick >= tick) break;
    queries_[result.name].replayed_value = result.value;
  }
}

}  // namespace lutin::detail
