// The implementation of Canvas: the state stack, and the conversion of draws to display list records. Most draws go
// directly to the recorder. One with an effect, a shadow, a filter or an unbounded operator is rendered through layers.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "graphics/canvas/grid_fitter.hpp"
#include "graphics/canvas/logical_view.hpp"
#include "graphics/canvas/resize_history.hpp"
#include "graphics/canvas/state.hpp"
#include "graphics/cpu/bitmap_pool.hpp"
#include "graphics/display_list/clip_stack.hpp"
#include "graphics/display_list/recorder.hpp"

namespace lutin::detail {

class TextDrawable;

/// Returns the parameters that draw an image's alpha mask in `color`.
inline ImageStyle make_silhouette(Color color) {
  return {premultiply({255, 255, 255, color.a}), premultiply({color.r, color.g, color.b})};
}

class Painter {
 public:
  explicit Painter(std::unique_ptr<Surface> surface);

  // The buffer

  /// The logical size. The buffer may have another resolution.
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] Vec2 density() const { return density_; }
  [[nodiscard]] Recorder& recorder() { return recorder_; }
  void resize(Size size);
  void set_resolution(Size pixels);
  [[nodiscard]] bool pixel_art() const { return pixel_art_; }
  void set_pixel_art(bool pixel_art);
  [[nodiscard]] bool default_smoothing() const { return default_smoothing_; }
  /// Sets image smoothing, and the value that it returns to when the state is reset.
  void set_default_smoothing(bool enabled);
  /// Returns a read-only surface of `size()` with all draws so far.
  [[nodiscard]] Surface& get_logical_surface();

  /// Returns the transform from user space to buffer pixels.
  [[nodiscard]] Transform device_transform(const Transform& user) const {
    const auto [x, y] = density_;
    const Vec2 origin = fitter_.origin();
    return {user.a * x, user.b * y, user.c * x, user.d * y, user.e * x + origin.x, user.f * y + origin.y};
  }

  // State

  [[nodiscard]] const State& state() const { return state_; }
  /// After changing the operator, clip, shadow, filter or effect, call `update_fast_path_flags`.
  State& get_mutable_state() {
    if (is_state_shared_) [[unlikely]] {
      push_state();
    }
    return state_;
  }
  void update_fast_path_flags();
  void save(const Transform& transform) {
    saves_.append() = {transform, is_state_shared_};
    is_state_shared_ = true;
  }
  void restore(Transform& transform) {
    if (saves_.empty()) return;
    if (!is_state_shared_) pop_state();
    const SaveEntry& save = saves_[saves_.size() - 1];
    transform = save.transform;
    is_state_shared_ = save.was_state_shared;
    saves_.resize(saves_.size() - 1);
  }
  void reset_state();

  void set_dashes(std::span<const double> lengths);
  /// Returns the current pen under `transform`.
  [[nodiscard]] Pen get_pen(const Transform& transform) const;

  // Drawing. In each, `user` is the canvas's transform, and `placement` takes the geometry to the canvas's units.

  void clear(Pixel color);
  void clip(Outline outline, const Transform& placement, FillRule rule);
  void fill_outline(Outline outline, const Transform& placement, const Transform& user,
                    FillRule rule = FillRule::nonzero);
  void stroke_outline(Outline outline, const Transform& placement, const Transform& user);
  void fill_rect(const Rect& rect, const Transform& user);
  void clear_rect(const Rect& rect, const Transform& user);
  void fill_circle(Vec2 center, double radius, const Transform& user, const Style& style);
  void fill_circles(std::span<const Dot> dots, const Transform& user);
  void draw_text(const TextDrawable& figure, const Transform& user, bool is_stroked);

  /// Draws `source`, which must be inside `image`, on the unit square under `placement`.
  [[gnu::always_inline]] void draw_image(const Image& image, const Rect& source, const Transform& placement, Pixel tint,
                                         Pixel flash) {
    const Transform box_transform = device_transform(placement);
    const ImageStyle look{tint, flash, state_.smoothing};
    if (is_plain_ && !pixel_art_) return recorder_.add_image(image, source, box_transform, look);
    draw_image_slow_path(image, source, box_transform, look);
  }

  /// Like `draw_image`, unscaled and with the top-left corner at `position`, as for most sprites and tiles. It has a
  /// fast path for a pure translation.
  [[gnu::always_inline]] void draw_image_at(const Image& image, const Rect& source, Vec2 position,
                                            const Transform& user) {
    const Pixel tint = state_.opacity * 0x01010101;
    if (!(is_unscaled_ && user.a == 1 && user.b == 0 && user.c == 0 && user.d == 1))
      return draw_image(image, source, user.after({position, source.size()}), tint, 0);
    recorder_.add_image_at(image, source, position + Vec2(user.e, user.f), {tint, 0, state_.smoothing});
  }

