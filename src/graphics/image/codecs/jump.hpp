#pragma once

#include <array>
#include <csetjmp>
#include <cstdio>

#include "lutin/error.hpp"

namespace lutin::detail {

/// libpng and libjpeg report a failure through a function that must not return, and an exception cannot portably pass
/// through C. This jumps back over their frames, and then throws.
class ErrorJump {
 public:
  /// `calls` must own nothing that has a destructor.
  template <class Calls>
  void run_guarded(Calls calls) {
    if (setjmp(jump_buffer_) != 0) throw Error(message_.data());  // NOLINT(cert-err52-cpp)
    calls();
  }

  [[noreturn]] void fail(const char* message) {
    std::snprintf(message_.data(), message_.size(), "%s", message);
    std::longjmp(jump_buffer_, 1);  // NOLINT(cert-err52-cpp)
  }

 private:
  std::jmp_buf jump_buffer_{};
  std::array<char, 256> message_{};
};

}  // namespace lutin::detail
