#include "lutin/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace lutin::detail {

void report_assertion_failure(const char* file, int line, const char* condition) noexcept {
  std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
  std::fflush(stderr);
  std::abort();
}

}  // namespace lutin::detail
