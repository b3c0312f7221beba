#include "graphics/cpu/surface.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "graphics/cpu/bitmap_pool.hpp"
#include "graphics/cpu/filters.hpp"
#include "graphics/cpu/renderer.hpp"
#include "graphics/image/rows.hpp"
#include "graphics/shader/interpreter.hpp"

namespace lutin::detail {
namespace {

class CpuSurface final : public Surface {
 public:
  explicit CpuSurface(Size size) : bitmap_(std::make_shared<Bitmap>(size)) {}

  [[nodiscard]] Size size() const override { return bitmap_->size(); }

  void render(const DisplayList& list) override {
    for (const auto& image : list.images) image->fetch();
    unshare_bitmap(!list.starts_with_clear(size()));
    bitmap_->mark_modified(list.find_dirty_tiles(size()));
    render_on_cpu(list, *bitmap_);
  }

  Image snapshot() override { return IntRect::from_size(size()).empty() ? Image() : Image(bitmap_); }

  void read(const IntRect& box, ImageData& to, int x, int y) override {
    for (int row = 0; row < box.height(); ++row) {
      unpremultiply_row(bitmap_->row(box.top + row) + box.left, box.width(), &to.at(x, y + row));
    }
  }

  void blur(Vec2 deviation) override { blur_bitmap(get_writable_bitmap(true), deviation, opaque_white); }
  void blur_alpha(Vec2 deviation) override { blur_bitmap(get_writable_bitmap(true), deviation, 0xff000000); }
  void recolor(const ColorMatrix& matrix) override { recolor_bitmap(get_writable_bitmap(true), matrix); }
  void shade(const EffectCall& call) override { run_effect(call, get_writable_bitmap(false)); }

  std::unique_ptr<Surface> make_sibling(Size size) override { return make_cpu_surface(size); }

  void reshape(Size size) override {
    check_image_size(size.width, size.height);
    if (is_exclusive(bitmap_) && bitmap_->can_reshape(size)) {
      bitmap_->reshape(size);
    } else if (!replace_bitmap(size)) {
      return;
    }
    bitmap_->mark_modified();
    std::fill_n(bitmap_->row(0), bitmap_->stride() * size.height, 0);
  }

 private:
  /// Returns whether the new bitmap came from the pool.
  bool replace_bitmap(Size size, std::size_t min_pool_bytes = 0) {
    std::shared_ptr<Bitmap> pooled_bitmap = pool_.acquire(size);
    const bool is_reused = pooled_bitmap != nullptr;
    pool_.release(std::exchange(bitmap_, is_reused ? std::move(pooled_bitmap)
                                                   : std::make_shared<Bitmap>(size, Bitmap::CapacityMode::pooled)),
                  min_pool_bytes);
    return is_reused;
  }

  /// Copy-on-write. A pooled bitmap holds an earlier version of the pixels, so only the tiles since changed are copied.
  void unshare_bitmap(bool keep_pixels) {
    if (is_exclusive(bitmap_)) return;
    const std::shared_ptr<const Bitmap> shared = bitmap_;
    // A canvas that is changed and drawn in turn cycles through three bitmaps.
    constexpr std::size_t max_pool_bytes = 256 << 20;
    replace_bitmap(size(), std::min(2 * std::bit_ceil(shared->capacity()), max_pool_bytes));
    const TileSet stale = bitmap_->supersede(*shared);
    if (!keep_pixels) return;
    stale.for_each_box([&](const IntRect& box) {
      for (int y = box.top; y < box.bottom; ++y)
        std::copy_n(shared->row(y) + box.left, box.width(), bitmap_->row(y) + box.left);
    });
  }

  Bitmap& get_writable_bitmap(bool keep_pixels) {
    unshare_bitmap(keep_pixels);
    bitmap_->mark_modified();
    return *bitmap_;
  }

  std::shared_ptr<Bitmap> bitmap_;
  BitmapPool pool_;
};

}  // namespace

std::unique_ptr<Surface> make_cpu_surface(Size size) { return std::make_unique<CpuSurface>(size); }

}  // namespace lutin::detail
