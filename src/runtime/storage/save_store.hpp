#pragma once

#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <string_view>

#include "core/files.hpp"
#include "runtime/storage/save_files.hpp"
#include "system/platform/system.hpp"

namespace lutin::detail {

/// Keeps a save directory up to date with the values in memory, and detects what other processes save there. Work whose
/// cost grows with the size of the save runs in a background job.
class SaveStore {
 public:
  /// `data` has the values in memory, and the version to write.
  SaveStore(std::string_view directory, SaveData data);

  [[nodiscard]] const std::string& directory() const { return directory_; }

  /// Queues `changes` for the next `commit` or `write`.
  void stage(SaveChanges changes);
  /// Appends the staged changes to the journal. Throws Error on failure, and they then remain staged.
  void commit();
  /// Makes the next `poll` or `write` write a checkpoint, even if nothing has changed.
  void request_checkpoint() { needs_checkpoint_ = true; }
  /// Collects a finished job, and starts one if a checkpoint is due or save.json has changed. Call `commit` first.
  void poll();
  /// Writes `changes` and all earlier ones to the disk before it returns. Throws Error on failure.
  void write(SaveChanges changes);

  /// Returns what other processes have changed since the last call.
  [[nodiscard]] SaveChanges take_external_changes();
  /// Why the last background checkpoint failed. It is empty if that succeeded.
  [[nodiscard]] const std::string& error_message() const { return error_message_; }

 private:
  struct JobResult {
    SaveChanges external_changes;
    std::optional<FileStamp> stamp;
    Nanoseconds duration = 0;
    bool is_checkpoint = false;
    std::string error_message;
  };

  [[nodiscard]] JobResult run_job(const SaveChanges& recent_changes, bool is_checkpoint);
  /// Replaces the mirror's values, and returns the differences.
  [[nodiscard]] SaveChanges update_mirror(SavedValues values);
  void collect_job();
  void add_external_changes(SaveChanges changes);

  std::string directory_;
  std::filesystem::path save_path_;  ///< Converted once, so that an idle `poll` allocates nothing.
  int version_;
  SaveData mirror_;  ///< The values in memory when the last job started. A running job owns it.
  SaveChanges staged_changes_;
  SaveChanges recent_changes_;  ///< Staged since the last job started.
  SaveChanges external_changes_;
  bool needs_checkpoint_ = false;
  std::optional<FileStamp> stamp_;  ///< Of save.json, before it was last read.
  Nanoseconds next_poll_time_ = 0;
  Nanoseconds next_checkpoint_time_ = 0;
  std::string error_message_;
  std::future<JobResult> job_;  ///< Last, since its destructor waits for a job that uses the other members.
};

}  // namespace lutin::detail
