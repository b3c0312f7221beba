#include "graphics/gl/device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <utility>

#include "lutin/assert.hpp"
#include "lutin/error.hpp"

namespace lutin::detail::gl {
namespace {

/// Free render targets beyond this many bytes are evicted once they have been unused for `eviction_age`.
constexpr std::size_t max_free_bytes = 32 << 20;
constexpr std::uint64_t eviction_age = 256;
/// A smaller deviation changes no pixel by a full 8-bit level.
constexpr double min_deviation = 0.05;

/// Rounds texture sizes up to a few size classes, so that layers of similar sizes can reuse one texture.
int round_texture_size(int length, int limit) {
  const int step = std::clamp(static_cast<int>(std::bit_floor(static_cast<unsigned>(length))) / 2, 32, 64);
  return std::min((length + step - 1) / step * step, limit);
}

/// Devices released on other threads, which only their owning thread can read back.
struct DeferredDevices {
  std::mutex mutex;
  std::vector<std::unique_ptr<Device>> devices;
};

}  // namespace

struct Device::RenderTarget final : RemotePixels {
  RenderTarget(Device& owner, Size texture_size)
      : device(owner), bitmap(std::make_shared<Bitmap>(texture_size)), texture(owner.resources_->gpu, texture_size) {}

  void copy_to(Bitmap& to, const IntRect& box) override {
    device.read(to, box, to.row(box.top) + box.left, to.stride());
  }
  std::shared_ptr<const Bitmap> get_mip_level(bool reduce_x, bool reduce_y) override {
    return device.downsample(*bitmap, reduce_x, reduce_y);
  }
  std::shared_ptr<const Bitmap> crop(const IntRect& box) override { return device.crop(*bitmap, box); }

  [[nodiscard]] bool is_free() const { return is_exclusive(bitmap); }

  Device& device;
  BitmapPtr bitmap;
  Texture texture;
  std::uint64_t last_used = 0;
};

/// Scopes every change of GL state. For a borrowed context, the outermost scope saves and restores the host's state.
class Device::ScopedGlState {
 public:
  explicit ScopedGlState(Device& device) : device_(device) {
    if (device.resources_) device.activate();
    if (device.scope_depth_++ == 0 && device.host_) device.host_->save_and_reset();
  }
  ScopedGlState(const ScopedGlState&) = delete;
  ScopedGlState& operator=(const ScopedGlState&) = delete;
  ~ScopedGlState() {
    if (--device_.scope_depth_ == 0 && device_.host_) device_.host_->restore();
  }

