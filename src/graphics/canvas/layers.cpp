// The standard's full drawing model: a drawable is filtered and casts a shadow, and both are composited. An effect runs
// before those stages. Each stage that a renderer cannot execute as one record uses a layer: a small offscreen render
// target on the same renderer.
#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "graphics/canvas/painter.hpp"
#include "graphics/shader/effect_data.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

/// The standard deviation of a blur is clamped to this, as in browsers.
constexpr double max_deviation = 532;
/// Any chain of blurs and shadows samples at most this many pixels outside the canvas.
constexpr int max_margin = 1600;

Vec2 to_pixel_deviation(double deviation, Vec2 density) {
  return {std::min(deviation * density.x, max_deviation), std::min(deviation * density.y, max_deviation)};
}

int get_blur_radius(Vec2 deviation) { return static_cast<int>(std::ceil(3 * std::max(deviation.x, deviation.y))); }

Vec2 scale_by_density(Vec2 v, Vec2 density) { return {v.x * density.x, v.y * density.y}; }

Vec2 get_top_left(const IntRect& box) { return {box.left, box.top}; }

void add_layer_image(Recorder& target, const Image& image, Vec2 corner, const ImageStyle& look = {}) {
  if (!image.empty()) target.add_image(image, {{}, image.size()}, Transform::from_rect({corner, image.size()}), look);
}

/// Returns how far, in pixels, `step` can move color.
double get_filter_spread(const FilterStep& step, Vec2 density) {
  if (const auto* blur = std::get_if<Blur>(&step)) return get_blur_radius(to_pixel_deviation(blur->deviation, density));
  const auto* shadow = std::get_if<Shadow>(&step);
  if (shadow == nullptr) return 0;
  const Vec2 offset = scale_by_density(shadow->offset, density);
  return get_blur_radius(to_pixel_deviation(shadow->deviation, density)) +
         std::ceil(std::max(std::abs(offset.x), std::abs(offset.y)));
}

}  // namespace

/// Calls `draw(recorder, shift)` on a transparent surface that represents `box` of the buffer.
template <class Draw>
Painter::Layer Painter::render_layer(const IntRect& box, const Draw& draw) {
  if (box.empty()) return {};
  std::unique_ptr<Recorder> layer;
  if (layer_pool_.empty()) {
    layer = std::make_unique<Recorder>(recorder_.surface().make_sibling(box.size()));
  } else {
    layer = std::move(layer_pool_.back());
    layer_pool_.pop_back();
    layer->reshape(box.size());
  }
  draw(*layer, -get_top_left(box));
  Layer result{layer->flush().snapshot(), get_top_left(box)};
  layer_pool_.push_back(std::move(layer));
  return result;
}

Painter::Layer Painter::render_blurred(const Drawable& drawable, Vec2 offset, Vec2 deviation,
                                       const IntRect& required_bounds) {
  const int radius = get_blur_radius(deviation);
  const IntRect input =
      required_bounds.inflated(radius).intersect_rounded_out(drawable.bounds().moved(offset).inset(-1));
  if (input.empty()) return {};
  return render_layer(input | (input.inflated(radius) & required_bounds), [&](Recorder& target, Vec2 shift) {
    drawable.draw(target, shift + offset);
    if (radius > 0) target.flush().blur_alpha(deviation);
  });
}

Painter::Layer Painter::render_filtered(const Drawable& drawable, const IntRect& required_bounds) {
  double spread = 0;
  for (const FilterStep& step : state_.filter->steps) spread += get_filter_spread(step, density_);
  const int used_margin = std::max(required_bounds.width() - recorder_.clip_bounds().width(), 0) / 2;
  const int margin = static_cast<int>(std::min<double>(spread, max_margin - used_margin));
  const IntRect box = required_bounds.inflated(margin).intersect_rounded_out(drawable.bounds().inset(-1 - margin));
  return render_layer(box, [&](Recorder& target, Vec2 shift) {
    drawable.draw(target, shift);
    for (const FilterStep& step : state_.filter->steps) {
      if (const auto* matrix = std::get_if<ColorMatrix>(&step)) target.flush().recolor(*matrix);
      if (const auto* blur = std::get_if<Blur>(&step))
        target.flush().blur(to_pixel_deviation(blur->deviation, density_));
      if (const auto* shadow = std::get_if<Shadow>(&step)) {
        const Image caster = target.flush().snapshot();
        target.clear(0);
        add_layer_image(target, caster, scale_by_density(shadow->offset, density_), make_silhouette(shadow->color));
        target.flush().blur(to_pixel_deviation(shadow->deviation, density_));
        add_layer_image(target, caster, {});
      }
    }
  });
}

void Painter::shade(Surface& surface, const Effect& effect, const Image& source, Vec2 source_size) const {
  EffectState data = effect.data()->take_snapshot();
  for (const Uniform& uniform : data.code->uniforms) {
    if (uniform.scalar == Scalar::sampler && uniform.first > 0 && data.images[uniform.first].empty())
      throw Error(data.code->name + ": " + uniform.name + " has not been given an image");
  }
  data.words[0] = std::bit_cast<std::uint32_t>(static_cast<float>(source_size.x));
  data.words[1] = std::bit_cast<std::uint32_t>(static_cast<float>(source_size.y));
  data.images[0] = source;
  surface.shade({data, state_.smoothing});
}

Image Painter::render_shaded(const Image& source, Vec2 source_size, Size size) {
  const auto draw = [&](Recorder& target, Vec2 /*shift*/) {
    shade(target.flush(), state_.effect, source, source_size);
  };
  return render_layer(IntRect::from_size(size), draw).image;
}

void Painter::apply_effect(const Effect& effect) {
  const Image source = recorder_.flush().snapshot();
  if (!source.empty() && !effect.empty()) shade(recorder_.surface(), effect, source, size_);
}

