#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>

namespace lutin::detail {

/// Zero-initialized memory that is aligned to a cache line. Unlike in a vector, pages that are never written are not
/// committed.
class ZeroedMemory {
 public:
  ZeroedMemory() = default;
  explicit ZeroedMemory(std::size_t byte_count)
      : block_(std::calloc(byte_count + cache_line_size, 1)), start_(block_.get()), size_(byte_count) {
    if (!block_) throw std::bad_alloc();
    std::size_t space = byte_count + cache_line_size;
    std::align(cache_line_size, byte_count, start_, space);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(start_);
  }

 private:
  static constexpr std::size_t cache_line_size = 64;

  struct Deleter {
    void operator()(void* block) const { std::free(block); }
  };

  std::unique_ptr<void, Deleter> block_;
  void* start_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace lutin::detail
