// Values as JSON, for saves, replays and reports.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lutin/saves.hpp"
#include "lutin/value.hpp"

namespace lutin::detail {

/// A number that is not finite gives null, and bytes that are not UTF-8 give U+FFFD.
[[nodiscard]] std::string to_json(const Value& value);
/// Nothing unless all of `text` is one number, string, true or false.
[[nodiscard]] std::optional<Value> value_from_json(std::string_view text);

[[nodiscard]] std::string to_json(const SaveData& data);
/// Throws Error, naming `path`, if it is no save.
[[nodiscard]] SaveData saves_from_json(std::string_view text, std::string_view path);

/// One transaction in the journal of a save.
struct JournalRecord {
  int version = 1;
  SaveChanges changes;
};

/// One line, with the layout of a save and null for an erased value.
[[nodiscard]] std::string to_json(const JournalRecord& record);
/// `nullopt` unless `text` is one whole record.
[[nodiscard]] std::optional<JournalRecord> journal_record_from_json(std::string_view text);

}  // namespace lutin::detail
