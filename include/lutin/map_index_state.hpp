// The part of a Map that tracks its object indexes. It is not part of the public API.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace lutin::detail {

class ObjectIndexCache;

/// Copying or moving transfers the edit stamps only. The cache belongs to one instance, and is destroyed with it.
class MapIndexState {
 public:
  MapIndexState() = default;
  MapIndexState(const MapIndexState& other) : edit_stamps_(other.edit_stamps_) {}
  MapIndexState(MapIndexState&& other) noexcept : edit_stamps_(std::move(other.edit_stamps_)) {}
  MapIndexState& operator=(MapIndexState other) noexcept {
    edit_stamps_.swap(other.edit_stamps_);
    return *this;
  }
  ~MapIndexState();

  /// Records that a mutable reference to the layer was returned.
  void invalidate(std::size_t layer_index);
  /// Unique to the last call of `invalidate` for the layer, or 0 if there was none.
  [[nodiscard]] std::uint64_t get_edit_stamp(std::size_t layer_index) const {
    return layer_index < edit_stamps_.size() ? edit_stamps_[layer_index] : 0;
  }
  /// Creates the cache on first use. Thread-safe.
  [[nodiscard]] ObjectIndexCache& get_cache() const;

 private:
  std::vector<std::uint64_t> edit_stamps_;
  mutable std::atomic<ObjectIndexCache*> cache_ = nullptr;
};

}  // namespace lutin::detail
