// Bounds-checked access to the bytes of a sound file. A byte past the end reads as 0.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace lutin::detail {

/// Up to `size` bytes from `offset`.
[[nodiscard]] inline std::string_view slice(std::string_view data, std::uint64_t offset,
                                            std::uint64_t size = UINT64_MAX) {
  data.remove_prefix(static_cast<std::size_t>(std::min<std::uint64_t>(offset, data.size())));
  return data.substr(0, static_cast<std::size_t>(std::min<std::uint64_t>(size, data.size())));
}

[[nodiscard]] inline std::uint8_t read_byte(std::string_view data, std::size_t offset) {
  return offset < data.size() ? static_cast<std::uint8_t>(data[offset]) : 0;
}

[[nodiscard]] inline std::uint64_t read_big_endian(std::string_view data, std::size_t offset, std::size_t size) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < size; ++i) value = value << 8 | read_byte(data, offset + i);
  return value;
}

[[nodiscard]] inline std::uint64_t read_little_endian(std::string_view data, std::size_t offset, std::size_t size) {
  std::uint64_t value = 0;
  for (std::size_t i = size; i-- > 0;) value = value << 8 | read_byte(data, offset + i);
  return value;
}

}  // namespace lutin::detail
