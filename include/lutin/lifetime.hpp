#pragma once

#include <memory>
#include <utility>

namespace lutin::detail {

/// A member through which a function detects that a callback destroyed, reassigned or re-entered its object.
///
///     const auto observer = lifetime_.observe();
///     callback();
///     if (observer.expired()) return;  // No member may be accessed.
class Lifetime {
 public:
  class Observer {
   public:
    explicit Observer(std::shared_ptr<const bool> is_expired) : is_expired_(std::move(is_expired)) {}

    [[nodiscard]] bool expired() const { return *is_expired_; }

   private:
    std::shared_ptr<const bool> is_expired_;
  };

  Lifetime() = default;
  Lifetime(const Lifetime& /*other*/) {}
  Lifetime(Lifetime&& other) noexcept { other.restart(); }
  Lifetime& operator=(const Lifetime& other) {
    if (this != &other) restart();
    return *this;
  }
  Lifetime& operator=(Lifetime&& other) noexcept {
    restart();
    other.restart();
    return *this;
  }
  ~Lifetime() { *is_expired_ = true; }

  [[nodiscard]] Observer observe() const { return Observer(is_expired_); }
  /// Whether an Observer exists, which means that the caller is inside a callback.
  [[nodiscard]] bool is_observed() const { return is_expired_.use_count() > 1; }
  /// Expires the existing observers.
  void restart() {
    if (is_observed()) *std::exchange(is_expired_, std::make_shared<bool>(false)) = true;
  }

 private:
  std::shared_ptr<bool> is_expired_ = std::make_shared<bool>(false);
};

}  // namespace lutin::detail
