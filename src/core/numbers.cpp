#include "core/numbers.hpp"

#include <fast_float/fast_float.h>

namespace lutin::detail {

std::from_chars_result read_number(const char* first, const char* last, double& number) {
  const auto [end, error] = fast_float::from_chars(first, last, number);
  return {end, error};
}

}  // namespace lutin::detail
