#include <utility>

#include "game/formats/asset_files.hpp"
#include "game/formats/image_memo.hpp"
#include "game/formats/readers.hpp"
#include "graphics/image/codecs/codecs.hpp"

namespace lutin {
namespace detail {

Sheet read_animation(std::span<const std::byte> bytes, std::string_view name) {
  const DecodedImage animation = decode_image(bytes, name, Frames::all);
  SheetData data{.plays = animation.plays};
  for (const DecodedImage::Frame& frame : animation.frames) {
    const Image image(frame.bitmap);
    // Browsers play a delay of 10 ms or less as 100 ms, and existing files rely on that.
    const double duration = frame.delay_ms <= 10 ? 0.1 : frame.delay_ms / 1000.0;
    data.frames.push_back({.sprite = {.image = image, .source = {{}, image.size()}}, .duration = duration});
  }
  return Sheet(std::move(data));
}

Sheet read_sheet(const Document& document) {
  const Format format = detect_format(document);
  if (!is_sheet(format)) document.root().fail("this is a map or a tileset, not a sheet");
  SheetData data = format == Format::sparrow ? read_sparrow(document) : read_json_atlas(document);
  if (data.frames.empty()) document.root().fail("the sheet has no frames");
  return Sheet(std::move(data));
}

}  // namespace detail

Sheet Sheet::load(std::string_view path, FileSource& files) {
  std::vector<std::byte> bytes = files.read(path);
  if (detail::is_image(bytes)) return detail::read_animation(bytes, files.describe(path));
  detail::ImageMemo memo(files);
  return detail::read_sheet(detail::Document(memo, path, std::move(bytes)));
}

Sheet Sheet::load(std::string_view path) {
  FileSource disk;
  return load(path, disk);
}

Sheet AssetLoader<Sheet>::load(Assets& assets, std::string_view name) {
  detail::AssetFiles files(assets);
  return Sheet::load(name, files);
}

void AssetLoader<Sheet>::refresh(const Sheet& held, Sheet& fresh) {
  held.shared_->retired.push_back(std::exchange(held.shared_->data, fresh.shared_->data));
  held.shared_->index = fresh.shared_->index;
  fresh = held;
}

Sheet Assets::sheet(std::string_view name) { return get<Sheet>(name); }

}  // namespace lutin
