#pragma once

#include <utility>

namespace lutin::detail {

/// Assigns `value` to `variable`, and restores the previous value at the end of the scope.
template <class T>
class ScopedValue {
 public:
  ScopedValue(T& variable, T value) : variable_(variable), previous_(std::exchange(variable, std::move(value))) {}
  ScopedValue(const ScopedValue&) = delete;
  ScopedValue& operator=(const ScopedValue&) = delete;
  ~ScopedValue() { variable_ = std::move(previous_); }

 private:
  T& variable_;
  T previous_;
};

}  // namespace lutin::detail
