#include "asset_preview.hpp"
#include "commands.hpp"
#include "core/output_guard.hpp"
#include "lutin/error.hpp"

namespace lutin::command {
namespace {

Image render_asset(const AssetPreview& asset, const RenderOptions& options) {
  const double time = options.time_ms.value_or(0) / 1000;
  if (!asset.sheet) return asset.render_image(asset.get_level(options.level), time, options.objects);
  if (!options.level.empty()) throw Error("an image or a sheet has no levels");
  if (!options.time_ms) return ContactSheet(*asset.sheet).render_image();
  return ContactSheet(Sheet(SheetData{.frames = {{asset.sheet->clip().at(time)}}})).render_image();
}

}  // namespace

int run_render(const RenderOptions& options) {
  const detail::OutputGuard output("-o", options.output, detail::png_format);
  const AssetPreview asset = AssetPreview::open(options.file);
  Image image;
  try {
    image = render_asset(asset, options);
    if (image.width() == 0 || image.height() == 0) throw Error("it has no pixels");
  } catch (const Error& error) {
    throw Error(options.file + ": cannot draw it: " + error.what());
  }
  image.save_png(options.output);
  return 0;
}

}  // namespace lutin::command
