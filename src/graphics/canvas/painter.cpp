#include "graphics/canvas/painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/finite.hpp"
#include "graphics/path/bounding_box.hpp"
#include "graphics/text/glyph_draw_list.hpp"
#include "lutin/math.hpp"

namespace lutin::detail {
namespace {

Transform add_translation(Transform t, Vec2 shift) {
  t.e += shift.x;
  t.f += shift.y;
  return t;
}

bool is_singular(const Transform& t) { return !(std::abs(t.determinant()) > 0); }

/// Returns the circle with radius vectors `u` and `v`, if they form one that is small enough for the disc primitive.
std::optional<Circle> to_disc(Vec2 center, Vec2 u, Vec2 v) {
  if (u.y == 0 && v.x == 0 && std::abs(u.x) == std::abs(v.y)) {
    if (std::abs(u.x) <= Recorder::max_disc_radius) return Circle{center, std::abs(u.x)};
    return std::nullopt;
  }
  const double radius = u.length();
  const double skew = std::abs(dot(u, u) - dot(v, v)) + std::abs(dot(u, v));
  if (radius <= Recorder::max_disc_radius && skew <= radius / 256) return Circle{center, radius};
  return std::nullopt;
}

bool is_full_ellipse(Outline outline) {
  const auto verbs = outline.verbs;
  if (verbs.size() < 2 || verbs.size() > 4 || verbs[1] != Verb::arc || outline.points[3].x != tau) return false;
  return verbs.size() == 2 || (verbs[2] == Verb::close && (verbs.size() == 3 || verbs[3] == Verb::move));
}

/// Returns the stroke of a single segment as a box, unless it has dashes or round caps. `device` maps the segment to
/// pixels.
std::optional<Transform> to_stroke_box(Outline outline, const Transform& device, const Pen& pen) {
  if (outline.verbs.size() != 2 || outline.verbs[1] != Verb::line) return std::nullopt;
  if (pen.cap == LineCap::round || !pen.dashes.empty()) return std::nullopt;
  const std::optional<Transform> to_pen = pen.transform.inverse();
  if (!to_pen) return std::nullopt;
  const Vec2 from = device * outline.points[0];
  const Vec2 line = device * outline.points[1] - from;
  const Vec2 step = to_pen->vector(line).normalized() * pen.width;
  const Vec2 side = pen.transform.vector({-step.y, step.x});
  const Vec2 caps = pen.cap == LineCap::square ? pen.transform.vector(step) : Vec2();
  const Vec2 corner = from - (side + caps) / 2;
  const Transform box{line.x + caps.x, line.y + caps.y, side.x, side.y, corner.x, corner.y};
  // Falls back to the rasterizer if floats would lose precision, or if the segment is too short to have a direction.
  constexpr double max_coordinate = 16384;
  const double size = std::abs(box.a) + std::abs(box.b) + std::abs(box.c) + std::abs(box.d);
  if (!(size + std::abs(box.e) + std::abs(box.f) < max_coordinate && dot(line, line) > 1)) return std::nullopt;
  return box;
}

}  // namespace

Painter::Painter(std::unique_ptr<Surface> surface) : recorder_(std::move(surface)), size_(recorder_.size()) {}

void Painter::set_pixel_art(bool pixel_art) {
  pixel_art_ = pixel_art;
  set_default_smoothing(!pixel_art);
  update_fast_path_flags();
}

void Painter::set_default_smoothing(bool enabled) { get_mutable_state().smoothing = default_smoothing_ = enabled; }

void Painter::update_fast_path_flags() {
  const bool is_bounded = !state_.filter && state_.effect.empty() && !is_unbounded(state_.operation);
  const bool is_painting = state_.operation != Composite::clear;
  is_direct_ = is_bounded && !state_.casts_shadow();
  is_plain_ = is_direct_ && is_painting;
  is_unscaled_ = is_plain_ && !pixel_art_ && density_ == Vec2(1, 1);
  has_sharp_shadow_ = is_bounded && is_painting && state_.casts_shadow() && state_.shadow_blur == 0;
  const Composite operation = state_.operation == Composite::clear ? Composite::destination_out : state_.operation;
  recorder_.set_mode(operation, &clips_, state_.clip_depth);
}

void Painter::push_state() {
  saved_states_.push_back(state_);
  is_state_shared_ = false;
}

void Painter::pop_state() {
  state_ = std::move(saved_states_.back());
  saved_states_.pop_back();
  update_fast_path_flags();
}

void Painter::reset_state() {
  saves_.clear();
  saved_states_.clear();
  is_state_shared_ = false;
  state_ = {.smoothing = default_smoothing_};
  update_fast_path_flags();
}

void Painter::set_dashes(std::span<const double> lengths) {
  State& state = get_mutable_state();
  const Slice saved_dashes = saved_states_.empty() ? Slice() : saved_states_.back().dashes;
  dashes_.resize(saved_dashes.first + saved_dashes.count);
  state.dashes = append(dashes_, lengths);
  if (lengths.size() % 2 == 1) state.dashes.count += append(dashes_, lengths).count;
}

Pen Painter::get_pen(const Transform& transform) const {
  Pen pen = state_.pen;
  pen.dashes = state_.dashes.get_span(dashes_);
  pen.transform = transform;
  return pen;
}

void Painter::clear(Pixel color) {
  resize_history_.clear();
  recorder_.clear(color);
}

void Painter::clip(Outline outline, const Transform& placement, FillRule rule) {
  Transform device = device_transform(placement);
  if (fitter_.is_active()) outline = fitter_.fit_outline(outline, std::exchange(device, {}));
  State& state = get_mutable_state();
  state.clip_depth = clips_.push(state.clip_depth, recorder_.clip_bounds(), outline, device, rule);
  update_fast_path_flags();
}

ResolvedPaint Painter::resolve_paint(const Style& style, const Transform& device, Shader& shader) const {
  if (state_.operation == Composite::clear) return {opaque_white};
  if (style.is_color()) return {premultiply(style.color, state_.opacity)};
  ResolvedPaint resolved{
      .color = premultiply({255, 255, 255}, state_.opacity), .smooth = state_.smoothing, .shader = &shader};
  if (const GradientData* gradient = style.gradient.get()) {
    const std::optional<Transform> to_user = device.inverse();
    if (!to_user || gradient->degenerate || gradient->stops.empty()) return {};
    shader = gradient->shader;
    shader.to_paint = shader.to_paint * *to_user;
    resolved.source = gradient->kind;
    resolved.stops = gradient->stops;
    return resolved;
  }
  const PatternData& pattern = *style.pattern;
  const std::optional<Transform> to_image = (device * pattern.transform).inverse();
  if (!to_image) return {};
  shader.to_paint = *to_image;
  shader.repeat_x = pattern.repetition == Repetition::repeat || pattern.repetition == Repetition::repeat_x;
  shader.repeat_y = pattern.repetition == Repetition::repeat || pattern.repetition == Repetition::repeat_y;
  resolved.source = Source::pattern;
  resolved.image = &pattern.image;
  return resolved;
}

/// Calls `draw(recorder, shift, paint)` once for each pass that the state requires. `bounds()` is called only for
/// layers.
template <class Bounds, class Draw>
void Painter::paint(const Style& style, const Transform& user, const Bounds& bounds, const Draw& draw) {
  if (is_plain_ && style.is_color()) [[likely]] {
    return draw(recorder_, Vec2(), ResolvedPaint{premultiply(style.color, state_.opacity)});
  }
  const auto draw_resolved = [&](Recorder& target, Vec2 shift) {
    Shader shader;
    draw(target, shift, resolve_paint(style, add_translation(device_transform(user), shift), shader));
  };
  if (has_sharp_shadow_ && style.is_color()) {
    const ImageStyle look = make_silhouette(state_.shadow_color);
    const Pixel color = premultiply(state_.shadow_color, scale_level(style.color.a, state_.opacity));
    draw(recorder_, shadow_offset(), ResolvedPaint{.color = color, .flash = look.flash});
    return draw_resolved(recorder_, {});
  }
  if (is_direct_) return draw_resolved(recorder_, {});
  draw_in_layers({bounds(), draw_resolved});
}

void Painter::snap_to_pixels(Transform& box_transform) const {
  if (!pixel_art_) return;
  const Vec2 far_corner = box_transform * Vec2(1, 1);
  box_transform.e = std::floor(box_transform.e + 0.5);
  box_transform.f = std::floor(box_transform.f + 0.5);
  // A side of fractional length ends where an adjacent tile would begin.
  if (box_transform.b != 0 || box_transform.c != 0) return;
  if (box_transform.a != std::floor(box_transform.a))
    box_transform.a = std::floor(far_corner.x + 0.5) - box_transform.e;
  if (box_transform.d != std::floor(box_transform.d))
    box_transform.d = std::floor(far_corner.y + 0.5) - box_transform.f;
}

void Painter::paint_box(const Transform& box_transform, const Transform& user, const Style& style) {
  paint(
      style, user, [&] { return box_transform.bounds({0, 0, 1, 1}); },
      [&](Recorder& target, Vec2 shift, const ResolvedPaint& resolved) {
        target.add_box(add_translation(box_transform, shift), resolved);
      });
}

[[gnu::flatten]] void Painter::fill_rect(const Rect& rect, const Transform& user) {
  Transform box_transform = fit_box(device_transform(user.after(rect)));
  if (is_singular(box_transform)) return;
  snap_to_pixels(box_transform);
  paint_box(box_transform, user, state_.fill);
}

void Painter::clear_rect(const Rect& rect, const Transform& user) {
  Transform box_transform = fit_box(device_transform(user.after(rect)));
  snap_to_pixels(box_transform);
  const IntRect clip_bounds = recorder_.clip_bounds();
  const Rect area = box_transform.bounds({0, 0, 1, 1});
  const bool is_axis_aligned = box_transform.b == 0 && box_transform.c == 0;
  if (is_axis_aligned && state_.clip_depth == 0 && covers(area, clip_bounds)) return clear(0);

  // As in Chromium, there is no anti-aliasing: a pixel is cleared if its center is in the rectangle.
  const auto erase = [&](const IntRect& box) {
    if (!box.empty()) recorder_.add_box(Transform::from_rect(box.rect()), {opaque_white});
  };
  recorder_.set_mode(Composite::destination_out, &clips_, state_.clip_depth);
  if (is_axis_aligned) {
    // A scaled buffer rounds outwards instead, or it would keep a faint outline of an earlier fill of the same
    // rectangle.
    erase(density_ == Vec2(1, 1) ? recorder_.get_pixels_by_center(area) : clip_bounds.intersect_rounded_out(area));
  } else if (const std::optional<Transform> to_unit = box_transform.inverse()) {
    const IntRect rows = clip_bounds.intersect_rounded_out(area);
    const BoundingBox unit = {{0, 0}, {1, 1}};
    for (int y = rows.top; y < rows.bottom; ++y) {
      const auto [t_enter, t_exit] =
          unit.clip_segment(*to_unit * Vec2(rows.left, y + 0.5), *to_unit * Vec2(rows.right, y + 0.5));
      erase(recorder_.get_pixels_by_center(
          {rows.left + t_enter * rows.width(), y, (t_exit - t_enter) * rows.width(), 1}));
    }
  }
  update_fast_path_flags();
}

void Painter::fill_circle(Vec2 center, double radius, const Transform& user, const Style& style) {
  const Transform device = device_transform(user);
  const std::array points{center + Vec2(radius, 0), Vec2(radius, 0), Vec2(0, radius), Vec2(tau, 0),
                          center + Vec2(radius, 0)};
  if (const auto disc = to_disc(device * center, device.vector(points[1]), device.vector(points[2]))) {
    return fill_disc(*disc, user, style);
  }
  constexpr std::array verbs{Verb::move, Verb::arc};
  if (all_finite(center.x, center.y, radius))
    paint_shape({verbs, points}, device, user, FillRule::nonzero, nullptr, style);
}

void Painter::fill_circles(std::span<const Dot> dots, const Transform& user) {
  const Transform device = device_transform(user);
  const std::optional<Circle> unit = to_disc({}, {device.a, device.b}, {device.c, device.d});
  const double scale = is_plain_ && unit ? unit->radius : 0;
  for (const Dot& dot : dots) {
    const double radius = dot.radius * scale;
    if (radius > 0 && radius <= Recorder::max_disc_radius) [[likely]] {
      recorder_.add_disc(device * Vec2(dot.x, dot.y), radius, {premultiply(dot.color, state_.opacity)});
    } else if (dot.radius > 0) {
      fill_circle({dot.x, dot.y}, dot.radius, user, {dot.color});
    }
  }
}

void Painter::fill_disc(const Circle& disc, const Transform& user, const Style& style) {
  if (disc.radius == 0) return;
  paint(
      style, user, [&] { return Rect::around(disc.center, Vec2(2, 2) * (disc.radius + 0.5)); },
      [&](Recorder& target, Vec2 shift, const ResolvedPaint& resolved) {
        target.add_disc(disc.center + shift, disc.radius, resolved);
      });
}

void Painter::paint_shape(Outline outline, const Transform& device, const Transform& user, FillRule rule,
                          const Pen* pen, const Style& style) {
  if (outline.verbs.size() < 2 || is_singular(user)) return;
  const auto bounds = [&] {
    device_points_.clear();
    transform_points(outline, device, device_points_);
    return pen ? compute_stroke_bounds({outline.verbs, device_points_}, *pen)
               : bounds_of({outline.verbs, device_points_});
  };
  paint(style, user, bounds, [&](Recorder& target, Vec2 shift, const ResolvedPaint& resolved) {
    target.add_shape(outline, add_translation(device, shift), rule, pen, resolved);
  });
}

[[gnu::flatten]] void Painter::fill_outline(Outline outline, const Transform& placement, const Transform& user,
                                            FillRule rule) {
  Transform device = device_transform(placement);
  if (is_full_ellipse(outline) && !is_singular(user)) {
    const auto p = outline.points;
    if (const auto disc = to_disc(device * (p[0] - p[1]), device.vector(p[1]), device.vector(p[2]))) {
      return fill_disc(*disc, user, state_.fill);
    }
  }
  if (fitter_.is_active()) outline = fitter_.fit_outline(outline, std::exchange(device, {}));
  paint_shape(outline, device, user, rule, nullptr, state_.fill);
}

void Painter::stroke_outline(Outline outline, const Transform& placement, const Transform& user) {
  const Pen device_pen = get_pen(device_transform(user));
  const Transform device = device_transform(placement);
  if (const auto box = to_stroke_box(outline, device, device_pen)) {
    const bool is_fitted = fitter_.is_active() && fitter_.accepts_pen(device_pen);
    return paint_box(is_fitted ? fitter_.fit_box(*box) : *box, user, state_.stroke);
  }
  if (const auto region = fitter_.is_active() ? fitter_.fit_stroke(outline, device, device_pen) : std::nullopt)
    return paint_shape(*region, {}, user, FillRule::nonzero, nullptr, state_.stroke);
  paint_shape(outline, device, user, FillRule::nonzero, &device_pen, state_.stroke);
}

void Painter::draw_text(const TextDrawable& figure, const Transform& user, bool is_stroked) {
  if (is_singular(user)) return;
  const Pen device_pen = is_stroked ? get_pen(device_transform(user)) : Pen();
  const auto max_bounds = [](const Recorder& target) {
    return target.clip_bounds().inflated(static_cast<int>(max_quad_coordinate / 2));
  };
  const auto bounds = [&] {
    const IntRect visible_bounds = max_bounds(recorder_);
    const GlyphDrawList& text = figure.set(visible_bounds, {});
    const Outline outline = text.outline.outline();
    IntRect total_bounds;
    if (!outline.verbs.empty())
      total_bounds = visible_bounds.intersect_rounded_out(is_stroked ? compute_stroke_bounds(outline, device_pen)
                                                                     : bounds_of(outline));
    for (const Mask& mask : text.masks) total_bounds = total_bounds | mask.box();
    for (const GlyphDrawList::Picture& picture : text.pictures)
      total_bounds = total_bounds | visible_bounds.intersect_rounded_out(picture.place.bounds({0, 0, 1, 1}));
    return total_bounds.rect();
  };
  paint(is_stroked ? state_.stroke : state_.fill, user, bounds,
        [&](Recorder& target, Vec2 shift, const ResolvedPaint& resolved) {
          // A wide pen can make distant glyphs visible.
          const GlyphDrawList& text = figure.set(is_stroked ? max_bounds(target) : target.clip_bounds(), shift);
          target.add_shape(text.outline.outline(), {}, FillRule::nonzero, is_stroked ? &device_pen : nullptr, resolved);
          target.add_masks({text.masks.begin(), text.masks.end()}, resolved.color);
          for (const GlyphDrawList::Picture& picture : text.pictures) {
            target.add_image(*picture.image, {{}, picture.image->size()}, picture.place,
                             {picture.colored ? get_alpha(resolved.color) * 0x01010101 : resolved.color, resolved.flash,
                              picture.colored || !pixel_art_});
          }
        });
}

void Painter::draw_images(const Image& image, std::span<const Stamp> stamps, const Transform& user) {
  const Rect source({}, image.size());
  const std::uint32_t opacity = state_.opacity;
  if (is_plain_ && !pixel_art_) {
    const Transform sides = device_transform(user.after(source));
    return recorder_.add_images(
        image, sides, state_.smoothing, stamps.size(), [=, device = device_transform(user)](std::size_t i) {
          return std::pair(device * Vec2(stamps[i].x, stamps[i].y), premultiply(stamps[i].tint, opacity));
        });
  }
  for (const Stamp& stamp : stamps) {
    draw_image(image, source, user.after(source.moved({stamp.x, stamp.y})), premultiply(stamp.tint, opacity), 0);
  }
}

void Painter::draw_image_slow_path(const Image& image, const Rect& source, Transform box_transform, ImageStyle look) {
  if (is_singular(box_transform) || !all_finite(box_transform)) return;
  snap_to_pixels(box_transform);
  if (!state_.effect.empty() && state_.operation != Composite::clear)
    return draw_shaded_image(image, source, box_transform, look);
  const auto draw = [&](Recorder& target, Vec2 shift) {
    if (state_.operation == Composite::clear)
      return target.add_box(add_translation(fit_box(box_transform), shift), {opaque_white});
    target.add_image(image, source, add_translation(box_transform, shift), look);
  };
  if (has_sharp_shadow_) {
    ImageStyle shadow = make_silhouette(state_.shadow_color);
    shadow.tint = scale_level(get_alpha(shadow.tint), get_alpha(look.tint)) * 0x01010101;
    shadow.smooth = look.smooth;
    recorder_.add_image(image, source, add_translation(box_transform, shadow_offset()), shadow);
  }
  if (is_direct_ || has_sharp_shadow_) return draw(recorder_, {});
  draw_in_layers({box_transform.bounds({0, 0, 1, 1}), draw});
}

void Painter::draw_mesh(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices, const Image& image,
                        const Transform& user) {
  const bool is_erasing = state_.operation == Composite::clear;
  const Mesh mesh{.vertices = vertices,
                  .indices = indices,
                  .image = image.empty() || is_erasing ? nullptr : &image,
                  .opacity = state_.opacity,
                  .smooth = state_.smoothing,
                  .white = is_erasing,
                  .aligns_edges = fitter_.is_active()};
  const Transform device = device_transform(user);
  const auto draw = [&](Recorder& target, Vec2 shift) { target.add_mesh(mesh, add_translation(device, shift)); };
  if (is_direct_) return draw(recorder_, {});
  const IntRect max_bounds = recorder_.clip_bounds().inflated(static_cast<int>(max_quad_coordinate));
  IntRect total_bounds;
  for (const std::uint32_t index : indices) {
    const Vec2 position = device * Vec2(vertices[index].x, vertices[index].y);
    const Vec2 clamped(std::clamp<double>(position.x, max_bounds.left + 1, max_bounds.right - 1),
                       std::clamp<double>(position.y, max_bounds.top + 1, max_bounds.bottom - 1));
    total_bounds = total_bounds | max_bounds.intersect_rounded_out(Rect::around(clamped, {0.25, 0.25}));
  }
  draw_in_layers({total_bounds.rect(), draw});
}

std::shared_ptr<Bitmap> Painter::acquire_upload_bitmap(Size size) {
  std::shared_ptr<Bitmap> bitmap = upload_pool_.acquire(size);
  if (!bitmap) bitmap = std::make_shared<Bitmap>(size, Bitmap::CapacityMode::pooled);
  bitmap->mark_modified();
  upload_pool_.release(bitmap);
  return bitmap;
}

void Painter::replace_pixels(const Image& image, const Rect& source, const Rect& area, bool smooth) {
  recorder_.set_mode(Composite::copy);
  recorder_.add_image(image, source, Transform::from_rect(area), {.smooth = smooth});
  update_fast_path_flags();
}

}  // namespace lutin::detail
