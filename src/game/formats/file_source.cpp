#include "lutin/file_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "core/files.hpp"
#include "core/path_case.hpp"
#include "lutin/error.hpp"

namespace lutin {

// The directories that lead to a document come from the system or the command line, and need not match in case. The
// paths that the document adds to them must.
std::pair<std::string, std::string> FileSource::split_root(std::string_view path) {
  std::string full_path = detail::join_path("", path);
  if (!detail::is_absolute_path(full_path)) return {"", std::move(full_path)};
  static std::mutex root_mutex;
  const std::scoped_lock lock(root_mutex);
  if (root_.empty()) root_ = full_path.substr(0, full_path.rfind('/') + 1);
  const std::string_view common(root_.begin(), std::ranges::mismatch(root_, full_path).in1);
  const std::size_t root_size = common.rfind('/') + 1;
  return {full_path.substr(0, root_size), full_path.substr(root_size)};
}

bool FileSource::has(std::string_view path) {
  const auto [root, relative] = split_root(path);
  return detail::is_file_with_exact_case(root, relative);
}

std::vector<std::byte> FileSource::read(std::string_view path) {
  const auto [root, relative] = split_root(path);
  return detail::read_file_with_exact_case(root, relative);
}

Image FileSource::image(std::string_view path) { return Image::decode(read(path), describe(path)); }

std::string FileSource::describe(std::string_view path) {
  if (has(path)) return std::string(path);
  const auto [root, relative] = split_root(path);
  return detail::describe_path(root, relative);
}

void MemoryFiles::add(std::string_view path, std::span<const std::byte> bytes) {
  files_[detail::normalize_path(path)].assign(bytes.begin(), bytes.end());
}

void MemoryFiles::add(std::string_view path, std::string_view text) { add(path, detail::as_bytes(text)); }

bool MemoryFiles::has(std::string_view path) { return files_.contains(detail::normalize_path(path)); }

std::vector<std::byte> MemoryFiles::read(std::string_view path) {
  const auto file = files_.find(detail::normalize_path(path));
  if (file == files_.end()) throw Error(fmt::format("{}: there is no such file in memory", describe(path)));
  return file->second;
}

std::string MemoryFiles::describe(std::string_view path) {
  if (has(path)) return std::string(path);
  const std::string folded = detail::fold_case(detail::normalize_path(path));
  const auto file = std::ranges::find(files_, folded, [](const auto& item) { return detail::fold_case(item.first); });
  return std::string(path) + (file == files_.end() ? "" : detail::format_case_hint(file->first));
}

}  // namespace lutin
