// Assertions check for programming errors, such as a violated precondition. Invalid input throws Error instead.
// This header includes nothing, so that any other header can use it.
#pragma once

namespace lutin::detail {

/// Prints `file`, `line` and `condition` to stderr, and aborts.
[[noreturn, gnu::cold]] void report_assertion_failure(const char* file, int line, const char* condition) noexcept;

}  // namespace lutin::detail

/// `LUTIN_ASSERT(condition)` prints the file, the line and the condition, and aborts, if the condition is false. In a
/// constant expression, a failure is a compile error.
///
/// It is enabled if NDEBUG is not defined or LUTIN_ASSERTIONS is defined. Otherwise the condition is compiled but not
/// evaluated. The macro is variadic so that the condition may contain commas.
#if !defined(NDEBUG) || defined(LUTIN_ASSERTIONS)
#define LUTIN_ASSERT(...)                  \
  (static_cast<bool>(__VA_ARGS__) ? void() \
                                  : ::lutin::detail::report_assertion_failure(__FILE__, __LINE__, #__VA_ARGS__))
#else
#define LUTIN_ASSERT(...) static_cast<void>(false && static_cast<bool>(__VA_ARGS__))
#endif
