// The viewer is an ordinary Game, so it inherits hot reload and the standard flags.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "asset_preview.hpp"
#include "commands.hpp"
#include "core/files.hpp"
#include "lutin/app.hpp"
#include "lutin/error.hpp"
#include "lutin/math.hpp"

namespace lutin::command {
namespace {

constexpr Size window_size = {1024, 720};
constexpr double status_bar_height = 28;
constexpr Rect viewport(0, 0, window_size.width, window_size.height - status_bar_height);

struct ViewerConfig {
  std::string path;
  bool is_sheet = false;
  int page = 0;
} viewer_config;  // A game's constructor takes no arguments.

Image make_checkerboard() {
  Canvas tile(16, 16);
  tile.clear("#2b2d33");
  tile.set_fill_style("#33353c");
  tile.fill_rect(0, 0, 8, 8);
  tile.fill_rect(8, 8, 8, 8);
  return tile;
}

/// A world has a page for each level. A sheet has one for all its frames, and then one for each clip.
class Viewer : public Game {
 public:
  Viewer() {
    app.set_background({}, make_checkerboard());
    reload_asset();
    // An animated image opens on its animation page.
    if (sheet_ && sheet_->size() > 1 && sheet_->data().frames.front().name.empty()) page_ = 1;
    zoom_to_fit();
  }

  void update(const Tick& tick) override {
    const Input& input = tick.input;
    reload_asset();
    const int page_delta = (input.pressed(Key::arrow_right) ? 1 : 0) - (input.pressed(Key::arrow_left) ? 1 : 0);
    page_ = (page_ + page_delta + get_page_count()) % get_page_count();
    if (page_delta != 0 || input.pressed(Key::f)) zoom_to_fit();
    if (input.held(Mouse::left) && !input.pressed(Mouse::left))
      center_ -= (input.pointer() - input.previous_pointer()) / zoom_;
    if (input.wheel().y != 0) {
      const Vec2 pointer_offset = input.pointer() - viewport.center();
      const Vec2 zoom_anchor = center_ + pointer_offset / zoom_;
      zoom_ = std::clamp(zoom_ * math::pow(2, -input.wheel().y / 4), 1.0 / 32, 64.0);
      center_ = zoom_anchor - pointer_offset / zoom_;
    }
    if (input.pressed(Key::escape)) app.quit();
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    canvas.clear();
    canvas.save();
    canvas.transform(Transform::translation(viewport.center()) * Transform::scaling({zoom_, zoom_}) *
                     Transform::translation(-center_));
    canvas.set_image_smoothing_enabled(zoom_ < 1);
    if (!sheet_) {
      get_level().draw_background(canvas);
      get_level().draw(canvas, {.time = frame.time});
      outline_objects(canvas);
    } else if (page_ == 0) {
      ContactSheet(*sheet_).draw(canvas);
    } else {
      canvas.draw_image(get_clip().at(frame.time), {}, {.pivot = Vec2()});
    }
    canvas.restore();
    draw_status_bar(canvas);
  }

 private:
  /// Also clamps `page_`, since a reloaded file may have fewer pages.
  void reload_asset() {
    if (viewer_config.is_sheet) {
      sheet_ = app.assets.sheet(viewer_config.path);
    } else {
      world_ = app.assets.get<World>(viewer_config.path);
    }
    page_ = std::min(page_, get_page_count() - 1);
  }

  [[nodiscard]] int get_page_count() const {
    if (!sheet_) return static_cast<int>(world_.levels.size());
    return sheet_->size() == 1 ? 1 : 2 + static_cast<int>(sheet_->data().tags.size());
  }
  [[nodiscard]] const Map& get_level() const { return world_.levels[static_cast<std::size_t>(page_)]; }
  [[nodiscard]] const Tag* get_tag() const {
    const std::vector<Tag>& tags = sheet_->data().tags;
    return page_ >= 2 && page_ - 2 < std::ssize(tags) ? &tags[static_cast<std::size_t>(page_ - 2)] : nullptr;
  }
  [[nodiscard]] Clip get_clip() const {
    return get_tag() != nullptr ? sheet_->clip(get_tag()->from, get_tag()->to, {.order = get_tag()->order})
                                : sheet_->clip({.plays = 0});
  }

