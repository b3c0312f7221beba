#include "resources.hpp"

#include <sstream>

namespace forage {
namespace {

std::string get_map_path(const char* name) { return "forager/" + std::string(name) + "/level.tmx"; }

}  // namespace

std::optional<Progress> Progress::load(const Saves& saves) {
  Progress progress{.level = saves.get<int>("level", -1),
                    .total_score = saves.get<int>("basket", 0),
                    .checkpoint_id = saves.get<int>("lantern", 0)};
  if (progress.level < 0 || progress.level >= level_count) return std::nullopt;
  std::istringstream ids(saves.get<std::string>("picked", ""));
  for (int id = 0; ids >> id;) progress.collected_ids.push_back(id);
  return progress;
}

void Progress::save(Saves& saves) const {
  std::string ids;
  for (const int id : collected_ids) ids += std::to_string(id) + ' ';
  saves.set("level", level);
  saves.set("basket", total_score);
  saves.set("lantern", checkpoint_id);
  saves.set("picked", ids);
}

std::vector<Preload> Resources::get_preloads() {
  std::vector<Preload> preloads = {Preload::of<Music>("forager/day.ogg"), Preload::of<Music>("forager/night.ogg")};
  for (const char* name : level_names) preloads.push_back(Preload::of<Map>(get_map_path(name)));
  return preloads;
}

Map Resources::load_map(int level_index) const { return app.assets.map(get_map_path(level_names.at(level_index))); }

void Resources::play_music(const Map& level_map) const {
  app.audio.play_music(app.assets.music("forager/" + level_map.properties()["music"].text()), {.fade = 1});
}

void Resources::draw_text(Canvas& canvas, std::string_view text, Vec2 position, double scale, Color color) const {
  font.draw(canvas, text, position, {.color = color, .scale = scale, .align = {0.5, 0.5}});
}

void Resources::draw_panel(Canvas& canvas, const Rect& box) const {
  canvas.save();
  canvas.scale(zoom, zoom);
  panel.draw(canvas, {box.position() / zoom, box.size() / zoom});
  canvas.restore();
}

void draw_sprite_at_feet(Canvas& canvas, const Sprite& sprite, Vec2 foot_position, ImageOptions options) {
  options.pivot = Vec2(sprite.size.x / 2, sprite.size.y - 1);
  canvas.draw_image(sprite, foot_position, options);
}

}  // namespace forage
