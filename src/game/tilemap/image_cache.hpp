#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <list>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "lutin/image.hpp"

namespace lutin::detail {

/// A 64-bit hash of everything that determines the pixels of a cached image.
class ContentHash {
 public:
  void add_bits(std::uint64_t bits) {
    value_ = (value_ ^ bits) * 0x9e3779b97f4a7c15;
    value_ ^= value_ >> 32;
  }
  template <class... Numbers>
  void add_numbers(Numbers... numbers) {
    for (const double number : {static_cast<double>(numbers)...})
      add_bits(std::rotl(std::bit_cast<std::uint64_t>(number), 32));
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 1;
};

/// An LRU cache of the images that map drawing renders, shared by all maps and threads. It is content-addressed, so
/// edits, copies, animation and hot reload need no invalidation.
class ImageCache {
 public:
  static constexpr std::size_t min_budget = std::size_t{16} << 20;
  static constexpr std::size_t max_budget = std::size_t{384} << 20;

  [[nodiscard]] static ImageCache& get_instance();

  /// Raises the budget, up to `max_budget`, so that it holds a view that needs `byte_count` bytes.
  void reserve(double byte_count);
  /// The image for `key`. On a miss it calls `render()`, with no lock held.
  template <class Render>
  [[nodiscard]] Image get_or_render(const ContentHash& key, Render render) {
    Image image = find(key.value());
    if (image.empty()) {
      image = render();
      insert(key.value(), image);
    }
    return image;
  }

  [[nodiscard]] std::size_t get_byte_count();
  [[nodiscard]] std::size_t get_budget();
  [[nodiscard]] std::size_t get_miss_count();

 private:
  using Entries = std::list<std::pair<std::uint64_t, Image>>;

  [[nodiscard]] Image find(std::uint64_t key);
  void insert(std::uint64_t key, const Image& image);

  std::mutex mutex_;
  Entries entries_;  ///< Most recently used first.
  std::unordered_map<std::uint64_t, Entries::iterator> index_;
  std::size_t byte_count_ = 0;
  std::size_t budget_ = min_budget;
  std::size_t miss_count_ = 0;
};

}  // namespace lutin::detail