  [[nodiscard]] Rect get_content_bounds() const {
    if (!sheet_) return get_level().bounds();
    return {{}, page_ == 0 ? ContactSheet(*sheet_).size() : get_clip().at(0).size};
  }

  void zoom_to_fit() {
    const Rect area = get_content_bounds();
    const double fit_scale = std::min(viewport.width / area.width, viewport.height / area.height);
    zoom_ = std::clamp(fit_scale >= 1 ? std::floor(fit_scale) : fit_scale, 1.0 / 32, 16.0);
    center_ = area.center();
  }

  void outline_objects(Canvas& canvas) const {
    canvas.begin_path();
    for (const MapLayer& layer : get_level().layers()) {
      if (!get_level().look(layer).visible) continue;
      for (const MapObject& object : layer.objects) {
        if (object.tile || !object.visible) continue;
        const std::vector<Vec2> corners = object.outline();
        if (corners.empty()) continue;
        canvas.move_to(corners[0].x, corners[0].y);
        for (const Vec2 corner : corners) canvas.line_to(corner);
        if (object.box().size() == Vec2()) canvas.arc(corners[0].x, corners[0].y, 4 / zoom_, 0, tau);
        if (object.shape != MapObject::Shape::polyline) canvas.close_path();
      }
    }
    canvas.set_stroke_style("#ffd84a");
    canvas.set_line_width(1.5 / zoom_);
    canvas.stroke();
  }

  [[nodiscard]] std::string get_caption() const {
    if (!sheet_) return get_level().data().name;
    if (get_tag() != nullptr) return get_tag()->name;
    return sheet_->size() == 1 ? "Image" : fmt::format("{} frames", sheet_->size());
  }

  void draw_status_bar(Canvas& canvas) const {
    const double text_y = viewport.bottom() + status_bar_height / 2;
    canvas.set_fill_style("#17181c");
    canvas.fill_rect(0, viewport.bottom(), viewport.width, status_bar_height);
    canvas.set_font("14px sans-serif");
    canvas.set_text_baseline(TextBaseline::middle);
    canvas.set_fill_style("#e8e8ec");
    canvas.fill_text(fmt::format("{}    {} × {}    {:.0f}%", get_caption(), get_content_bounds().width,
                                 get_content_bounds().height, zoom_ * 100),
                     10, text_y);
    const std::string paging_hint =
        get_page_count() > 1 ? fmt::format("Left and Right: page {} of {}    ", page_ + 1, get_page_count()) : "";
    canvas.set_text_align(TextAlign::right);
    canvas.set_fill_style("#9a9ca6");
    canvas.fill_text(paging_hint + "Drag: move    Wheel: zoom    F: fit", viewport.width - 10, text_y);
  }

  std::optional<Sheet> sheet_;
  World world_;
  int page_ = viewer_config.page;
  Vec2 center_;
  double zoom_ = 1;
};

}  // namespace

int run_view(const ViewOptions& options) {
  {
    const AssetPreview asset = AssetPreview::open(options.file);
    const std::u8string path =
        std::filesystem::absolute(std::u8string(options.file.begin(), options.file.end())).generic_u8string();
    viewer_config = {{path.begin(), path.end()}, asset.sheet.has_value()};
    if (!options.level.empty())
      viewer_config.page = static_cast<int>(&asset.get_level(options.level) - asset.world.levels.data());
  }
  std::vector<const char*> arguments = {"lutin view"};
  for (const std::string& flag : options.game_flags) arguments.push_back(flag.c_str());
  return run<Viewer>({.title = std::string(detail::get_file_name(options.file)), .size = window_size},
                     static_cast<int>(arguments.size()), arguments.data());
}

}  // namespace lutin::command
