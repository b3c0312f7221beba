// The files of one save directory. docs/saves.md describes them.
//
// Changes are appended to a journal, which is cheap enough for every tick. A checkpoint merges the journal into
// save.json. Applying a journal twice gives the same values as applying it once, so a crash at any point of a
// checkpoint loses nothing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "lutin/saves.hpp"

namespace lutin::detail {

struct StoredSave {
  enum class State : std::uint8_t {
    missing,
    intact,
    recovered,  ///< save.json is damaged, and `data` comes from the backup.
    damaged,    ///< save.json is damaged, and there is no usable backup.
  };

  State state = State::missing;
  SaveData data;  ///< With the journal applied.
  std::string damage_message;
};

/// Null if `values` has no such `name`.
[[nodiscard]] const Value* find_value(const SavedValues& values, std::string_view name);
void apply_changes(SavedValues& values, const SaveChanges& changes);
/// The changes that turn `from` into `to`.
[[nodiscard]] SaveChanges find_changes(const SavedValues& from, const SavedValues& to);

/// The path of save.json in `directory`.
[[nodiscard]] std::string get_save_path(std::string_view directory);
[[nodiscard]] bool has_save(std::string_view directory);

/// Changes no file. Throws Error if a file cannot be read, or if the save's version is later than `version`.
[[nodiscard]] StoredSave read_save(std::string_view directory, int version);
/// A message for the player. It is empty unless save.json is damaged.
[[nodiscard]] std::string describe_recovery(const StoredSave& stored);

/// When this returns, `changes` survive the end of the process. Throws Error on failure.
void append_to_journal(std::string_view directory, const SaveChanges& changes, int version);

/// Merges the journal and then `changes` into save.json, stamps it with the version of `fallback`, and returns its
/// values. `fallback` replaces a save.json that is missing or damaged, and a damaged one is kept under another name.
/// When this returns, the values survive a power failure. Throws Error on failure.
SavedValues write_checkpoint(std::string_view directory, const SaveChanges& changes, const SaveData& fallback);

}  // namespace lutin::detail
