#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace lutin::detail {

/// A cache keyed by text. It evicts every entry once it exceeds `max_bytes`. That costs an occasional slow frame, but a
/// lookup needs no LRU bookkeeping.
template <class Value>
class TextCache {
 public:
  explicit TextCache(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  [[nodiscard]] const Value* find(std::string_view text) const {
    const auto found = values_.find(text);
    return found == values_.end() ? nullptr : &found->second;
  }

  /// Inserts `value`, which owns `bytes` of heap memory. The result is valid until the next `add`.
  const Value& add(std::string_view text, Value value, std::size_t bytes) {
    if (bytes_ > max_bytes_) {
      values_.clear();
      bytes_ = 0;
    }
    bytes_ += bytes + text.size() + sizeof(Value) + 64;
    return values_.emplace(text, std::move(value)).first->second;
  }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::unordered_map<std::string, Value, Hash, std::equal_to<>> values_;
  std::size_t bytes_ = 0;
  std::size_t max_bytes_;
};

}  // namespace lutin::detail
