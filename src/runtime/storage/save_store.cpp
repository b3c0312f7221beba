#include "runtime/storage/save_store.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/native_path.hpp"
#include "core/workers.hpp"

namespace lutin::detail {
namespace {

constexpr Nanoseconds poll_interval = 50 * one_millisecond;
constexpr Nanoseconds min_checkpoint_interval = one_second / 2;
/// A large save is written less often, so that jobs run for at most about a tenth of the time.
constexpr int idle_time_per_job_time = 10;

}  // namespace

SaveStore::SaveStore(std::string_view directory, SaveData data)
    : directory_(make_absolute_path(directory.empty() ? "." : directory)),
      save_path_(to_native_path(get_save_path(directory_))),
      version_(data.version),
      mirror_(std::move(data)) {}

void SaveStore::stage(SaveChanges changes) {
  for (auto& [name, value] : changes) {
    external_changes_.erase(name);
    recent_changes_.insert_or_assign(name, value);
    staged_changes_.insert_or_assign(name, std::move(value));
  }
  needs_checkpoint_ = true;
}

void SaveStore::commit() {
  if (staged_changes_.empty()) return;
  append_to_journal(directory_, staged_changes_, version_);
  staged_changes_.clear();
}

void SaveStore::poll() {
  if (job_.valid()) {
    if (job_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) return;
    collect_job();
  }
  const Nanoseconds now = get_monotonic_time();
  const bool is_checkpoint = needs_checkpoint_ && now >= next_checkpoint_time_;
  if (!is_checkpoint) {
    if (now < next_poll_time_) return;
    next_poll_time_ = now + poll_interval;
    if (get_native_file_stamp(save_path_) == stamp_) return;
  }
  job_ = std::async(
      has_threads ? std::launch::async : std::launch::deferred,
      [this, is_checkpoint, changes = std::exchange(recent_changes_, {})] { return run_job(changes, is_checkpoint); });
  if (is_checkpoint) needs_checkpoint_ = false;
}

SaveStore::JobResult SaveStore::run_job(const SaveChanges& recent_changes, bool is_checkpoint) {
  const Nanoseconds start_time = get_monotonic_time();
  JobResult result{.stamp = get_native_file_stamp(save_path_), .is_checkpoint = is_checkpoint};
  apply_changes(mirror_.values, recent_changes);
  try {
    if (is_checkpoint) {
      result.external_changes = update_mirror(write_checkpoint(directory_, {}, mirror_));
    } else if (StoredSave stored = read_save(directory_, version_);
               stored.state == StoredSave::State::intact && stored.data.version == version_) {
      result.external_changes = update_mirror(std::move(stored.data.values));
    }
  } catch (const std::exception& error) {
    result.error_message = error.what();
  }
  result.duration = get_monotonic_time() - start_time;
  return result;
}

SaveChanges SaveStore::update_mirror(SavedValues values) {
  SaveChanges differences = find_changes(mirror_.values, values);
  mirror_.values = std::move(values);
  return differences;
}

void SaveStore::collect_job() {
  JobResult result = job_.get();
  const Nanoseconds now = get_monotonic_time();
  const Nanoseconds idle_time = result.duration * idle_time_per_job_time;
  stamp_ = result.stamp;
  next_poll_time_ = now + std::max(poll_interval, idle_time);
  add_external_changes(std::move(result.external_changes));
  if (!result.is_checkpoint) return;
  next_checkpoint_time_ = now + std::max(min_checkpoint_interval, idle_time);
  error_message_ = std::move(result.error_message);
  if (!error_message_.empty()) needs_checkpoint_ = true;
}

void SaveStore::add_external_changes(SaveChanges changes) {
  for (auto& [name, value] : changes) {
    // A value that was staged while the job ran is newer than the one that the job read.
    if (!recent_changes_.contains(name)) external_changes_.insert_or_assign(name, std::move(value));
  }
}

void SaveStore::write(SaveChanges changes) {
  if (job_.valid()) collect_job();
  if (changes.empty() && !needs_checkpoint_) return;
  changes.insert(staged_changes_.begin(), staged_changes_.end());
  apply_changes(mirror_.values, std::exchange(recent_changes_, {}));
  SavedValues merged = write_checkpoint(directory_, changes, mirror_);
  apply_changes(mirror_.values, changes);
  for (const auto& [name, value] : changes) external_changes_.erase(name);
  add_external_changes(update_mirror(std::move(merged)));
  staged_changes_.clear();
  needs_checkpoint_ = false;
  error_message_.clear();
}

SaveChanges SaveStore::take_external_changes() { return std::exchange(external_changes_, {}); }

}  // namespace lutin::detail
