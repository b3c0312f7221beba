#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lutin/testing.hpp"

namespace lutin::detail {

/// A command line, and the destination of its messages.
struct Invocation {
  Invocation(const Settings& settings, int argc, const char* const* argv);

  void print_error(std::string_view message) const;
  /// Prints the exception that is being handled, of any type, after `context`. Returns the exit status for it.
  [[nodiscard]] int print_current_exception(std::string_view context = {}) const;
  /// Prints `outcome.output` to standard output, and returns the exit status.
  [[nodiscard]] int print_result(const Outcome& outcome) const;

  std::string name;
  std::vector<std::string> arguments;
  std::string* errors = nullptr;  ///< If set, it replaces standard error.
};

}  // namespace lutin::detail
