#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace lutin::detail {

/// The operating system's change notifications for directories: inotify on Linux, and change notification handles on
/// Windows. Other systems have none, and there every `watch` fails.
class DirectoryMonitor {
 public:
  using WatchId = int;

  enum class Scope : std::uint8_t {
    names,     ///< Entries that are created, deleted or renamed.
    contents,  ///< Those, and writes to the directory's files.
  };

  struct Event {
    WatchId watch = 0;
    std::string name;       ///< Empty if the system does not report which entry changed.
    bool is_write = false;  ///< The entry's contents have certainly changed.
  };

  struct Changes {
    std::vector<Event> events;
    bool is_complete = true;  ///< False if events were lost or a watch has ended, so anything may have changed.
  };

  DirectoryMonitor();
  DirectoryMonitor(const DirectoryMonitor&) = delete;
  DirectoryMonitor& operator=(const DirectoryMonitor&) = delete;
  ~DirectoryMonitor();

  /// Follows symbolic links, and gives the same id for the same directory. Returns nothing if changes to `directory`
  /// would not be reported.
  [[nodiscard]] std::optional<WatchId> watch(const std::string& directory, Scope scope);
  /// The changes since the last call. It does not block.
  [[nodiscard]] Changes read_changes();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace lutin::detail
