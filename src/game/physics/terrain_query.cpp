// Enumerates the shapes of a terrain near a moving box. A polygon is tested edge by edge, so it need not be convex.

#include "game/physics/terrain_query.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "game/physics/swept_sat.hpp"
#include "game/tilemap/object_index.hpp"
#include "game/tilemap/tile_table.hpp"
#include "lutin/map.hpp"
#include "lutin/overlap.hpp"

namespace lutin::detail {
namespace {

constexpr double query_margin = 4 * epsilon;

/// Reused so that a steady tick does not allocate. Queries do not nest.
struct Scratch {
  ColliderOutline outline;
  std::vector<std::uint32_t> object_indices;
  std::vector<std::uint32_t> edge_indices;
};
thread_local Scratch scratch;

Rect get_segment_bounds(Vec2 a, Vec2 b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x), std::abs(a.y - b.y)};
}

/// The bounds of `box` while it moves from the fraction `start` of `displacement` to the fraction `end`, with a margin.
Rect get_swept_bounds(const Rect& box, Vec2 displacement, double start, double end) {
  const Rect corner = get_segment_bounds(box.position() + displacement * start, box.position() + displacement * end);
  return Rect(corner.position(), corner.size() + box.size()).inset(-query_margin);
}

/// Sets `indices` to those of the items of `tree` that `box` touches while it moves by `displacement`, in ascending
/// order.
void find_swept_items(const AabbTree& tree, const Rect& box, Vec2 displacement, std::vector<std::uint32_t>& indices) {
  const Vec2 margin = box.size() / 2 + Vec2(query_margin, query_margin);
  indices.clear();
  tree.query([&](const Aabb& bounds) { return bounds.expand(margin).intersects_segment(box.center(), displacement); },
             [&](std::uint32_t index) { indices.push_back(index); });
  std::ranges::sort(indices);
}

struct PlacedOutline {
  const ColliderOutline& local;
  Vec2 offset;
};

/// Calls `visit(start, end)` for at least the edges of `outline` that `box` touches while it moves by `displacement`.
template <class Visit>
void visit_edges(const PlacedOutline& outline, const Rect& box, Vec2 displacement, Visit visit) {
  const ColliderOutline& local = outline.local;
  const auto visit_edge = [&](std::size_t edge) {
    visit(local.corners[edge] + outline.offset, local.get_edge_end(edge) + outline.offset);
  };
  if (local.edge_tree.empty()) {
    for (std::size_t edge = 0; edge < local.get_edge_count(); ++edge) visit_edge(edge);
    return;
  }
  find_swept_items(local.edge_tree, box.moved(-outline.offset), displacement, scratch.edge_indices);
  for (const std::uint32_t edge : scratch.edge_indices) visit_edge(edge);
}

/// Sets `outline` to the diamond or hexagon of `cell`.
void assign_cell_outline(const Grid& grid, Cell cell, ColliderOutline& outline) {
  const Rect box = grid.box(cell);
  const Vec2 half = box.size() / 2;
  const double half_side = grid.orientation == Orientation::hexagonal ? grid.side / 2.0 : 0;
  if (grid.stagger_columns) {
    outline.corners = {{-half.x, 0}, {-half_side, -half.y}, {half_side, -half.y},
                       {half.x, 0},  {half_side, half.y},   {-half_side, half.y}};
  } else {
    outline.corners = {{0, -half.y}, {half.x, -half_side}, {half.x, half_side},
                       {0, half.y},  {-half.x, half_side}, {-half.x, -half_side}};
  }
  for (Vec2& corner : outline.corners) corner += box.center();
  outline.closed = true;
  outline.update_signed_area();
}

struct CollisionFlags {
  bool solid = true;
  bool one_way = false;

  /// These values, overridden by the properties of the same names.
  [[nodiscard]] CollisionFlags apply(const Property& properties) const {
    const bool is_solid = properties.get<bool>("solid", solid);
    return {is_solid, properties.get<bool>("one_way", one_way)};
  }
};

class SweepVisitor {
 public:
  SweepVisitor(const Rect& box, Vec2 displacement, bool drop_through)
      : box_(box), displacement_(displacement), drop_through_(drop_through) {}

  void visit_rect(const Rect& rect, bool one_way, const TerrainHit& source) {
    record_hit(SweptSat(box_, displacement_, rect), one_way, source);
  }

  /// A polygon blocks only from outside, and a polyline from both sides.
  void visit_outline(const PlacedOutline& outline, bool one_way, const TerrainHit& source) {
    const double area = outline.local.signed_area;
    visit_edges(outline, box_, displacement_, [&](Vec2 start, Vec2 end) {
      const Vec2 edge = end - start;
      const Vec2 outward = Vec2(edge.y, -edge.x).normalized() * (area < 0 ? -1 : 1);
      if (edge == Vec2() || (area != 0 && (dot(outward, displacement_) >= 0 || (one_way && outward.y >= 0)))) return;
      SweptSat sat(box_, displacement_, get_segment_bounds(start, end));
      if (edge.x != 0 && edge.y != 0) sat.add_axis(outward, dot(outward, start), dot(outward, start));
      record_hit(sat, one_way, source);
    });
  }

