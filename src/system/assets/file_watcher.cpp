#include "system/assets/file_watcher.hpp"

#include <algorithm>

namespace lutin::detail {
namespace {

thread_local FileWatcher::LoadScope* innermost_scope = nullptr;

}  // namespace

FileWatcher::LoadScope::LoadScope(FileWatcher& watcher, Key key)
    : watcher_(watcher), key_(std::move(key)), outer_(std::exchange(innermost_scope, this)) {}

// A load that fails is recorded too, so that it is retried only when one of the files that it reached changes.
FileWatcher::LoadScope::~LoadScope() {
  innermost_scope = outer_;
  if (outer_ != nullptr) outer_->inherit(watcher_, dependencies_);
  watcher_.set_dependencies(key_, std::move(dependencies_));
}

void FileWatcher::LoadScope::inherit(const FileWatcher& source, const Dependencies& dependencies) {
  for (const auto& [path, source_version] : dependencies) {
    const std::uint64_t version = &source == &watcher_ ? source_version : watcher_.track_file(path);
    std::uint64_t& oldest_version = dependencies_.try_emplace(path, version).first->second;
    oldest_version = std::min(oldest_version, version);
  }
}

void FileWatcher::record_file_dependency(const std::string& path) {
  if (innermost_scope != nullptr && !innermost_scope->dependencies_.contains(path))
    innermost_scope->dependencies_.emplace(path, innermost_scope->watcher_.track_file(path));
}

void FileWatcher::record_asset_dependency(std::string_view name, LoadAsset loader) {
  if (innermost_scope == nullptr) return;
  std::unique_lock lock(mutex_);
  const auto record = dependencies_.find({std::string(name), loader});
  if (record == dependencies_.end()) return;
  const Dependencies dependencies = record->second;
  lock.unlock();
  innermost_scope->inherit(*this, dependencies);
}

std::vector<FileWatcher::Key> FileWatcher::find_stale_assets() {
  const std::scoped_lock lock(mutex_);
  for (const std::string& path : versions_.take_changed_paths()) {
    for (const Key& key : dependents_[path]) {
      if (dependencies_.at(key).at(path) != versions_.get_version(path)) stale_.insert(key);
    }
  }
  return {stale_.begin(), stale_.end()};
}

bool FileWatcher::take_if_stale(const Key& key) {
  const std::scoped_lock lock(mutex_);
  return stale_.erase(key) > 0;
}

std::uint64_t FileWatcher::track_file(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  return versions_.track(path);
}

void FileWatcher::set_dependencies(const Key& key, Dependencies dependencies) {
  const std::scoped_lock lock(mutex_);
  Dependencies& recorded = dependencies_[key];
  for (const auto& [path, version] : recorded) dependents_[path].erase(key);
  recorded = std::move(dependencies);
  stale_.erase(key);
  for (const auto& [path, version] : recorded) {
    dependents_[path].insert(key);
    if (version != versions_.get_version(path)) stale_.insert(key);
  }
}

}  // namespace lutin::detail
