#pragma once

#include <stdexcept>

namespace lutin {

/// The exception type of every failure that Lutin reports. A message about a file has the form "path:location: cause".
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace lutin
