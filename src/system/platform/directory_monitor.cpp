#include "system/platform/directory_monitor.hpp"

#ifdef __linux__
#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#elifdef _WIN32
#include <windows.h>

#include <map>

#include "core/native_path.hpp"
#endif

namespace lutin::detail {

#ifdef __linux__

namespace {

/// inotify accepts a watch on a network or FUSE file system, but reports only the changes made through this kernel.
bool is_on_local_file_system(const std::string& directory) {
  static constexpr auto remote_types = std::to_array<std::uint32_t>(
      {NFS_SUPER_MAGIC, SMB_SUPER_MAGIC, SMB2_SUPER_MAGIC, CIFS_SUPER_MAGIC, V9FS_MAGIC, FUSE_SUPER_MAGIC});
  struct statfs status{};
  return statfs(directory.c_str(), &status) == 0 &&
         std::ranges::find(remote_types, static_cast<std::uint32_t>(status.f_type)) == remote_types.end();
}

}  // namespace

struct DirectoryMonitor::Impl {
  int descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
};

DirectoryMonitor::~DirectoryMonitor() {
  if (impl_->descriptor >= 0) close(impl_->descriptor);
}

std::optional<DirectoryMonitor::WatchId> DirectoryMonitor::watch(const std::string& directory, Scope scope) {
  if (!is_on_local_file_system(directory)) return std::nullopt;
  std::uint32_t mask = IN_ONLYDIR | IN_MASK_ADD | IN_CREATE | IN_DELETE | IN_MOVE;
  if (scope == Scope::contents) mask |= IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE;
  const int id = inotify_add_watch(impl_->descriptor, directory.c_str(), mask);
  return id >= 0 ? std::optional(id) : std::nullopt;
}

DirectoryMonitor::Changes DirectoryMonitor::read_changes() {
  Changes changes;
  std::array<char, 4096> buffer;
  for (ssize_t size = 0; (size = read(impl_->descriptor, buffer.data(), buffer.size())) > 0;) {
    for (const char* record = buffer.data(); record < buffer.data() + size;) {
      inotify_event event;
      std::memcpy(&event, record, sizeof event);
      if ((event.mask & (IN_Q_OVERFLOW | IN_IGNORED)) != 0) changes.is_complete = false;
      if (event.len > 0) {
        changes.events.push_back({.watch = event.wd,
                                  .name = record + sizeof event,
                                  .is_write = (event.mask & (IN_MODIFY | IN_MOVED_TO)) != 0});
      }
      record += sizeof event + event.len;
    }
  }
  return changes;
}

#elifdef _WIN32

struct DirectoryMonitor::Impl {
  struct Watch {
    WatchId id = 0;
    HANDLE handle = INVALID_HANDLE_VALUE;  ///< Invalid once the directory is deleted.
  };

  std::map<std::string, Watch> watches;
};

DirectoryMonitor::~DirectoryMonitor() {
  for (const auto& [directory, watch] : impl_->watches) {
    if (watch.handle != INVALID_HANDLE_VALUE) FindCloseChangeNotification(watch.handle);
  }
}

std::optional<DirectoryMonitor::WatchId> DirectoryMonitor::watch(const std::string& directory, Scope scope) {
  // A notification does not name its entry, so it is of no use for a directory that only leads to the files.
  if (scope == Scope::names) return std::nullopt;
  const Impl::Watch unopened{.id = static_cast<WatchId>(impl_->watches.size())};
  Impl::Watch& watch = impl_->watches.try_emplace(directory, unopened).first->second;
  if (watch.handle == INVALID_HANDLE_VALUE) {
    constexpr DWORD filter = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_SIZE | FILE_NOTIFY_CHANGE_LAST_WRITE;
    watch.handle = FindFirstChangeNotificationW(to_native_path(directory).make_preferred().c_str(), FALSE, filter);
  }
  return watch.handle != INVALID_HANDLE_VALUE ? std::optional(watch.id) : std::nullopt;
}

DirectoryMonitor::Changes DirectoryMonitor::read_changes() {
  Changes changes;
  for (auto& [directory, watch] : impl_->watches) {
    if (watch.handle == INVALID_HANDLE_VALUE || WaitForSingleObject(watch.handle, 0) != WAIT_OBJECT_0) continue;
    changes.events.push_back({.watch = watch.id});
    if (FindNextChangeNotification(watch.handle) == 0) {
      FindCloseChangeNotification(watch.handle);
      watch.handle = INVALID_HANDLE_VALUE;
      changes.is_complete = false;
    }
  }
  return changes;
}

#else

struct DirectoryMonitor::Impl {};

DirectoryMonitor::~DirectoryMonitor() = default;

std::optional<DirectoryMonitor::WatchId> DirectoryMonitor::watch(const std::string& /*directory*/, Scope /*scope*/) {
  return std::nullopt;
}

DirectoryMonitor::Changes DirectoryMonitor::read_changes() { return {}; }

#endif

DirectoryMonitor::DirectoryMonitor() : impl_(std::make_unique<Impl>()) {}

}  // namespace lutin::detail
