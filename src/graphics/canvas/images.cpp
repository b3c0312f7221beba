// Drawing images, sprites and meshes.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "graphics/canvas/painter.hpp"
#include "lutin/canvas.hpp"
#include "lutin/error.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

using detail::Painter;
using detail::Pixel;

[[noreturn]] void throw_empty_image() { throw Error("draw_image: image must not be empty"); }

Rect get_checked_bounds(const Image& image) {
  if (image.empty()) throw_empty_image();
  return {{}, image.size()};
}

/// Returns the same area with a non-negative width and height.
Rect normalize_rect(const Rect& box) {
  return {box.x + std::min(box.width, 0.0), box.y + std::min(box.height, 0.0), std::abs(box.width),
          std::abs(box.height)};
}

Pixel get_opacity_tint(const Painter& painter) { return painter.state().opacity * 0x01010101; }

bool is_inside(const Rect& source, const Rect& image) {
  return source.width > 0 && source.height > 0 && source.x >= 0 && source.y >= 0 && source.right() <= image.width &&
         source.bottom() <= image.height;
}

/// Clips `source` to the image, and shrinks the destination in proportion.
void draw_clipped_source(Painter& painter, const Image& image, const Rect& source, const Transform& placement,
                         Pixel tint, Pixel flash) {
  const Rect bounds = get_checked_bounds(image);
  if (is_inside(source, bounds)) [[likely]] {
    return painter.draw_image(image, source, placement, tint, flash);
  }
  if (!(source.width > 0 && source.height > 0)) return;
  const Vec2 from(std::max(source.x, 0.0), std::max(source.y, 0.0));
  const Rect part(from, Vec2(std::min(source.right(), bounds.width), std::min(source.bottom(), bounds.height)) - from);
  if (!(part.width > 0 && part.height > 0)) return;
  const Rect unit_rect((part.x - source.x) / source.width, (part.y - source.y) / source.height,
                       part.width / source.width, part.height / source.height);
  painter.draw_image(image, part, placement * Transform::from_rect(unit_rect), tint, flash);
}

/// Returns the transform from the pixels of an image of `size` to user space.
Transform make_local_transform(Vec2 position, Vec2 size, const std::optional<Vec2>& pivot,
                               const ImageOptions& options) {
  const Vec2 scale(options.flip_x ? -options.scale.x : options.scale.x,
                   options.flip_y ? -options.scale.y : options.scale.y);
  const Vec2 anchor = pivot.value_or(Vec2(options.flip_x ? size.x : 0, options.flip_y ? size.y : 0));
  const auto [sin, cos] = options.angle != 0 ? math::sin_cos(options.angle) : math::SinCos{0, 1};
  const Vec2 x_axis = Vec2(cos, sin) * scale.x;
  const Vec2 y_axis = Vec2(-sin, cos) * scale.y;
  const Vec2 origin = position - (x_axis * anchor.x + y_axis * anchor.y);
  return {x_axis.x, x_axis.y, y_axis.x, y_axis.y, origin.x, origin.y};
}

/// The same as `t.after({{}, size})`, with less arithmetic.
Transform scale_axes(const Transform& t, Vec2 size) {
  return {t.a * size.x, t.b * size.x, t.c * size.y, t.d * size.y, t.e, t.f};
}

void draw_with_options(Painter& painter, const Image& image, const Rect& source, const Transform& placement,
                       const ImageOptions& options) {
  const std::uint32_t opacity =
      options.alpha == 1 ? painter.state().opacity : detail::to_level(painter.state().alpha * options.alpha);
  const Pixel flash = options.flash.a == 0 ? 0 : detail::premultiply(options.flash);
  draw_clipped_source(painter, image, source, placement, detail::premultiply(options.tint, opacity), flash);
}

}  // namespace

[[gnu::flatten]] void Canvas::draw_image(const Image& image, double x, double y) {
  painter_->draw_image_at(image, get_checked_bounds(image), {x, y}, transform_);
}

void Canvas::draw_image(const Image& image, double x, double y, double width, double height) {
  painter_->draw_image(image, get_checked_bounds(image), transform_.after(normalize_rect({x, y, width, height})),
                       get_opacity_tint(*painter_), 0);
}

[[gnu::flatten]] void Canvas::draw_image(const Image& image, double source_x, double source_y, double source_width,
                                         double source_height, double x, double y, double width, double height) {
  const Rect source(source_x, source_y, source_width, source_height);
  if (width == source_width && height == source_height && is_inside(source, get_checked_bounds(image)))
    return painter_->draw_image_at(image, source, {x, y}, transform_);
  draw_clipped_source(*painter_, image, normalize_rect(source), transform_.after(normalize_rect({x, y, width, height})),
                      get_opacity_tint(*painter_), 0);
}

[[gnu::flatten]] void Canvas::draw_image(const Image& image, Vec2 position, const ImageOptions& options) {
  draw_image(image, get_checked_bounds(image), position, options);
}

[[gnu::flatten]] void Canvas::draw_image(const Image& image, const Rect& source, Vec2 position,
                                         const ImageOptions& options) {
  const Transform local = make_local_transform(position, source.size(), options.pivot, options);
  const Transform to_canvas = transform_ == Transform() ? local : transform_ * local;
  draw_with_options(*painter_, image, source, scale_axes(to_canvas, source.size()), options);
}

[[gnu::flatten]] void Canvas::draw_image(const Sprite& sprite, Vec2 position, const ImageOptions& options) {
  const Transform to_canvas =
      transform_ * make_local_transform(position, sprite.size, options.pivot ? options.pivot : sprite.pivot, options);
  const Vec2 stored_size = sprite.source.size();
  const Transform unrotate{0, -stored_size.x, stored_size.y, 0, sprite.offset.x, sprite.offset.y + stored_size.x};
  draw_with_options(*painter_, sprite.image, sprite.source,
                    sprite.rotated ? to_canvas * unrotate : to_canvas.after({sprite.offset, stored_size}), options);
}

void Canvas::draw_sprite_in_rect(const Sprite& sprite, const Rect& destination) {
  const Rect box = normalize_rect(destination);
  draw_image(sprite, box.position(),
             {.pivot = Vec2(), .scale = {box.width / sprite.size.x, box.height / sprite.size.y}});
}

void Canvas::draw_images(const Image& image, std::span<const Stamp> stamps) {
  if (image.empty()) throw_empty_image();
  painter_->draw_images(image, stamps, transform_);
}

void Canvas::draw_mesh(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices, const Image& image) {
  if (indices.empty()) return;
  if (indices.size() % 3 != 0)
    throw Error(fmt::format("draw_mesh: indices.size() must be a multiple of 3, got {}", indices.size()));
  if (const std::uint32_t max_index = std::ranges::max(indices); max_index >= vertices.size())
    throw Error(
        fmt::format("draw_mesh: each index must be < vertices.size() = {}, got {}", vertices.size(), max_index));
  painter_->draw_mesh(vertices, indices, image, transform_);
}

}  // namespace lutin
