// Tile maps. A Map is a value: its copies share the loaded data, which hot reload replaces for all of them, and each
// copy owns its edits. A game can therefore change a level and still restart it from the asset cache.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lutin/map_data.hpp"
#include "lutin/map_index_state.hpp"

namespace lutin {

class Assets;
class Canvas;
class FileSource;

namespace detail {
class ObjectLookup;
class TileTable;
}  // namespace detail

/// Identifies a layer by its path, or else by its name, or by its index in `Map::layers`.
struct LayerKey {
  std::string_view name;
  int index = -1;

  LayerKey(std::string_view path) : name(path) {}
  LayerKey(const char* path) : name(path) {}
  LayerKey(const std::string& path) : name(path) {}
  LayerKey(int layer_index) : index(layer_index) {}
};

/// The options of `Map::draw`.
struct MapDrawOptions {
  double time = 0;       ///< The time of tile animations, in seconds.
  bool parallax = true;  ///< Whether the parallax factors of layers apply.
  bool objects = true;   ///< Whether tile objects are drawn. Shapes and text never are.
  /// The area whose center parallax is measured from, in untransformed canvas units. By default, the bounding box of
  /// the clip.
  std::optional<Rect> viewport = std::nullopt;
};

/// A Tiled map or an LDtk level. Copies are cheap, and editing one does not affect the others.
///
/// A function throws Error if its `key` matches no layer. Modifying a map invalidates references into it.
class Map {
 public:
  /// Creates a map with no layers.
  Map();
  /// Creates a map from `contents`. A tile that is in no tileset is not drawn. Throws Error if a layer precedes its
  /// group, or a tile id is out of range.
  explicit Map(MapData contents);

  /// Loads Tiled's XML or JSON, or the first level of an LDtk project, from `path` on disk or in `files`. Throws Error,
  /// as "path:line:column: cause", for an invalid file.
  [[nodiscard]] static Map load(std::string_view path);
  [[nodiscard]] static Map load(std::string_view path, FileSource& files);

  /// Returns the data as it was loaded. Only `layers` includes the game's edits.
  [[nodiscard]] const MapData& data() const&;
  /// Returns the AABB of the map, in pixels.
  [[nodiscard]] const Rect& bounds() const& { return data().bounds; }
  /// Returns the custom properties of the map.
  [[nodiscard]] const Property& properties() const& { return data().properties; }
  /// Returns the tileset `name`. Throws Error if there is none.
  [[nodiscard]] const Tileset& tileset(std::string_view name) const&;

  /// Returns the layers, with their edits, from back to front.
  [[nodiscard]] std::span<const MapLayer> layers() const&;
  /// Returns the layer `key`, with its edits.
  [[nodiscard]] const MapLayer& layer(LayerKey key) const&;
  /// Returns a mutable reference to the layer `key`, to change its visibility, opacity, offset or objects.
  [[nodiscard]] MapLayer& edit_layer(LayerKey key) &;
  /// Returns the appearance of `layer` combined with that of its groups: offsets add, and the other factors multiply.
  [[nodiscard]] LayerLook look(const MapLayer& layer) const;
  /// Returns the grid that converts between the cells of `layer` and the map's pixels, including the layer's offset.
  [[nodiscard]] Grid grid(const MapLayer& layer) const;
  [[nodiscard]] Grid grid(LayerKey key) const { return grid(layer(key)); }

  /// Returns the top tile in `cell` of the layer `key`.
  [[nodiscard]] Tile tile(LayerKey key, Cell cell) const { return layer(key).tiles.at(cell); }
  /// Replaces the tiles in `cell` of the layer `key` with `tile`. Throws Error if `tile` is in no tileset, the layer is
  /// not a tile layer, or `cell` is out of range.
  void set_tile(LayerKey key, Cell cell, Tile tile);
  /// Returns the metadata of `tile`, which is empty if it has no properties, colliders or frames.
  [[nodiscard]] const TileInfo& info(Tile tile) const&;
  /// Returns the unflipped sprite of `tile` at `time`, in seconds. Throws Error if `tile` is in no tileset.
  [[nodiscard]] Sprite sprite(Tile tile, double time = 0) const;
  /// Returns the transform from the pixels of `tile`, in `cell` of `grid`, to the map's pixels. It includes the flips.
  [[nodiscard]] Transform placement(const Grid& grid, Cell cell, Tile tile) const;
  /// Returns the collider outlines of the tile in `cell` of the layer `key`, in the map's pixels.
  [[nodiscard]] std::vector<std::vector<Vec2>> colliders(LayerKey key, Cell cell) const;