 private:
  Device& device_;
};

std::shared_ptr<Device> Device::create(std::unique_ptr<Context> context) {
  thread_local const auto deferred = std::make_shared<DeferredDevices>();
  {
    const std::lock_guard lock(deferred->mutex);
    deferred->devices.clear();
  }
  const auto release = [queue = std::weak_ptr(deferred)](Device* released) {
    std::unique_ptr<Device> device(released);
    const std::shared_ptr<DeferredDevices> owner = device->has_pending_readback() ? queue.lock() : nullptr;
    if (!owner) return;
    const std::lock_guard lock(owner->mutex);
    owner->devices.push_back(std::move(device));
  };
  return {new Device(std::move(context)), release};
}

bool Device::has_pending_readback() const {
  const auto needs_readback = [](const auto& target) { return !target->is_free() && !target->bitmap->is_fetched(); };
  return std::this_thread::get_id() != thread_ && !context_->is_borrowed() &&
         std::ranges::any_of(targets_, needs_readback);
}

Device::Device(std::unique_ptr<Context> context) : context_(std::move(context)) {
  context_->make_current();
  if (context_->is_borrowed()) host_.emplace(*context_);
  const ScopedGlState scoped_state(*this);
  create_resources();
}

Device::~Device() {
  thread_ = std::this_thread::get_id();
  if (resources_ && !context_->make_current()) {
    // GL calls would go to this thread's current context. The objects are freed with their own context instead.
    resources_->gpu.gl.disable_deletion();
    for (const auto& target : targets_) target->texture = {};
    resources_.reset();
  }
  for (const auto& target : targets_) {
    if (!target->is_free()) target->bitmap->fetch();
    target->bitmap->detach_remote();
  }
}

void Device::create_resources() {
  resources_ = std::make_unique<Resources>(*context_, usage_);
  resources_->gpu.gl.disable(GL_DITHER);
}

Gpu& Device::activate() {
  if (std::this_thread::get_id() != thread_) {
    throw Error("a GL canvas may be used only on the thread that created it: pass its snapshot() to other threads");
  }
  if (!resources_) throw Error("the OpenGL context was lost and could not be recreated");
  context_->make_current();
  return resources_->gpu;
}

Device::RenderTarget* Device::find_render_target(const Bitmap& bitmap) const {
  return static_cast<RenderTarget*>(bitmap.get_remote(this));
}

Device::BitmapPtr Device::acquire(Size size) {
  BitmapPtr bitmap = acquire_stale(size);
  bitmap->mark_modified();
  return bitmap;
}

Device::BitmapPtr Device::acquire_stale(Size size) {
  Gpu& gpu = activate();
  const Size texture_size{round_texture_size(size.width, gpu.max_side), round_texture_size(size.height, gpu.max_side)};
  // Each frame requests render targets in the same order, so the search resumes where the last one ended.
  RenderTarget* target = nullptr;
  for (std::size_t attempt = 0; attempt < targets_.size() && target == nullptr; ++attempt) {
    RenderTarget& next = *targets_[next_target_++ % targets_.size()];
    if (next.texture.size() == texture_size && next.is_free()) target = &next;
  }
  if (target == nullptr) {
    evict_render_targets();
    target = targets_.emplace_back(std::make_unique<RenderTarget>(*this, texture_size)).get();
  }
  target->last_used = ++clock_;
  if (target->bitmap->size() != size) target->bitmap->reshape(size);
  target->bitmap->attach_remote(*target, this);
  target->texture.bind_framebuffer();
  return target->bitmap;
}

void Device::evict_render_targets() {
  std::size_t free_bytes = 0;
  std::erase_if(targets_, [&](const auto& target) {
    if (!target->is_free()) return false;
    const std::size_t bytes = target->texture.bytes();
    const bool is_recent = clock_ - target->last_used < eviction_age;
    if (free_bytes + bytes > (is_recent ? 8 : 1) * max_free_bytes) return true;
    free_bytes += bytes;
    return false;
  });
}

Device::BitmapPtr Device::acquire_cleared(Size size) {
  LUTIN_ASSERT(size.width > 0 && size.height > 0);
  const ScopedGlState scoped_state(*this);
  BitmapPtr bitmap = acquire(size);
  clear(resources_->gpu.gl, 0);
  return bitmap;
}

void Device::upload_images(std::span<const std::shared_ptr<const Bitmap>> bitmaps) {
  regions_.assign(bitmaps.size(), {});
  for (std::size_t i = 0; i < bitmaps.size(); ++i) {
    if (const RenderTarget* target = find_render_target(*bitmaps[i])) {
      regions_[i] = {TextureStorage::image, &target->texture};
    } else {
      bitmaps[i]->fetch();
    }
  }
  activate();
  resources_->images.upload(bitmaps, regions_);
}

void Device::draw(const DisplayList& list, BitmapPtr& bitmap) {
  const Size size = bitmap->size();
  const ScopedGlState scoped_state(*this);
  if (++clock_ % eviction_age == 0) evict_render_targets();
  // The pool holds one reference.
  if (!is_exclusive(bitmap, 2)) {
    const BitmapPtr shared = std::exchange(bitmap, acquire_stale(size));
    const TileSet stale = bitmap->supersede(*shared);
    if (!list.starts_with_clear(size)) {
      stale.for_each_box([&](const IntRect& box) {
        find_render_target(*bitmap)->texture.copy(box, find_render_target(*shared)->texture, box.left, box.top);
      });
    }
  }
  bitmap->mark_modified(list.find_dirty_tiles(size));
  upload_images(list.images);
  if (resources_->images.atlas()) resources_->images.atlas().bind(Unit::atlas);
  resources_->compositor.draw(list, regions_, find_render_target(*bitmap)->texture, size);
}

Device::BitmapPtr Device::run_pass(Pass pass, const Bitmap& source, Size size,
                                   std::initializer_list<Program::Vector> settings) {
  const ScopedGlState scoped_state(*this);
  BitmapPtr result = acquire(size);
  resources_->passes.run(pass, find_render_target(source)->texture, IntRect::from_size(size), settings);
  return result;
}

/// A wide blur first downsamples with a box filter, so that its cost is independent of its width.
void Device::blur(BitmapPtr& bitmap, Vec2 deviation) {
  struct Axis {
    Vec2 direction;
    int Size::* length;
    double deviation;
    int count = std::max(1, static_cast<int>(deviation / 2));  ///< The downsampling factor.
  };
  const Size full_size = bitmap->size();
  const std::array axes = {Axis{{1, 0}, &Size::width, deviation.x}, Axis{{0, 1}, &Size::height, deviation.y}};
  const auto pass = [&](Pass kind, const Axis& axis, int length, double scaled_deviation) {
    Size size = bitmap->size();
    const Program::Vector source = make_vector(size.width, size.height, axis.direction.x, axis.direction.y);
    size.*axis.length = length;
    bitmap = run_pass(kind, *bitmap, size, {source, make_vector(axis.count, scaled_deviation)});
  };
  for (const Axis& axis : axes) {
    if (axis.count > 1) pass(Pass::shrink, axis, (full_size.*axis.length + axis.count - 1) / axis.count, 0);
  }
  for (const Axis& axis : axes) {
    // Subtract the variance that the box filter has already added.
    const double remaining_deviation =
        std::sqrt(axis.deviation * axis.deviation - (axis.count * axis.count - 1) / 12.0);
    if (remaining_deviation >= min_deviation)
      pass(Pass::blur, axis, full_size.*axis.length, remaining_deviation / axis.count);
  }
}

void Device::recolor(BitmapPtr& bitmap, const ColorMatrix& m) {
  const Size size = bitmap->size();
  const auto row = [&](int i) { return Program::Vector{m[i][0], m[i][1], m[i][2], m[i][3]}; };
  bitmap = run_pass(
      Pass::recolor, *bitmap, size,
      {make_vector(size.width, size.height), row(0), row(1), row(2), row(3), {m[0][4], m[1][4], m[2][4], m[3][4]}});
}

void Device::shade(BitmapPtr& bitmap, const EffectCall& call) {
  std::array<const Texture*, EffectCode::max_images> source_textures{};
  for (std::size_t i = 0; i < source_textures.size(); ++i) {
    const Bitmap* input = call.effect.images[i].bitmap().get();
    if (input == nullptr) continue;
    if (const RenderTarget* target = find_render_target(*input)) {
      source_textures[i] = &target->texture;
    } else {
      input->fetch();
    }
  }
  const ScopedGlState scoped_state(*this);
  // Pixels that the shader discards must be transparent.
  bitmap = acquire_cleared(bitmap->size());
  resources_->effects.run(call, source_textures, find_render_target(*bitmap)->texture, bitmap->size());
}

Device::BitmapPtr Device::downsample(const Bitmap& source, bool reduce_x, bool reduce_y) {
  const Size size = source.size();
  return run_pass(Pass::downsample, source, get_mip_size(size, reduce_x, reduce_y),
                  {make_vector(size.width, size.height, reduce_x ? 1 : 0, reduce_y ? 1 : 0)});
}

Device::BitmapPtr Device::crop(const Bitmap& source, const IntRect& box) {
  const ScopedGlState scoped_state(*this);
  BitmapPtr result = acquire(box.size());
  find_render_target(*result)->texture.copy(IntRect::from_size(box.size()), find_render_target(source)->texture,
                                            box.left, box.top);
  return result;
}

void Device::read(const Bitmap& bitmap, const IntRect& box, Pixel* to, std::ptrdiff_t stride) {
  if (!resources_) return;
  const ScopedGlState scoped_state(*this);
  const Api& gl = resources_->gpu.gl;
  find_render_target(bitmap)->texture.bind_framebuffer();
  gl.pixel_storei(GL_PACK_ROW_LENGTH, static_cast<GLint>(stride));
  gl.read_pixels(box.left, box.top, box.width(), box.height(), GL_RGBA, GL_UNSIGNED_BYTE, to);
}

std::pair<const Texture&, Program::Vector> Device::locate_texture(const std::shared_ptr<const Bitmap>& bitmap) {
  upload_images({&bitmap, 1});
  const TextureRegion& region = regions_.front();
  if (region.storage == TextureStorage::tiles) {
    throw Error(fmt::format("cannot present an image of {} x {} pixels: the maximum texture size is {}",
                            bitmap->size().width, bitmap->size().height, resources_->gpu.max_side));
  }
  return {region.texture != nullptr ? *region.texture : resources_->images.atlas(),
          make_vector(bitmap->size().width, bitmap->size().height, region.x, region.y)};
}

void Device::present(const std::shared_ptr<const Bitmap>& bitmap, Color background) {
  const auto [texture, source_rect] = locate_texture(bitmap);
  resources_->gpu.gl.bind_framebuffer(GL_FRAMEBUFFER, 0);
  resources_->passes.run(Pass::present, texture, IntRect::from_size(bitmap->size()),
                         {source_rect, make_vector(premultiply(background))});
}

void Device::overlay(const std::shared_ptr<const Bitmap>& bitmap) {
  const ScopedGlState scoped_state(*this);
  const auto [texture, source_rect] = locate_texture(bitmap);
  const IntRect box = host_.value().viewport();
  resources_->gpu.gl.bind_framebuffer(GL_FRAMEBUFFER, host_->framebuffer());
  resources_->passes.run(Pass::overlay, texture, box,
                         {source_rect, make_vector(box.left, box.top, box.width(), box.height())});
}

bool Device::recover() {
  if (!activate().was_reset() && !context_->was_lost()) return false;
  resources_->gpu.wait_for_reset();
  std::erase_if(targets_, [](const auto& target) { return target->is_free(); });
  std::vector<Size> texture_sizes;
  texture_sizes.reserve(targets_.size());
  for (const auto& target : targets_) texture_sizes.push_back(std::exchange(target->texture, {}).size());
  resources_.reset();
  context_->rebuild();
  create_resources();
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    Texture& texture = targets_[i]->texture = Texture(resources_->gpu, texture_sizes[i]);
    texture.bind_framebuffer();
    clear(resources_->gpu.gl, 0);
    Bitmap& bitmap = *targets_[i]->bitmap;
    // A snapshot has been read back, so its pixels can be restored, as can those of a canvas that still shares it.
    if (bitmap.is_fetched()) {
      texture.upload(IntRect::from_size(bitmap.size()), bitmap.row(0), bitmap.stride());
      bitmap.invalidate_remote_mipmaps();
    } else {
      bitmap.mark_modified();
    }
  }
  return true;
}

}  // namespace lutin::detail::gl
