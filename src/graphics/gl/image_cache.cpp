#include "graphics/gl/image_cache.hpp"

#include <algorithm>
#include <bit>

namespace lutin::detail::gl {
namespace {

constexpr int initial_atlas_side = 1024;
constexpr int max_atlas_side = 4096;
constexpr int max_atlas_image_area = 512 * 512;
constexpr int max_copied_area = 256 * 256;
constexpr int max_tile_side = 2048;
/// An image that was not drawn in this many renders counts as stale when the atlas is resized or reset.
constexpr std::uint64_t eviction_age = 1024;

std::int64_t get_area(Size size) { return std::int64_t{size.width} * size.height; }

int divide_round_up(int length, int part) { return (length + part - 1) / part; }

/// Calls `copy(box)` for each part of `bitmap` in which a copy that has `versions` is stale, and updates `versions`.
void update_copy(const Bitmap& bitmap, TileVersions& versions, const auto& copy) {
  bitmap.tile_versions().find_stale_tiles(versions).for_each_box(copy);
  versions = bitmap.tile_versions();
}

}  // namespace

void ShelfPacker::reset(int side) {
  free_.clear();
  side_ = side;
  bottom_ = 0;
}

std::optional<IntRect> ShelfPacker::add(Size size) {
  const int step = std::max(4, static_cast<int>(std::bit_floor(static_cast<unsigned>(size.height))) / 4);
  const int height = divide_round_up(size.height, step) * step;
  auto shelf = std::ranges::find_if(
      free_, [&](const IntRect& box) { return box.height() == height && box.width() >= size.width; });
  if (shelf == free_.end()) {
    if (bottom_ + height > side_ || size.width > side_) return std::nullopt;
    shelf = free_.insert(free_.end(), {0, bottom_, side_, bottom_ + height});
    bottom_ += height;
  }
  const IntRect box = IntRect::from_size(size).moved(shelf->left, shelf->top);
  shelf->left = box.right;
  return box;
}

void ImageCache::upload(std::span<const std::shared_ptr<const Bitmap>> bitmaps, std::span<TextureRegion> regions) {
  ++clock_;
  // A large render target is sampled in place. A small one is copied to the atlas, to avoid splitting a batch.
  const auto is_sampled_in_place = [&](std::size_t i) {
    return regions[i].texture != nullptr &&
           (get_area(bitmaps[i]->size()) > max_copied_area || !fits_atlas(bitmaps[i]->size()));
  };
  for (std::size_t i = 0; i < bitmaps.size(); ++i) {
    if (is_sampled_in_place(i)) continue;
    if (bitmaps[i]->slot() >= entries_.size()) entries_.resize(bitmaps[i]->slot() + 1);
    Entry& entry = entries_[bitmaps[i]->slot()];
    if (entry.serial != bitmaps[i]->serial()) entry.bitmap = bitmaps[i];
    entry.last_used = clock_;
  }
  evict_expired();

  bool may_reset = true;
  for (std::size_t next = 0; next < bitmaps.size();) {
    const std::size_t i = next++;
    if (is_sampled_in_place(i)) continue;
    const Bitmap& bitmap = *bitmaps[i];
    Entry& entry = entries_[bitmap.slot()];
    const bool is_small = fits_atlas(bitmap.size());
    if (entry.serial == bitmap.serial() || (is_small && upload_to_atlas(bitmap, regions[i].texture, entry))) continue;
    if (is_small && may_reset) {
      const Size old_size = atlas_.size();
      if (reset_atlas()) next = 0;
      may_reset = atlas_.size() != old_size;
      if (next == 0) continue;
    }
    if (regions[i].texture == nullptr) upload_to_dedicated(bitmap, entry);
  }
  for (std::size_t i = 0; i < bitmaps.size(); ++i) {
    if (is_sampled_in_place(i)) continue;
    const Entry& entry = entries_[bitmaps[i]->slot()];
    if (entry.serial == bitmaps[i]->serial()) regions[i] = get_region(entry, bitmaps[i]->size());
  }
}

bool ImageCache::fits_atlas(Size size) const {
  return std::max(size.width, size.height) <= std::min(initial_atlas_side, gpu_.max_side) &&
         get_area(size) <= max_atlas_image_area;
}

bool ImageCache::upload_to_atlas(const Bitmap& bitmap, const Texture* source_texture, Entry& entry) {
  // An image that changes every frame, or is recreated at the same size, keeps its atlas region.
  if (entry.box.size() != bitmap.size()) {
    entry.box = packer_.add(bitmap.size()).value_or(IntRect());
    if (entry.box.empty()) return false;
    entry.versions = {};
  }
  update_copy(bitmap, entry.versions, [&](const IntRect& box) {
    const IntRect target = box.moved(entry.box.left, entry.box.top);
    if (source_texture != nullptr) return atlas_.copy(target, *source_texture, box.left, box.top);
    atlas_.upload(target, bitmap.row(box.top) + box.left, bitmap.stride());
  });
  entry.serial = bitmap.serial();
  if (entry.dedicated) {
    entry.dedicated = {};
    std::erase(dedicated_slots_, bitmap.slot());
  }
  return true;
}

Size ImageCache::get_tile_size(Size size) const {
  if (std::max(size.width, size.height) <= gpu_.max_side) return size;
  const int side = std::min(max_tile_side, gpu_.max_side);
  return {std::min(size.width, side), std::min(size.height, side)};
}

void ImageCache::upload_to_dedicated(const Bitmap& bitmap, Entry& entry) {
  const Size size = bitmap.size();
  const Size tile = get_tile_size(size);
  const int column_count = divide_round_up(size.width, tile.width);
  const int count = column_count * divide_round_up(size.height, tile.height);
  if (!entry.dedicated) dedicated_slots_.push_back(bitmap.slot());
  const int layers = count > 1 ? count : 0;
  if (entry.dedicated.size() != tile || entry.dedicated.layers() != layers) {
    entry.dedicated = Texture(gpu_, tile, Texture::Format::pixels, layers);
    entry.versions = {};
  }
  update_copy(bitmap, entry.versions, [&](const IntRect& box) {
    for (int i = 0; i < count; ++i) {
      const IntRect layer =
          IntRect::from_size(tile).moved(i % column_count * tile.width, i / column_count * tile.height);
      const IntRect part = layer & box;
      if (!part.empty())
        entry.dedicated.upload(part.moved(-layer.left, -layer.top), bitmap.row(part.top) + part.left, bitmap.stride(),
                               i);
    }
  });
  entry.box = {};
  entry.serial = bitmap.serial();
}

bool ImageCache::reset_atlas() {
  std::int64_t required_area = 0;
  std::int64_t stale_area = get_area(atlas_.size());
  for (const Entry& entry : entries_) {
    const std::shared_ptr<const Bitmap> bitmap =
        clock_ - entry.last_used < eviction_age ? entry.bitmap.lock() : nullptr;
    if (!bitmap) continue;
    stale_area -= get_area(entry.box.size());
    if (!entry.box.empty() || (entry.last_used == clock_ && fits_atlas(bitmap->size()))) {
      required_area += get_area(entry.box.empty() ? bitmap->size() : entry.box.size());
    }
  }
  const int limit = std::min(max_atlas_side, gpu_.max_side);
  int side = std::max(atlas_.size().width, std::min(initial_atlas_side, limit));
  while (side < limit && 2 * required_area > get_area({side, side})) side *= 2;
  if (side != atlas_.size().width) {
    atlas_ = Texture(gpu_, {side, side});
  } else if (2 * stale_area < get_area(atlas_.size())) {
    return false;
  }
  packer_.reset(side);
  for (Entry& entry : entries_) {
    if (!entry.box.empty()) entry.serial = 0;
    entry.box = {};
  }
  return true;
}

void ImageCache::evict_expired() {
  std::erase_if(dedicated_slots_, [&](std::uint32_t slot) {
    Entry& entry = entries_[slot];
    if (!entry.bitmap.expired()) return false;
    entry = {};
    return true;
  });
}

TextureRegion ImageCache::get_region(const Entry& entry, Size size) const {
  if (!entry.dedicated) return {.x = entry.box.left, .y = entry.box.top};
  if (entry.dedicated.layers() == 0) return {TextureStorage::image, &entry.dedicated};
  return {.storage = TextureStorage::tiles,
          .texture = &entry.dedicated,
          .tile_columns = divide_round_up(size.width, get_tile_size(size).width)};
}

}  // namespace lutin::detail::gl