  void draw_images(const Image& image, std::span<const Stamp> stamps, const Transform& user);
  void draw_mesh(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices, const Image& image,
                 const Transform& user);
  void apply_effect(const Effect& effect);

  /// Returns a pooled bitmap with unspecified pixels, to fill and draw.
  [[nodiscard]] std::shared_ptr<Bitmap> acquire_upload_bitmap(Size size);
  /// Replaces `area` of the buffer with `source` of `image`, ignoring the state.
  void replace_pixels(const Image& image, const Rect& source, const Rect& area, bool smooth);

 private:
  struct SaveEntry {
    Transform transform;
    bool was_state_shared;
  };

  /// Bounds in buffer pixels, and a non-owning callback that records the content translated by `shift`.
  class Drawable {
   public:
    template <class Draw>
    Drawable(const Rect& bounds, const Draw& draw)
        : bounds_(bounds),
          draw_(&draw),
          call_([](const void* f, Recorder& target, Vec2 shift) { (*static_cast<const Draw*>(f))(target, shift); }) {}

    [[nodiscard]] const Rect& bounds() const { return bounds_; }
    void draw(Recorder& target, Vec2 shift) const { call_(draw_, target, shift); }

   private:
    Rect bounds_;
    const void* draw_;
    void (*call_)(const void*, Recorder&, Vec2);
  };

  /// An offscreen image, and the position of its top-left corner in the buffer.
  struct Layer {
    Image image;
    Vec2 corner;
  };

  template <class Bounds, class Draw>
  void paint(const Style& style, const Transform& user, const Bounds& bounds, const Draw& draw);
  [[nodiscard]] ResolvedPaint resolve_paint(const Style& style, const Transform& device, Shader& shader) const;
  void paint_box(const Transform& box_transform, const Transform& user, const Style& style);
  void fill_disc(const Circle& disc, const Transform& user, const Style& style);
  /// `device` takes `outline` to the buffer's pixels.
  void paint_shape(Outline outline, const Transform& device, const Transform& user, FillRule rule, const Pen* pen,
                   const Style& style);
  void draw_image_slow_path(const Image& image, const Rect& source, Transform box_transform, ImageStyle look);
  [[nodiscard]] Vec2 shadow_offset() const {
    return fitter_.fit_offset(device_transform({}).vector(state_.shadow_offset));
  }
  [[nodiscard]] Transform fit_box(const Transform& box) const {
    return fitter_.is_active() ? fitter_.fit_box(box) : box;
  }
  void snap_to_pixels(Transform& box_transform) const;
  void push_state();
  void pop_state();

  // In resolution.cpp
  void set_sizes(Size logical_size, Size buffer_size);

  // In layers.cpp
  void draw_in_layers(const Drawable& drawable);
  void draw_shaded_image(const Image& image, const Rect& source, const Transform& box_transform,
                         const ImageStyle& look);
  void filter_and_composite(const Drawable& drawable);
  [[nodiscard]] Image render_shaded(const Image& source, Vec2 source_size, Size size);
  void shade(Surface& surface, const Effect& effect, const Image& source, Vec2 source_size) const;
  void composite(const Drawable& drawable);
  [[nodiscard]] Layer render_filtered(const Drawable& drawable, const IntRect& required_bounds);
  [[nodiscard]] Layer render_blurred(const Drawable& drawable, Vec2 offset, Vec2 deviation,
                                     const IntRect& required_bounds);
  template <class Draw>
  [[nodiscard]] Layer render_layer(const IntRect& box, const Draw& draw);

  State state_;
  bool is_direct_ = true;          ///< The state needs no layer.
  bool is_plain_ = true;           ///< `is_direct_`, and the operator is not `clear`.
  bool is_unscaled_ = true;        ///< `is_plain_`, with one pixel per unit and no snapping.
  bool has_sharp_shadow_ = false;  ///< The only effect is an unblurred shadow, which can be a second draw.
  bool is_state_shared_ = false;   ///< The last save shares `state_`, which is copied on write.
  bool pixel_art_ = false;
  bool default_smoothing_ = true;
  Vec2 density_ = {1, 1};
  GridFitter fitter_;
  Recorder recorder_;
  Size size_;
  Buffer<SaveEntry> saves_;
  std::vector<State> saved_states_;
  std::vector<double> dashes_;
  ClipStack clips_;
  std::vector<Vec2> device_points_;
  BitmapPool upload_pool_;
  std::vector<std::unique_ptr<Recorder>> layer_pool_;
  ResizeHistory resize_history_;
  std::unique_ptr<LogicalView> logical_view_;
};

}  // namespace lutin::detail
