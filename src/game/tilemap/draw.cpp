// Each layer iterates only over the cells in view, so the cost of a frame does not depend on the map's size.
//
// Tiles are drawn directly where that is exact. Under rotation, and when diamonds or hexagons are resampled, each tile
// would get a translucent edge through which the background shows. The layer is then rendered at pixel-exact positions
// into cached chunks, and the chunks are transformed.

#include <algorithm>
#include <cmath>

#include "game/tilemap/image_cache.hpp"
#include "game/tilemap/layer_view.hpp"
#include "game/tilemap/object_index.hpp"
#include "game/tilemap/tile_table.hpp"
#include "graphics/canvas/painter.hpp"
#include "lutin/canvas.hpp"
#include "lutin/map.hpp"
#include "lutin/overlap.hpp"

namespace lutin {
namespace {

using detail::LayerView;
using detail::TileTable;

/// The side of a chunk, in texels.
constexpr int chunk_side = 256;
/// The texels of its neighbors that a chunk includes on each side, so that filtering is continuous across chunks.
constexpr int chunk_gutter = 2;
constexpr int padded_chunk_side = chunk_side + 2 * chunk_gutter;
constexpr int max_chunk_level = 20;
/// Above this count of visible copies, a repeating image is drawn as a pattern.
constexpr double max_image_copies = 1024;

/// Caches the current block, so that adjacent cells cost one hash lookup per block.
class CellReader {
 public:
  explicit CellReader(const CellValues& values) : values_(values), block_(values.block(corner_)) {}

  std::uint32_t operator()(Cell cell) {
    constexpr int side = CellValues::block_side;
    const Cell corner{cell.x & -side, cell.y & -side};
    if (corner != corner_) {
      corner_ = corner;
      block_ = values_.block(corner);
    }
    return block_ != nullptr ? block_[(cell.y - corner.y) * side + cell.x - corner.x] : 0;
  }

 private:
  const CellValues& values_;
  Cell corner_;
  const std::uint32_t* block_;
};

/// Calls `visit(cell)` for each of `cells`, in back-to-front draw order.
template <class Visit>
void for_each_cell(const MapData& map, const Grid& grid, const CellRange& cells, Visit visit) {
  if (cells.empty()) return;
  if (grid.orientation == Orientation::isometric) {
    for (int diagonal = cells.left + cells.top; diagonal < cells.right + cells.bottom - 1; ++diagonal) {
      const int end = std::min(cells.right, diagonal - cells.top + 1);
      for (int x = std::max(cells.left, diagonal - cells.bottom + 1); x < end; ++x) visit(Cell{x, diagonal - x});
    }
    return;
  }
  const bool is_orthogonal = grid.orientation == Orientation::orthogonal;
  for (int row = 0; row < cells.height(); ++row) {
    const int y = is_orthogonal && map.draws_upwards ? cells.bottom - 1 - row : cells.top + row;
    if (!is_orthogonal && grid.stagger_columns) {
      const int first_upper = grid.is_shifted({cells.left, y}) ? 1 : 0;
      for (const int first : {first_upper, 1 - first_upper}) {
        for (int x = cells.left + first; x < cells.right; x += 2) visit(Cell{x, y});
      }
    } else if (is_orthogonal && map.draws_leftwards) {
      for (int x = cells.right; x-- > cells.left;) visit(Cell{x, y});
    } else {
      for (int x = cells.left; x < cells.right; ++x) visit(Cell{x, y});
    }
  }
}

/// Maps the pixels of a layer with `look` to untransformed canvas units.
Transform get_layer_transform(const Canvas& canvas, const MapData& map, const LayerLook& look,
                              const MapDrawOptions& options) {
  const Transform camera = canvas.get_transform();
  if (!options.parallax || (look.parallax == Vec2(1, 1) && look.parallax_scale == 1)) return camera;
  const std::optional<Transform> inverse = camera.inverse();
  if (!inverse) return camera;
  const Vec2 center = *inverse * options.viewport.value_or(LayerView::get_clip_bounds(canvas)).center();
  const Vec2 shift = Transform::scaling(Vec2(1, 1) - look.parallax) * (center - map.parallax_origin);
  const double scale = look.parallax_scale;
  return camera.after({shift + map.parallax_origin * (1 - scale), {scale, scale}});
}

/// Returns a cleared scratch list of indices. It keeps its capacity, so that a steady frame does not allocate.
std::vector<std::uint32_t>& get_scratch_indices() {
  thread_local std::vector<std::uint32_t> indices;
  indices.clear();
  return indices;
}

class LayerPainter {
 public:
  LayerPainter(Canvas& canvas, const Map& map, const MapLayer& layer, const MapDrawOptions& options)
      : canvas_(canvas),
        painter_(detail::get_painter(canvas)),
        map_(map),
        table_(map.table()),
        layer_(layer),
        look_(map.look(layer)),
        options_(options),
        view_(canvas, get_layer_transform(canvas, map.data(), look_, options)) {}

