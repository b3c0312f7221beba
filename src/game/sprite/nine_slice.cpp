#include "lutin/nine_slice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "graphics/display_list/quad_mesh.hpp"
#include "lutin/canvas.hpp"
#include "lutin/error.hpp"
#include "lutin/sheet.hpp"

namespace lutin {
namespace {

/// The sub-sprite for `area` of `sprite`, which may be trimmed or rotated in its atlas.
Sprite crop_sprite(const Sprite& sprite, const Rect& area) {
  const Rect& source = sprite.source;
  const Rect trimmed_bounds(sprite.offset, sprite.rotated ? Vec2(source.height, source.width) : source.size());
  const Vec2 from(std::max(area.x, trimmed_bounds.x), std::max(area.y, trimmed_bounds.y));
  const Vec2 size(std::max(std::min(area.right(), trimmed_bounds.right()) - from.x, 0.0),
                  std::max(std::min(area.bottom(), trimmed_bounds.bottom()) - from.y, 0.0));
  const Vec2 local_offset = from - sprite.offset;
  return {.image = sprite.image,
          .source = sprite.rotated
                        ? Rect(source.right() - local_offset.y - size.y, source.y + local_offset.x, size.y, size.x)
                        : Rect(source.position() + local_offset, size),
          .size = area.size(),
          .offset = from - area.position(),
          .rotated = sprite.rotated};
}

/// A range of the sprite along one axis, and its destination.
struct Segment {
  double source_start;
  double length;
  double target_start;
  double scale;
};

/// Visits the segments that fill `target_length`, for a sprite whose center starts at `start_border`.
template <class Visit>
void for_each_segment(double sprite_length, double start_border, double center_length, double target_length, bool tiled,
                      Visit visit) {
  constexpr double max_repeats = 1024;
  const double end_border = sprite_length - start_border - center_length;
  const double border_scale =
      start_border + end_border > target_length ? target_length / (start_border + end_border) : 1;
  const double inner_length = target_length - (start_border + end_border) * border_scale;
  if (start_border > 0)
    visit(Segment{.source_start = 0, .length = start_border, .target_start = 0, .scale = border_scale});
  if (center_length > 0 && inner_length > 0) {
    const bool is_repeated = tiled && inner_length <= center_length * max_repeats;
    if (!is_repeated)
      visit(Segment{.source_start = start_border,
                    .length = center_length,
                    .target_start = start_border,
                    .scale = inner_length / center_length});
    for (int i = 0; is_repeated && i * center_length < inner_length; ++i)
      visit(Segment{.source_start = start_border,
                    .length = std::min(center_length, inner_length - i * center_length),
                    .target_start = start_border + i * center_length,
                    .scale = 1});
  }
  if (end_border > 0)
    visit(Segment{.source_start = start_border + center_length,
                  .length = end_border,
                  .target_start = target_length - end_border * border_scale,
                  .scale = border_scale});
}

/// Draws `sprite` as two triangles. Rotated images have anti-aliased edges, through which the background shows where
/// two meet, but triangles that share an edge cover each pixel exactly once.
void draw_as_mesh(Canvas& canvas, const Sprite& sprite, Vec2 position, Vec2 scale, Color tint) {
  const Rect& source = sprite.source;
  if (!(source.width > 0 && source.height > 0)) return;
  const Vec2 size = sprite.rotated ? Vec2(source.height, source.width) : source.size();
  const Transform to_box = Transform::translation(position) * Transform::scaling(scale).after({sprite.offset, size});
  // A mesh clamps sampling only to the whole image, so the coordinates keep clear of the neighbors of `source`.
  const Rect texels = source.inset(canvas.image_smoothing_enabled() ? 0.5 : 1.0 / 64);
  const Transform rotation = sprite.rotated ? Transform{0, 1, -1, 0, 1, 0} : Transform();
  canvas.draw_mesh(
      detail::make_quad_vertices(to_box, Transform::from_rect(texels) * rotation, sprite.image.size(), tint),
      detail::quad_indices, sprite.image);
}

}  // namespace

NineSlice NineSlice::of(const Image& image, double border) {
  const Rect bounds({}, image.size());
  if (!(border >= 0 && 2 * border < std::min(bounds.width, bounds.height))) {
    throw Error(fmt::format("NineSlice::of: border must be >= 0 and leave a center in the {} x {} image, got {}",
                            bounds.width, bounds.height, border));
  }
  return {{.image = image, .source = bounds}, bounds.inset(border)};
}

NineSlice NineSlice::of(const Sheet& sheet, std::string_view slice, int frame) {
  const std::optional<SliceKey> key = sheet.slice(slice).at(frame);
  if (!key || !key->center)
    throw Error(fmt::format("NineSlice::of: slice \"{}\" has no center in frame {}", slice, frame));
  return {crop_sprite(sheet[frame], key->bounds), *key->center};
}

void NineSlice::draw(Canvas& canvas, const Rect& box, Color tint) const {
  if (!(box.width > 0 && box.height > 0)) return;
  const Transform transform = canvas.get_transform();
  const bool needs_mesh = (transform.b != 0 || transform.c != 0) && !sprite.image.empty();
  for_each_segment(sprite.size.y, center.y, center.height, box.height, tiled, [&](const Segment& y) {
    for_each_segment(sprite.size.x, center.x, center.width, box.width, tiled, [&](const Segment& x) {
      const Sprite part = crop_sprite(sprite, {x.source_start, y.source_start, x.length, y.length});
      const Vec2 position = box.position() + Vec2(x.target_start, y.target_start);
      if (needs_mesh) return draw_as_mesh(canvas, part, position, {x.scale, y.scale}, tint);
      canvas.draw_image(part, position, {.scale = {x.scale, y.scale}, .tint = tint});
    });
  });
}

}  // namespace lutin
