#include "graphics/image/bitmap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <mutex>
#include <vector>

#include "graphics/image/opacity.hpp"
#include "graphics/image/rows.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

class SlotAllocator {
 public:
  /// Never destroyed, since a user's static Image may outlive any static here.
  static SlotAllocator& get_instance() {
    static auto* const slots = new SlotAllocator;
    return *slots;
  }

  std::uint32_t acquire() {
    const std::lock_guard lock(mutex_);
    if (free_.empty()) return count_++;
    const std::uint32_t slot = free_.back();
    free_.pop_back();
    return slot;
  }

  void release(std::uint32_t slot) {
    const std::lock_guard lock(mutex_);
    free_.push_back(slot);
  }

 private:
  std::mutex mutex_;
  std::vector<std::uint32_t> free_;
  std::uint32_t count_ = 0;
};

std::uint64_t next_serial() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

/// Returns an odd number of cache lines, so that the pixels of a column do not map to the same few cache sets.
std::ptrdiff_t compute_stride(Size size) {
  check_image_size(size.width, size.height);
  const std::ptrdiff_t line_count = (size.width + 15) / 16;
  return 16 * (line_count < 8 ? line_count : line_count | 1);
}

std::size_t compute_byte_count(Size size) {
  return (compute_stride(size) * (size.height + 1) + 2 * Bitmap::margin) * sizeof(Pixel);
}

}  // namespace

void check_image_size(std::int64_t width, std::int64_t height) {
  if (width < 0 || height < 0) throw Error(fmt::format("image size must not be negative, got {} x {}", width, height));
  if (width > max_image_side || height > max_image_side || width * height > max_image_pixels) {
    throw Error(fmt::format("image size {} x {} is past the limit of {} pixels on a side and {} in total", width,
                            height, max_image_side, max_image_pixels));
  }
}

struct Bitmap::DerivedData {
  std::mutex mutex;
  Opacity opacity;
  std::array<std::shared_ptr<const Bitmap>, 3> mip_levels;
  /// Separate from `mip_levels`, since only the GPU's thread can read them and a fetched bitmap may be on any thread.
  std::array<std::shared_ptr<const Bitmap>, 3> remote_mip_levels;
  TileVersions fetched_versions;  ///< Of the rows, if a GPU drew the pixels.
  std::atomic<bool> is_superseded = false;
  std::atomic<bool> has_opacity = false;
  std::atomic<bool> fetched = true;
  std::atomic<int> opacity_request_count = 0;
  std::atomic<std::int64_t> crop_cost = 0;  ///< Of the crops since the last change, in pixels.
  std::array<std::atomic<bool>, 3> has_mip_level{};

  template <class Make>
  void run_once(std::atomic<bool>& done, Make make) {
    if (done.load(std::memory_order_acquire)) return;
    const std::lock_guard lock(mutex);
    if (!done) make();
    done = true;
  }
};

Bitmap::Bitmap(Size size, CapacityMode capacity_mode)
    : size_(size),
      stride_(compute_stride(size)),
      memory_(capacity_mode == CapacityMode::pooled ? std::bit_ceil(compute_byte_count(size))
                                                    : compute_byte_count(size)),
      pixels_(memory_.as<Pixel>() + margin),
      derived_(std::make_unique<DerivedData>()) {
  mark_modified();
  slot_ = SlotAllocator::get_instance().acquire();
}

Bitmap::~Bitmap() { SlotAllocator::get_instance().release(slot_); }

void Bitmap::mark_modified() {
  TileSet changed(size_);
  changed.insert_all();
  mark_modified(changed);
}

void Bitmap::mark_modified(const TileSet& changed) {
  serial_ = next_serial();
  tile_versions_.update(changed, serial_);
  derived_->has_opacity = derived_->is_superseded = false;
  derived_->opacity_request_count = 0;
  derived_->crop_cost = 0;
  derived_->fetched = remote_ == nullptr;
  for (std::atomic<bool>& done : derived_->has_mip_level) done = false;
  if (remote_ != nullptr) invalidate_remote_mipmaps();
}

TileSet Bitmap::supersede(const Bitmap& source) {
  const TileSet stale = source.tile_versions_.find_stale_tiles(tile_versions_);
  tile_versions_ = source.tile_versions_;
  source.derived_->is_superseded = true;
  return stale;
}

