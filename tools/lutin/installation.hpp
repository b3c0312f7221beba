#pragma once

#include <filesystem>

namespace lutin::command {

/// The location of this copy of Lutin, either installed or in a build directory.
struct Installation {
  std::filesystem::path prefix;  ///< The prefix that `find_package` searches.
  std::filesystem::path source;
};

/// Throws Error if the executable has been moved out of its installation.
[[nodiscard]] Installation find_installation();

}  // namespace lutin::command
