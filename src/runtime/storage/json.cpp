#include "runtime/storage/json.hpp"

#include <fmt/core.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "core/nesting.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

using Json = nlohmann::json;

Json to_json_node(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::boolean: return value.boolean();
    case Value::Kind::integer: return value.integer();
    case Value::Kind::number: return value.number();
    case Value::Kind::text: return value.text();
  }
  return {};
}

std::optional<Value> to_value(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_number_unsigned() && json.get<std::uint64_t>() > std::numeric_limits<std::int64_t>::max()) return {};
  if (json.is_number_integer()) return json.get<std::int64_t>();
  if (json.is_number()) return json.get<double>();
  return {};
}

bool has_save_layout(Json& json) {
  return json.is_object() && json["values"].is_object() && json["version"].is_number_integer();
}

bool has_valid_version(Json& json) {
  return json["version"] >= 0 && json["version"] <= std::numeric_limits<int>::max();
}

[[noreturn]] void throw_damaged(std::string_view path, std::string_view cause) {
  throw Error(fmt::format("{}: the save is damaged: {}", path, cause));
}

}  // namespace

std::string to_json(const Value& value) {
  return to_json_node(value).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<Value> value_from_json(std::string_view text) {
  return find_excessive_json_nesting(text) ? std::nullopt : to_value(Json::parse(text, nullptr, false));
}

std::string to_json(const SaveData& data) {
  Json values = Json::object();
  for (const auto& [name, value] : data.values) values[name] = to_json_node(value);
  return Json{{"version", data.version}, {"values", values}}.dump(2) + "\n";
}

SaveData saves_from_json(std::string_view text, std::string_view path) {
  if (find_excessive_json_nesting(text))
    throw_damaged(path, fmt::format("values are nested past the limit of {} deep", max_nesting_depth));
  Json json;
  try {
    json = Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw_damaged(path, message.substr(message.find("] ") + 2, 200));
  }
  if (!has_save_layout(json)) throw_damaged(path, R"(it needs a whole number "version" and an object "values")");
  if (!has_valid_version(json)) throw_damaged(path, "its version is out of range");
  SaveData data{.version = json["version"].get<int>()};
  for (const auto& [name, node] : json["values"].items()) {
    const auto value = to_value(node);
    if (!value) throw_damaged(path, fmt::format("'{}' is not a number, text, true or false", name));
    data.values.emplace(name, *value);
  }
  return data;
}

std::string to_json(const JournalRecord& record) {
  Json values = Json::object();
  for (const auto& [name, value] : record.changes) values[name] = value ? to_json_node(*value) : Json();
  return Json{{"version", record.version}, {"values", values}}.dump();
}

std::optional<JournalRecord> journal_record_from_json(std::string_view text) {
  if (find_excessive_json_nesting(text)) return std::nullopt;
  Json json = Json::parse(text, nullptr, false);
  if (!has_save_layout(json) || !has_valid_version(json)) return std::nullopt;
  JournalRecord record{.version = json["version"].get<int>()};
  for (const auto& [name, value] : json["values"].items()) record.changes.emplace(name, to_value(value));
  return record;
}

}  // namespace lutin::detail
