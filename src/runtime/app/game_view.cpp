#include "runtime/app/game_view.hpp"

#include <fmt/core.h>

#include <utility>

#include "graphics/canvas/screen.hpp"
#include "graphics/gl/renderer.hpp"
#include "runtime/app/letterbox.hpp"
#include "runtime/app/schedule.hpp"

namespace lutin::detail {
namespace {

Size check_size(Size size) {
  if (size.width > 0 && size.height > 0) return size;
  throw Error(fmt::format("Settings: size must be positive, got {} x {}", size.width, size.height));
}

Size get_pixel_size(const Rect& area) { return {static_cast<int>(area.width), static_cast<int>(area.height)}; }

}  // namespace

Canvas make_canvas(const RunContext& context, Size size) {
  return context.gl != nullptr ? make_canvas(context.gl->make_surface(size)) : Canvas(size);
}

GameView::GameView(const RunContext& context, const Settings& settings)
    : context_(context),
      settings_(settings),
      canvas_(make_canvas(context, check_size(settings.size))),
      background_color_(settings.background),
      is_overlay_enabled_(settings.overlay) {
  request_frame_rate(context.options.fps.value_or(settings.fps));
  set_pixel_art(canvas_, settings.pixel_art);
}

void GameView::prepare_canvas(Size target_size) {
  if (!settings_.pixel_art) set_resolution(canvas_, get_pixel_size(get_area(target_size)));
  reset_state(canvas_);
}

void GameView::reset() {
  canvas_.reset();
  effect_ = {};
}

bool GameView::update_context_loss_count(int loss_count) {
  return std::exchange(context_loss_count_, loss_count) != loss_count;
}

Rect GameView::get_area(Size target_size) const {
  return fit_letterbox(settings_.size, target_size, settings_.pixel_art);
}

void GameView::compose(Canvas& target, const Rect& area) {
  if (effect_.empty()) return compose_without_effect(target, area);
  if (!effect_input_) effect_input_ = make_canvas(context_, settings_.size);
  set_resolution(*effect_input_, get_pixel_size(area));
  effect_input_->clear();
  compose_without_effect(*effect_input_, effect_input_->bounds());
  effect_input_->apply_effect(effect_);
  target.draw_image(get_buffer_image(*effect_input_), area.x, area.y, area.width, area.height);
}

void GameView::compose_without_effect(Canvas& target, const Rect& area) const {
  const Vec2 size = settings_.size;
  target.save();
  target.set_image_smoothing_enabled(!settings_.pixel_art);
  target.transform(Transform::translation(area.position()) *
                   Transform::scaling({area.width / size.x, area.height / size.y}));
  target.set_fill_style(background_color_);
  target.fill_rect({{}, size});
  // Opaque images are blitted and occlude what is under them, which is several times as fast as a pattern.
  const Image& tile = background_tile_;
  for (int y = 0; !tile.empty() && y < size.y; y += tile.height()) {
    for (int x = 0; x < size.x; x += tile.width()) target.draw_image(tile, {{}, size - Vec2(x, y)}, {x, y});
  }
  target.restore();
  target.save();
  target.set_image_smoothing_enabled(!settings_.pixel_art || area.width < size.x);
  target.draw_image(get_buffer_image(canvas_), area.x, area.y, area.width, area.height);
  target.restore();
}

void GameView::set_background(Color color, const Image& tile) {
  background_color_ = color;
  background_tile_ = tile;
}

void GameView::request_frame_rate(double rate) { requested_frame_rate_ = rate == 0 ? 0 : check_rate(rate, "fps"); }

double GameView::get_frame_rate() const {
  if (requested_frame_rate_ > 0) return requested_frame_rate_;
  const double refresh_rate = context_.window != nullptr ? context_.window->refresh_rate() : 0;
  return refresh_rate > 0 ? refresh_rate : 60;
}

std::optional<Rect> GameView::take_text_area_request() { return std::exchange(text_area_request_, std::nullopt); }

}  // namespace lutin::detail
