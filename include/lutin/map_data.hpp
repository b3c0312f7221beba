// The contents of a map, as aggregates that a loader, a generator or a test can fill in directly.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lutin/color.hpp"
#include "lutin/geometry.hpp"
#include "lutin/grid.hpp"
#include "lutin/image.hpp"
#include "lutin/paint.hpp"
#include "lutin/property.hpp"

namespace lutin {

/// A global tile id (gid), which is unique across the map's tilesets, with flip flags in its top four bits.
struct Tile {
  static constexpr std::uint32_t flip_x = 0x80000000;
  static constexpr std::uint32_t flip_y = 0x40000000;
  static constexpr std::uint32_t transpose = 0x20000000;  ///< Precedes the flips. On a hexagonal map, a 60° rotation.
  static constexpr std::uint32_t turn_120 = 0x10000000;   ///< A 120° rotation, on a hexagonal map only.

  std::uint32_t gid = 0;  ///< 0 is no tile.

  /// Returns `gid` without the flip flags.
  [[nodiscard]] constexpr std::uint32_t id() const { return gid & (turn_120 - 1); }
  /// Returns whether the flag `flip` is set.
  [[nodiscard]] constexpr bool has(std::uint32_t flip) const { return (gid & flip) != 0; }
  explicit constexpr operator bool() const { return id() != 0; }

  friend constexpr bool operator==(Tile, Tile) = default;
};

/// The string and the style of a text object.
struct MapText {
  std::string text;
  std::string family = "sans-serif";
  double size = 16;
  Color color = {0, 0, 0};
  bool bold = false;
  bool italic = false;
  bool wrap = false;
  Vec2 align;  ///< 0 for left or top, 0.5 for the middle, 1 for right or bottom.
  bool justify = false;
  bool underline = false;
  bool strikeout = false;
  bool kerning = true;

  friend bool operator==(const MapText&, const MapText&) = default;
};

/// A Tiled object, an LDtk entity, or a tile's collider.
struct MapObject {
  enum class Shape : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, tile, text };

  int id = 0;
  std::string iid;  ///< LDtk's instance id, which entity references store.
  std::string name;
  std::string type;  ///< Tiled's class, or LDtk's identifier.
  Shape shape = Shape::rectangle;
  Vec2 position;  ///< The position of the pivot in the map's pixels, including the layer's offset.
  Vec2 size;
  Vec2 pivot;                ///< Relative to the top-left corner.
  double angle = 0;          ///< The rotation about the pivot, in radians.
  Transform slant;           ///< Projects the shape onto the ground plane of an isometric map.
  std::vector<Vec2> points;  ///< The vertices of a polygon or polyline, relative to `position`.
  Tile tile;
  std::optional<MapText> text;
  bool visible = true;
  Property properties;  ///< The object's override its template's, which override its tile's.
  double alpha = 1;     ///< Multiplies the opacity of its layer.

  /// Returns the transform from local coordinates, whose origin is the top-left corner, to the map's pixels.
  [[nodiscard]] Transform transform() const;
  /// Returns the vertices in the map's pixels. Curves are flattened.
  [[nodiscard]] std::vector<Vec2> outline() const;
  /// Stores the outline in `corners`, reusing its capacity.
  void outline(std::vector<Vec2>& corners) const;
  /// Returns the axis-aligned bounding box (AABB), in the map's pixels.
  [[nodiscard]] Rect box() const;

  friend bool operator==(const MapObject&, const MapObject&) = default;
};

/// One frame of a tile animation.
struct TileFrame {
  int tile = 0;         ///< A local id in the same tileset.
  double duration = 0;  ///< In seconds.
};

/// The metadata of one tile of a tileset.
struct TileInfo {
  int id = 0;  ///< The local id in the tileset.
  std::string type;
  Property properties;
  std::vector<MapObject> colliders;  ///< In the tile's own pixels.
  std::vector<TileFrame> frames;
  Image image;  ///< Only in an image collection: the tile's own image.
  Rect source;  ///< The source rectangle in `image`.
};

/// A grid of tiles in one image, or a collection of images.
struct Tileset {
  /// How a tile is aligned or scaled in a cell of a different size.
  enum class Fit : std::uint8_t { bottom_left, top_left, stretch, contain };

  std::string name;
  std::uint32_t first_id = 1;  ///< The global id of the tile with local id 0.
  Image image;                 ///< Empty for a collection of images.
  Size tile_size;
  int margin = 0;
  int spacing = 0;
  Vec2 offset;  ///< The drawing offset of every tile, in pixels.
  Fit fit = Fit::bottom_left;
  std::vector<TileInfo> tiles;  ///< Only the tiles that have metadata or their own image.
  Property properties;
  std::string type;               ///< Tiled's class.
  bool preserves_aspect = false;  ///< Whether a resized tile object keeps the aspect ratio of its tile.

