#include "graphics/display_list/recorder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/finite.hpp"

namespace lutin::detail {
namespace {

/// Coverage is written by one pass and read by the next, so it should fit in cache.
constexpr std::size_t max_list_bytes = 6 << 20;
/// Retained images may be snapshots that have no other owner.
constexpr std::size_t max_image_bytes = 256 << 20;
/// Tables with 16-bit indices are flushed well before they overflow, because one draw may add several entries.
constexpr std::size_t max_table_size = 1 << 14;

void set_texels(Brush& brush, const IntRect& box) {
  brush.left = static_cast<std::int16_t>(box.left);
  brush.top = static_cast<std::int16_t>(box.top);
  brush.right = static_cast<std::int16_t>(box.right);
  brush.bottom = static_cast<std::int16_t>(box.bottom);
}

/// The texels that `source` overlaps, and at least one.
IntRect get_texel_bounds(const Rect& source, Size image) {
  const auto round_up = [](double value) {
    return static_cast<int>(value) + (value > static_cast<int>(value) ? 1 : 0);
  };
  const int left = std::min(static_cast<int>(source.x), image.width - 1);
  const int top = std::min(static_cast<int>(source.y), image.height - 1);
  return {left, top, std::clamp(round_up(source.right()), left + 1, image.width),
          std::clamp(round_up(source.bottom()), top + 1, image.height)};
}

/// Maps the texel range [`from`, `to`) to the next mip level, keeping only texels that include nothing from outside the
/// range. Returns false if the result would be empty.
bool reduce_range(int& from, int& to, int size) {
  const int half_from = (from + 1) / 2;
  const int half_to = to == size ? (to + 1) / 2 : to / 2;
  if (to - from < 2 || half_from >= half_to) return false;
  from = half_from;
  to = half_to;
  return true;
}

/// A box around `texels` whose edges are pixel boundaries in every mip level that has a pixel inside `texels`.
IntRect align_to_mip_levels(const IntRect& texels) {
  const auto get_mask = [](int length) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(length))) - 1; };
  const int x_mask = get_mask(texels.width());
  const int y_mask = get_mask(texels.height());
  return {texels.left & ~x_mask, texels.top & ~y_mask, (texels.right + x_mask) & ~x_mask,
          (texels.bottom + y_mask) & ~y_mask};
}

}  // namespace

Recorder::Recorder(std::unique_ptr<Surface> surface) : surface_(std::move(surface)), size_(surface_->size()) {
  clip_bounds_ = IntRect::from_size(size_);
}

Surface& Recorder::flush() {
  if (!list_.quads.empty() && !IntRect::from_size(size_).empty()) surface_->render(list_);
  reset_list();
  return *surface_;
}

void Recorder::reshape(Size size) {
  surface_->reshape(size);
  reset_list();
  size_ = size;
  clip_bounds_ = IntRect::from_size(size);
  set_mode(Composite::source_over);
}

void Recorder::grow_brush_cache() {
  brush_cache_mask_ = 2 * brush_cache_mask_ + 1;
  brush_cache_.assign(brush_cache_mask_ + 1, {});
}

void Recorder::invalidate_brush_cache() {
  std::ranges::fill(color_brushes_, no_index);
  if (++brush_generation_ != 0) return;
  mask_brushes_.clear();
  std::ranges::fill(brush_cache_, CachedBrush());
  brush_generation_ = 1;
}

void Recorder::reset_list() {
  for (const auto& bitmap : list_.images) image_indices_[bitmap->slot()] = no_index;
  list_.clear();
  recorded_chains_ = {};
  recent_large_images_ = {};
  clip_index_ = no_index;
  list_bytes_ = image_bytes_ = 0;
  quad_limit_ = max_quads;
  invalidate_brush_cache();
}

void Recorder::set_mode(Composite operation, ClipStack* clips, std::size_t depth) {
  const std::uint64_t serial = depth > 0 ? (*clips)[depth - 1].serial : 0;
  if (operation == operation_ && serial == clip_serial_) return;
  if (serial != clip_serial_) clip_index_ = no_index;
  operation_ = operation;
  clips_ = clips;
  clip_depth_ = depth;
  clip_serial_ = serial;
  clip_bounds_ = depth > 0 ? (*clips)[depth - 1].box & IntRect::from_size(size_) : IntRect::from_size(size_);
  invalidate_brush_cache();
}

IntRect Recorder::get_pixels_by_center(const Rect& area) const {
  const Vec2 from(round_edge(area.x), round_edge(area.y));
  return clip_bounds_.intersect_rounded_out({from, Vec2(round_edge(area.right()), round_edge(area.bottom())) - from});
}

