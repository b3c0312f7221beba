#include "system/assets/file_versions.hpp"

#include <algorithm>

#include "core/native_path.hpp"

namespace lutin::detail {
namespace {

namespace fs = std::filesystem;
using Scope = DirectoryMonitor::Scope;

/// Linux's limit. It also ends a cycle of links.
constexpr int max_link_depth = 40;

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

/// Where `path` points, or nothing if it is not a symbolic link.
std::optional<fs::path> find_link_target(const fs::path& path) {
  std::error_code error;
  const fs::path target = fs::read_symlink(path, error);
  if (error) return std::nullopt;
  return path.parent_path() / target;
}

}  // namespace

std::uint64_t FileVersions::track(const std::string& path) {
  // Events for earlier writes must not make what is read next look stale.
  process_events();
  if (const auto known = files_.find(path); known != files_.end()) {
    poll_file(known->second);
    return known->second.version;
  }
  File& file = files_.emplace(path, File{.path = path, .native_path = to_native_path(path)}).first->second;
  watch_file(file);
  file.stamp = get_native_file_stamp(file.native_path);
  return file.version;
}

std::set<std::string> FileVersions::take_changed_paths() {
  process_events();
  for (File* file : unwatched_files_) poll_file(*file);
  for (std::size_t count = std::min(poll_batch_size, watched_files_.size()); count > 0; --count)
    poll_file(*watched_files_[next_poll_index_++ % watched_files_.size()]);
  return std::exchange(changed_paths_, {});
}

void FileVersions::process_events() {
  const DirectoryMonitor::Changes changes = monitor_.read_changes();
  bool needs_rebuild = !changes.is_complete;
  for (const DirectoryMonitor::Event& event : changes.events) {
    const Entry entry(event.watch, event.name);
    needs_rebuild = needs_rebuild || path_entries_.contains(entry);
    const auto first = files_by_entry_.lower_bound(entry);
    const auto last =
        event.name.empty() ? files_by_entry_.lower_bound({event.watch + 1, ""}) : files_by_entry_.upper_bound(entry);
    for (auto item = first; item != last; ++item) {
      // A timestamp is too coarse to show a second write of the same size, so the event decides.
      poll_file(*item->second, event.is_write);
      // The file may have been replaced by a link, whose target is not watched yet.
      if (!event.name.empty() && !item->second->is_link && find_link_target(item->second->native_path))
        needs_rebuild = true;
    }
  }
  if (needs_rebuild) rebuild_watches();
}

void FileVersions::rebuild_watches() {
  directories_.clear();
  path_entries_.clear();
  files_by_entry_.clear();
  watched_files_.clear();
  unwatched_files_.clear();
  for (auto& [path, file] : files_) {
    const std::optional<Entry> previous_target = file.target;
    watch_file(file);
    poll_file(file, file.stamp && file.target != previous_target);
  }
}

void FileVersions::watch_file(File& file) {
  std::optional<fs::path> path = file.native_path;
  for (int depth = 0; path && depth < max_link_depth; ++depth) {
    const std::optional<WatchId> watch = watch_directory(path->parent_path(), Scope::contents);
    file.target.reset();
    if (!watch) break;
    file.target = Entry(*watch, to_utf8(path->filename()));
    files_by_entry_.emplace(*file.target, &file);
    path = find_link_target(*path);
    if (depth == 0) file.is_link = path.has_value();
    if (path) path_entries_.insert(*file.target);
  }
  (file.target ? watched_files_ : unwatched_files_).push_back(&file);
}

std::optional<FileVersions::WatchId> FileVersions::watch_directory(const fs::path& directory, Scope scope,
                                                                   int link_depth) {
  const auto [cached, is_new] = directories_.try_emplace({directory, scope});
  if (!is_new) return cached->second;
  if (directory.has_relative_path()) {
    if (const std::optional<WatchId> parent = watch_directory(directory.parent_path(), Scope::names, link_depth))
      path_entries_.emplace(*parent, to_utf8(directory.filename()));
    const std::optional<fs::path> target = find_link_target(directory);
    if (target && link_depth < max_link_depth) watch_directory(*target, Scope::names, link_depth + 1);
  }
  cached->second = monitor_.watch(to_utf8(directory), scope);
  return cached->second;
}

void FileVersions::poll_file(File& file, bool is_known_changed) {
  ++poll_count_;
  const std::optional<FileStamp> stamp = get_native_file_stamp(file.native_path);
  if (stamp == file.stamp && !is_known_changed) return;
  file.stamp = stamp;
  ++file.version;
  changed_paths_.insert(file.path);
}

}  // namespace lutin::detail