  /// Return the number of complete columns and rows of tiles in `image`.
  [[nodiscard]] int columns() const;
  [[nodiscard]] int rows() const;
  /// Returns the tile with the local id `id`, for `Map::set_tile`.
  [[nodiscard]] Tile operator[](int id) const { return {first_id + static_cast<std::uint32_t>(id)}; }
};

/// The tiles of one layer. A cell contains one tile, or a stack of them as LDtk's rules produce.
class TileCells {
 public:
  /// A tile that is stacked on others, offset from its cell, or translucent.
  struct Extra {
    Tile tile;
    Cell cell;
    Vec2 shift;
    double alpha = 1;
    std::uint32_t under = 0;  ///< 1 + the index of the extra below this one, or 0 if there is none.
  };

  /// Returns the top tile in `cell`.
  [[nodiscard]] Tile at(Cell cell) const;
  /// Replaces the whole stack in `cell` with `tile`.
  void set(Cell cell, Tile tile);
  /// Pushes `extra` on the stack of its cell. Extras are drawn after the plain tiles, in insertion order.
  void pile(Extra extra);
  /// Returns a range that contains every tile, rounded out to whole blocks.
  [[nodiscard]] CellRange extent() const { return plain.extent().with(tops_.extent()); }

  /// Returns the extras in insertion order. One that `set` has removed may remain, with an empty tile.
  [[nodiscard]] std::span<const Extra> extras() const&;
  [[nodiscard]] detail::OwnedRange<Extra> extras() const&& { return detail::OwnedRange<Extra>(extras_); }
  /// Returns, for each cell, 1 + the index of its top extra, or 0 if it has none.
  [[nodiscard]] const CellValues& tops() const& { return tops_; }
  [[nodiscard]] CellValues tops() const&& { return tops_; }

  CellValues plain;  ///< The gids under the extras.

 private:
  void compact_extras();

  std::vector<Extra> extras_;
  CellValues tops_;
  std::size_t removed_count_ = 0;  ///< The elements of `extras_` that `set` has emptied.
};

/// The appearance of a layer.
struct LayerLook {
  bool visible = true;
  double alpha = 1;
  Color tint = {255, 255, 255};
  Vec2 offset;
  Vec2 parallax = {1, 1};                    ///< 1 moves with the map, and 0 stays on the screen.
  double parallax_scale = 1;                 ///< Scales the layer about `MapData::parallax_origin` when parallax is on.
  Composite blend = Composite::source_over;  ///< Any other value replaces the composite operation of the canvas.
};

/// A tile layer, an object layer, an image layer or a group.
struct MapLayer {
  enum class Kind : std::uint8_t { tiles, objects, image, group };

  Kind kind = Kind::tiles;
  std::string name;
  std::string path;  ///< The names of its groups and then `name`, as in "town/roofs".
  std::string type;  ///< Tiled's class, or LDtk's kind of layer.
  int parent = -1;   ///< The index of its group in the map's layers, or -1.
  LayerLook look;    ///< Excludes its groups. `Map::look` combines them.
  Property properties;

  Grid grid;  ///< Without the layer's offset.
  TileCells tiles;
  CellValues values;  ///< LDtk's IntGrid.

  std::vector<MapObject> objects;
  bool sorts_by_y = false;  ///< Whether lower objects are drawn later.

  Image image;
  bool repeat_x = false;
  bool repeat_y = false;
};

/// The complete contents of a map.
struct MapData {
  std::string name;
  std::string world;  ///< The name of the LDtk world, in a multi-world project.
  std::string iid;
  std::string type;
  Vec2 world_position;
  Grid grid;
  CellRange cells;  ///< For an infinite map, the extent of its tiles.
  Rect bounds;
  bool infinite = false;
  bool draws_leftwards = false;
  bool draws_upwards = false;
  Vec2 parallax_origin;  ///< The view center at which the parallax shift of every layer is 0.
  Color background;
  Sprite backdrop;    ///< LDtk's background image.
  Rect backdrop_box;  ///< The destination of `backdrop`, in the map's pixels.
  std::vector<Tileset> tilesets;
  std::vector<MapLayer> layers;  ///< From back to front, with each group before its children.
  Property properties;
  bool backdrop_repeats = false;  ///< Whether the image of `backdrop` is tiled over `bounds`.
};

}  // namespace lutin