void Recorder::clear(Pixel color) {
  reset_list();
  list_.clips.push_back({IntRect::from_size(size_)});
  list_.brushes.append() = {.operation = Composite::copy};
  add_quad(Transform::from_rect(IntRect::from_size(size_).rect()), color, 0);
}

void Recorder::track_memory(std::size_t bytes) {
  list_bytes_ += bytes;
  const std::size_t table_size = std::max({list_.images.size(), list_.shaders.size(), list_.clips.size()});
  if (list_bytes_ > max_list_bytes || table_size > max_table_size ||
      (image_bytes_ > max_image_bytes && list_.images.size() > 1)) {
    quad_limit_ = 0;
  }
}

void Recorder::track_memory(const Shape& shape) {
  // Only the blocks along the outline use memory.
  const std::size_t width = shape.bounds.width() + block_width;
  const std::size_t height = shape.bounds.height();
  track_memory(sizeof(Shape) + shape.points.count * sizeof(Vec2) + shape.dashes.count * sizeof(double) +
               std::min(width * height, shape.points.count * (width + height) * block_height + width * height / 32));
}

std::uint16_t Recorder::add_clip(const Clip& clip) {
  list_.clips.push_back(clip);
  return static_cast<std::uint16_t>(list_.clips.size() - 1);
}

std::uint16_t Recorder::record_clip() {
  // Clip 0 is the whole surface.
  if (list_.clips.empty()) add_clip({IntRect::from_size(size_)});
  clip_index_ =
      clip_depth_ > 0 && !clip_bounds_.empty() ? record_clip_chain((*clips_)[clip_depth_ - 1].shape_count) : 0;
  if (Clip clip = list_.clips[clip_index_]; clip.box != clip_bounds_) {
    clip.box = clip_bounds_;
    clip_index_ = add_clip(clip);
  }
  track_memory(0);
  return static_cast<std::uint16_t>(clip_index_);
}

std::uint16_t Recorder::record_clip_chain(std::size_t shape_count) {
  if (shape_count == 0) return 0;
  const ClipStack::Level& level = clips_->get_shaped_level(shape_count);
  RecordedClip& recorded = recorded_chains_[shape_count % recorded_chains_.size()];
  if (recorded.serial == level.serial) return recorded.index;
  Shape shape{.bounds = level.box & IntRect::from_size(size_), .rule = level.rule};
  std::uint16_t parent = 0;
  if (shape_count % ClipStack::shapes_per_mask == 0) {
    const ClipMask& mask = *list_.masks.emplace_back(clips_->get_mask(shape_count));
    shape.mask = &mask.coverage;
    track_memory(mask.store.levels().size());
  } else {
    parent = record_clip_chain(shape_count - 1);
    const Outline outline = clips_->outline(level);
    shape.verbs = append(list_.verbs, outline.verbs);
    shape.points = append(list_.points, outline.points);
  }
  const auto shape_index = static_cast<std::uint32_t>(list_.shapes.size());
  track_memory(list_.shapes.emplace_back(shape));
  recorded = {level.serial, add_clip({.box = shape.bounds, .soft = true, .parent = parent, .shape = shape_index})};
  return recorded.index;
}

void Recorder::track_snapshot(const Bitmap& bitmap) {
  const auto is_superseded = [](const Bitmap* image) { return image != nullptr && image->is_superseded(); };
  if (std::ranges::any_of(recent_large_images_, is_superseded)) quad_limit_ = 0;
  // One that is already superseded is owned by the application, so a flush would not release it.
  if (!bitmap.is_superseded()) recent_large_images_[large_image_count_++ % recent_large_images_.size()] = &bitmap;
}

std::uint16_t Recorder::retain_image(const std::shared_ptr<const Bitmap>& bitmap) {
  if (bitmap->slot() >= image_indices_.size()) image_indices_.resize(bitmap->slot() + 1, no_index);
  std::uint32_t& index = image_indices_[bitmap->slot()];
  if (index == no_index) {
    index = static_cast<std::uint32_t>(list_.images.size());
    list_.images.push_back(bitmap);
    image_bytes_ += bitmap->stride() * bitmap->size().height * sizeof(Pixel);
    if (TileSet::is_tracked(bitmap->size())) track_snapshot(*bitmap);
    track_memory(0);
  }
  return static_cast<std::uint16_t>(index);
}

Brush& Recorder::append_brush(PrimitiveType primitive_type, Source source) {
  const std::uint16_t clip = clip_index_ != no_index ? static_cast<std::uint16_t>(clip_index_) : record_clip();
  return list_.brushes.append() = {
             .primitive_type = primitive_type, .source = source, .operation = operation_, .clip = clip};
}

