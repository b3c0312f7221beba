#include "lutin/app.hpp"

#include <utility>

#include "graphics/canvas/screen.hpp"
#include "runtime/app/game_instance.hpp"
#include "system/input/key_names.hpp"

namespace lutin {

App::App(detail::GameInstance& instance)
    : assets(instance.assets_),
      saves(instance.state_->saves),
      actions(instance.state_->actions),
      audio(instance.audio_),
      random(instance.simulation_.random()),
      instance_(instance) {}

detail::Window* App::get_window() const { return instance_.context_.window; }

Value App::resolve_query(std::string_view name, Value live_value) const {
  return instance_.simulation_.resolve_query(name, std::move(live_value));
}

Size App::size() const { return instance_.settings().size; }

std::optional<std::string> App::flag(std::string_view name) const {
  const detail::GameFlags& flags = instance_.simulation_.flags();
  const auto found = flags.find(name);
  return found == flags.end() ? std::nullopt : std::optional(found->second);
}

Canvas App::make_canvas(Size size) const { return detail::make_sibling(instance_.view().canvas(), size); }

void App::quit() { instance_.requests_.quit = true; }

void App::postpone_close() { instance_.requests_.postpone_close = true; }

void App::restart() { instance_.requests_.restart = true; }

void App::launch(Program other) { instance_.requests_.launch = std::move(other); }

double App::fps() const { return resolve_query("fps", instance_.view().get_frame_rate()).number(); }

double App::measured_fps() const {
  const double rate = instance_.frame_stats_.timings().fps;
  return resolve_query("measured-fps", rate > 0 ? rate : instance_.view().get_frame_rate()).number();
}

void App::set_fps(double fps) { instance_.view().request_frame_rate(fps); }

void App::set_background(Color color, const Image& tile) { instance_.view().set_background(color, tile); }

void App::set_effect(const Effect& effect) { instance_.view().set_effect(effect); }

void App::set_cursor(Cursor cursor) {
  if (detail::Window* window = get_window()) window->set_cursor(cursor);
}

void App::capture_pointer(bool captured) {
  if (detail::Window* window = get_window()) window->capture_pointer(captured);
}

std::string App::clipboard() const {
  const detail::Window* window = get_window();
  return resolve_query("clipboard", window != nullptr ? window->clipboard() : "").text();
}

void App::set_clipboard(std::string_view text) {
  if (detail::Window* window = get_window()) window->set_clipboard(std::string(text));
}

bool App::full_screen() const {
  const detail::Window* window = get_window();
  return resolve_query("full-screen", window != nullptr && window->full_screen()).boolean();
}

void App::set_full_screen(bool full) {
  if (detail::Window* window = get_window()) window->set_full_screen(full);
}

void App::set_overlay(bool shown) { instance_.view().set_overlay_enabled(shown); }

void App::rumble(double strength, double seconds, int player) {
  if (detail::Window* window = get_window()) window->rumble(player, strength, seconds);
}

void App::set_text_area(const Rect& area) { instance_.view().request_text_area(area); }

std::string App::label(const Binding& control) const {
  const Key* key = std::get_if<Key>(&control);
  if (key == nullptr) return detail::get_binding_label(control);
  const detail::Window* window = get_window();
  const std::string text = window != nullptr ? detail::get_key_label(*key, window->get_key_character(*key))
                                             : detail::get_binding_label(control);
  return resolve_query(std::string("label.").append(key_code(*key)), text).text();
}

std::shared_ptr<detail::TunableSlot> detail::declare_tunable(App& app, TunableSlot slot) {
  return app.instance_.state().tunables.declare(std::move(slot));
}

void detail::expect_later_tunables(App& app) { app.instance_.state().tunables.expects_later_declarations = true; }

Tool::Tool(App& app) : tools_(app.instance_.view().tools()) { tools_->push_back(this); }

Tool::~Tool() { std::erase(*tools_, this); }

}  // namespace lutin
