// Caches images in textures. Small ones share an atlas, so that switching images does not end a batch. There is no
// per-image eviction from the atlas: when it is full it is reset, and the images still in use are uploaded again.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "graphics/gl/gpu.hpp"
#include "graphics/image/bitmap.hpp"

namespace lutin::detail::gl {

enum class TextureStorage : std::uint8_t { atlas, image, tiles };

/// The location of an image's pixels on the GPU.
struct TextureRegion {
  TextureStorage storage = TextureStorage::atlas;
  const Texture* texture = nullptr;  ///< Null for the atlas.
  int x = 0;
  int y = 0;
  int tile_columns = 0;
};

/// Packs rectangles into a square, on shelves of a few height classes.
class ShelfPacker {
 public:
  void reset(int side);
  [[nodiscard]] std::optional<IntRect> add(Size size);

 private:
  std::vector<IntRect> free_;  ///< The free part of each shelf.
  int side_ = 0;
  int bottom_ = 0;
};

class ImageCache {
 public:
  explicit ImageCache(Gpu& gpu) : gpu_(gpu) {}

  /// Uploads the new or changed `bitmaps` and fills `regions`, which stay valid until the next call. The caller presets
  /// the region of each bitmap that is a render target.
  void upload(std::span<const std::shared_ptr<const Bitmap>> bitmaps, std::span<TextureRegion> regions);
  [[nodiscard]] const Texture& atlas() const { return atlas_; }

 private:
  struct Entry {
    std::weak_ptr<const Bitmap> bitmap;
    std::uint64_t serial = 0;
    std::uint64_t last_used = 0;
    IntRect box;  ///< In the atlas, or empty.
    Texture dedicated;
    TileVersions versions;  ///< Of the pixels in `box` or `dedicated`.
  };

  [[nodiscard]] bool fits_atlas(Size size) const;
  /// Returns false if the atlas is full.
  bool upload_to_atlas(const Bitmap& bitmap, const Texture* source_texture, Entry& entry);
  void upload_to_dedicated(const Bitmap& bitmap, Entry& entry);
  /// Clears the atlas, and grows it if it would be more than half full. Returns false if that would free too little.
  bool reset_atlas();
  void evict_expired();
  [[nodiscard]] Size get_tile_size(Size size) const;
  [[nodiscard]] TextureRegion get_region(const Entry& entry, Size size) const;

  Gpu& gpu_;
  std::vector<Entry> entries_;                  ///< By the bitmap's slot.
  std::vector<std::uint32_t> dedicated_slots_;  ///< The slots that have a dedicated texture.
  Texture atlas_;
  ShelfPacker packer_;
  std::uint64_t clock_ = 0;  ///< A logical clock that counts the calls of `upload`.
};

}  // namespace lutin::detail::gl
