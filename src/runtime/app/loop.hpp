// The game loop, with a fixed timestep and interpolated frames. It is one function, `advance_to`, so that a window, a
// browser, a headless run and a test can each drive it with a clock of their own.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/app/game_instance.hpp"
#include "runtime/app/run_context.hpp"
#include "runtime/app/schedule.hpp"
#include "runtime/app/simulation.hpp"
#include "runtime/app/vsync_pacer.hpp"
#include "runtime/app/window_controller.hpp"
#include "runtime/capture/frame_capture.hpp"
#include "runtime/devtools/frame_stats.hpp"

namespace lutin::detail {

/// Drawing has a random stream of its own for each frame.
[[nodiscard]] Random make_frame_random(std::uint64_t seed, std::int64_t frame_number);

class Loop {
 public:
  enum class State : std::uint8_t {
    loading,  ///< The active game is new, or its assets are loading.
    running,
    in_manual_tick,  ///< A ManualApp's loop body is running. The next `advance_to` finishes the tick.
    done,            ///< The last frame has been drawn.
  };

  /// `context` must outlive it.
  Loop(const RunContext& context, const Program& program, std::optional<Replay> replay);
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop();

  /// Does everything that is due by `now`, on any monotonic clock. Returns when to call it again.
  Nanoseconds advance_to(Nanoseconds now);
  /// As `advance_to`, but it runs a tick ahead of its time if there is input for one.
  Nanoseconds flush_input(Nanoseconds now);
  /// Lets the game see a `close` event in a tick that is due at once.
  void request_close(bool can_be_postponed);

  /// For a run that has failed: extends the GIF and the video to the last tick, with the last picture that was drawn.
  void capture_last_frame();
  /// Completes the GIF and the video.
  void finish_capture();
  /// Destroys the games, and then writes the saves. Returns whether they were written.
  bool shut_down();

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool is_done() const { return state_ == State::done; }
  [[nodiscard]] Simulation& simulation() { return simulation_; }
  [[nodiscard]] GameInstance& first_game() const { return *games_.front(); }
  [[nodiscard]] GameInstance& active_game() const { return *games_.back(); }
  [[nodiscard]] const Timings& timings() const { return frame_stats_.timings(); }
  [[nodiscard]] std::int64_t frame_count() const { return frame_count_; }
  /// The active game's canvas over its background, at its logical size times `--scale`.
  [[nodiscard]] Image take_screenshot() { return compose_picture(apply_scale(active_game().settings().size)); }

 private:
  Nanoseconds advance(Nanoseconds now, bool flushes_input);
  void poll_window();
  Nanoseconds load_game(Nanoseconds now);
  void reload_assets(Nanoseconds now);
  void run_scheduled(Nanoseconds now, bool resumes_tick);
  void run_single_step(Nanoseconds now, bool runs_tick);

  void begin_tick();
  void finish_tick();
  void process_requests();
  void push_game(Program program);

  void prepare_canvas();
  void draw_frame(double blend, Nanoseconds now);
  void present_frame(bool is_scheduled_frame, Nanoseconds now);
  [[nodiscard]] Image compose_picture(Size size);
  [[nodiscard]] Size apply_scale(Size size) const;

  const RunContext& context_;
  State state_ = State::loading;
  Simulation simulation_;
  Schedule schedule_;
  VsyncPacer pacer_;
  FrameStats frame_stats_;
  std::vector<std::unique_ptr<GameInstance>> games_;  ///< A stack: each has launched the next.
  std::optional<WindowController> window_;
  std::optional<Canvas> picture_;
  std::unique_ptr<FrameCapture> capture_;
  Size capture_size_;
  Nanoseconds tick_start_time_ = 0;
  Nanoseconds next_reload_time_ = 0;
  std::int64_t frame_count_ = 0;
  std::int64_t last_unpaused_frame_ = 0;
  int context_loss_count_ = 0;
};

}  // namespace lutin::detail