  [[nodiscard]] bool has_hit_before(int segment, int segment_count) const {
    return hit_ && hit_->fraction * segment_count < segment;
  }
  [[nodiscard]] const std::optional<TerrainHit>& get_hit() const { return hit_; }

 private:
  void record_hit(const SweptSat& sat, bool one_way, const TerrainHit& source) {
    if (!sat.has_hit() || sat.starts_inside() || (hit_ && sat.get_entry_time() >= entry_time_)) return;
    if (one_way && (drop_through_ || sat.get_hit().normal.y >= 0)) return;
    entry_time_ = sat.get_entry_time();
    hit_ = {sat.get_hit(), source.cell, source.solid, source.object, source.layer};
  }

  Rect box_;
  Vec2 displacement_;
  bool drop_through_;
  std::optional<TerrainHit> hit_;
  double entry_time_ = 0;
};

class OverlapVisitor {
 public:
  explicit OverlapVisitor(OverlapTest& test) : test_(test) {}

  void visit_rect(const Rect& rect, bool one_way, const TerrainHit& /*source*/) {
    if (one_way) return test_.add_one_way_platform();
    test_.test_rect(rect);
  }

  void visit_outline(const PlacedOutline& outline, bool one_way, const TerrainHit& /*source*/) {
    if (one_way) return test_.add_one_way_platform();
    visit_edges(outline, test_.box(), {}, [this](Vec2 start, Vec2 end) { test_.test_segment(start, end); });
    // A point on the boundary is a contact, so only a box with an area is tested for containment.
    if (outline.local.signed_area == 0 || std::min(test_.box().width, test_.box().height) <= 2 * max_contact_depth)
      return;
    if (contains_point(outline, test_.box().center())) add_exit_edges(outline);
  }

  [[nodiscard]] static bool has_hit_before(int /*segment*/, int /*segment_count*/) { return false; }

 private:
  static constexpr double ray_length = 1e15;

  /// By the even-odd rule, with a vertical ray, which crosses few edges of a long floor.
  static bool contains_point(const PlacedOutline& outline, Vec2 point) {
    bool is_inside = false;
    visit_edges(outline, {point, {}}, {0, ray_length}, [&](Vec2 start, Vec2 end) {
      if ((start.x > point.x) == (end.x > point.x)) return;
      if (start.y + (point.x - start.x) / (end.x - start.x) * (end.y - start.y) > point.y) is_inside = !is_inside;
    });
    return is_inside;
  }

  /// Reports all edges of a small polygon, and those of a large one that the box reaches along an axis.
  void add_exit_edges(const PlacedOutline& outline) {
    const auto add_edge = [this](Vec2 start, Vec2 end) { test_.add_enclosing_edge(start, end); };
    for (const Vec2 direction : {Vec2(0, 1), Vec2(0, -1), Vec2(1, 0), Vec2(-1, 0)}) {
      visit_edges(outline, {test_.box().center(), {}}, direction * ray_length, add_edge);
      if (outline.local.edge_tree.empty()) return;
    }
  }

  OverlapTest& test_;
};

}  // namespace

TerrainQuery::TerrainQuery(const Terrain& terrain, std::optional<Rect> own_box)
    : terrain_(terrain), solids_(terrain.solids.get_span()), own_box_(own_box), map_(terrain.map) {
  if (map_ != nullptr) bind_layer(map_->layer(std::string_view(terrain.layer)));
}

void TerrainQuery::bind_layer(const MapLayer& layer) {
  layer_ = &layer;
  layer_index_ = static_cast<int>(layer_ - map_->layers().data());
  object_index_ = ObjectIndexCache::get_index(*map_, *layer_);
  if (object_index_) object_offset_ = map_->get_object_offset(*layer_);
  grid_ = map_->grid(*layer_);
  uses_values_ = layer_->type == "IntGrid" || !layer_->values.extent().empty();
  filled_cells_ = uses_values_ ? layer_->values.extent() : layer_->tiles.extent();
  if (uses_values_ || filled_cells_.empty()) return;
  const Vec2 image_overhang = map_->table().get_overhang(grid_.cell);
  overhang_ = std::max(image_overhang.x, image_overhang.y) + ObjectIndexCache::get_collider_overhang(*map_, grid_.cell);
}

TerrainQuery TerrainQuery::rewind_solids() const {
  TerrainQuery rewound = *this;
  rewound.are_solids_rewound_ = true;
  return rewound;
}