std::uint32_t Recorder::add_brush(PrimitiveType primitive_type, const ResolvedPaint& paint) {
  const auto index = static_cast<std::uint32_t>(list_.brushes.size());
  Brush& brush = append_brush(primitive_type, paint.source);
  if (paint.source == Source::color) {
    color_brushes_[static_cast<int>(primitive_type)] = index;
    return index;
  }
  brush.smooth = paint.smooth;
  brush.paint = static_cast<std::uint16_t>(list_.shaders.size());
  Shader& shader = list_.shaders.emplace_back(*paint.shader);
  shader.stops = append(list_.stops, paint.stops);
  if (paint.source == Source::pattern) {
    // A minified pattern uses mipmaps, as long as its period stays an integer number of texels.
    const std::shared_ptr<const Bitmap>* bitmap = &paint.image->bitmap();
    while (paint.smooth) {
      const Transform& t = shader.to_paint;
      const Size size = (*bitmap)->size();
      const bool reduce_x = t.a * t.a + t.c * t.c > 4 && size.width % 2 == 0;
      const bool reduce_y = t.b * t.b + t.d * t.d > 4 && size.height % 2 == 0;
      if (!reduce_x && !reduce_y) break;
      bitmap = &(*bitmap)->get_mip_level(reduce_x, reduce_y);
      shader.to_paint = Transform::scaling({reduce_x ? 0.5 : 1, reduce_y ? 0.5 : 1}) * t;
    }
    shader.image = retain_image(*bitmap);
  }
  track_memory(sizeof(Shader) + paint.stops.size_bytes());
  return index;
}

std::uint32_t Recorder::add_brush(const std::shared_ptr<const Bitmap>& bitmap, const Rect& source,
                                  const ImageStyle& style) {
  const auto index = static_cast<std::uint32_t>(list_.brushes.size());
  const std::uint16_t image = retain_image(bitmap);
  Brush& brush = append_brush(PrimitiveType::box, Source::image);
  brush.smooth = style.smooth;
  brush.paint = image;
  brush.flash = style.flash;
  brush.source_x = static_cast<float>(source.x);
  brush.source_y = static_cast<float>(source.y);
  brush.source_width = static_cast<float>(source.width);
  brush.source_height = static_cast<float>(source.height);
  set_texels(brush, get_texel_bounds(source, bitmap->size()));
  return index;
}

void Recorder::add_masks(std::span<const Mask> masks, Pixel color) {
  // A flush can occur only between chunks, and one chunk cannot overflow a table.
  constexpr std::size_t chunk_size = 1024;
  for (std::size_t first = 0; first < masks.size(); first += chunk_size) {
    flush_if_full();
    const std::span<const Mask> chunk = masks.subspan(first, std::min(chunk_size, masks.size() - first));
    const std::size_t old_size = list_.quads.size();
    list_.quads.resize(old_size + chunk.size());
    Quad* out = list_.quads.data() + old_size;
    for (const Mask& mask : chunk) {
      if (mask.slot >= mask_brushes_.size()) mask_brushes_.resize(mask.slot + 1);
      MaskBrush& cached = mask_brushes_[mask.slot];
      if (cached.generation != brush_generation_)
        cached = {brush_generation_, add_brush(mask.image->bitmap(), {{}, mask.image->size()}, {.smooth = false})};
      const auto to_float = [](int value) { return static_cast<float>(value); };
      *out++ = {to_float(mask.width), 0,     0,           to_float(mask.height), to_float(mask.x),
                to_float(mask.y),     color, cached.brush};
    }
  }
}

void Recorder::add_shape(Outline outline, const Transform& transform, FillRule rule, const Pen* pen,
                         const ResolvedPaint& paint) {
  if (outline.verbs.size() < 2) return;
  flush_if_full();
  Shape shape{.points = append_points(list_.points, outline, transform), .rule = rule, .stroked = pen != nullptr};
  const Outline device_outline{outline.verbs, shape.points.get_span(list_.points)};
  shape.bounds =
      clip_bounds_.intersect_rounded_out(pen ? compute_stroke_bounds(device_outline, *pen) : bounds_of(device_outline));
  if (shape.bounds.empty()) return list_.points.resize(shape.points.first);
  shape.verbs = append(list_.verbs, outline.verbs);
  if (pen) {
    shape.pen = *pen;
    shape.dashes = append(list_.dashes, std::exchange(shape.pen.dashes, {}));
  }
  const std::uint32_t brush = add_brush(PrimitiveType::shape, paint);
  list_.brushes[brush].shape = static_cast<std::uint32_t>(list_.shapes.size());
  track_memory(list_.shapes.emplace_back(shape));
  add_quad(Transform::from_rect(shape.bounds.rect()), paint.color, brush);
}

