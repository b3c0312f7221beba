// Collision with a level. A Terrain only names its sources, and each query reads them, so there is no physics world to
// keep synchronized with the game's state.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "lutin/body.hpp"
#include "lutin/geometry.hpp"
#include "lutin/grid.hpp"
#include "lutin/sweep.hpp"

namespace lutin {

class Map;

/// An AABB collider, such as a wall or a moving platform.
struct Solid {
  Rect box;
  bool one_way = false;  ///< If true, it blocks only bodies that land on its top.
  Vec2 moved;            ///< Its displacement in this tick, by which it carries riders and pushes other bodies.
};

/// A Hit and its collider, which is a tile, a solid or an object.
struct TerrainHit : Hit {
  std::optional<Cell> cell;  ///< The cell of the tile.
  int solid = -1;            ///< The index in `Terrain::solids`, or -1.
  int object = -1;           ///< The index in the layer's objects, or -1.
  int layer = -1;            ///< The index in `Map::layers` of the layer of `cell` or `object`, or -1.
};

/// The surfaces that a body hit in one `move_and_slide`.
struct Contacts {
  std::optional<TerrainHit> floor;
  std::optional<TerrainHit> wall;
  std::optional<TerrainHit> ceiling;
  bool crushed = false;  ///< A moving solid pushed it against another collider, or it is embedded with no exit.
};

/// The options of `move_and_slide`.
struct SlideOptions {
  bool top_down = false;      ///< If true, every surface is a wall: there are no floors or ceilings.
  bool drop_through = false;  ///< If true, one-way platforms are ignored.
  double max_slope = 0.87;    ///< The steepest floor, in radians. The default is 50°.
};

namespace detail {

/// An immutable copy of a sequence. It allocates only for more than `InlineCapacity` elements.
template <class T, std::size_t InlineCapacity>
class SmallArray {
 public:
  constexpr SmallArray() = default;
  constexpr explicit SmallArray(std::span<const T> items) : size_(items.size()) {
    if (size_ > InlineCapacity) {
      heap_items_.assign(items.begin(), items.end());
      return;
    }
    for (std::size_t index = 0; index < size_; ++index) inline_items_[index] = items[index];
  }

  [[nodiscard]] constexpr std::span<const T> get_span() const {
    return size_ > InlineCapacity ? std::span<const T>(heap_items_) : std::span<const T>(inline_items_, size_);
  }

 private:
  T inline_items_[InlineCapacity] = {};
  std::vector<T> heap_items_;
  std::size_t size_ = 0;
};

template <class T>
inline constexpr bool is_span = false;
template <class T, std::size_t Extent>
inline constexpr bool is_span<std::span<T, Extent>> = true;

}  // namespace detail

/// A set of values of an IntGrid layer, such as `{1, 3}`.
class IntGridValues {
 public:
  constexpr IntGridValues() = default;
  constexpr IntGridValues(std::initializer_list<std::uint32_t> values) : values_(values) {}
  /// Returns the set of all values.
  [[nodiscard]] static constexpr IntGridValues all() {
    IntGridValues values;
    values.has_all_ = true;
    return values;
  }

  /// Whether the set contains `value`.
  [[nodiscard]] constexpr bool has(std::uint32_t value) const {
    for (const std::uint32_t member : values_.get_span()) {
      if (member == value) return true;
    }
    return has_all_;
  }

