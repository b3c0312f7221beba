#pragma once

#include <cstdint>
#include <optional>

#include "graphics/gl/usage.hpp"
#include "system/platform/system.hpp"

namespace lutin::detail {

/// The first three are means over half a second, so that they are readable in the overlay. They are 0 until then.
struct Timings {
  double update_ms = 0;
  double draw_ms = 0;
  double fps = 0;
  std::int64_t skipped_frame_count = 0;
  std::optional<GpuUsage> gpu;  ///< Of the last frame only.
};

/// Measures the time of ticks and frames, and the frame rate.
class FrameStats {
 public:
  void add_tick(Nanoseconds duration) { ticks_.add(duration); }
  void add_frame(Nanoseconds duration, Nanoseconds now, std::int64_t skipped_frame_count) {
    frames_.add(duration);
    timings_.skipped_frame_count = skipped_frame_count;
    if (now - interval_start_ < one_second / 2) return;
    if (ticks_.count > 0) timings_.update_ms = ticks_.get_mean_ms();
    timings_.draw_ms = frames_.get_mean_ms();
    timings_.fps = frames_.count * one_second / static_cast<double>(now - interval_start_);
    start_interval(now);
  }
  void add_gpu_frame(const GpuUsage& before, const GpuUsage& after) {
    timings_.gpu = {.draw_calls = after.draw_calls - before.draw_calls,
                    .uploaded_bytes = after.uploaded_bytes - before.uploaded_bytes,
                    .texture_bytes = after.texture_bytes};
  }
  void start_interval(Nanoseconds now) {
    ticks_ = frames_ = {};
    interval_start_ = now;
  }

  [[nodiscard]] const Timings& timings() const { return timings_; }

 private:
  struct Accumulator {
    Nanoseconds total = 0;
    double count = 0;

    void add(Nanoseconds duration) { *this = {total + duration, count + 1}; }
    [[nodiscard]] double get_mean_ms() const { return static_cast<double>(total) / one_millisecond / count; }
  };

  Accumulator ticks_;
  Accumulator frames_;
  Nanoseconds interval_start_ = 0;
  Timings timings_;
};

}  // namespace lutin::detail