bool Bitmap::is_superseded() const { return derived_->is_superseded; }

void Bitmap::invalidate_remote_mipmaps() {
  const std::lock_guard lock(derived_->mutex);
  derived_->remote_mip_levels = {};
}

void Bitmap::attach_remote(RemotePixels& remote, const void* owner) {
  remote_ = &remote;
  remote_owner_ = owner;
  derived_->fetched = false;
}

void Bitmap::detach_remote() {
  const std::lock_guard lock(derived_->mutex);
  remote_owner_ = nullptr;
  remote_ = nullptr;
  derived_->fetched = true;
}

void Bitmap::fetch() const {
  derived_->run_once(derived_->fetched, [&] {
    tile_versions_.find_stale_tiles(derived_->fetched_versions).for_each_box([&](const IntRect& box) {
      remote_->copy_to(const_cast<Bitmap&>(*this), box);
    });
    derived_->fetched_versions = tile_versions_;
  });
}

bool Bitmap::is_fetched() const { return derived_->fetched; }

bool Bitmap::can_reshape(Size size) const {
  return compute_byte_count(size) <= capacity() && compute_byte_count(size) > capacity() / 2;
}

void Bitmap::reshape(Size size) {
  size_ = size;
  stride_ = compute_stride(size);
  mark_modified();
}

const Opacity* Bitmap::opacity_if_worthwhile() const {
  constexpr int max_small_area = 64 * 64;
  if (derived_->has_opacity || size_.width * size_.height <= max_small_area) return &opacity();
  // A canvas that is being edited may be drawn on several others before each change.
  const int min_request_count = tile_versions_.has_partial_update() ? 8 : 2;
  return ++derived_->opacity_request_count >= min_request_count ? &opacity() : nullptr;
}

const Opacity& Bitmap::opacity() const {
  derived_->run_once(derived_->has_opacity, [&] { derived_->opacity.read(*this); });
  return derived_->opacity;
}

const std::shared_ptr<const Bitmap>& Bitmap::get_mip_level(bool halve_x, bool halve_y) const {
  const int index = (halve_x ? 1 : 0) + (halve_y ? 2 : 0) - 1;
  if (!is_fetched()) {
    const std::lock_guard lock(derived_->mutex);
    if (!is_fetched()) {
      std::shared_ptr<const Bitmap>& mip_level = derived_->remote_mip_levels[index];
      if (!mip_level) mip_level = remote_->get_mip_level(halve_x, halve_y);
      return mip_level;
    }
  }
  derived_->run_once(derived_->has_mip_level[index], [&] {
    const auto mip_level = std::make_shared<Bitmap>(get_mip_size(size_, halve_x, halve_y));
    for (int y = 0; y < mip_level->size().height; ++y) {
      const int upper = halve_y ? 2 * y : y;
      const int lower = halve_y ? std::min(upper + 1, size_.height - 1) : y;
      halve_row(row(upper), row(lower), size_.width, halve_x, mip_level->row(y));
    }
    derived_->mip_levels[index] = mip_level;
  });
  return derived_->mip_levels[index];
}

std::shared_ptr<const Bitmap> Bitmap::crop_if_worthwhile(const IntRect& box) const {
  constexpr int allocation_cost = 64 * 64;
  const int budget = size_.width * size_.height / 4;
  if (!tile_versions_.has_partial_update() || derived_->crop_cost > budget) return nullptr;
  const auto total_cost = derived_->crop_cost += box.width() * box.height() + allocation_cost;
  if (total_cost > budget) return nullptr;
  const std::lock_guard lock(derived_->mutex);
  if (!is_fetched()) return remote_->crop(box);
  const auto part = std::make_shared<Bitmap>(box.size());
  for (int y = box.top; y < box.bottom; ++y) std::copy_n(row(y) + box.left, box.width(), part->row(y - box.top));
  return part;
}

bool is_exclusive(const std::shared_ptr<Bitmap>& bitmap, int owner_count) {
  if (bitmap.use_count() > owner_count) return false;
  // `use_count` is a relaxed load. Releasing a reference is an acquire-release operation, so it orders the caller's
  // writes after the reads of the thread that released the last other reference.
  std::shared_ptr<Bitmap>(bitmap).reset();
  return true;
}

}  // namespace lutin::detail
