#pragma once

#include <exception>
#include <string>

#include "lutin/error.hpp"

namespace lutin::detail {

/// The message for the exception that is being handled, which the loader of `path` threw. It may be of any type.
[[nodiscard]] inline std::string describe_load_failure(const std::string& path) {
  try {
    throw;
  } catch (const Error& error) {
    return *error.what() != '\0' ? error.what() : path + ": the loader failed";
  } catch (const std::exception& error) {
    return path + ": " + error.what();
  } catch (...) {
    return path + ": the loader threw an exception that is not a std::exception";
  }
}

}  // namespace lutin::detail
