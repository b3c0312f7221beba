// One context and its render targets. A render target is exposed as a Bitmap whose pixels are in a texture, so
// canvases, snapshots and display lists share it like any other bitmap. It is read back only when the CPU needs it.
#pragma once

#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include "graphics/display_list/surface.hpp"
#include "graphics/gl/compositor.hpp"
#include "graphics/gl/effects.hpp"
#include "graphics/gl/host_state.hpp"
#include "graphics/gl/passes.hpp"

namespace lutin::detail::gl {

class Device {
 public:
  using BitmapPtr = std::shared_ptr<Bitmap>;

  /// If the last reference is released on another thread while bitmaps have not been read back, destruction is deferred
  /// until the owning thread creates another device or exits.
  [[nodiscard]] static std::shared_ptr<Device> create(std::unique_ptr<Context> context);

  explicit Device(std::unique_ptr<Context> context);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  /// Reads back the bitmaps that outlive the device.
  ~Device();

  /// Makes the context current. Throws Error on any thread but the owning one.
  Gpu& activate();
  [[nodiscard]] const GpuUsage& usage() const { return usage_; }

  /// Returns a transparent bitmap. `size` must not be empty, and must fit in a texture.
  [[nodiscard]] BitmapPtr acquire_cleared(Size size);
  /// Each of these replaces `bitmap`, unless it is unshared and can be modified in place.
  void draw(const DisplayList& list, BitmapPtr& bitmap);
  void blur(BitmapPtr& bitmap, Vec2 deviation);
  void recolor(BitmapPtr& bitmap, const ColorMatrix& matrix);
  void shade(BitmapPtr& bitmap, const EffectCall& call);
  /// Copies `box` to rows that are `stride` pixels apart.
  void read(const Bitmap& bitmap, const IntRect& box, Pixel* to, std::ptrdiff_t stride);

  void present(const std::shared_ptr<const Bitmap>& bitmap, Color background);
  /// Composites `bitmap` over the host application's viewport.
  void overlay(const std::shared_ptr<const Bitmap>& bitmap);
  bool recover();

 private:
  struct RenderTarget;
  class ScopedGlState;

  /// The objects that a context loss destroys.
  struct Resources {
    Resources(Context& context, GpuUsage& usage) : gpu(context, usage) {}

    Gpu gpu;
    ImageCache images{gpu};
    Compositor compositor{gpu};
    PassRunner passes{gpu};
    EffectRunner effects{gpu, passes};
  };

  void create_resources();
  /// Whether destroying the device on this thread would lose the pixels of a bitmap.
  [[nodiscard]] bool has_pending_readback() const;
  [[nodiscard]] RenderTarget* find_render_target(const Bitmap& bitmap) const;
  /// Returns a bitmap with undefined contents, and binds its framebuffer.
  [[nodiscard]] BitmapPtr acquire(Size size);
  /// Like `acquire`, but the bitmap's tile versions still describe its texture.
  [[nodiscard]] BitmapPtr acquire_stale(Size size);
  void evict_render_targets();
  [[nodiscard]] BitmapPtr run_pass(Pass pass, const Bitmap& source, Size size,
                                   std::initializer_list<Program::Vector> settings);
  [[nodiscard]] BitmapPtr downsample(const Bitmap& source, bool reduce_x, bool reduce_y);
  [[nodiscard]] BitmapPtr crop(const Bitmap& source, const IntRect& box);
  /// The texture that holds `bitmap`, and its size and offset there, for a pass to sample.
  [[nodiscard]] std::pair<const Texture&, Program::Vector> locate_texture(const std::shared_ptr<const Bitmap>& bitmap);
  /// Uploads `bitmaps` as needed, and fills `regions_`.
  void upload_images(std::span<const std::shared_ptr<const Bitmap>> bitmaps);

  std::unique_ptr<Context> context_;
  std::thread::id thread_ = std::this_thread::get_id();
  std::optional<HostState> host_;  ///< Set if the context is borrowed.
  int scope_depth_ = 0;
  GpuUsage usage_;
  std::unique_ptr<Resources> resources_;
  /// The render target pool. A target is free when its bitmap is unshared, so any thread may release an image, and a
  /// shadow that is drawn every frame does not allocate.
  std::vector<std::unique_ptr<RenderTarget>> targets_;
  std::size_t next_target_ = 0;
  std::uint64_t clock_ = 0;  ///< A logical clock that counts draws and acquisitions.
  std::vector<TextureRegion> regions_;
};

}  // namespace lutin::detail::gl
