#pragma once

// File I/O with UTF-8 paths on every platform. Every failure throws Error with the message "path: cause".

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lutin::detail {

/// Files are read into memory in full, so this also bounds the cost of rejecting one for its content.
inline constexpr std::size_t max_file_size = std::size_t{192} << 20;
/// The limit for JSON and XML, whose parse trees take several times the size of the text.
inline constexpr std::size_t max_document_size = std::size_t{64} << 20;

/// Throws Error if `size` exceeds `limit`. Both are in bytes.
void check_file_size(std::string_view path, std::uint64_t size, std::size_t limit = max_file_size);

/// Returns the content of the file at `path`. Throws Error if it exceeds `limit` bytes.
[[nodiscard]] std::vector<std::byte> read_file(std::string_view path, std::size_t limit = max_file_size);

/// Views `bytes` as UTF-8 text, skipping a byte-order mark.
[[nodiscard]] std::string_view as_text(std::span<const std::byte> bytes);
[[nodiscard]] inline std::span<const std::byte> as_bytes(std::string_view text) {
  return std::as_bytes(std::span(text.data(), text.size()));
}

/// Returns at most the first `byte_count` bytes of the file at `path`.
[[nodiscard]] std::vector<std::byte> read_file_prefix(std::string_view path, std::size_t byte_count);

/// A file that is written incrementally.
class OutputFile {
 public:
  enum class Mode : std::uint8_t { truncate, append };

  explicit OutputFile(std::string_view path, Mode mode = Mode::truncate);

  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(as_bytes(text)); }
  /// Flushes buffered data to the operating system, so that it survives a crash of the process.
  void flush();
  /// Writes and flushes `text`, which the next write overwrites. The file must be seekable.
  void write_trailer(std::string_view text);
  /// The destructor closes the file too, but cannot report a full disk.
  void close();

 private:
  struct FileCloser {
    void operator()(std::FILE* file) const;
  };

  std::string path_;
  std::unique_ptr<std::FILE, FileCloser> file_;
};

void write_file(std::string_view path, std::span<const std::byte> bytes);
/// Atomically replaces any file at `target`.
void rename_file(std::string_view source, std::string_view target);
/// Ignores failure.
void remove_file(std::string_view path);
/// Creates the directory `path` and any missing parents.
void create_directories(std::string_view path);

/// Returns a path that does not depend on the working directory.
[[nodiscard]] std::string make_absolute_path(std::string_view path);
/// Returns the path of the file that `path` refers to, or `path` if that does not exist.
[[nodiscard]] std::string resolve_links(std::string_view path);

/// The modification time and size of a file, for change detection.
struct FileStamp {
  std::int64_t modified = 0;
  std::uint64_t size = 0;

  friend bool operator==(FileStamp, FileStamp) = default;
};

/// Returns `std::nullopt` unless `path` is a regular file.
[[nodiscard]] std::optional<FileStamp> get_file_stamp(std::string_view path);
[[nodiscard]] inline bool is_file(std::string_view path) { return get_file_stamp(path).has_value(); }

// These functions are purely lexical. Both "/" and "\" are path separators on every platform.

/// "art/hero.png" gives "art", and "hero.png" gives "".
[[nodiscard]] std::string_view get_parent_directory(std::string_view path);
/// "art/hero.png" gives "hero.png".
[[nodiscard]] std::string_view get_file_name(std::string_view path);
/// "art/hero.png" gives "hero".
[[nodiscard]] std::string_view get_file_stem(std::string_view path);
/// "art/hero.png" gives ".png", and "art.d/hero" gives "".
[[nodiscard]] std::string_view get_file_extension(std::string_view path);
/// Appends `relative` to `directory`, converting its backslashes to slashes. If `relative` is absolute, `directory` is
/// ignored.
[[nodiscard]] std::string join_path(std::string_view directory, std::string_view relative);
/// Resolves `relative` against the directory that contains `file`.
[[nodiscard]] inline std::string resolve_sibling_path(std::string_view file, std::string_view relative) {
  return join_path(get_parent_directory(file), relative);
}
/// Removes "." and "name/.." components, so that equivalent paths compare equal.
[[nodiscard]] std::string normalize_path(std::string_view path);

}  // namespace lutin::detail