template <class Visitor>
void TerrainQuery::visit_objects(const Rect& box, Vec2 displacement, Visitor& visitor) const {
  find_swept_items(object_index_->get_tree(), box.moved(-object_offset_), displacement, scratch.object_indices);
  for (const std::uint32_t index : scratch.object_indices) {
    const MapObject& object = layer_->objects[index];
    const CollisionFlags defaults =
        object.tile ? CollisionFlags().apply(map_->info(object.tile).properties) : CollisionFlags();
    const CollisionFlags object_flags = defaults.apply(object.properties);
    if (!object_flags.solid) continue;
    for (const ColliderOutline& outline : object_index_->get_outlines(index)) {
      const MapObject* collider = outline.tile_collider;
      const CollisionFlags flags = collider != nullptr ? object_flags.apply(collider->properties) : object_flags;
      if (flags.solid)
        visitor.visit_outline({outline, object_offset_}, flags.one_way,
                              {.object = static_cast<int>(index), .layer = layer_index_});
    }
  }
}

template <class Visitor>
void TerrainQuery::visit_cell(Cell cell, Visitor& visitor) const {
  const auto visit_whole_cell = [&](bool one_way) {
    if (grid_.orientation == Orientation::orthogonal)
      return visitor.visit_rect(grid_.box(cell), one_way, {.cell = cell, .layer = layer_index_});
    assign_cell_outline(grid_, cell, scratch.outline);
    visitor.visit_outline({scratch.outline}, one_way, {.cell = cell, .layer = layer_index_});
  };
  if (uses_values_) {
    const std::uint32_t value = layer_->values.at(cell);
    if (value == 0) return;
    const bool one_way = terrain_.one_way_values.has(value);
    if (one_way || terrain_.solid_values.has(value)) visit_whole_cell(one_way);
    return;
  }
  const Tile tile = layer_->tiles.at(cell);
  if (!tile) return;
  const TileInfo& info = map_->info(tile);
  const CollisionFlags tile_flags = CollisionFlags().apply(info.properties);
  if (!tile_flags.solid) return;
  if (info.colliders.empty()) return visit_whole_cell(tile_flags.one_way);
  const Transform placement = map_->placement(grid_, cell, tile);
  for (const MapObject& collider : info.colliders) {
    const CollisionFlags flags = tile_flags.apply(collider.properties);
    if (!flags.solid) continue;
    scratch.outline.assign_shape(collider, placement);
    visitor.visit_outline({scratch.outline}, flags.one_way, {.cell = cell, .layer = layer_index_});
  }
}

template <class Visitor>
void TerrainQuery::visit_shapes(const Rect& box, Vec2 displacement, Visitor& visitor) const {
  const Rect swept_bounds = get_swept_bounds(box, displacement, 0, 1);
  for (int index = 0; const Solid& solid : solids_) {
    const Rect solid_box = are_solids_rewound_ ? solid.box.moved(-solid.moved) : solid.box;
    if (overlaps(swept_bounds, solid_box) && !is_ignored(solid))
      visitor.visit_rect(solid_box, solid.one_way, {.solid = index});
    ++index;
  }
  if (layer_ != nullptr) visit_layer(box, displacement, visitor);
}

template <class Visitor>
void TerrainQuery::visit_layer(const Rect& box, Vec2 displacement, Visitor& visitor) const {
  if (layer_->kind == MapLayer::Kind::group) {
    for (const MapLayer& child : map_->layers()) {
      if (child.parent != layer_index_) continue;
      TerrainQuery child_query = *this;
      child_query.bind_layer(child);
      child_query.visit_layer(box, displacement, visitor);
    }
    return;
  }
  if (object_index_) visit_objects(box, displacement, visitor);
  if (filled_cells_.empty()) return;
  // A long move is searched in segments of a few cells, and no further than its first hit.
  const int segment_count =
      1 +
      static_cast<int>(std::min(4096.0, displacement.length() / (4 * std::min(grid_.cell.width, grid_.cell.height))));
  for (int segment = 0; segment < segment_count && !visitor.has_hit_before(segment, segment_count); ++segment) {
    const Rect area = get_swept_bounds(box, displacement, static_cast<double>(segment) / segment_count,
                                       (segment + 1.0) / segment_count);
    const CellRange cells = grid_.cells_near(area.inset(-overhang_)).within(filled_cells_);
    for (int y = cells.top; y < cells.bottom; ++y) {
      for (int x = cells.left; x < cells.right; ++x) visit_cell({x, y}, visitor);
    }
  }
}

std::optional<TerrainHit> TerrainQuery::sweep(const Rect& box, Vec2 displacement, bool drop_through) const {
  if (displacement == Vec2() || !std::isfinite(displacement.x + displacement.y + box.right() + box.bottom()))
    return std::nullopt;
  SweepVisitor visitor(box, displacement, drop_through);
  visit_shapes(box, displacement, visitor);
  return visitor.get_hit();
}

void TerrainQuery::test_overlap(OverlapTest& test) const {
  if (!std::isfinite(test.box().right() + test.box().bottom())) return;
  OverlapVisitor visitor(test);
  visit_shapes(test.box(), {}, visitor);
}

std::optional<double> TerrainQuery::cast_box(const Rect& box, Vec2 offset) const {
  return sweep(box, offset, true).transform([](const TerrainHit& hit) { return hit.fraction; });
}

Rect TerrainQuery::get_level_bounds() const { return map_ != nullptr ? map_->bounds() : Rect(); }

}  // namespace lutin::detail
