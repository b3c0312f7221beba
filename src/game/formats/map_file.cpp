#include <fmt/core.h>

#include <unordered_map>
#include <utility>

#include "core/css.hpp"
#include "game/formats/asset_files.hpp"
#include "game/formats/image_memo.hpp"
#include "game/formats/readers.hpp"
#include "graphics/image/codecs/codecs.hpp"
#include "lutin/error.hpp"

namespace lutin {

void detail::normalize_collision_flags(Property& properties, const Node& owner) {
  for (const std::string_view name : {"one_way", "solid"}) {
    const Property* flag = properties.find(name);
    if (flag == nullptr || flag->kind() == Property::Kind::none || flag->kind() == Property::Kind::boolean) continue;
    std::string text = "(not a scalar)";
    if (flag->kind() == Property::Kind::text) text = flag->text();
    if (flag->kind() == Property::Kind::number) text = fmt::format("{}", flag->number());
    const bool is_true = text == "1" || is_keyword(text, "true");
    if (!is_true && !text.empty() && text != "0" && !is_keyword(text, "false"))
      owner.fail(fmt::format("property \"{}\" must be true or false, got \"{:.40}\"", name, text));
    properties.set(name, text.empty() ? Property(Property::Kind::none) : Property(is_true));
  }
}

World detail::read_world(const Document& document) {
  switch (detect_format(document)) {
    case Format::ldtk: return read_ldtk(document);
    case Format::tiled_map: return {{read_tiled_map(document)}};
    case Format::tiled_tileset: document.root().fail("this is a tileset; open a map that uses it");
    default: document.root().fail("this is a sheet, not a map");
  }
}

World World::load(std::string_view path, FileSource& files) {
  std::vector<std::byte> bytes = files.read(path);
  if (detail::is_image(bytes)) throw Error(files.describe(path) + ": this is an image, not a map");
  detail::ImageMemo memo(files);
  return detail::read_world(detail::Document(memo, path, std::move(bytes)));
}

World World::load(std::string_view path) {
  FileSource disk;
  return load(path, disk);
}

Map Map::load(std::string_view path, FileSource& files) { return World::load(path, files).levels.front(); }
Map Map::load(std::string_view path) { return World::load(path).levels.front(); }

World AssetLoader<World>::load(Assets& assets, std::string_view name) {
  detail::AssetFiles files(assets);
  return World::load(name, files);
}

void AssetLoader<World>::refresh(const World& existing, World& reloaded) {
  const auto get_key = [](const Map& level) -> std::string_view {
    return level.data().iid.empty() ? level.data().name : level.data().iid;
  };
  std::unordered_map<std::string_view, const Map*> existing_levels;
  for (const Map& level : existing.levels) existing_levels.try_emplace(get_key(level), &level);
  for (Map& level : reloaded.levels) {
    if (const auto old = existing_levels.find(get_key(level)); old != existing_levels.end())
      AssetLoader<Map>::refresh(*old->second, level);
  }
}

Map AssetLoader<Map>::load(Assets& assets, std::string_view name) {
  return AssetLoader<World>::load(assets, name).levels.front();
}

void AssetLoader<Map>::refresh(const Map& existing, Map& reloaded) {
  existing.shared_->retired.push_back(std::exchange(existing.shared_->loaded, reloaded.shared_->loaded));
  reloaded = existing;
}

Map Assets::map(std::string_view name) { return get<Map>(name); }

}  // namespace lutin
