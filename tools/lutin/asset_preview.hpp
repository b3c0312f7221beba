#pragma once

#include <optional>
#include <string_view>

#include "lutin/canvas.hpp"
#include "lutin/map.hpp"
#include "lutin/sheet.hpp"

namespace lutin::command {

/// The content of an asset file: either a sprite sheet (an image is a one-frame sheet) or a world of levels.
struct AssetPreview {
  std::optional<Sheet> sheet;
  World world;
  bool is_tiled_map = false;

  [[nodiscard]] static AssetPreview open(std::string_view path);

  /// Returns the level `name`, or the first level if `name` is empty.
  [[nodiscard]] const Map& get_level(std::string_view name) const {
    return name.empty() ? world.levels.front() : world.level(name);
  }
  /// Returns the region of `level` to render. Tiled's exports grow to include offset layers, and LDtk's do not.
  [[nodiscard]] Rect get_render_bounds(const Map& level) const;
  [[nodiscard]] Image render_image(const Map& level, double time, bool draw_objects) const;
};

/// Lays out a sheet's frames in order, 16 per row. Each is at the top left of a cell of the largest frame's size.
class ContactSheet {
 public:
  explicit ContactSheet(const Sheet& sheet);

  [[nodiscard]] Vec2 size() const;
  [[nodiscard]] Rect get_frame_bounds(int frame) const;
  void draw(Canvas& canvas) const;
  [[nodiscard]] Image render_image() const;

 private:
  static constexpr int column_count = 16;

  Sheet sheet_;
  Size cell_size_;
};

}  // namespace lutin::command
