#include "runtime/scene/player_options.hpp"

#include <algorithm>
#include <cmath>

#include "lutin/audio.hpp"

namespace lutin::detail {
namespace {

constexpr const char* full_screen_key = "options.full_screen";

void apply_volume(App& app, const VolumeOption& option) {
  const double level = option.get_level(app);
  app.audio.set_volume(option.group, level * level);
}

}  // namespace

double VolumeOption::get_level(const App& app) const {
  // Perceived loudness is roughly the square root of the linear volume.
  return std::clamp(app.saves.get<double>(save_key, std::sqrt(app.audio.volume(group))), 0.0, 1.0);
}

void VolumeOption::set_level(App& app, double level) const {
  app.saves.set(save_key, level);
  apply_volume(app, *this);
}

void set_full_screen_option(App& app, bool is_full_screen) {
  app.saves.set(full_screen_key, is_full_screen);
  app.set_full_screen(is_full_screen);
}

void restore_options(App& app) {
  for (const VolumeOption& option : volume_options) {
    if (app.saves.has(option.save_key)) apply_volume(app, option);
  }
  if (const auto is_full_screen = app.saves.get<bool>(full_screen_key)) app.set_full_screen(*is_full_screen);
}

}  // namespace lutin::detail
