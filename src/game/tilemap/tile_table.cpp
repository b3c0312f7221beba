#include "game/tilemap/tile_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lutin/error.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

int count_tiles(int length, int tile, const Tileset& tileset) {
  if (tile <= 0 || tileset.margin < 0 || tileset.spacing < 0) return 0;
  const std::int64_t spacing = tileset.spacing;
  return static_cast<int>(std::max<std::int64_t>(0, (length + spacing - tileset.margin) / (tile + spacing)));
}

}  // namespace

int Tileset::columns() const { return count_tiles(image.width(), tile_size.width, *this); }
int Tileset::rows() const { return count_tiles(image.height(), tile_size.height, *this); }

namespace detail {
namespace {

void validate_id(const Tileset& tileset, std::int64_t id) {
  if (id >= 0 && tileset.first_id > 0 && tileset.first_id + id <= TileTable::max_id) return;
  throw Error(fmt::format("tileset \"{}\" has tile id {}, outside the limits of 1 and {}", tileset.name,
                          tileset.first_id + id, TileTable::max_id));
}

Rect clamp_source_rect(const Rect& source, Vec2 size) {
  const Vec2 from(std::clamp(source.x, 0.0, size.x), std::clamp(source.y, 0.0, size.y));
  return {from, Vec2(std::clamp(source.right(), from.x, size.x), std::clamp(source.bottom(), from.y, size.y)) - from};
}

}  // namespace

void TileTable::validate_ids(std::span<const Tileset> tilesets) {
  for (const Tileset& tileset : tilesets) {
    validate_id(tileset, std::max(tileset.columns() * tileset.rows() - 1, 0));
    for (const TileInfo& info : tileset.tiles) {
      if (!info.image.empty()) validate_id(tileset, info.id);
    }
  }
}

TileTable::TileTable(std::span<const Tileset> tilesets) {
  validate_ids(tilesets);
  std::vector<const Tileset*> ordered;
  for (const Tileset& tileset : tilesets) ordered.push_back(&tileset);
  std::ranges::stable_sort(ordered, {}, &Tileset::first_id);
  for (std::size_t i = 0; i < ordered.size(); ++i) {
    // If an image has grown since the map was saved, the ids of its new tiles belong to the next tileset.
    const std::uint32_t end = i + 1 < ordered.size() ? ordered[i + 1]->first_id : max_id + 1;
    add_tiles(*ordered[i], static_cast<int>(end - ordered[i]->first_id));
  }
}

void TileTable::add_tiles(const Tileset& tileset, int max_tile_count) {
  entry_indices_.resize(tileset.first_id);
  const int columns = tileset.columns();
  const int count = std::min(columns * tileset.rows(), max_tile_count);
  const Vec2 step = Vec2(tileset.tile_size) + Vec2(tileset.spacing, tileset.spacing);
  for (int id = 0; id < count; ++id) {
    const int row = id / columns;
    const Vec2 corner(tileset.margin + id % columns * step.x, tileset.margin + row * step.y);
    add(tileset, id, {.tileset = &tileset, .image = &tileset.image, .source = {corner, tileset.tile_size}});
  }
  for (const TileInfo& info : tileset.tiles) {
    if (!info.image.empty() && info.id < max_tile_count) {
      add(tileset, info.id,
          {.tileset = &tileset,
           .info = &info,
           .image = &info.image,
           .source = clamp_source_rect(info.source, info.image.size())});
    } else if (info.id >= 0 && info.id < count) {
      entries_[entry_indices_[tileset[info.id].id()] - 1].info = &info;
    }
  }
}

void TileTable::add(const Tileset& tileset, int id, const Entry& entry) {
  const std::uint32_t gid = tileset[id].id();
  if (gid >= entry_indices_.size()) entry_indices_.resize(gid + 1);
  if (entry_indices_[gid] == 0) {
    entries_.emplace_back();
    entry_indices_[gid] = static_cast<std::uint32_t>(entries_.size());
  }
  entries_[entry_indices_[gid] - 1] = entry;
  max_side_ = std::max({max_side_, entry.source.width, entry.source.height});
  max_offset_ = {std::max(max_offset_.x, std::abs(tileset.offset.x)),
                 std::max(max_offset_.y, std::abs(tileset.offset.y))};
}

const TileTable::Entry& TileTable::at(Tile tile) const {
  if (const Entry* entry = find(tile)) return *entry;
  throw Error(fmt::format("no tileset has tile {}", tile.id()));
}

const TileTable::Entry& TileTable::find_animation_frame(const Entry* entry, double time) const {
  constexpr double epsilon = 1e-7;  // Six ticks of 1/60 s sum to slightly less than 0.1 s.
  const std::vector<TileFrame>& frames = entry->info->frames;
  double period = 0;
  for (const TileFrame& frame : frames) period += frame.duration;
  double remaining = time > 0 && period > 0 ? std::fmod(time + epsilon, period) : 0;
  // As in Tiled, the animation stops at a frame whose duration is 0.
  const auto final_frame = std::ranges::find(frames, 0.0, &TileFrame::duration);
  if (final_frame != frames.end()) remaining = time + epsilon;
  auto frame = frames.begin();
  while (frame != final_frame && frame + 1 != frames.end() && remaining >= frame->duration)
    remaining -= (frame++)->duration;
  const Entry* frame_entry = find((*entry->tileset)[frame->tile]);
  return frame_entry != nullptr ? *frame_entry : *entry;
}

Vec2 TileTable::get_overhang(Vec2 cell, bool may_rotate_or_shift) const {
  constexpr double max_cell_count = 1024;  // Every cell within the overhang is visited, even an empty one.
  const auto compute_axis = [&](double side, double offset) {
    return std::min(offset + (may_rotate_or_shift ? max_side_ + side : std::max(max_side_ - side, 0.0)),
                    side * max_cell_count);
  };
  return {compute_axis(cell.x, max_offset_.x), compute_axis(cell.y, max_offset_.y)};
}

Transform make_flip_transform(Vec2 center, Vec2 size, Tile tile, Orientation orientation) {
  const Vec2 mirror(tile.has(Tile::flip_x) ? -1 : 1, tile.has(Tile::flip_y) ? -1 : 1);
  Transform t = Transform::scaling({size.x * mirror.x, size.y * mirror.y});
  if (orientation == Orientation::hexagonal) {
    const int rotation_steps = (tile.has(Tile::transpose) ? 1 : 0) + (tile.has(Tile::turn_120) ? 2 : 0);
    if (rotation_steps != 0)
      t = (rotation_steps == 3 ? Transform::scaling({-1, -1}) : Transform::rotation(rotation_steps * pi / 3)) * t;
  } else if (tile.has(Tile::transpose)) {
    t = {0, size.x * mirror.y, size.y * mirror.x, 0};
    center += Vec2(1, 1) * (size.y - size.x) / 2;  // The bottom-left corner is the fixed point.
  }
  const Vec2 corner = center - t.vector({0.5, 0.5});
  return {t.a, t.b, t.c, t.d, corner.x, corner.y};
}

Transform get_tile_transform(const TileTable::Entry& entry, Tile tile, const Rect& cell, Orientation orientation) {
  const Tileset& tileset = *entry.tileset;
  const Vec2 size = entry.source.size();
  if (tileset.fit == Tileset::Fit::bottom_left || tileset.fit == Tileset::Fit::top_left) {
    const Vec2 corner =
        Vec2(cell.x, tileset.fit == Tileset::Fit::top_left ? cell.y : cell.bottom() - size.y) + tileset.offset;
    if (tile.gid == tile.id()) return Transform::from_rect({corner, size});
    return make_flip_transform(corner + size / 2, size, tile, orientation);
  }
  Vec2 scale(cell.width / size.x, cell.height / size.y);
  if (tileset.fit == Tileset::Fit::contain) scale = Vec2(1, 1) * std::min(scale.x, scale.y);
  const Transform scaled = Transform::scaling(scale);
  return make_flip_transform(cell.center() + scaled * tileset.offset, scaled * size, tile, orientation);
}

}  // namespace detail
}  // namespace lutin