  /// Returns the objects of `type` from all layers, or every object if `type` is empty.
  [[nodiscard]] std::vector<MapObject> objects(std::string_view type = {}) const;
  /// Returns the first object whose name or iid is `name`, or the object with `id`. Throws Error if there is none.
  [[nodiscard]] const MapObject& object(std::string_view name) const&;
  [[nodiscard]] const MapObject& object(int id) const&;
  /// How far edits of `look.offset` have moved `layer` since it was loaded. `objects`, `object` and `draw` add it to
  /// the positions in `MapLayer::objects`.
  [[nodiscard]] Vec2 get_object_offset(const MapLayer& layer) const;

  // A temporary returns copies, so that no reference dangles.
  const MapData& data() const&& = delete;  // A reference to an element of a copy would dangle too.
  [[nodiscard]] Rect bounds() const&& { return bounds(); }
  [[nodiscard]] Property properties() const&& { return properties(); }
  [[nodiscard]] Tileset tileset(std::string_view name) const&& { return tileset(name); }
  [[nodiscard]] detail::OwnedRange<MapLayer> layers() const&& { return detail::OwnedRange<MapLayer>(layers()); }
  [[nodiscard]] MapLayer layer(LayerKey key) const&& { return layer(key); }
  [[nodiscard]] TileInfo info(Tile tile) const&& { return info(tile); }
  [[nodiscard]] MapObject object(std::string_view name) const&& { return object(name); }
  [[nodiscard]] MapObject object(int id) const&& { return object(id); }

  /// Draws all layers on `canvas` with its current transform. Tiles outside the view are culled.
  void draw(Canvas& canvas, const MapDrawOptions& options = {}) const;
  /// Draws only the layer or group `key`, so that sprites can be drawn between layers.
  void draw(Canvas& canvas, LayerKey key, const MapDrawOptions& options = {}) const;
  /// Fills `canvas` with the background color, and then draws the backdrop.
  void draw_background(Canvas& canvas) const;

  /// Returns the number of hot reloads. A reload discards the game's edits, so respawn objects when this changes.
  [[nodiscard]] int revision() const { return static_cast<int>(shared_->retired.size()); }
  /// For the engine's own modules. It is not part of the public API.
  [[nodiscard]] const detail::TileTable& table() const;

 private:
  friend struct AssetLoader<Map>;
  friend class detail::ObjectIndexCache;
  struct Loaded;
  struct Shared {
    std::shared_ptr<const Loaded> loaded;
    std::vector<std::shared_ptr<const Loaded>> retired;  ///< Replaced by hot reload, and kept so no reference dangles.
  };

  [[nodiscard]] const detail::MapIndexState& get_loaded_index_state() const;

  detail::MapIndexState index_state_;  ///< For the edited layers.
  std::shared_ptr<Shared> shared_;
  std::shared_ptr<detail::ObjectLookup> object_lookup_;
  std::vector<MapLayer> edited_;  ///< Not shared, so a reference from `edit_layer` cannot modify another copy.
  int edited_revision_ = -1;
};

/// The levels of an LDtk project, from all its worlds. A Tiled map is a world of one level.
struct World {
  std::vector<Map> levels;

  /// Loads every level from `path` on disk or in `files`. Throws Error as `Map::load` does.
  [[nodiscard]] static World load(std::string_view path);
  [[nodiscard]] static World load(std::string_view path, FileSource& files);

  /// Returns the level for `name`, which is "NAME", "WORLD.NAME" or an iid. Throws Error unless exactly one matches.
  [[nodiscard]] const Map& level(std::string_view name) const&;
  [[nodiscard]] Map level(std::string_view name) const&& { return level(name); }
};

template <>
struct AssetLoader<Map> {
  static Map load(Assets& assets, std::string_view name);
  static void refresh(const Map& existing, Map& reloaded);
};

template <>
struct AssetLoader<World> {
  static World load(Assets& assets, std::string_view name);
  static void refresh(const World& existing, World& reloaded);
};

}  // namespace lutin
