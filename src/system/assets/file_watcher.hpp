// Records which files each asset was made from, whichever loader read them, and tracks which assets are stale.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "lutin/assets.hpp"
#include "system/assets/file_versions.hpp"

namespace lutin::detail {

class FileWatcher {
 public:
  using Key = std::pair<std::string, LoadAsset>;
  /// The path of each file that was read or looked for, and the version that it had.
  using Dependencies = std::map<std::string, std::uint64_t>;

  /// During its lifetime, the files that this thread reads are dependencies of its asset and of the enclosing scopes.
  class LoadScope {
   public:
    LoadScope(FileWatcher& watcher, Key key);
    LoadScope(const LoadScope&) = delete;
    LoadScope& operator=(const LoadScope&) = delete;
    ~LoadScope();

   private:
    friend class FileWatcher;

    /// The versions in `dependencies` are those of `source`, which may belong to another Assets.
    void inherit(const FileWatcher& source, const Dependencies& dependencies);

    FileWatcher& watcher_;
    Key key_;
    Dependencies dependencies_;
    LoadScope* outer_;
  };

  /// Call before reading, so that a write during the read is seen later.
  static void record_file_dependency(const std::string& path);
  void record_asset_dependency(std::string_view name, LoadAsset loader);

  /// Checks for changed files, and returns the assets that are stale.
  [[nodiscard]] std::vector<Key> find_stale_assets();
  /// Returns true, once, for a stale asset. The caller then reloads it.
  [[nodiscard]] bool take_if_stale(const Key& key);

 private:
  [[nodiscard]] std::uint64_t track_file(const std::string& path);
  void set_dependencies(const Key& key, Dependencies dependencies);

  std::mutex mutex_;
  FileVersions versions_;
  std::map<Key, Dependencies> dependencies_;
  std::map<std::string, std::set<Key>> dependents_;  ///< The inverse of `dependencies_`.
  std::set<Key> stale_;
};

}  // namespace lutin::detail
