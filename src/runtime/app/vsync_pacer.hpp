// Locks the phase of frames to the display's vsync. Systems report a refresh rate only to the nearest hertz, and a
// timer at that rate would repeat or drop a frame every few seconds. With vsync, presenting returns when the display is
// ready for the next frame. A proportional-integral controller moves the schedule towards those times, with low gains
// because they jitter and motion must not.
#pragma once

#include <algorithm>
#include <cmath>

#include "system/platform/system.hpp"

namespace lutin::detail {

class VsyncPacer {
 public:
  /// Returns how much later the next frame should be. `lateness` is how long after that frame was due the last one's
  /// presenting returned, and `rate` is the nominal refresh rate in hertz.
  [[nodiscard]] Nanoseconds compute_delay(Nanoseconds lateness, double rate) {
    const double period = one_second / rate;
    const double phase_error = static_cast<double>(lateness) / period;
    double correction = drift_;
    if (std::abs(phase_error) <= 0.5) {
      drift_ = std::clamp(drift_ + phase_error / 400, -max_drift, max_drift);
      correction += phase_error / 10;
      early_frame_count_ = 0;
    } else if (phase_error < 0 && early_frame_count_ < max_early_frame_count) {
      // A driver blocks only once its swap queue is full. One that still does not block never will.
      correction -= 0.1;
      ++early_frame_count_;
    }
    return std::llround(correction * period);
  }

 private:
  static constexpr double max_drift = 0.025;
  static constexpr int max_early_frame_count = 50;

  double drift_ = 0;  ///< The relative excess of the display's period over the nominal one.
  int early_frame_count_ = 0;
};

}  // namespace lutin::detail