  void draw() const {
    if (!look_.visible || !(look_.alpha > 0) || !(view_.bounds().width > 0 && view_.bounds().height > 0)) return;
    if (look_.blend == Composite::source_over) return draw_contents();
    canvas_.save();
    canvas_.set_global_composite_operation(look_.blend);
    draw_contents();
    canvas_.restore();
  }

 private:
  void draw_contents() const {
    draw_image();
    draw_tiles();
    if (options_.objects) draw_objects();
  }

  [[nodiscard]] detail::Pixel compute_tint(double alpha = 1) const {
    return detail::premultiply(look_.tint, detail::to_level(painter_.state().alpha * look_.alpha * alpha));
  }

  /// Returns a visitor for `visit_tiles` that draws on `view`.
  static auto make_tile_drawer(const LayerView& view) {
    return [&view](const TileTable::Entry& frame, const Transform& placement, detail::Pixel color) {
      if (frame.source.width > 0 && frame.source.height > 0)
        view.draw_image(*frame.image, frame.source, placement, color);
    };
  }

  /// Whether the opacity applies to the layer as a whole, so that a tile does not show through one stacked on it.
  [[nodiscard]] bool fades_as_group() const { return look_.alpha < 1 && !layer_.tiles.extras().empty(); }

  /// Inflates `area` by the maximum distance that a tile's image can extend beyond its cell.
  [[nodiscard]] Rect inflate_by_overhang(const Rect& area) const {
    const Vec2 size = layer_.grid.cell;
    // A rotated hexagon extends beyond its AABB, and an extra may be shifted by up to one cell.
    const bool may_rotate_or_shift =
        layer_.grid.orientation == Orientation::hexagonal || !layer_.tiles.extras().empty();
    const Vec2 margin = table_.get_overhang(size, may_rotate_or_shift);
    return {area.position() - margin, area.size() + margin * 2};
  }

  void draw_tiles() const {
    if (layer_.tiles.extent().empty()) return;
    const bool is_seamless =
        layer_.grid.orientation == Orientation::orthogonal ? view_.is_axis_aligned() : view_.is_pixel_exact();
    if (!is_seamless || fades_as_group()) return draw_chunks();
    visit_tiles(view_.bounds(), look_.offset, true, make_tile_drawer(view_));
  }

  void draw_chunks() const {
    // Each level halves the resolution, so that a texel covers more than half a device pixel, as with mipmaps.
    int texel_size = 1;
    while (texel_size < 1 << max_chunk_level && view_.get_zoom() * texel_size <= 0.5) texel_size *= 2;
    const Grid chunks{.cell = {chunk_side * texel_size, chunk_side * texel_size}};
    const double gutter = chunk_gutter * texel_size;
    const Rect filled = inflate_by_overhang(layer_.grid.bounds(layer_.tiles.extent())).inset(-gutter);
    const CellRange range = chunks.cells_near(view_.bounds().moved(-look_.offset)).within(chunks.cells_near(filled));
    if (range.empty()) return;
    reserve_chunks(range);

    // Translucent tiles that overlap show through each other, as they do when they are drawn directly.
    const bool bakes_tint = !fades_as_group() && detail::get_alpha(compute_tint()) < 255 &&
                            (inflate_by_overhang({}) != Rect() || layer_.grid.orientation != Orientation::orthogonal);
    const Rect source(chunk_gutter, chunk_gutter, chunk_side, chunk_side);
    Color vertex_color = bakes_tint ? Color(255, 255, 255) : look_.tint;
    if (!bakes_tint) vertex_color.a = static_cast<std::uint8_t>(detail::to_level(look_.alpha * look_.tint.a / 255));
    const double global_alpha = canvas_.global_alpha();
    for_each_cell(map_.data(), chunks, range, [&](Cell cell) {
      const Rect box = chunks.box(cell).moved(look_.offset);
      if (!view_.is_visible(box)) return;
      const Image image = get_chunk(chunks.box(cell).inset(-gutter), texel_size, bakes_tint);
      if (image.empty()) return;
      if (view_.is_axis_aligned())
        return view_.draw_image(image, source, Transform::from_rect(box),
                                bakes_tint ? detail::opaque_white : compute_tint());
      if (bakes_tint) canvas_.set_global_alpha(1);
      view_.draw_mesh(image, source, box, vertex_color);
      if (bakes_tint) canvas_.set_global_alpha(global_alpha);
    });
  }

