#pragma once

#include <memory>
#include <optional>
#include <span>

#include "game/physics/depenetration.hpp"
#include "lutin/terrain.hpp"

namespace lutin {

struct MapLayer;

namespace detail {

class ObjectIndex;

/// A Terrain with its layer resolved, for the sweeps and overlap tests of one call.
class TerrainQuery final : public Obstacles {
 public:
  /// A solid whose box equals `own_box` is the moving body itself, and is ignored.
  explicit TerrainQuery(const Terrain& terrain, std::optional<Rect> own_box = std::nullopt);

  /// The same terrain with each solid where it was before `Solid::moved`.
  [[nodiscard]] TerrainQuery rewind_solids() const;
  [[nodiscard]] std::span<const Solid> get_solids() const { return solids_; }
  [[nodiscard]] bool is_ignored(const Solid& solid) const { return solid.box == own_box_; }
  [[nodiscard]] std::optional<TerrainHit> sweep(const Rect& box, Vec2 displacement, bool drop_through) const;

  void test_overlap(OverlapTest& test) const override;
  [[nodiscard]] std::optional<double> cast_box(const Rect& box, Vec2 offset) const override;
  [[nodiscard]] Rect get_level_bounds() const override;

 private:
  void bind_layer(const MapLayer& layer);
  /// Each passes the shapes near a moving box to `visitor.visit_rect` or `visitor.visit_outline`.
  template <class Visitor>
  void visit_shapes(const Rect& box, Vec2 displacement, Visitor& visitor) const;
  template <class Visitor>
  void visit_layer(const Rect& box, Vec2 displacement, Visitor& visitor) const;
  template <class Visitor>
  void visit_objects(const Rect& box, Vec2 displacement, Visitor& visitor) const;
  template <class Visitor>
  void visit_cell(Cell cell, Visitor& visitor) const;

  const Terrain& terrain_;
  std::span<const Solid> solids_;
  std::optional<Rect> own_box_;
  bool are_solids_rewound_ = false;
  const Map* map_;
  const MapLayer* layer_ = nullptr;
  int layer_index_ = -1;
  std::shared_ptr<const ObjectIndex> object_index_;
  Vec2 object_offset_;
  Grid grid_;
  bool uses_values_ = false;  ///< The layer blocks with its IntGrid values, not its tiles.
  CellRange filled_cells_;
  double overhang_ = 0;  ///< How far a tile's colliders can extend beyond its cell.
};

}  // namespace detail
}  // namespace lutin
