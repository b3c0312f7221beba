#include "core/path_case.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <utility>

#include "core/native_path.hpp"
#include "core/utf8.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

namespace fs = std::filesystem;

char32_t fold_character(char32_t c) {
  const auto is_in = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  if (is_in('A', 'Z') || (is_in(0xc0, 0xde) && c != 0xd7) || is_in(0x391, 0x3ab) || is_in(0x410, 0x42f)) return c + 32;
  if (is_in(0x400, 0x40f)) return c + 80;
  // In Latin Extended-A, each capital is followed by its small letter.
  if (is_in(0x100, 0x12f) || is_in(0x132, 0x137) || is_in(0x14a, 0x177)) return c | 1;
  if (is_in(0x139, 0x148) || is_in(0x179, 0x17e)) return c + c % 2;
  return c;
}

/// Caches directory listings, so that looking up each of N files does not list their directory N times.
class DirectoryCache {
 public:
  /// `name` if `directory` has that entry, or else the first entry that differs only in case.
  std::optional<std::string> find_entry(const std::string& directory, std::string_view name) {
    const fs::path path = to_native_path(directory.empty() ? "." : directory);
    std::error_code error;
    const fs::file_time_type modified = fs::last_write_time(path, error);
    if (error) return std::nullopt;
    const std::scoped_lock lock(mutex_);
    if (entry_count_ > max_entry_count) {
      listings_.clear();
      entry_count_ = 0;
    }
    const auto [iterator, is_new] = listings_.try_emplace(directory);
    Listing& listing = iterator->second;
    const std::pair<std::string, std::string> key(fold_case(name), name);
    if (is_new || listing.modified != modified || (listing.may_be_stale && !listing.entries.contains(key))) {
      entry_count_ -= listing.entries.size();
      listing = list_directory(path, modified);
      entry_count_ += listing.entries.size() + (is_new ? 1 : 0);
    }
    if (listing.entries.contains(key)) return key.second;
    const auto entry = listing.entries.lower_bound({key.first, ""});
    if (entry == listing.entries.end() || entry->first != key.first) return std::nullopt;
    return entry->second;
  }

 private:
  static constexpr std::size_t max_entry_count = 200'000;

  struct Listing {
    std::set<std::pair<std::string, std::string>> entries;  ///< The folded name, and the name.
    fs::file_time_type modified;
    bool may_be_stale = false;  ///< It was made so soon after a change that another could have the same timestamp.
  };

  static Listing list_directory(const fs::path& path, fs::file_time_type modified) {
    constexpr std::chrono::seconds timestamp_resolution(2);  // FAT's, which is the coarsest.
    Listing listing{
        .modified = modified,
        .may_be_stale = std::chrono::abs(fs::file_time_type::clock::now() - modified) < timestamp_resolution};
    std::error_code error;
    for (fs::directory_iterator entry(path, error); entry != fs::directory_iterator(); entry.increment(error)) {
      const std::u8string utf8 = entry->path().filename().u8string();
      std::string name(utf8.begin(), utf8.end());
      listing.entries.emplace(fold_case(name), name);
    }
    return listing;
  }

  std::mutex mutex_;
  std::map<std::string, Listing> listings_;
  std::size_t entry_count_ = 0;
};

bool has_entry(const std::string& directory, std::string_view name) {
  std::error_code error;
  return fs::exists(to_native_path(join_path(directory, name)), error);
}

/// Proves with two lookups, and no listing, that `name` exists in a directory that is case-sensitive.
bool is_case_sensitive_entry(const std::string& directory, std::string_view name) {
  std::string swapped(name);
  for (char& c : swapped) {
    if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')) c ^= 0x20;
  }
  if (swapped == name && std::ranges::all_of(name, [](char c) { return (c & 0x80) == 0; })) return true;
  return !has_entry(directory, swapped) && has_entry(directory, name);
}

std::optional<std::string> find_case_mismatch(std::string_view root, std::string_view relative) {
  std::string stored = find_stored_spelling(root, relative);
  if (stored == join_path("", relative) || !is_file(join_path(root, stored))) return std::nullopt;
  return stored;
}

}  // namespace

std::string fold_case(std::string_view text) {
  std::string folded;
  for (std::size_t offset = 0; offset < text.size();)
    append_utf8(fold_character(decode_code_point(text, offset)), folded);
  return folded;
}

bool is_absolute_path(std::string_view path) { return join_path(".", path) == join_path("", path); }

std::string find_stored_spelling(std::string_view root, std::string_view relative) {
  static DirectoryCache cache;
  std::string path = join_path("", relative);
  // An absolute path holds only on the computer where it was written, so only its file name is checked.
  for (std::size_t start = is_absolute_path(path) ? path.rfind('/') + 1 : 0; start < path.size();) {
    const std::size_t size = std::min(path.find('/', start), path.size()) - start;
    const std::string directory = join_path(root, std::string_view(path).substr(0, start));
    std::string name = path.substr(start, size);
    if (!is_case_sensitive_entry(directory, name)) name = cache.find_entry(directory, name).value_or(name);
    path.replace(start, size, name);
    start += name.size() + 1;
  }
  return path;
}

bool is_file_with_exact_case(std::string_view root, std::string_view relative) {
  return is_file(join_path(root, relative)) && !find_case_mismatch(root, relative);
}

std::vector<std::byte> read_file_with_exact_case(std::string_view root, std::string_view relative) {
  const std::string path = join_path(root, relative);
  if (const std::optional<std::string> stored = find_case_mismatch(root, relative))
    throw Error(fmt::format("{}: cannot open: there is no such file{}", path, format_case_hint(*stored)));
  return read_file(path);
}

std::string describe_path(std::string_view root, std::string_view relative) {
  const std::optional<std::string> stored = find_case_mismatch(root, relative);
  return join_path(root, relative) + (stored ? format_case_hint(*stored) : "");
}

std::string format_case_hint(std::string_view stored_path) {
  return fmt::format(" (names are case-sensitive, and the file is \"{}\")", stored_path);
}

}  // namespace lutin::detail
