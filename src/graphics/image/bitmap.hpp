#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/zeroed_memory.hpp"
#include "graphics/image/pixel.hpp"
#include "graphics/image/tile_versions.hpp"
#include "lutin/geometry.hpp"

namespace lutin::detail {

inline constexpr int max_image_side = 32767;
inline constexpr std::int64_t max_image_pixels = std::int64_t{1} << 28;

/// Throws Error if no image or canvas can have this size.
void check_image_size(std::int64_t width, std::int64_t height);

/// Returns the size of the next mip level: the selected axes halved, rounded up.
constexpr Size get_mip_size(Size size, bool halve_x, bool halve_y) {
  return {halve_x ? (size.width + 1) / 2 : size.width, halve_y ? (size.height + 1) / 2 : size.height};
}

class Bitmap;
class Opacity;

/// A bitmap's pixels, while they are on a GPU.
class RemotePixels {
 public:
  /// Reads `box` back into the same pixels of `bitmap`.
  virtual void copy_to(Bitmap& bitmap, const IntRect& box) = 0;
  [[nodiscard]] virtual std::shared_ptr<const Bitmap> get_mip_level(bool halve_x, bool halve_y) = 0;
  [[nodiscard]] virtual std::shared_ptr<const Bitmap> crop(const IntRect& box) = 0;

 protected:
  ~RemotePixels() = default;
};

/// Premultiplied pixels, laid out for SIMD: rows start on a cache line, and reading `margin` pixels before or after
/// any row, or the row after the last, is safe. Once an Image shares a bitmap, it does not change.
class Bitmap {
 public:
  static constexpr int margin = 48;

  /// A `pooled` capacity is a power of two. Bitmaps of one size class are then interchangeable, so a pool that has
  /// served one frame serves the next without allocating.
  enum class CapacityMode { exact, pooled };

  /// Creates a transparent bitmap.
  explicit Bitmap(Size size, CapacityMode capacity_mode = CapacityMode::exact);
  Bitmap(const Bitmap&) = delete;
  Bitmap& operator=(const Bitmap&) = delete;
  ~Bitmap();

  [[nodiscard]] Size size() const { return size_; }
  /// In pixels.
  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
  [[nodiscard]] Pixel* row(int y) { return pixels_ + y * stride_; }
  [[nodiscard]] const Pixel* row(int y) const { return pixels_ + y * stride_; }

  /// A small index that is unique among live bitmaps, so that per-bitmap tables need no hashing.
  [[nodiscard]] std::uint32_t slot() const { return slot_; }
  /// A version number that is never reused, for any bitmap.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }
  /// Assigns a new serial and invalidates derived data. Call before changing pixels that have been drawn from.
  void mark_modified();
  /// The same, before changing only the pixels in `changed`.
  void mark_modified(const TileSet& changed);
  [[nodiscard]] const TileVersions& tile_versions() const { return tile_versions_; }

  /// Makes this bitmap replace `source`, which has the same size, as the render target of a surface. Returns the tiles
  /// that the caller must copy from `source` before it calls `renew`.
  [[nodiscard]] TileSet supersede(const Bitmap& source);
  /// Whether its surface has moved on to another bitmap, which it could avoid if this one were released.
  [[nodiscard]] bool is_superseded() const;

  /// In bytes.
  [[nodiscard]] std::size_t capacity() const { return memory_.size(); }
  /// Whether `size` fits the capacity and uses more than half of it.
  [[nodiscard]] bool can_reshape(Size size) const;
  /// Changes the size to one for which `can_reshape` is true. The pixels are then unspecified.
  void reshape(Size size);

  /// The masks of transparent and opaque pixels, computed on first use.
  [[nodiscard]] const Opacity& opacity() const;
  /// Null for the first requests on a large bitmap, which may be drawn once and then changed.
  [[nodiscard]] const Opacity* opacity_if_worthwhile() const;
  /// Returns the next mip level on the selected axes, computed on first use.
  [[nodiscard]] const std::shared_ptr<const Bitmap>& get_mip_level(bool halve_x, bool halve_y) const;
  /// Returns a copy of `box` from which to build mip levels, or null if mipmapping the whole bitmap is cheaper.
  /// Otherwise a canvas that is being edited would be downsampled in full after each change.
  [[nodiscard]] std::shared_ptr<const Bitmap> crop_if_worthwhile(const IntRect& box) const;
  /// Discards the mip levels that a GPU drew.
  void invalidate_remote_mipmaps();

  /// Null unless the GPU device `owner` drew the pixels.
  [[nodiscard]] RemotePixels* get_remote(const void* owner) const { return owner == remote_owner_ ? remote_ : nullptr; }
  /// Call while no other thread shares the bitmap.
  void attach_remote(RemotePixels& remote, const void* owner);
  /// Makes the rows the only copy of the pixels. Other threads may be reading them.
  void detach_remote();
  /// Reads GPU pixels back. Call before reading the rows of a bitmap that a GPU may have drawn.
  void fetch() const;
  [[nodiscard]] bool is_fetched() const;

 private:
  struct DerivedData;

  Size size_;
  std::ptrdiff_t stride_;
  ZeroedMemory memory_;
  Pixel* pixels_;
  RemotePixels* remote_ = nullptr;
  std::atomic<const void*> remote_owner_ = nullptr;
  std::uint32_t slot_ = 0;
  std::uint64_t serial_ = 0;
  TileVersions tile_versions_;
  std::unique_ptr<DerivedData> derived_;
};

/// Whether `bitmap` has at most `owner_count` references, so that its owners may write to it.
[[nodiscard]] bool is_exclusive(const std::shared_ptr<Bitmap>& bitmap, int owner_count = 1);

}  // namespace lutin::detail
