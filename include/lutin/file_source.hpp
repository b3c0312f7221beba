#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lutin/image.hpp"

namespace lutin {

/// The file system from which a sheet, a map or a font reads its file and the files that it references. This base class
/// reads from disk. Paths are case-sensitive on every platform.
class FileSource {
 public:
  virtual ~FileSource() = default;

  /// Returns whether the file `path` exists.
  [[nodiscard]] virtual bool has(std::string_view path);
  /// Returns the contents of `path`. Throws Error if the file cannot be read.
  [[nodiscard]] virtual std::vector<std::byte> read(std::string_view path);
  /// Decodes the image at `path`. Throws Error if it cannot be read or decoded.
  [[nodiscard]] virtual Image image(std::string_view path);
  /// Returns `path` as error messages show it. If only its case is wrong, this includes the correct spelling.
  [[nodiscard]] virtual std::string describe(std::string_view path);

 private:
  /// Splits `path` into a root, whose case is not checked, and the rest.
  [[nodiscard]] std::pair<std::string, std::string> split_root(std::string_view path);

  std::string root_;  ///< The directory of the first absolute path that was requested.
};

/// An in-memory file system, for example of files that are embedded in the executable.
class MemoryFiles : public FileSource {
 public:
  /// Stores a copy of `bytes` or `text` at `path`, replacing any existing file.
  void add(std::string_view path, std::span<const std::byte> bytes);
  void add(std::string_view path, std::string_view text);

  [[nodiscard]] bool has(std::string_view path) override;
  [[nodiscard]] std::vector<std::byte> read(std::string_view path) override;
  [[nodiscard]] std::string describe(std::string_view path) override;

 private:
  std::map<std::string, std::vector<std::byte>> files_;
};

}  // namespace lutin
