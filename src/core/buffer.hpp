#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

#include "lutin/assert.hpp"

namespace lutin::detail {

/// A dynamic array of trivially copyable elements that leaves new ones uninitialized, for arrays that are refilled
/// every frame.
template <class T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool full() const { return size_ == capacity_; }
  [[nodiscard]] T* data() { return items_.get(); }
  [[nodiscard]] const T* data() const { return items_.get(); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }
  [[nodiscard]] T& operator[](std::size_t index) {
    LUTIN_ASSERT(index < size_);
    return data()[index];
  }
  [[nodiscard]] const T& operator[](std::size_t index) const {
    LUTIN_ASSERT(index < size_);
    return data()[index];
  }

  void clear() { size_ = 0; }
  void resize(std::size_t size) {
    reserve(size);
    size_ = size;
  }
  void reserve(std::size_t capacity) {
    if (capacity > capacity_) [[unlikely]] {
      grow(capacity);
    }
  }
  T& append() {
    reserve(size_ + 1);
    return data()[size_++];
  }
  void push_back(T item) { append() = item; }
  /// Appends `count` uninitialized elements, and returns a pointer to the first.
  T* extend(std::size_t count) {
    resize(size_ + count);
    return data() + (size_ - count);
  }
  [[nodiscard]] T& back() {
    LUTIN_ASSERT(!empty());
    return data()[size_ - 1];
  }
  [[nodiscard]] const T& back() const {
    LUTIN_ASSERT(!empty());
    return data()[size_ - 1];
  }

 private:
  static constexpr std::align_val_t alignment{64};

  struct Deleter {
    void operator()(T* items) const { ::operator delete(items, alignment); }
  };

  [[gnu::noinline]] void grow(std::size_t capacity) {
    capacity = std::max(capacity, 2 * capacity_);
    std::unique_ptr<T, Deleter> new_items(static_cast<T*>(::operator new(capacity * sizeof(T), alignment)));
    std::copy(begin(), end(), new_items.get());
    items_ = std::move(new_items);
    capacity_ = capacity;
  }

  std::unique_ptr<T, Deleter> items_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace lutin::detail
