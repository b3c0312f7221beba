#pragma once

#include <cstddef>
#include <memory>
#include <utility>

#include "lutin/assert.hpp"
#include "lutin/pool_storage.hpp"

namespace lutin {

/// A fixed-capacity object pool, contiguous and in insertion order. Only constructing or copying a pool
/// allocates. Adding moves no item, and removing moves the later ones.
///
/// A loop over a pool, or the predicate of `remove_if`, may add, remove, clear, or replace the pool. It visits once
/// each item that was there at its start and has not been removed.
template <class T>
class Pool {
 public:
  using Iterator = detail::PoolIterator<T>;
  using ConstIterator = detail::PoolIterator<const T>;

  /// Allocates storage for `capacity` items.
  explicit Pool(std::size_t capacity) : storage_(std::make_shared<detail::PoolStorage<T>>(capacity)) {}
  Pool(const Pool& other) : Pool(other.capacity()) {
    for (const T& item : other) add(item);
  }
  Pool(Pool&& other) noexcept = default;
  Pool& operator=(Pool other) noexcept {
    storage_.swap(other.storage_);
    return *this;
  }
  ~Pool() {
    if (storage_) storage_->detach();
  }

  /// Appends `item` and returns its address, or null if the pool is full.
  T* add(T item) { return full() ? nullptr : &storage_->add(std::move(item)); }
  /// Returns how many items `predicate` selected. The others keep their order. Items stay in the pool while a predicate
  /// runs: what it removes or clears is erased when the outermost `remove_if` returns or throws.
  template <class Predicate>
  std::size_t remove_if(Predicate predicate) {
    const auto storage = storage_;  // `predicate` may destroy the pool.
    return storage ? storage->remove_if(predicate) : 0;
  }
  /// Removes all items.
  void clear() {
    if (storage_) storage_->clear();
  }

  [[nodiscard]] std::size_t size() const { return storage_ ? storage_->items.size() : 0; }
  [[nodiscard]] std::size_t capacity() const { return storage_ ? storage_->capacity : 0; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] bool full() const { return size() == capacity(); }

  /// The item at `index`, which must be < `size()`.
  [[nodiscard]] T& operator[](std::size_t index) {
    LUTIN_ASSERT(index < size());
    return storage_->items[index];
  }
  [[nodiscard]] const T& operator[](std::size_t index) const {
    LUTIN_ASSERT(index < size());
    return storage_->items[index];
  }
  // The iterators are contiguous, and convert to pointers.
  [[nodiscard]] Iterator begin() { return {storage_, 0}; }
  [[nodiscard]] Iterator end() { return {storage_, size()}; }
  [[nodiscard]] ConstIterator begin() const { return {storage_, 0}; }
  [[nodiscard]] ConstIterator end() const { return {storage_, size()}; }

 private:
  std::shared_ptr<detail::PoolStorage<T>> storage_;  ///< Null after a move.
};

}  // namespace lutin