void Recorder::add_oversized_box(const Transform& transform, const ResolvedPaint& paint) {
  if (!all_finite(transform)) return;
  if (transform.b == 0 && transform.c == 0) {
    const Rect area = transform.bounds({0, 0, 1, 1});
    if (clip_bounds_.intersect_rounded_out(area).empty()) return;
    const Vec2 from(std::max<double>(area.x, clip_bounds_.left), std::max<double>(area.y, clip_bounds_.top));
    const Vec2 to(std::min<double>(area.right(), clip_bounds_.right),
                  std::min<double>(area.bottom(), clip_bounds_.bottom));
    return add_box(Transform::from_rect({from, to - from}), paint);
  }
  add_shape(unit_square, transform, FillRule::nonzero, nullptr, paint);
}

void Recorder::add_image_slow_path(const Image& image, Rect source, Transform transform, const ImageStyle& style) {
  if (!all_finite(transform)) return;
  IntRect texels = get_texel_bounds(source, image.size());
  if (!is_in_range(transform)) {
    // Crop to the visible part, with a margin that keeps the cropped edges out of view.
    const std::optional<Transform> to_unit = transform.inverse();
    if (!to_unit) return;
    // Coordinates are relative to the corner of the clip bounds, because unit coordinates lack the precision to resolve
    // the texels of a very large image.
    const Rect view = clip_bounds_.inflated(2).rect();
    const Vec2 corner = *to_unit * view.position();
    const Rect visible_bounds =
        Transform{to_unit->a, to_unit->b, to_unit->c, to_unit->d, 0, 0}.bounds({{}, view.size()});
    const Vec2 from(std::max(visible_bounds.x, -corner.x), std::max(visible_bounds.y, -corner.y));
    const Rect part(
        from,
        Vec2(std::min(visible_bounds.right(), 1 - corner.x), std::min(visible_bounds.bottom(), 1 - corner.y)) - from);
    transform = Transform{transform.a, transform.b, transform.c, transform.d, view.x, view.y}.after(part);
    source = Transform::from_rect(source).bounds(part.moved(corner));
    if (!(part.width > 0 && part.height > 0 && is_in_range(transform))) return;
  }
  if (is_right_angle_rotation(transform)) {
    if (std::abs(transform.b) + std::abs(transform.c) < std::abs(transform.a) + std::abs(transform.d)) {
      transform.b = transform.c = 0;
    } else {
      // An image rotated by 90 or 270 degrees is anti-aliased, so its edges are snapped to pixels to avoid seams.
      transform.a = transform.d = 0;
      const IntRect box = get_pixels_by_center(transform.bounds({0, 0, 1, 1}));
      const std::optional<Transform> to_unit = transform.inverse();
      if (box.empty() || !to_unit) return;
      const Rect part = to_unit->bounds(box.rect());
      const Transform fitted = transform.after(part);
      transform = {0, std::round(fitted.b), std::round(fitted.c), 0, std::round(fitted.e), std::round(fitted.f)};
      source = Transform::from_rect(source).bounds(part);
    }
  }
  const std::shared_ptr<const Bitmap>* bitmap = &image.bitmap();
  const IntRect crop_box = align_to_mip_levels(texels) & IntRect::from_size(image.size());
  const auto cropped =
      style.smooth && needs_mipmap(source, transform) ? (*bitmap)->crop_if_worthwhile(crop_box) : nullptr;
  if (cropped) {
    bitmap = &cropped;
    texels = texels.moved(-crop_box.left, -crop_box.top);
    source = source.moved({-crop_box.left, -crop_box.top});
  }
  while (style.smooth) {
    const Size size = (*bitmap)->size();
    const bool reduce_x =
        needs_mipmap(source.width, {transform.a, transform.b}) && reduce_range(texels.left, texels.right, size.width);
    const bool reduce_y =
        needs_mipmap(source.height, {transform.c, transform.d}) && reduce_range(texels.top, texels.bottom, size.height);
    if (!reduce_x && !reduce_y) break;
    bitmap = &(*bitmap)->get_mip_level(reduce_x, reduce_y);
    source = Transform::scaling({reduce_x ? 0.5 : 1, reduce_y ? 0.5 : 1}).bounds(source);
  }
  flush_if_full();
  const std::uint32_t brush = add_brush(*bitmap, source, style);
  set_texels(list_.brushes[brush], texels);
  add_quad(transform, style.tint, brush);
}

}  // namespace lutin::detail