 private:
  detail::SmallArray<std::uint32_t, 16> values_;
  bool has_all_ = false;
};

/// The solids of a Terrain. A named container is referenced and read at each query, so it may grow or shrink between
/// queries, and must outlive them. A temporary container is copied. A span is stored as it is.
class SolidList {
 public:
  SolidList() = default;
  SolidList(const Solid* first, std::size_t count) : span_(first, count) {}
  template <std::size_t Count>
  SolidList(const Solid (&&solids)[Count]) : copy_(solids) {}
  template <class Container>
    requires(!std::is_same_v<std::remove_cvref_t<Container>, SolidList> &&
             std::is_convertible_v<Container&, std::span<const Solid>>)
  SolidList(Container&& solids) {
    if constexpr (detail::is_span<std::remove_cvref_t<Container>>) {
      span_ = solids;
    } else if constexpr (std::is_lvalue_reference_v<Container>) {
      container_ = std::addressof(solids);
      read_container_ = [](const void* container) -> std::span<const Solid> {
        return *static_cast<const std::remove_reference_t<Container>*>(container);
      };
    } else {
      copy_ = decltype(copy_)(solids);
    }
  }

  [[nodiscard]] std::span<const Solid> get_span() const {
    if (container_ != nullptr) return read_container_(container_);
    return span_.empty() ? copy_.get_span() : span_;
  }
  [[nodiscard]] const Solid* begin() const { return get_span().data(); }
  [[nodiscard]] const Solid* end() const { return begin() + size(); }
  [[nodiscard]] std::size_t size() const { return get_span().size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] const Solid& operator[](std::size_t index) const { return get_span()[index]; }

 private:
  std::span<const Solid> span_;
  const void* container_ = nullptr;
  std::span<const Solid> (*read_container_)(const void*) = nullptr;
  detail::SmallArray<Solid, 2> copy_;
};

/// A nullable pointer to a Map. Reading it after the map was destroyed throws Error.
class MapPointer {
 public:
  MapPointer() = default;
  MapPointer(const Map* map);

  operator const Map*() const;
  const Map* operator->() const { return *this; }

 private:
  const Map* map_ = nullptr;
  std::weak_ptr<const void> lifetime_;
};

/// A copy of a layer's name or path.
class LayerName {
 public:
  LayerName() = default;
  template <class Text>
    requires std::is_convertible_v<const Text&, std::string_view>
  LayerName(const Text& name) : characters_(std::string_view(name)) {}

  operator std::string_view() const { return {characters_.get_span().data(), characters_.get_span().size()}; }

 private:
  detail::SmallArray<char, 96> characters_;
};

/// The colliders of a level: a list of boxes, a layer of a map, or both. It can be a temporary, a variable or a member.
/// Each query reads the current solids and the current map.
///
///     const Terrain ground{.solids = lifts, .map = &level, .layer = "Ground"};
///     const Contacts contacts = move_and_slide(hero, tick.dt, ground);
///
/// A tile blocks with its colliders or, if it has none, with its whole cell. An object blocks with its tile's colliders
/// or else with its shape. A tile, a collider or an object may have the boolean properties `solid` and `one_way`.
struct Terrain {
  SolidList solids;
  MapPointer map;
  LayerName layer;
  // An LDtk IntGrid layer blocks by its values and not by its tiles.
  IntGridValues solid_values = IntGridValues::all();
  IntGridValues one_way_values;
};

/// Returns the first hit on `terrain` of the segment from `origin` to `origin + displacement`, or nothing. A shape that
/// contains `origin` is ignored. Throws Error if the map was destroyed or has no such layer.
[[nodiscard]] std::optional<TerrainHit> raycast(Vec2 origin, Vec2 displacement, const Terrain& terrain);
/// Like `raycast`, for `box` as it moves by `displacement`. If `drop_through` is true, one-way platforms are ignored.
[[nodiscard]] std::optional<TerrainHit> sweep(const Rect& box, Vec2 displacement, const Terrain& terrain,
                                              bool drop_through = false);

/// Steps `body` by `dt` seconds, slides it along the surfaces that it hits, and removes the blocked part of its
/// velocity. On a slope it keeps its horizontal speed, does not slip, and stays on the ground going down. A body that
/// starts overlapping `terrain` is depenetrated first. A solid that equals `body.box()` is the body itself, and is
/// ignored.
Contacts move_and_slide(Body& body, double dt, const Terrain& terrain, const SlideOptions& options = {});

}  // namespace lutin
