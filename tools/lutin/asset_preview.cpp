#include "asset_preview.hpp"

#include <algorithm>
#include <cmath>

#include "game/formats/image_memo.hpp"
#include "game/formats/readers.hpp"
#include "graphics/image/codecs/codecs.hpp"

namespace lutin::command {
namespace {

Canvas make_unfiltered_canvas(Vec2 size) {
  const auto round_up = [](double length) { return static_cast<std::int64_t>(std::min(std::ceil(length), 1e9)); };
  detail::check_image_size(round_up(size.x), round_up(size.y));
  Canvas canvas(static_cast<int>(round_up(size.x)), static_cast<int>(round_up(size.y)));
  canvas.set_image_smoothing_enabled(false);
  return canvas;
}

}  // namespace

AssetPreview AssetPreview::open(std::string_view path) {
  FileSource disk;
  detail::ImageMemo files(disk);
  std::vector<std::byte> bytes = files.read(path);
  if (detail::is_image(bytes)) return {.sheet = detail::read_animation(bytes, path)};
  const detail::Document document(files, path, std::move(bytes));
  const detail::Format format = detail::detect_format(document);
  if (detail::is_sheet(format)) return {.sheet = detail::read_sheet(document)};
  return {.world = detail::read_world(document), .is_tiled_map = format == detail::Format::tiled_map};
}

Rect AssetPreview::get_render_bounds(const Map& level) const {
  Vec2 min_offset;
  Vec2 max_offset;
  for (const MapLayer& layer : level.layers()) {
    if (!is_tiled_map || layer.kind == MapLayer::Kind::group) continue;
    const Vec2 offset = level.look(layer).offset;
    min_offset = {std::min(min_offset.x, std::floor(offset.x)), std::min(min_offset.y, std::floor(offset.y))};
    max_offset = {std::max(max_offset.x, std::ceil(offset.x)), std::max(max_offset.y, std::ceil(offset.y))};
  }
  const Rect& bounds = level.bounds();
  return {bounds.position() + min_offset,
          Vec2(std::floor(bounds.width), std::floor(bounds.height)) + max_offset - min_offset};
}

Image AssetPreview::render_image(const Map& level, double time, bool draw_objects) const {
  const Rect render_bounds = get_render_bounds(level);
  Canvas canvas = make_unfiltered_canvas(render_bounds.size());
  canvas.translate(-render_bounds.position());
  // Tiled and LDtk snap each layer to integer pixels.
  Map snapped = level;
  for (int index = 0; const MapLayer& layer : level.layers()) {
    const Vec2 offset = level.look(layer).offset;
    const Vec2 rounded(std::floor(offset.x + 0.5), std::floor(offset.y + 0.5));
    if (rounded != offset && layer.kind != MapLayer::Kind::group)
      snapped.edit_layer(index).look.offset += rounded - offset;
    ++index;
  }
  snapped.draw(canvas, {.time = time, .parallax = false, .objects = draw_objects});
  return canvas;
}

ContactSheet::ContactSheet(const Sheet& sheet) : sheet_(sheet) {
  for (const SheetFrame& frame : sheet.data().frames) {
    cell_size_.width = std::max(cell_size_.width, static_cast<int>(std::ceil(frame.sprite.size.x)));
    cell_size_.height = std::max(cell_size_.height, static_cast<int>(std::ceil(frame.sprite.size.y)));
  }
}

Vec2 ContactSheet::size() const {
  const int row_count = (sheet_.size() + column_count - 1) / column_count;
  return Transform::scaling(cell_size_) * Vec2(std::min(sheet_.size(), column_count), row_count);
}

Rect ContactSheet::get_frame_bounds(int frame) const {
  const int row = frame / column_count;
  return {Transform::scaling(cell_size_) * Vec2(frame % column_count, row), sheet_[frame].size};
}

void ContactSheet::draw(Canvas& canvas) const {
  for (int frame = 0; frame < sheet_.size(); ++frame) {
    const Sprite& sprite = sheet_[frame];
    const Rect frame_bounds = get_frame_bounds(frame);
    const Vec2 source_size = sprite.source.size();
    const Vec2 end = sprite.offset + (sprite.rotated ? Vec2(source_size.y, source_size.x) : source_size);
    canvas.save();
    if (std::min({sprite.offset.x, sprite.offset.y, frame_bounds.width - end.x, frame_bounds.height - end.y}) < 0) {
      canvas.begin_path();
      canvas.rect(frame_bounds);
      canvas.clip();
    }
    canvas.draw_image(sprite, frame_bounds.position(), {.pivot = Vec2()});
    canvas.restore();
  }
}

Image ContactSheet::render_image() const {
  Canvas canvas = make_unfiltered_canvas(size());
  draw(canvas);
  return canvas;
}

}  // namespace lutin::command
