#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace lutin::detail {

/// Replaces an existing file atomically, so that a failed write leaves its content. A symbolic link is followed. A new
/// file, a pipe or a device is written directly.
class FileReplacement {
 public:
  explicit FileReplacement(std::string_view path);
  FileReplacement(const FileReplacement&) = delete;
  FileReplacement& operator=(const FileReplacement&) = delete;
  /// Removes the temporary file, unless it was committed.
  ~FileReplacement();

  /// The path to write to. It has the extension of the original one.
  [[nodiscard]] const std::string& output_path() const { return output_path_; }
  /// Call it once the output is complete and closed. Throws Error on failure.
  void commit();

 private:
  std::string target_path_;  ///< Empty if there is nothing to rename.
  std::string output_path_;
};

/// Writes `bytes` to `path` through a FileReplacement.
void replace_file(std::string_view path, std::span<const std::byte> bytes);

}  // namespace lutin::detail
