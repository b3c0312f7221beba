#include "lutin/saves.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <utility>

#include "core/value.hpp"
#include "lutin/error.hpp"
#include "runtime/storage/json.hpp"
#include "runtime/storage/save_store.hpp"

namespace lutin {
namespace {

bool round_trips_through_json(const Value& value) { return detail::value_from_json(detail::to_json(value)) == value; }

}  // namespace

Saves::Saves() = default;

Saves::Saves(detail::SaveData data) : data_(std::move(data)) {}

Saves::Saves(std::string_view directory, int version) {
  detail::StoredSave stored = detail::read_save(directory, version);
  if (stored.state == detail::StoredSave::State::damaged) throw Error(stored.damage_message);
  recovery_message_ = detail::describe_recovery(stored);
  data_ = std::move(stored.data);
  store_ = std::make_unique<detail::SaveStore>(directory, detail::SaveData{version, data_.values});
}

Saves::Saves(Saves&& other) noexcept {
  if (other.is_managed_) {
    data_ = other.data_;
  } else {
    swap(other);
  }
}

Saves& Saves::operator=(Saves&& other) noexcept {
  Saves source(std::move(other));
  if (!is_managed_) {
    swap(source);
    return *this;
  }
  // The app's Saves keeps its directory, and takes only the values.
  previous_values_.merge(detail::find_changes(source.all(), all()));
  data_.values = source.all();
  return *this;
}

Saves::~Saves() {
  try {
    write();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cannot save: %s\n", error.what());
  }
}

void Saves::swap(Saves& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(previous_values_, other.previous_values_);
  std::swap(store_, other.store_);
  std::swap(recovery_message_, other.recovery_message_);
}

bool Saves::has(std::string_view name) const { return data_.values.contains(name); }

const Value* Saves::find(std::string_view name, Value::Kind kind) const {
  const Value* value = detail::find_value(data_.values, name);
  if (value != nullptr && !detail::is_convertible_to(*value, kind)) throw_wrong_type(name, detail::describe_kind(kind));
  return value;
}

void Saves::throw_wrong_type(std::string_view name, std::string_view expected) const {
  throw Error(fmt::format("{}: the saved '{}' is {}, which is not {}",
                          detail::get_save_path(store_ ? store_->directory() : ""), name,
                          detail::to_json(data_.values.find(name)->second), expected));
}

void Saves::set(std::string_view name, const Value& value) {
  const Value* previous = detail::find_value(data_.values, name);
  if (previous != nullptr && *previous == value) return;
  if (!round_trips_through_json(name) || !round_trips_through_json(value)) {
    throw Error(fmt::format("cannot save {}: numbers must be finite, and text must be UTF-8", detail::to_json(name)));
  }
  previous_values_.emplace(name, previous != nullptr ? std::optional(*previous) : std::nullopt);
  data_.values.insert_or_assign(std::string(name), value);
}

void Saves::erase(std::string_view name) {
  if (auto erased = data_.values.extract(std::string(name))) previous_values_.emplace(erased.key(), erased.mapped());
}

void Saves::clear() {
  previous_values_.insert(data_.values.begin(), data_.values.end());
  data_.values.clear();
}

detail::SaveChanges Saves::get_changes() const {
  detail::SaveChanges changes;
  for (const auto& [name, previous] : previous_values_) {
    const Value* value = detail::find_value(data_.values, name);
    changes.emplace_hint(changes.end(), name, value != nullptr ? std::optional(*value) : std::nullopt);
  }
  return changes;
}

void Saves::write() {
  if (store_) store_->write(get_changes());
  previous_values_.clear();
}

}  // namespace lutin
