#pragma once

#include <cstdint>
#include <string_view>

namespace lutin::detail {

/// An incremental hash that is the same on every platform. Recordings and the names of save directories hold its
/// values, so it must never change.
class StableHash {
 public:
  [[nodiscard]] std::uint64_t value() const { return value_; }

  void add(std::uint64_t word) {
    value_ = (value_ ^ word) * 0x9e3779b97f4a7c15;
    value_ ^= value_ >> 29;
  }

  void add_text(std::string_view text) {
    add(text.size());
    for (const char byte : text) add(static_cast<unsigned char>(byte));
  }

 private:
  std::uint64_t value_ = 0x6c7574696e;
};

}  // namespace lutin::detail
