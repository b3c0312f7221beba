// Detects changes to a set of files, at a cost that follows the number of changes and not the number of files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/files.hpp"
#include "system/platform/directory_monitor.hpp"

namespace lutin::detail {

/// Gives each file a version that increases when the file is written, created, deleted or replaced, or when its path
/// comes to lead to another directory. It is not thread-safe.
class FileVersions {
 public:
  /// The number of watched files that each `take_changed_paths` also polls, in rotation. That finds the changes that
  /// raise no notification, such as a write through a hard link in another directory.
  static constexpr std::size_t poll_batch_size = 64;

  /// Starts to track `path`, which need not exist, and returns its version as of now.
  std::uint64_t track(const std::string& path);
  /// The last known version of a tracked file.
  [[nodiscard]] std::uint64_t get_version(const std::string& path) const { return files_.at(path).version; }
  /// The files whose versions have increased since the last call.
  [[nodiscard]] std::set<std::string> take_changed_paths();
  /// The number of times that any file's timestamp has been read.
  [[nodiscard]] std::size_t get_poll_count() const { return poll_count_; }

 private:
  using WatchId = DirectoryMonitor::WatchId;
  /// A watched directory and the name of an entry in it.
  using Entry = std::pair<WatchId, std::string>;

  struct File {
    std::string path;
    std::filesystem::path native_path;  ///< Converted once, so that polling allocates nothing.
    std::optional<FileStamp> stamp;     ///< None if the file does not exist.
    std::optional<Entry> target;        ///< The entry that the path leads to, after symbolic links.
    bool is_link = false;
    std::uint64_t version = 0;
  };

  void process_events();
  void rebuild_watches();
  /// Watches each entry that `file`'s path leads through, and sets `file.target`.
  void watch_file(File& file);
  /// Watches `directory`, and registers each entry that its path leads through.
  std::optional<WatchId> watch_directory(const std::filesystem::path& directory, DirectoryMonitor::Scope scope,
                                         int link_depth = 0);
  void poll_file(File& file, bool is_known_changed = false);

  DirectoryMonitor monitor_;
  std::map<std::string, File> files_;
  std::map<std::pair<std::filesystem::path, DirectoryMonitor::Scope>, std::optional<WatchId>> directories_;
  std::set<Entry> path_entries_;  ///< A change to one of these directories or links can redirect paths.
  std::multimap<Entry, File*> files_by_entry_;
  std::vector<File*> watched_files_;
  std::vector<File*> unwatched_files_;  ///< Polled every time.
  std::size_t next_poll_index_ = 0;
  std::size_t poll_count_ = 0;
  std::set<std::string> changed_paths_;
};

}  // namespace lutin::detail
