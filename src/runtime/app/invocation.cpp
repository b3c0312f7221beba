#include "runtime/app/invocation.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "core/files.hpp"
#include "core/usage_error.hpp"

namespace lutin::detail {
namespace {

bool print_to(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

}  // namespace

Invocation::Invocation(const Settings& settings, int argc, const char* const* argv)
    : name(argc > 0 ? get_file_name(argv[0]) : settings.title) {
  if (argc > 0) arguments.assign(argv + 1, argv + argc);
}

void Invocation::print_error(std::string_view message) const {
  const std::string line = fmt::format("{}: {}\n", name, message);
  if (errors != nullptr) {
    *errors += line;
  } else {
    print_to(stderr, line);
  }
}

int Invocation::print_current_exception(std::string_view context) const {
  std::string message;
  int status = 1;
  try {
    throw;
  } catch (const UsageError& error) {
    message = error.what();
    status = 2;
  } catch (const std::exception& error) {
    message = error.what();
  } catch (const std::string& text) {
    message = text;
  } catch (const char* text) {
    message = text != nullptr ? text : "a null pointer was thrown";
  } catch (...) {
    message = "an exception that is not a std::exception was thrown";
  }
  print_error(fmt::format("{}{}", context, message));
  return status;
}

int Invocation::print_result(const Outcome& outcome) const {
  if (print_to(stdout, outcome.output)) return outcome.status;
  print_error("cannot write to standard output");
  return 1;
}

}  // namespace lutin::detail
