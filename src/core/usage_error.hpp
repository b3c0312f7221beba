#pragma once

#include "lutin/error.hpp"

namespace lutin::detail {

/// An invalid command line, for which the exit status is 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

}  // namespace lutin::detail
