#include "runtime/replay/replay_verifier.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/numbers.hpp"

namespace lutin::detail {
namespace {

/// Numbers need only agree to a millionth, since people type them.
bool matches_text(const Value& value, const std::string& text) {
  if (value.kind() != Value::Kind::number) return value.to_string() == text;
  const auto number = parse_number<double>(text);
  return number && std::abs(value.number() - *number) <= 1e-6;
}

}  // namespace

bool update_watch_list(WatchList& list, const Watches& watches) {
  if (std::ranges::equal(list.names, watches.all(), {}, {}, &NamedValue::name)) return false;
  list.names.resize(watches.all().size());
  std::ranges::transform(watches.all(), list.names.begin(), &NamedValue::name);
  return true;
}

bool ReplayVerifier::accept(const ReplayEvent& event) {
  if (const auto* checkpoint = std::get_if<Checkpoint>(&event)) {
    expected_hash_ = checkpoint->hash;
  } else if (const auto* expectation = std::get_if<Expectation>(&event)) {
    expectations_.push_back(*expectation);
  } else if (const auto* list = std::get_if<WatchList>(&event)) {
    recorded_list_ = *list;
    needs_matching_ = true;
  } else {
    return false;
  }
  return true;
}

void ReplayVerifier::match_watches() {
  // Watches with the same name are matched in order.
  std::multimap<std::string_view, std::size_t> unmatched;
  for (std::size_t index = 0; index < published_list_.names.size(); ++index)
    unmatched.emplace(published_list_.names[index], index);
  watch_indices_.clear();
  for (const std::string& name : recorded_list_->names) {
    const auto match = unmatched.lower_bound(name);
    if (match != unmatched.end() && match->first == name) {
      watch_indices_.push_back(unmatched.extract(match).mapped());
    } else if (!missing_watch_) {
      missing_watch_ = name;
    }
  }
  needs_matching_ = false;
}

void ReplayVerifier::add_state(const Watches& watches, std::uint64_t random_bits) {
  if (!recorded_list_) return hash_.add_state(watches.all(), random_bits);
  if (update_watch_list(published_list_, watches) || needs_matching_) match_watches();
  for (const std::size_t index : watch_indices_) hash_.add_watch(watches.all()[index]);
  hash_.add(random_bits);
}

void ReplayVerifier::verify(const Watches& watches, std::int64_t tick) {
  for (const Expectation& expected : std::exchange(expectations_, {})) {
    try {
      const Value& value = watches[expected.name];
      if (!matches_text(value, expected.text))
        throw Error(fmt::format("{} is {}, not {}", expected.name, value.to_string(), expected.text));
    } catch (const Error& error) {
      throw Divergence(fmt::format("{}: after tick {}, {}", expected.source, tick, error.what()));
    }
  }
  const std::optional<std::uint64_t> expected = std::exchange(expected_hash_, std::nullopt);
  if (!expected) return;
  if (*expected != hash_.value()) {
    const std::string cause = missing_watch_
                                  ? fmt::format("the watch '{}' was not published", *missing_watch_)
                                  : fmt::format("the state hash is {:016x}, not {:016x}", hash_.value(), *expected);
    throw Divergence(
        fmt::format("{}: the run diverges from the replay at tick {} ({}; {} ticks are known to agree). To play it "
                    "anyway, delete its hash lines.",
                    name_, tick, cause, verified_tick_count_));
  }
  verified_tick_count_ = tick + 1;
}

}  // namespace lutin::detail
