#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

#include "core/stable_hash.hpp"
#include "lutin/value.hpp"

namespace lutin::detail {

/// The incremental hash of a run's watches and random stream. Recordings hold its values, so it must never change.
class StateHash : public StableHash {
 public:
  void add_value(const Value& value) {
    add(static_cast<std::uint64_t>(value.kind()));
    switch (value.kind()) {
      case Value::Kind::boolean: return add(value.boolean() ? 1 : 0);
      case Value::Kind::integer: return add(value.as<std::uint64_t>());
      case Value::Kind::text: return add_text(value.text());
      // Processors differ in the bits that they give a NaN. Adding zero turns -0 into 0.
      case Value::Kind::number:
        return add(std::isnan(value.number()) ? 1 : std::bit_cast<std::uint64_t>(value.number() + 0.0));
    }
  }

  void add_watch(const NamedValue& watch) {
    add_text(watch.name);
    add_value(watch.value);
  }

  /// The state after a tick: the watches, and the next bits of the random stream.
  void add_state(std::span<const NamedValue> watches, std::uint64_t random_bits) {
    for (const NamedValue& watch : watches) add_watch(watch);
    add(random_bits);
  }
};

}  // namespace lutin::detail
