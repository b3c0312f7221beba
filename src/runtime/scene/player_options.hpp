// The settings of OptionsScene, which are saved and then restored in the next run.
#pragma once

#include "lutin/app.hpp"

namespace lutin::detail {

struct VolumeOption {
  const char* label;
  const char* group;
  const char* save_key;

  /// The perceived loudness, in [0, 1].
  [[nodiscard]] double get_level(const App& app) const;
  /// Saves and applies `level`.
  void set_level(App& app, double level) const;
};

inline constexpr VolumeOption volume_options[] = {{"Music", "music", "options.music"},
                                                  {"Sounds", "sounds", "options.sounds"}};

void set_full_screen_option(App& app, bool is_full_screen);
/// Applies the saved options. Those that were never saved keep their current values.
void restore_options(App& app);

}  // namespace lutin::detail
