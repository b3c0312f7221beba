// One run, from its options to its output files. However the run ends, those files are completed.
#pragma once

#include <memory>
#include <optional>

#include "graphics/gl/renderer.hpp"
#include "lutin/testing.hpp"
#include "runtime/app/invocation.hpp"
#include "runtime/app/loop.hpp"
#include "runtime/capture/output_files.hpp"
#include "system/platform/termination_signals.hpp"

namespace lutin::detail {

class Session {
 public:
  /// `replay` is used unless `options` names a file. Throws if the run cannot start.
  Session(Invocation invocation, const Program& game, Options options, std::optional<Replay> replay = {},
          bool is_manual = false);

  [[nodiscard]] Loop& loop() { return loop_; }
  /// Whether the last frame has been drawn, or the run has failed.
  [[nodiscard]] bool is_done() const { return status_ != 0 || loop_.is_done(); }
  /// After `finish`, the number of the termination signal that was received, or 0.
  [[nodiscard]] int get_received_signal() const { return received_signal_; }

  /// Does everything that is due by `now`. An exception is printed, and fails the run. See `Loop::flush_input` for
  /// `flushes_input`.
  void advance_to(Nanoseconds now, bool flushes_input = false);
  /// Waits until something is due, and does it. A headless run does not wait.
  void step();
  /// Prints the exception that is being handled, with the tick, and fails the run.
  void fail_with_current_exception();
  /// Writes the outputs and the saves, and destroys the games. Failures are printed, and set the status.
  [[nodiscard]] Outcome finish(bool needs_picture = false);

 private:
  /// Limits the CPU renderer while it exists.
  class RendererLimits {
   public:
    explicit RendererLimits(const Options& options);
    RendererLimits(const RendererLimits&) = delete;
    RendererLimits& operator=(const RendererLimits&) = delete;
    ~RendererLimits();

   private:
    bool limits_threads_;
    bool limits_simd_;
  };

  void write_outputs(Outcome& outcome, bool needs_picture);
  /// Calls `function`. An exception is printed and sets the status, so that the next step still runs.
  void run_step(const auto& function);

  Invocation invocation_;
  Options options_;
  /// Before the window, since SDL takes the signals that have no handler.
  std::optional<TerminationSignals> signals_{std::in_place};
  std::optional<Replay> replay_file_;  ///< It is read before a window opens, and then moved into the loop.
  std::optional<OutputFiles> output_files_{std::in_place, options_.outputs};
  RendererLimits limits_{options_};
  std::unique_ptr<Window> window_;
  std::unique_ptr<gl::Renderer> offscreen_renderer_;
  const RunContext context_;
  Loop loop_;
  Nanoseconds wake_time_ = 0;
  int status_ = 0;
  int received_signal_ = 0;
};

}  // namespace lutin::detail
