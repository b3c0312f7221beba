#include "lutin/menu_scenes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "game/ui/callback.hpp"
#include "game/ui/widget_helpers.hpp"
#include "runtime/scene/player_options.hpp"

namespace lutin {
namespace {

constexpr double capture_timeout_seconds = 5;
constexpr double min_row_height_in_ems = 1.2;

double get_heading_height(const MenuScene& scene) {
  return scene.heading.empty() ? 0 : std::round(scene.menu.style.size * 2.4);
}

double get_padding(const MenuScene& scene) { return std::round(scene.menu.style.size * 0.6); }

void draw_panel(const MenuScene& scene, Canvas& canvas) {
  const WidgetStyle& style = scene.menu.style;
  const Rect rows = scene.menu.box();
  const double heading_height = get_heading_height(scene);
  detail::fill_box(
      canvas,
      Rect(rows.x, rows.y - heading_height, rows.width, rows.height + heading_height).inset(-get_padding(scene)),
      style.panel, style.size * 0.7);
  {
    const detail::ScopedTextStyle text_style(canvas, style, TextAlign::center, 1.4);
    canvas.set_fill_style(style.accent);
    canvas.fill_text(scene.heading, rows.center().x, rows.y - heading_height * 0.55, rows.width);
  }
  scene.menu.draw(canvas);
}

bool is_bound(const App& app, const Binding& control) {
  return std::ranges::any_of(app.actions.all(),
                             [&](const Action& action) { return std::ranges::contains(action.bindings(), control); });
}

bool is_pause_pressed(const App& app, const Input& input) {
  const auto pressed = [&](const Binding& control) { return input.pressed(control) && !is_bound(app, control); };
  return input.pressed(Key::escape) || input.pressed(Pad::start) || pressed(Key::p);
}

}  // namespace

MenuScene::MenuScene(std::string scene_name, std::string title)
    : Scene(std::move(scene_name)), heading(std::move(title)), menu({}, scenes.style), center(app.bounds().center()) {
  see_through = true;
  menu.on_back = [this] { scenes.pop(); };
  menu.on_move = scenes.on_move;
  menu.on_choose = scenes.on_choose;
}

void MenuScene::enter() { update_layout(); }

void MenuScene::update_layout() {
  laid_out_item_count_ = menu.size();
  const double margin_height = get_heading_height(*this) + 2 * get_padding(*this);
  const double available_height = app.size().height - margin_height;
  // Rows shrink to fit while their text stays legible. Beyond that, the menu scrolls.
  const double fitting_row_height = available_height / std::max(1.0, static_cast<double>(menu.size()));
  if (fitting_row_height < menu.row_height && fitting_row_height >= min_row_height_in_ems * menu.style.size)
    menu.row_height = std::floor(fitting_row_height);
  menu.max_height = std::min(menu.max_height, available_height);
  menu.width = std::min(menu.width, app.size().width - 2 * get_padding(*this));
  menu.top = {};  // So that the bottom of the canvas does not limit `box`.
  const double height = menu.box().height + margin_height;
  const double top = std::max(0.0, std::min(center.y - height / 2, app.size().height - height));
  menu.top = {center.x, std::round(top + margin_height - get_padding(*this))};
}

void MenuScene::update(const Tick& tick) {
  if (laid_out_item_count_ && laid_out_item_count_ != menu.size()) update_layout();
  menu.update(tick);
}

void MenuScene::draw(Canvas& canvas, const Frame& /*frame*/) const {
  if (scenes.top() != this) return;
  detail::fill_box(canvas, canvas.bounds(), menu.style.panel.with_alpha(0.4));
  draw_panel(*this, canvas);
}

TitleScene::TitleScene() : MenuScene("title", "") {
  see_through = false;
  menu.on_back = nullptr;
  menu.width = 11 * menu.style.size;
  center.y = app.size().height * 0.72;
}

void TitleScene::update(const Tick& tick) {
  if (tick.input.pressed(Key::escape)) return app.quit();
  MenuScene::update(tick);
}

void TitleScene::draw(Canvas& canvas, const Frame& /*frame*/) const {
  if (scenes.top() == this) draw_panel(*this, canvas);
}

PauseScene::PauseScene(std::function<void()> quit) : MenuScene("pause", "Paused") {
  menu.add("Resume", menu.on_back);
  menu.add("Options", [this] { scenes.push<OptionsScene>(); });
  menu.add("Quit to title", std::move(quit));
}

bool PauseScene::wanted(const App& app, const Input& input) {
  return is_pause_pressed(app, input) || !input.has_focus() ||
         std::ranges::contains(input.events(), InputEvent::Kind::pad_disconnect, &InputEvent::kind);
}

void PauseScene::update(const Tick& tick) {
  if (is_pause_pressed(app, tick.input)) return detail::invoke_retained(menu.on_back);
  MenuScene::update(tick);
}

OptionsScene::OptionsScene() : MenuScene("options", "Options") {
  for (const detail::VolumeOption& volume : detail::volume_options) {
    menu.add_slider(
        volume.label, [this, &volume] { return volume.get_level(app); },
        [this, &volume](double level) { volume.set_level(app, level); });
  }
  menu.add_toggle(
      "Full screen", [this] { return app.full_screen(); },
      [this](bool is_full_screen) { detail::set_full_screen_option(app, is_full_screen); });
  if (!app.actions.all().empty()) menu.add("Controls", [this] { scenes.push<ControlsScene>(); });
  menu.add("Back", menu.on_back);
}

ControlsScene::ControlsScene() : MenuScene("controls", "Controls") {
  menu.width = 22 * menu.style.size;
  update_labels();
  for (std::size_t index = 0; index < labels_.size(); ++index) {
    const auto start_capture = [this, index] {
      capturing_index_ = index;
      capture_timeout_ = timeline.after(capture_timeout_seconds, [this] { capturing_index_.reset(); });
    };
    menu.add(app.actions.all()[index].name(), start_capture,
             [this, index] { return capturing_index_ == index ? "Press a key or button" : labels_[index]; });
  }
  menu.add("Reset", [this] {
    app.actions.reset();
    update_labels();
  });
  menu.add("Back", menu.on_back);
}

/// Lists each action's keys and only its first gamepad binding, since the others are usually equivalent stick
/// directions.
void ControlsScene::update_labels() {
  labels_.clear();
  for (const Action& action : app.actions.all()) {
    std::string keys;
    std::string pad;
    for (const Binding& binding : action.bindings()) {
      if (std::holds_alternative<Pad>(binding)) {
        if (pad.empty()) pad = app.label(binding);
      } else if (!std::holds_alternative<Rect>(binding)) {
        keys.append(keys.empty() ? "" : ", ").append(app.label(binding));
      }
    }
    labels_.push_back((keys.empty() ? "none" : keys) + "  ·  " + (pad.empty() ? "none" : pad));
  }
}

void ControlsScene::update(const Tick& tick) {
  if (!capturing_index_) return MenuScene::update(tick);
  const auto control = tick.input.any_pressed();
  if (!control) return;
  // Escape and Start are reserved for pausing, so they cancel the capture.
  if (control != Binding(Key::escape) && control != Binding(Pad::start))
    app.actions.rebind(app.actions.all()[*capturing_index_], *control);
  capturing_index_.reset();
  capture_timeout_.cancel();
  update_labels();
}

}  // namespace lutin
