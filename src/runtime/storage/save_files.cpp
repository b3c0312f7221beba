#include "runtime/storage/save_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/files.hpp"
#include "lutin/error.hpp"
#include "runtime/storage/json.hpp"
#include "system/platform/directory_lock.hpp"
#include "system/platform/system.hpp"

namespace lutin::detail {
namespace {

using State = StoredSave::State;

constexpr std::string_view save_name = "save.json";
constexpr std::string_view backup_name = "save.json.backup";
constexpr std::string_view journal_name = "changes.jsonl";

/// A browser stores each value atomically, and a backup would use half of its small quota.
constexpr bool keeps_backup = !in_browser;

/// The journal has a directory, and so a lock, of its own: an append never waits for a checkpoint's fsync.
std::string get_journal_directory(std::string_view directory) { return join_path(directory, "journal"); }

std::string get_journal_path(std::string_view directory) {
  return join_path(get_journal_directory(directory), journal_name);
}

std::string read_bytes(const std::string& path, std::size_t limit) {
  const std::vector<std::byte> bytes = read_file(path, limit);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string read_journal(std::string_view directory) {
  const std::string path = get_journal_path(directory);
  return may_exist(path) ? read_bytes(path, max_file_size) : "";
}

/// Includes no partial record of an append that is in progress.
std::string read_journal_under_lock(std::string_view directory) {
  if (!may_exist(get_journal_path(directory))) return {};
  const DirectoryLock lock(get_journal_directory(directory));
  return read_journal(directory);
}

/// A line that is not a whole record is the remainder of an append that failed or was interrupted.
void apply_journal(SaveData& data, std::string_view journal) {
  while (!journal.empty()) {
    const std::string_view line = journal.substr(0, journal.find('\n'));
    journal.remove_prefix(std::min(journal.size(), line.size() + 1));
    const std::optional<JournalRecord> record = journal_record_from_json(line);
    if (!record || record->version < data.version) continue;
    data.version = record->version;
    apply_changes(data.values, record->changes);
  }
}

void remove_journal_prefix(std::string_view directory, std::size_t byte_count) {
  if (byte_count == 0) return;
  const DirectoryLock lock(get_journal_directory(directory));
  const std::string journal = read_journal(directory);
  const std::string_view remainder = std::string_view(journal).substr(std::min(byte_count, journal.size()));
  lock.replace(journal_name, remainder, DirectoryLock::Durability::process_exit);
}

/// Reads save.json, or else its backup, without the journal.
StoredSave read_checkpoint(std::string_view directory) {
  const std::string path = get_save_path(directory);
  if (!may_exist(path)) return {.state = State::missing, .data = {.version = 0}};
  const std::vector<std::byte> bytes = read_file(path, max_document_size);
  StoredSave stored{.state = State::damaged, .data = {.version = 0}};
  try {
    return {.state = State::intact, .data = saves_from_json(as_text(bytes), path)};
  } catch (const Error& error) {
    stored.damage_message = error.what();
  }
  try {
    const std::string backup_path = join_path(directory, backup_name);
    stored.data = saves_from_json(as_text(read_file(backup_path, max_document_size)), backup_path);
    stored.state = State::recovered;
  } catch (const Error&) {
    stored.damage_message += ", and it has no usable backup";
  }
  return stored;
}

void check_version(const SaveData& data, int version, std::string_view directory) {
  if (data.version <= version) return;
  throw Error(fmt::format("{}: a later version of the game saved this (version {}, and this one reads up to {})",
                          get_save_path(directory), data.version, version));
}

void keep_damaged_file(const DirectoryLock& lock, std::string_view directory, std::string_view file_name) {
  if (!is_file(join_path(directory, file_name))) return;
  const std::string content = read_bytes(join_path(directory, file_name), max_document_size);
  for (int number = 1;; ++number) {
    const std::string name = fmt::format("{}.damaged-{}", file_name, number);
    const std::string path = join_path(directory, name);
    if (!may_exist(path)) return lock.replace(name, content);
    if (read_bytes(path, max_document_size) == content) return;
  }
}

}  // namespace

const Value* find_value(const SavedValues& values, std::string_view name) {
  const auto found = values.find(name);
  return found != values.end() ? &found->second : nullptr;
}

void apply_changes(SavedValues& values, const SaveChanges& changes) {
  for (const auto& [name, value] : changes) {
    if (value) {
      values.insert_or_assign(name, *value);
    } else {
      values.erase(name);
    }
  }
}

SaveChanges find_changes(const SavedValues& from, const SavedValues& to) {
  SaveChanges changes;
  for (const auto& [name, value] : to) {
    const Value* previous = find_value(from, name);
    if (previous == nullptr || *previous != value) changes.emplace(name, value);
  }
  for (const auto& [name, value] : from) {
    if (!to.contains(name)) changes.emplace(name, std::nullopt);
  }
  return changes;
}

std::string get_save_path(std::string_view directory) { return join_path(directory, save_name); }

bool has_save(std::string_view directory) {
  return may_exist(get_save_path(directory)) || may_exist(get_journal_path(directory));
}

StoredSave read_save(std::string_view directory, int version) {
  // Reading takes no lock, so that a read-only directory works. It is repeated if a checkpoint intervenes.
  for (;;) {
    const std::optional<FileStamp> stamp = get_file_stamp(get_save_path(directory));
    StoredSave stored = read_checkpoint(directory);
    const std::string journal = read_journal(directory);
    if (stamp != get_file_stamp(get_save_path(directory))) continue;
    apply_journal(stored.data, journal);
    const bool has_checkpoint = stored.state == State::intact || stored.state == State::recovered;
    if (!has_checkpoint && stored.data.values.empty()) stored.data.version = version;
    check_version(stored.data, version, directory);
    return stored;
  }
}

std::string describe_recovery(const StoredSave& stored) {
  if (stored.damage_message.empty()) return {};
  const std::string_view result =
      stored.state == State::recovered ? "The last good copy was loaded" : "A new save was started";
  return fmt::format("The save was damaged. {}, and the damaged file is kept.\n{}", result, stored.damage_message);
}

void append_to_journal(std::string_view directory, const SaveChanges& changes, int version) {
  // The leading line feed separates this record from an interrupted one.
  const std::string line = "\n" + to_json(JournalRecord{version, changes});
  const std::uint64_t journal_size = get_file_stamp(get_journal_path(directory)).value_or(FileStamp{}).size;
  check_file_size(get_journal_path(directory), journal_size + line.size());
  create_directories(get_journal_directory(directory));
  DirectoryLock(get_journal_directory(directory)).append(journal_name, line);
}

SavedValues write_checkpoint(std::string_view directory, const SaveChanges& changes, const SaveData& fallback) {
  create_directories(directory);
  const DirectoryLock lock(directory);
  StoredSave stored = read_checkpoint(directory);
  check_version(stored.data, fallback.version, directory);
  std::string journal = read_journal_under_lock(directory);
  if (!journal.empty() && !changes.empty()) {
    // Otherwise a crash before the journal is trimmed would apply its older values over `changes`.
    append_to_journal(directory, changes, fallback.version);
    journal = read_journal_under_lock(directory);
  }
  SaveData& merged = stored.data;
  if (stored.state != State::intact) merged = fallback;
  apply_changes(merged.values, changes);
  apply_journal(merged, journal);
  check_version(merged, fallback.version, directory);
  merged.version = fallback.version;

  const std::string text = to_json(merged);
  if (text.size() > max_document_size) throw Error(fmt::format("{}: a save may hold at most 64 MiB", directory));
  if (!stored.damage_message.empty()) keep_damaged_file(lock, directory, save_name);
  if (stored.state == State::damaged) keep_damaged_file(lock, directory, backup_name);
  lock.replace(save_name, text);
  // The journal is trimmed last, so that the backup and the journal together are always complete too.
  if (keeps_backup) lock.replace(backup_name, text);
  remove_journal_prefix(directory, journal.size());
  return std::move(merged.values);
}

}  // namespace lutin::detail
