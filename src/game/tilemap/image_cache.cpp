#include "game/tilemap/image_cache.hpp"

#include <algorithm>

#include "graphics/image/bitmap.hpp"

namespace lutin::detail {

ImageCache& ImageCache::get_instance() {
  // Never destroyed, since a map may be drawn from the destructor of a static object.
  static auto* const cache = new ImageCache;
  return *cache;
}

void ImageCache::reserve(double byte_count) {
  const std::scoped_lock lock(mutex_);
  budget_ = std::max(budget_, static_cast<std::size_t>(std::min<double>(min_budget + byte_count, max_budget)));
}

Image ImageCache::find(std::uint64_t key) {
  const std::scoped_lock lock(mutex_);
  const auto found = index_.find(key);
  if (found == index_.end()) return {};
  entries_.splice(entries_.begin(), entries_, found->second);
  return found->second->second;
}

void ImageCache::insert(std::uint64_t key, const Image& image) {
  const std::scoped_lock lock(mutex_);
  ++miss_count_;
  if (index_.contains(key)) return;
  entries_.emplace_front(key, image);
  index_.emplace(key, entries_.begin());
  byte_count_ += image.bitmap()->capacity();
  while (byte_count_ > budget_ && entries_.size() > 1) {
    byte_count_ -= entries_.back().second.bitmap()->capacity();
    index_.erase(entries_.back().first);
    entries_.pop_back();
  }
}

std::size_t ImageCache::get_byte_count() {
  const std::scoped_lock lock(mutex_);
  return byte_count_;
}

std::size_t ImageCache::get_budget() {
  const std::scoped_lock lock(mutex_);
  return budget_;
}

std::size_t ImageCache::get_miss_count() {
  const std::scoped_lock lock(mutex_);
  return miss_count_;
}

}  // namespace lutin::detail
