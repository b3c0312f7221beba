#include "runtime/devtools/tunables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/css.hpp"
#include "core/numbers.hpp"
#include "core/usage_error.hpp"
#include "core/value.hpp"

namespace lutin::detail {
namespace {

using Kind = Value::Kind;

std::string describe_range(const TunableSlot& slot) {
  if (!slot.choices.empty())
    return "one of " + join_names(slot.choices, [](const std::string& choice) { return choice; });
  const Kind kind = slot.value.kind();
  std::string description(describe_kind(kind));
  if (kind != Kind::integer && kind != Kind::number) return description;
  if (slot.min > std::numeric_limits<double>::lowest()) description += fmt::format(" from {}", slot.min);
  if (slot.max < std::numeric_limits<double>::max()) description += fmt::format(" up to {}", slot.max);
  return description;
}

[[noreturn]] void throw_invalid_value(const TunableSlot& slot, std::string_view text) {
  throw Error(fmt::format("{} must be {}, not '{}'", slot.name, describe_range(slot), text));
}

bool is_valid_value(const TunableSlot& slot, const Value& value) {
  const Kind kind = slot.value.kind();
  if (!is_convertible_to(value, kind)) return false;
  if (kind == Kind::boolean) return true;
  if (kind == Kind::text) return slot.choices.empty() || std::ranges::contains(slot.choices, value.text());
  if (!slot.choices.empty()) return value.integer() >= 0 && value.integer() < std::ssize(slot.choices);
  return value.number() >= slot.min && value.number() <= slot.max;
}

std::optional<Value> parse_value(const TunableSlot& slot, const std::string& text) {
  const Kind kind = slot.value.kind();
  if (kind == Kind::text) return text;
  if (!slot.choices.empty()) return std::ranges::find(slot.choices, text) - slot.choices.begin();
  if (kind == Kind::number) return parse_number<double>(text);
  if (kind == Kind::integer) return parse_number<std::int64_t>(text);
  if (is_keyword(text, "true") || text == "1") return true;
  if (is_keyword(text, "false") || text == "0") return false;
  return {};
}

[[noreturn]] void throw_assignment_error(const Assignment& assignment, std::string_view cause) {
  if (assignment.source.empty()) throw UsageError(fmt::format("--set: {}", cause));
  throw Error(fmt::format("{}: {}", assignment.source, cause));
}

void apply_assignment(const Assignment& assignment, TunableSlot& slot) {
  try {
    const auto value = parse_value(slot, assignment.text);
    if (!value || !is_valid_value(slot, *value)) throw_invalid_value(slot, assignment.text);
    slot.assign(*value);
  } catch (const Error& error) {
    throw_assignment_error(assignment, error.what());
  }
}

bool has_same_declaration(const TunableSlot& a, const TunableSlot& b) {
  return a.default_value == b.default_value && a.min == b.min && a.max == b.max && a.choices == b.choices;
}

}  // namespace

void TunableSlot::assign(const Value& new_value) {
  if (!is_valid_value(*this, new_value)) throw_invalid_value(*this, new_value.to_string());
  value = value.kind() == Kind::number ? Value(new_value.number()) : new_value;
}

std::string format_tunable_value(const TunableSlot& slot, const Value& value) {
  const bool is_index = !slot.choices.empty() && value.kind() == Kind::integer;
  return is_index ? slot.choices[value.as<std::size_t>()] : value.to_string();
}

std::shared_ptr<TunableSlot> Tunables::find(std::string_view name) const {
  const auto slot = std::ranges::find(slots_, name, [](const auto& each) -> std::string_view { return each->name; });
  return slot == slots_.end() ? nullptr : *slot;
}

Tunables::Tunables(const std::vector<Assignment>& assignments) {
  for (const Assignment& assignment : assignments) store_assignment(assignment);
}

void Tunables::store_assignment(const Assignment& assignment) {
  std::erase_if(assignments_, [&](const Assignment& stored) { return stored.name == assignment.name; });
  assignments_.push_back(assignment);
}

std::shared_ptr<TunableSlot> Tunables::declare(TunableSlot slot) {
  if (slot.name.empty() || slot.name.find_first_of(" \t\r\n=\"#") != std::string::npos) {
    throw Error(fmt::format("'{}' cannot name a tunable: it must be one word, without =, \" or #", slot.name));
  }
  slot.assign(Value(slot.value));
  std::shared_ptr<TunableSlot> known = find(slot.name);
  if (known && has_same_declaration(*known, slot)) return known;
  if (known) {
    // `slots_` and `known` are two owners, so a third is a Tunable that still exists.
    const bool is_in_use =
        (known.use_count() > 2 || !has_ticked_) && std::ranges::contains(declared_in_tick_, known.get());
    if (is_in_use || known->value.kind() != slot.value.kind())
      throw Error(fmt::format("two tunables with different defaults, ranges or types are named '{}'", slot.name));
  }
  const bool is_assigned = set_initial_value(slot, known != nullptr);
  slot.initial = slot.value;
  if (!is_assigned && on_default_used) on_default_used(slot);
  std::erase(slots_, known);
  declared_in_tick_.push_back(slots_.emplace_back(std::make_shared<TunableSlot>(std::move(slot))).get());
  return slots_.back();
}

bool Tunables::set_initial_value(TunableSlot& slot, bool is_redeclared) const {
  const auto assignment = std::ranges::find(assignments_, slot.name, &Assignment::name);
  const bool has_assignment = assignment != assignments_.end();
  if (has_assignment && !is_redeclared) {
    apply_assignment(*assignment, slot);
    return true;
  }
  const std::optional<Assignment> recorded = take_recorded_default(slot.name);
  if (recorded) apply_assignment(*recorded, slot);
  if (has_assignment && (!recorded || assignment->source.empty())) {
    // The assignment was valid for an earlier declaration, and may be outside the range of this one.
    const std::optional<Value> value = parse_value(slot, assignment->text);
    if (value && is_valid_value(slot, *value)) slot.assign(*value);
  }
  return false;
}

std::optional<Assignment> Tunables::take_recorded_default(const std::string& name) const {
  if (recorded_defaults == nullptr) return std::nullopt;
  const auto first = std::ranges::find(*recorded_defaults, name, &Assignment::name);
  if (first == recorded_defaults->end()) return std::nullopt;
  Assignment assignment = *first;
  if (std::ranges::contains(first + 1, recorded_defaults->end(), name, &Assignment::name))
    recorded_defaults->erase(first);
  return assignment;
}

TunableSlot& Tunables::get_slot(const Assignment& assignment) const {
  if (const auto slot = find(assignment.name)) return *slot;
  throw_assignment_error(assignment, fmt::format("there is no tunable '{}'. The tunables are: {}", assignment.name,
                                                 join_names(slots_, [](const auto& slot) { return slot->name; })));
}

std::vector<Assignment> Tunables::get_pending_assignments() const {
  std::vector<Assignment> pending = assignments_;
  std::erase_if(pending, [&](const Assignment& assignment) { return find(assignment.name) != nullptr; });
  return pending;
}

void Tunables::check_all_declared() const {
  for (const Assignment& assignment : assignments_) {
    if (!assignment.is_optional) static_cast<void>(get_slot(assignment));
  }
}

void Tunables::assign(const Assignment& assignment) {
  if (!assignment.is_optional || find(assignment.name)) {
    TunableSlot& slot = get_slot(assignment);
    const Value previous = slot.value;
    apply_assignment(assignment, slot);
    slot.changed |= slot.value != previous;
  }
  store_assignment(assignment);
}

void Tunables::begin_tick() {
  for (const auto& slot : slots_) slot->changed = false;
  declared_in_tick_.clear();
  has_ticked_ = true;
}

}  // namespace lutin::detail
