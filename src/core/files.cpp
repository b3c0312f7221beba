#include "core/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "core/native_path.hpp"
#include "core/output_guard.hpp"
#include "lutin/assert.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

namespace fs = std::filesystem;

/// The limit for a pipe or a device is lower, since its size is only known after it has been read.
constexpr std::size_t max_stream_size = std::size_t{64} << 20;
constexpr std::string_view path_separators = "/\\";

std::error_code get_last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void throw_file_error(std::string_view path, std::string_view action, std::error_code cause) {
  throw Error(fmt::format("{}: cannot {}: {}", path, action, cause.message()));
}

/// `mode` is as for `fopen`.
std::FILE* open_file(std::string_view path, const char* mode) {
#ifdef _WIN32
  std::FILE* file = _wfopen(to_native_path(path).c_str(), to_native_path(mode).c_str());
#else
  std::FILE* file = std::fopen(to_native_path(path).c_str(), mode);
#endif
  if (file == nullptr) throw_file_error(path, mode[0] == 'r' ? "open" : "write", get_last_error());
  return file;
}

auto open_for_reading(std::string_view path) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  return std::unique_ptr<std::FILE, decltype(close)>(open_file(path, "rb"));
}

bool is_absolute(std::string_view path) {
  return path.starts_with('/') || (path.size() > 2 && path[1] == ':' && path[2] == '/');
}

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace

fs::path to_native_path(std::string_view path) {
  try {
    return std::u8string(path.begin(), path.end());
  } catch (const fs::filesystem_error&) {
    throw Error(fmt::format("{}: the path is not UTF-8", path));
  }
}

void check_file_size(std::string_view path, std::uint64_t size, std::size_t limit) {
  if (size > limit) throw Error(fmt::format("{}: the file is larger than the limit of {} bytes", path, limit));
}

std::vector<std::byte> read_file(std::string_view path, std::size_t limit) {
  OutputGuard::check_input(path);
  const auto file = open_for_reading(path);
  const std::optional<FileStamp> stamp = get_file_stamp(path);
  if (!stamp) limit = std::min(limit, max_stream_size);
  const std::uint64_t expected_size = stamp.value_or(FileStamp{}).size;
  check_file_size(path, expected_size, limit);

  // A pipe has no size, and a file may grow, so only a short read marks the end.
  std::vector<std::byte> bytes(static_cast<std::size_t>(expected_size) + 1);
  std::size_t size = 0;
  while ((size += std::fread(bytes.data() + size, 1, bytes.size() - size, file.get())) == bytes.size()) {
    check_file_size(path, size, limit);
    bytes.resize(size + std::min(size + 4096, limit - size + 1));
  }
  if (std::ferror(file.get()) != 0) throw_file_error(path, "read", get_last_error());
  bytes.resize(size);
  return bytes;
}

std::vector<std::byte> read_file_prefix(std::string_view path, std::size_t byte_count) {
  std::vector<std::byte> bytes(byte_count);
  bytes.resize(std::fread(bytes.data(), 1, byte_count, open_for_reading(path).get()));
  return bytes;
}

std::string_view as_text(std::span<const std::byte> bytes) {
  std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  return text;
}

void OutputFile::FileCloser::operator()(std::FILE* file) const { std::fclose(file); }

OutputFile::OutputFile(std::string_view path, Mode mode)
    : path_(path), file_(open_file(path, mode == Mode::append ? "ab" : "wb")) {}

void OutputFile::write(std::span<const std::byte> bytes) {
  LUTIN_ASSERT(file_ != nullptr);
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
    throw_file_error(path_, "write", get_last_error());
}

void OutputFile::flush() {
  LUTIN_ASSERT(file_ != nullptr);
  if (std::fflush(file_.get()) != 0) throw_file_error(path_, "write", get_last_error());
}

void OutputFile::write_trailer(std::string_view text) {
  write(text);
  flush();
  if (std::fseek(file_.get(), -static_cast<long>(text.size()), SEEK_CUR) != 0)
    throw_file_error(path_, "write", get_last_error());
}

void OutputFile::close() {
  if (file_ && std::fclose(file_.release()) != 0) throw_file_error(path_, "write", get_last_error());
}

void write_file(std::string_view path, std::span<const std::byte> bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.close();
}

void rename_file(std::string_view source, std::string_view target) {
  std::error_code error;
  fs::rename(to_native_path(source), to_native_path(target), error);
  if (error) throw_file_error(target, "write", error);
}

void remove_file(std::string_view path) {
  std::error_code ignored;
  fs::remove(to_native_path(path), ignored);
}

std::string make_absolute_path(std::string_view path) { return to_utf8(fs::absolute(to_native_path(path))); }

std::string resolve_links(std::string_view path) {
  std::error_code error;
  const fs::path resolved = fs::canonical(to_native_path(path), error);
  return error ? std::string(path) : to_utf8(resolved);
}

void create_directories(std::string_view path) {
  std::error_code error;
  if (!path.empty()) fs::create_directories(to_native_path(path), error);
  if (error) throw_file_error(path, "create the directory", error);
}

std::optional<FileStamp> get_file_stamp(std::string_view path) { return get_native_file_stamp(to_native_path(path)); }

std::optional<FileStamp> get_native_file_stamp(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) return std::nullopt;
  const fs::file_time_type modified = fs::last_write_time(file, error);
  if (error) return std::nullopt;
  return FileStamp{static_cast<std::int64_t>(modified.time_since_epoch().count()), size};
}

std::string_view get_parent_directory(std::string_view path) {
  const std::size_t separator_index = path.find_last_of(path_separators);
  if (separator_index == std::string_view::npos) return {};
  return path.substr(0, std::max<std::size_t>(separator_index, 1));
}

std::string_view get_file_name(std::string_view path) { return path.substr(path.find_last_of(path_separators) + 1); }

std::string_view get_file_stem(std::string_view path) {
  const std::string_view name = get_file_name(path);
  return name.substr(0, name.rfind('.'));
}

std::string_view get_file_extension(std::string_view path) {
  return get_file_name(path).substr(get_file_stem(path).size());
}

std::string join_path(std::string_view directory, std::string_view relative) {
  std::string path(relative);
  std::replace(path.begin(), path.end(), '\\', '/');
  if (directory.empty() || is_absolute(path)) return path;
  return fmt::format("{}{}{}", directory, directory.ends_with('/') ? "" : "/", path);
}

std::string normalize_path(std::string_view path) { return to_utf8(to_native_path(path).lexically_normal()); }

}  // namespace lutin::detail