/// The effect receives the untransformed `source` rectangle alone, and runs once for each destination pixel.
void Painter::draw_shaded_image(const Image& image, const Rect& source, const Transform& box_transform,
                                const ImageStyle& look) {
  const IntRect affected_bounds =
      recorder_.clip_bounds().inflated(state_.filter || state_.casts_shadow() ? max_margin : 0);
  if (affected_bounds.intersect_rounded_out(box_transform.bounds({0, 0, 1, 1})).empty() &&
      !is_unbounded(state_.operation))
    return;
  const IntRect texels = IntRect::from_size(image.size()).intersect_rounded_out(source);
  const auto draw_source_rect = [&](Recorder& target, Vec2 shift) {
    target.add_image(image, source, Transform::from_rect(texels.rect().moved(shift)), {.smooth = look.smooth});
  };
  const Image input = source == Rect({}, image.size()) ? image : render_layer(texels, draw_source_rect).image;
  if (input.empty()) return;
  const auto get_output_length = [&](int texel_count, Vec2 side) {
    const double max_length = std::max(recorder_.size().width, recorder_.size().height) + max_margin;
    return std::max(texel_count, static_cast<int>(std::lround(std::min(side.length(), max_length))));
  };
  const Image result = render_shaded(input, source.size(),
                                     {get_output_length(texels.width(), {box_transform.a, box_transform.b}),
                                      get_output_length(texels.height(), {box_transform.c, box_transform.d})});
  const auto draw = [&](Recorder& target, Vec2 shift) {
    target.add_image(result, {{}, result.size()}, Transform::translation(shift) * box_transform, look);
  };
  filter_and_composite({box_transform.bounds({0, 0, 1, 1}), draw});
}

void Painter::draw_in_layers(const Drawable& drawable) {
  if (state_.effect.empty()) return filter_and_composite(drawable);
  const IntRect box = recorder_.clip_bounds().inflated(max_margin).intersect_rounded_out(drawable.bounds());
  Layer layer = render_layer(box, [&](Recorder& target, Vec2 shift) { drawable.draw(target, shift); });
  if (!box.empty())
    layer.image = render_shaded(layer.image, {box.width() / density_.x, box.height() / density_.y}, box.size());
  const auto draw = [&](Recorder& target, Vec2 shift) { add_layer_image(target, layer.image, layer.corner + shift); };
  filter_and_composite({box.rect(), draw});
}

void Painter::filter_and_composite(const Drawable& drawable) {
  const IntRect clip_bounds = recorder_.clip_bounds();
  const Rect& bounds = drawable.bounds();
  if (clip_bounds.empty() || std::isnan(bounds.right() + bounds.bottom())) return;

  // Calls `callback` with the filtered drawable, which is valid only inside `required_bounds`.
  const auto with_filter = [&](const IntRect& required_bounds, const auto& callback) {
    if (!state_.filter) return callback(drawable);
    const Layer layer = render_filtered(drawable, required_bounds);
    const auto draw = [&](Recorder& target, Vec2 shift) { add_layer_image(target, layer.image, layer.corner + shift); };
    callback(Drawable({layer.corner, layer.image.size()}, draw));
  };

  if (state_.casts_shadow() && state_.operation != Composite::copy) {
    const Vec2 offset = shadow_offset();
    const Vec2 deviation = to_pixel_deviation(state_.shadow_blur / 2, density_);
    const IntRect max_bounds = clip_bounds.inflated(static_cast<int>(max_quad_coordinate));
    with_filter(
        max_bounds.intersect_rounded_out(clip_bounds.inflated(get_blur_radius(deviation)).rect().moved(-offset)),
        [&](const Drawable& caster) {
          const Layer shadow = render_blurred(caster, offset, deviation, clip_bounds);
          const auto draw = [&](Recorder& target, Vec2 shift) {
            add_layer_image(target, shadow.image, shadow.corner + shift, make_silhouette(state_.shadow_color));
          };
          composite({{shadow.corner, shadow.image.size()}, draw});
        });
  }
  with_filter(clip_bounds, [&](const Drawable& result) { composite(result); });
}

void Painter::composite(const Drawable& drawable) {
  const Composite operation = state_.operation;
  if (!is_unbounded(operation)) return drawable.draw(recorder_, {});

  const IntRect clip_bounds = recorder_.clip_bounds();
  const bool has_clip_mask = state_.clip_depth > 0 && clips_[state_.clip_depth - 1].shape_count > 0;
  // Interpolates from the old pixels to the new ones by the clip's coverage.
  const auto replace_with = [&](const auto& draw) {
    recorder_.set_mode(has_clip_mask ? Composite::destination_out : Composite::copy, &clips_, state_.clip_depth);
    recorder_.add_box(Transform::from_rect(clip_bounds.rect()), {has_clip_mask ? opaque_white : 0});
    recorder_.set_mode(has_clip_mask ? Composite::lighter : Composite::source_over, &clips_, state_.clip_depth);
    draw();
    update_fast_path_flags();
  };
  if (operation == Composite::copy) return replace_with([&] { drawable.draw(recorder_, {}); });

  const Layer source = render_layer(clip_bounds, [&](Recorder& target, Vec2 shift) { drawable.draw(target, shift); });
  if (!has_clip_mask) return add_layer_image(recorder_, source.image, source.corner);
  const Layer result = render_layer(clip_bounds, [&](Recorder& target, Vec2 shift) {
    add_layer_image(target, recorder_.flush().snapshot(), shift);
    target.set_mode(operation);
    add_layer_image(target, source.image, {});
  });
  replace_with([&] { add_layer_image(recorder_, result.image, result.corner); });
}

}  // namespace lutin::detail
