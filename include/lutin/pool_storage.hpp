// The storage and iterator of Pool.
//
// Each item has a serial number, which increases along the array. An iterator remembers its item's, and so finds its
// index again after a removal has shifted the items.
#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace lutin::detail {

/// The part of a pool's storage that does not depend on the item type.
struct PoolIndex {
  std::vector<std::uint64_t> serials = {0};  ///< One for each item, and then the next item's.
  std::uint64_t revision = 0;                ///< Changes whenever indices do.
  bool is_detached = false;                  ///< The pool is gone, and only iterators keep the items alive.

  /// The index of the first item whose serial number is >= `serial`. Once detached, 0, which ends every loop.
  [[nodiscard]] std::size_t find_index(std::uint64_t serial) const;

  void detach() {
    is_detached = true;
    ++revision;
  }
};

template <class T>
class PoolStorage : public PoolIndex {
 public:
  explicit PoolStorage(std::size_t max_size) : capacity(max_size) {
    items.reserve(capacity);
    serials.reserve(capacity + 1);
    is_removed_.resize(capacity);
  }

  T& add(T&& item) {
    T& added = items.emplace_back(std::move(item));
    serials.push_back(serials.back() + 1);
    return added;
  }

  template <class Predicate>
  std::size_t remove_if(Predicate& predicate) {
    std::size_t removed_count = 0;
    ++removal_depth_;
    try {
      for (std::size_t index = 0, count = items.size(); index < count && !is_detached; ++index) {
        if (is_removed_[index] != 0 || !predicate(items[index])) continue;
        mark_removed(index);
        ++removed_count;
      }
    } catch (...) {
      end_removal();
      throw;
    }
    end_removal();
    return removed_count;
  }

  void clear() {
    if (removal_depth_ == 0) return truncate(0);
    for (std::size_t index = 0; index < items.size(); ++index) mark_removed(index);
  }

  std::vector<T> items;
  std::size_t capacity;

 private:
  static constexpr std::size_t no_index = SIZE_MAX;

  void mark_removed(std::size_t index) {
    is_removed_[index] = 1;
    if (index < first_removed_) first_removed_ = index;
  }

  void end_removal() {
    if (--removal_depth_ > 0 || first_removed_ == no_index || is_detached) return;
    std::size_t kept_count = std::exchange(first_removed_, no_index);
    for (std::size_t index = kept_count; index < items.size(); ++index) {
      if (std::exchange(is_removed_[index], 0) != 0) continue;
      items[kept_count] = std::move(items[index]);
      serials[kept_count++] = serials[index];
    }
    truncate(kept_count);
  }

  void truncate(std::size_t size) {
    serials[size] = serials.back();
    serials.resize(size + 1);
    ++revision;
    while (items.size() > size) items.pop_back();
  }

  std::vector<std::uint8_t> is_removed_;
  std::size_t first_removed_ = no_index;
  int removal_depth_ = 0;  ///< The calls of `remove_if` on the stack.
};

/// A contiguous iterator that stays valid across removals, and keeps the storage alive.
template <class T>
class PoolIterator {
  using Storage = PoolStorage<std::remove_const_t<T>>;

 public:
  using iterator_concept = std::contiguous_iterator_tag;
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  PoolIterator() = default;
  PoolIterator(std::shared_ptr<Storage> storage, std::size_t index) : storage_(std::move(storage)) { seek(index); }
  template <class Mutable>
    requires std::same_as<const Mutable, T> && (!std::same_as<Mutable, T>)
  PoolIterator(const PoolIterator<Mutable>& other) : PoolIterator(other.storage_, other.get_index()) {}

  operator T*() const { return storage_ ? storage_->items.data() + get_index() : nullptr; }
  T* operator->() const { return *this; }
  T& operator*() const { return storage_->items[get_index()]; }

  PoolIterator& operator++() {
    // If the current item was removed, its successor already has its index.
    seek(storage_->revision == revision_ ? index_ + 1 : storage_->find_index(serial_ + 1));
    return *this;
  }
  PoolIterator& operator--() { return *this -= 1; }
  PoolIterator operator++(int) {
    PoolIterator before = *this;
    ++*this;
    return before;
  }
  PoolIterator operator--(int) { return std::exchange(*this, *this - 1); }
  PoolIterator& operator+=(difference_type offset) {
    seek(get_index() + static_cast<std::size_t>(offset));
    return *this;
  }
  PoolIterator& operator-=(difference_type offset) { return *this += -offset; }

  // These are templates so that they match better than the built-in operators of the pointer.
  template <std::integral Offset>
  T& operator[](Offset offset) const {
    return operator->()[offset];
  }
  template <std::integral Offset>
  friend PoolIterator operator+(PoolIterator iterator, Offset offset) {
    iterator += static_cast<difference_type>(offset);
    return iterator;
  }
  template <std::integral Offset>
  friend PoolIterator operator+(Offset offset, PoolIterator iterator) {
    return std::move(iterator) + offset;
  }
  template <std::integral Offset>
  friend PoolIterator operator-(PoolIterator iterator, Offset offset) {
    return std::move(iterator) + -static_cast<difference_type>(offset);
  }

  friend difference_type operator-(const PoolIterator& a, const PoolIterator& b) {
    return static_cast<difference_type>(a.get_index() - b.get_index());
  }
  friend bool operator==(const PoolIterator& a, const PoolIterator& b) { return a.get_index() == b.get_index(); }
  friend std::strong_ordering operator<=>(const PoolIterator& a, const PoolIterator& b) {
    return a.get_index() <=> b.get_index();
  }

 private:
  friend class PoolIterator<const T>;

  [[nodiscard]] std::size_t get_index() const {
    return !storage_ || storage_->revision == revision_ ? index_ : storage_->find_index(serial_);
  }

  void seek(std::size_t index) {
    index_ = index;
    if (!storage_) return;
    serial_ = index < storage_->serials.size() ? storage_->serials[index] : storage_->serials.back();
    revision_ = storage_->revision;
  }

  std::shared_ptr<Storage> storage_;
  std::size_t index_ = 0;  ///< Valid while `revision_` is the storage's.
  std::uint64_t serial_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace lutin::detail
