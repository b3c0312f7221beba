#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace lutin::detail {

/// The maximum nesting depth of JSON values and XML elements.
inline constexpr std::size_t max_nesting_depth = 256;

/// Returns the byte offset at which the JSON `text` first exceeds the depth limit, if it does. The parser has no limit
/// of its own, and is many times slower than this scan.
[[nodiscard]] std::optional<std::size_t> find_excessive_json_nesting(std::string_view text);

}  // namespace lutin::detail
