#include "runtime/app/window_controller.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graphics/canvas/screen.hpp"
#include "runtime/app/letterbox.hpp"

namespace lutin::detail {
namespace {

using Kind = InputEvent::Kind;

/// Hundredths of a pixel are precise enough, and keep recordings readable.
Vec2 round_to_hundredths(Vec2 point) { return Vec2(std::round(point.x * 100), std::round(point.y * 100)) / 100; }

}  // namespace

Vec2 WindowController::get_pixel_density() const {
  const Vec2 pixels = window_.size_in_pixels();
  const Vec2 points = window_.size_in_points();
  return {pixels.x / points.x, pixels.y / points.y};
}

Transform WindowController::get_window_to_canvas(GameInstance& game) const {
  const Rect area = game.view().get_area(window_.size_in_pixels());
  const Vec2 size = game.settings().size;
  return Transform::scaling({size.x / area.width, size.y / area.height}) * Transform::translation(-area.position()) *
         Transform::scaling(get_pixel_density());
}

bool WindowController::is_overlay_visible(GameInstance& game) const {
  return game.settings().developer && game.state().game && (game.view().is_overlay_enabled() || is_frozen_);
}

OverlayContent WindowController::get_overlay_content(GameInstance& game) const {
  return {.tunables = game.state().tunables,
          .watches = simulation_.watches(),
          .timings = timings_,
          .tick_count = simulation_.tick_count(),
          .window_size = window_.size_in_points(),
          .is_frozen = is_frozen_};
}

void WindowController::activate_game(const Settings& settings) {
  window_.apply_config({settings.title, settings.size, settings.pixel_art});
  window_.set_cursor(Cursor::arrow);
  window_.capture_pointer(false);
}

WindowController::PollResult WindowController::poll_events(GameInstance& game) {
  PollResult result;
  while (std::optional<WindowEvent> event = window_.poll()) {
    switch (event->kind) {
      case WindowEvent::Kind::close: result.is_close_requested = true; break;
      case WindowEvent::Kind::changed: invalidate(); break;
      case WindowEvent::Kind::focus_gained: simulation_.queue_event(InputEvent{.kind = Kind::focus_gained}); break;
      case WindowEvent::Kind::focus_lost:
        simulation_.queue_event(InputEvent{.kind = Kind::focus_lost});
        release_keys(game);
        break;
      case WindowEvent::Kind::keys_lost: release_keys(game); break;
      case WindowEvent::Kind::input: handle_input(game, std::move(event->input)); break;
    }
  }
  if (const std::optional<Rect> area = game.view().take_text_area_request())
    window_.set_text_area(get_window_to_canvas(game).inverse().value_or(Transform()).bounds(*area));
  return result;
}

void WindowController::release_keys(GameInstance& game) {
  simulation_.release_all();
  is_alt_held_ = is_command_held_ = false;
  if (Tool* tool = game.view().get_active_tool()) tool->release_all();
}

void WindowController::handle_input(GameInstance& game, InputEvent event) {
  if (handle_hotkey(game, event) || handle_tool_event(game, event)) return invalidate();
  // Pasted text arrives as typed text, and so is recorded.
  if (std::string text = is_paste_shortcut(event) ? window_.clipboard() : ""; !text.empty())
    simulation_.queue_event(InputEvent{.kind = Kind::text, .text = std::move(text)});
  if (event.kind == Kind::move || event.kind == Kind::touch)
    event.value = round_to_hundredths(get_window_to_canvas(game) * event.value);
  simulation_.queue_event(std::move(event));
}

bool WindowController::handle_hotkey(GameInstance& game, const InputEvent& event) {
  const Key key = event.key;
  if (key == Key::alt_left || key == Key::alt_right) is_alt_held_ = event.kind != Kind::key_release;
  if (key == Key::control_left || key == Key::control_right || key == Key::meta_left || key == Key::meta_right)
    is_command_held_ = event.kind != Kind::key_release;
  const bool is_press = event.kind == Kind::key_press;
  if (is_press && (key == Key::f11 || (key == Key::enter && is_alt_held_))) {
    window_.set_full_screen(!window_.full_screen());
    return true;
  }
  if (!game.settings().developer) return false;
  if (is_press && key == Key::f3) {
    game.view().set_overlay_enabled(!is_overlay_visible(game));
    is_frozen_ = false;
  } else if (is_press && key == Key::f5) {
    is_frozen_ = !is_frozen_;
  } else if (key == Key::f6 && event.kind != Kind::key_release) {
    if (std::exchange(is_frozen_, true)) ++requested_step_count_;
  } else {
    return false;
  }
  return true;
}

bool WindowController::handle_tool_event(GameInstance& game, const InputEvent& event) {
  if (is_overlay_visible(game)) {
    const bool is_consumed = overlay_.handle_event(event, get_overlay_content(game));
    for (Assignment& assignment : overlay_.take_assignments()) simulation_.queue_event(std::move(assignment));
    if (is_consumed) return true;
  }
  Tool* tool = game.view().get_active_tool();
  return tool != nullptr && tool->take(event);
}

bool WindowController::is_paste_shortcut(const InputEvent& event) const {
  if (event.kind != Kind::key_press || !is_command_held_ || is_alt_held_) return false;
  // A layout with no Latin letters uses the key at the position of V.
  const char32_t character = window_.get_key_character(event.key);
  return character == U'v' || (character >= 0x80 && event.key == Key::v);
}

bool WindowController::take_step_request() {
  if (requested_step_count_ == 0) return false;
  --requested_step_count_;
  return true;
}

Canvas& WindowController::clear_back_buffer(Color color) {
  if (!back_buffer_ || back_buffer_->size() != window_.size_in_pixels())
    back_buffer_ = make_canvas(context_, window_.size_in_pixels());
  reset_state(*back_buffer_);
  back_buffer_->clear(color);
  return *back_buffer_;
}

bool WindowController::present(GameInstance& game) {
  GameView& view = game.view();
  Tool* tool = view.get_active_tool();
  // A tool keeps running while the game is frozen.
  const bool is_out_of_date = std::exchange(needs_present_, false) || (is_frozen_ && tool != nullptr);
  if (!is_out_of_date || !window_.visible()) return false;
  // Vsync is off for a game that requests more frames than the display shows.
  const bool uses_vsync = window_.presenter().set_vsync(view.requested_frame_rate() < window_.refresh_rate() + 1);

  const Rect area = view.get_area(window_.size_in_pixels());
  const bool shows_only_canvas =
      view.is_plain() && tool == nullptr && !is_overlay_visible(game) && !notification_.is_visible();
  if (shows_only_canvas && area.size() == window_.size_in_pixels()) {
    if (const Image buffer = get_buffer_image(view.canvas()); buffer.size() == window_.size_in_pixels()) {
      window_.presenter().present(buffer, view.background_color());
      return uses_vsync;
    }
  }
  Canvas& target = clear_back_buffer(letterbox_color);
  view.compose(target, area);
  target.scale(get_pixel_density().x, get_pixel_density().y);
  if (tool != nullptr) tool->draw(target, window_.size_in_points());
  if (is_overlay_visible(game)) overlay_.draw(target, get_overlay_content(game));
  notification_.draw(target, window_.size_in_points());
  window_.presenter().present(target, letterbox_color);
  return uses_vsync;
}

void WindowController::present_progress(std::string_view title, std::size_t loaded_count, std::size_t total_count) {
  const WidgetStyle& style = WidgetStyle::get_default();
  Canvas& target = clear_back_buffer(style.panel);
  target.scale(get_pixel_density().x, get_pixel_density().y);
  const Vec2 size = window_.size_in_points();
  const Rect bar = Rect::around(size / 2, {std::min(280.0, size.x * 0.7), 6});
  target.set_fill_style(style.face);
  target.fill_rect(bar);
  target.set_fill_style(style.accent);
  target.fill_rect(bar.x, bar.y, bar.width * static_cast<double>(loaded_count) / static_cast<double>(total_count),
                   bar.height);
  style.apply_font(target);
  target.set_fill_style(style.label);
  target.fill_text(title, bar.x, bar.y - 10);
  target.set_text_align(TextAlign::right);
  target.fill_text(std::to_string(loaded_count) + " / " + std::to_string(total_count), bar.right(), bar.y - 10);
  window_.presenter().present(target, letterbox_color);
}

}  // namespace lutin::detail
