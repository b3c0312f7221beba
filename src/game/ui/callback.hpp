#pragma once

#include <functional>
#include <memory>
#include <utility>

namespace lutin::detail {

/// Calls `callback` unless it is empty. Its target stays alive, even if it reassigns or destroys `callback`.
inline void invoke_retained(std::function<void()>& callback) {
  // Calling a copy would lose the changes that a mutable lambda makes to its captures.
  struct SharedTarget {
    std::shared_ptr<std::function<void()>> function;
    void operator()() const { (*function)(); }
  };
  if (!callback) return;
  if (callback.target<SharedTarget>() == nullptr)
    callback = SharedTarget{std::make_shared<std::function<void()>>(std::move(callback))};
  const SharedTarget retained = *callback.target<SharedTarget>();
  retained();
}

}  // namespace lutin::detail