  /// Sizes the cache for this view of every tile layer, in each viewport of a split screen.
  void reserve_chunks(const CellRange& range) const {
    constexpr double chunk_bytes = sizeof(detail::Pixel) * padded_chunk_side * padded_chunk_side;
    constexpr double headroom = 2;  // For animation frames and scrolling.
    const Rect clip = LayerView::get_clip_bounds(canvas_);
    const double viewport_count = std::min(4.0, canvas_.width() / clip.width * canvas_.height() / clip.height);
    const auto layer_count = std::ranges::count(map_.layers(), MapLayer::Kind::tiles, &MapLayer::kind);
    detail::ImageCache::get_instance().reserve(chunk_bytes * headroom * viewport_count * range.width() *
                                               range.height() * static_cast<double>(layer_count));
  }

  /// The pixels of the layer in `box`, without its offset. Empty if there is no tile.
  [[nodiscard]] Image get_chunk(const Rect& box, int texel_size, bool bakes_tint) const {
    const Rect area({}, box.size());
    const bool smoothing = painter_.state().smoothing && texel_size > 1;
    const bool is_orthogonal = layer_.grid.orientation == Orientation::orthogonal;
    detail::ContentHash key;
    key.add_numbers(texel_size, smoothing, is_orthogonal);
    bool has_tiles = false;
    visit_tiles(area, -box.position(), bakes_tint,
                [&](const TileTable::Entry& frame, const Transform& t, detail::Pixel color) {
                  has_tiles = true;
                  key.add_bits(frame.image->bitmap()->serial() << 32 ^ color);
                  key.add_numbers(frame.source.x, frame.source.y, frame.source.width, frame.source.height);
                  key.add_numbers(t.a, t.b, t.c, t.d, t.e, t.f);
                });
    if (!has_tiles) return {};
    return detail::ImageCache::get_instance().get_or_render(key, [&] {
      // Filtering each diamond or hexagon would leave seams, so those are point-sampled at twice the resolution.
      const int supersampling = smoothing && !is_orthogonal ? 2 : 1;
      Canvas chunk(padded_chunk_side * supersampling, padded_chunk_side * supersampling);
      chunk.set_image_smoothing_enabled(smoothing && is_orthogonal);
      const LayerView chunk_view(chunk, Transform::scaling(Vec2(supersampling, supersampling) / texel_size));
      visit_tiles(area, -box.position(), bakes_tint, make_tile_drawer(chunk_view));
      const Image image = chunk.snapshot();
      return supersampling == 1 ? image : Image(image.bitmap()->get_mip_level(true, true));
    });
  }

  /// Calls `visit(entry, placement, color)`, from back to front, for the tiles that can reach `area` once they are
  /// moved by `offset`. `color` includes the tint and opacity of the layer only if `applies_tint`.
  template <class Visit>
  void visit_tiles(const Rect& area, Vec2 offset, bool applies_tint, Visit visit) const {
    Grid grid = layer_.grid;
    grid.origin += offset;
    const Rect search_area = inflate_by_overhang(area);
    const CellRange cells = grid.cells_near(search_area);
    const auto visit_tile = [&](Tile tile, const Rect& box, detail::Pixel color) {
      const TileTable::Entry* entry = table_.find(tile);
      if (entry == nullptr || !overlaps(box, search_area)) return;
      visit(table_.get_current_frame(entry, options_.time),
            detail::get_tile_transform(*entry, tile, box, grid.orientation), color);
    };
    const auto get_color = [&](double alpha) {
      return applies_tint ? compute_tint(alpha) : detail::premultiply({255, 255, 255}, detail::to_level(alpha));
    };

    const detail::Pixel color = get_color(1);
    CellReader plain(layer_.tiles.plain);
    for_each_cell(map_.data(), grid, cells.within(layer_.tiles.plain.extent()), [&](Cell cell) {
      if (const Tile tile{plain(cell)}) visit_tile(tile, grid.box(cell), color);
    });

    const std::span<const TileCells::Extra> extras = layer_.tiles.extras();
    std::vector<std::uint32_t>& indices = get_scratch_indices();
    CellReader tops(layer_.tiles.tops());
    for_each_cell(map_.data(), grid, cells.within(layer_.tiles.tops().extent()), [&](Cell cell) {
      for (std::uint32_t top = tops(cell); top != 0; top = extras[top - 1].under) indices.push_back(top - 1);
    });
    std::ranges::sort(indices);
    for (const std::uint32_t index : indices) {
      const TileCells::Extra& extra = extras[index];
      visit_tile(extra.tile, grid.box(extra.cell).moved(extra.shift), get_color(extra.alpha));
    }
  }

