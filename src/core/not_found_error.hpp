#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "lutin/error.hpp"

namespace lutin::detail {

/// Returns the Error for a failed lookup of `name` in `owner`. The message lists the first names of `candidates`.
template <class Candidates, class GetName>
Error make_not_found_error(std::string_view owner, std::string_view kind, std::string_view name,
                           const Candidates& candidates, GetName get_name) {
  constexpr std::size_t max_listed_count = 12;
  std::string message(owner);
  message.append(" has no ").append(kind).append(" \"").append(name).append("\"");
  std::size_t listed_count = 0;
  for (const auto& item : candidates) {
    const std::string candidate_name = std::invoke(get_name, item);
    if (candidate_name.empty()) continue;
    if (listed_count == max_listed_count) return Error(message + ", ...");
    message.append(listed_count++ == 0 ? "; it has \"" : ", \"").append(candidate_name).append("\"");
  }
  return Error(message);
}

}  // namespace lutin::detail