  void draw_objects() const {
    const std::vector<MapObject>& objects = layer_.objects;
    if (objects.empty()) return;
    const Vec2 offset = map_.get_object_offset(layer_);
    const Rect visible = view_.bounds().moved(-offset);
    std::vector<std::uint32_t>& indices = get_scratch_indices();
    for (std::uint32_t i = 0; i < objects.size(); ++i) {
      const MapObject& object = objects[i];
      // The radius about the pivot that bounds the object at any rotation.
      const double radius = std::abs(object.size.x) + std::abs(object.size.y);
      const TileTable::Entry* entry = object.visible ? table_.find(object.tile) : nullptr;
      if (entry == nullptr) continue;
      if (entry->tileset->offset != Vec2() || visible.inset(-radius).contains(object.position)) indices.push_back(i);
    }
    if (layer_.sorts_by_y)
      std::ranges::sort(indices, {}, [&](std::uint32_t i) { return std::pair(objects[i].position.y, i); });
    const auto draw_tile = make_tile_drawer(view_);
    for (const std::uint32_t i : indices) {
      const TileTable::Entry& entry = table_.at(objects[i].tile);
      draw_tile(table_.get_current_frame(&entry, options_.time),
                Transform::translation(offset) *
                    detail::get_tile_object_transform(objects[i], entry, layer_.grid.orientation),
                compute_tint(objects[i].alpha));
    }
  }

  void draw_image() const {
    if (layer_.image.empty()) return;
    const Vec2 size = layer_.image.size();
    const Grid copies{.cell = layer_.image.size(), .origin = look_.offset};
    const CellRange visible_cells = copies.cells_near(view_.bounds());
    const CellRange cells =
        visible_cells.within({layer_.repeat_x ? visible_cells.left : 0, layer_.repeat_y ? visible_cells.top : 0,
                              layer_.repeat_x ? visible_cells.right : 1, layer_.repeat_y ? visible_cells.bottom : 1});
    if (cells.empty()) return;
    if ((layer_.repeat_x || layer_.repeat_y) &&
        (!view_.is_axis_aligned() || static_cast<double>(cells.width()) * cells.height() > max_image_copies)) {
      const Repetition single_axis = layer_.repeat_x ? Repetition::repeat_x : Repetition::repeat_y;
      return view_.fill_pattern(layer_.image, look_.offset,
                                layer_.repeat_x && layer_.repeat_y ? Repetition::repeat : single_axis, look_.tint,
                                look_.alpha);
    }
    const detail::Pixel color = compute_tint();
    for_each_cell(map_.data(), copies, cells, [&](Cell cell) {
      view_.draw_image(layer_.image, {{}, size}, Transform::from_rect(copies.box(cell)), color);
    });
  }

  Canvas& canvas_;
  detail::Painter& painter_;
  const Map& map_;
  const TileTable& table_;
  const MapLayer& layer_;
  LayerLook look_;
  MapDrawOptions options_;
  LayerView view_;
};

}  // namespace

void Map::draw(Canvas& canvas, const MapDrawOptions& options) const {
  for (const MapLayer& map_layer : layers()) LayerPainter(canvas, *this, map_layer, options).draw();
}

void Map::draw(Canvas& canvas, LayerKey key, const MapDrawOptions& options) const {
  const std::span<const MapLayer> all_layers = layers();
  const auto first = static_cast<int>(&layer(key) - all_layers.data());
  // A group's descendants follow it, and end at the first layer whose parent precedes the group.
  for (int i = first; i < std::ssize(all_layers) && (i == first || all_layers[i].parent >= first); ++i) {
    LayerPainter(canvas, *this, all_layers[i], options).draw();
  }
}

void Map::draw_background(Canvas& canvas) const {
  const MapData& map = data();
  canvas.save();
  canvas.reset_transform();
  canvas.set_fill_style(map.background);
  canvas.fill_rect(canvas.bounds());
  canvas.restore();
  if (map.backdrop.image.empty()) return;
  const Vec2 scale(map.backdrop_box.width / map.backdrop.size.x, map.backdrop_box.height / map.backdrop.size.y);
  if (map.backdrop_repeats) {
    const Transform scaling = Transform::scaling(scale);
    Pattern pattern = Canvas::create_pattern(map.backdrop.image);
    pattern.set_transform(
        Transform::from_rect({map.backdrop_box.position() - scaling * map.backdrop.source.position(), scale}));
    canvas.save();
    canvas.set_fill_style(pattern);
    canvas.fill_rect(map.bounds);
    canvas.restore();
    return;
  }
  canvas.draw_image(map.backdrop, map.backdrop_box.position(), {.scale = scale});
}

}  // namespace lutin
