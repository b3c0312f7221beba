#include "runtime/app/session.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/simd.hpp"
#include "core/usage_error.hpp"
#include "core/workers.hpp"
#include "system/platform/egl_context.hpp"

namespace lutin::detail {
namespace {

/// A shell's exit status for a process that a signal has ended is this plus the signal's number.
constexpr int signal_status_base = 128;

std::unique_ptr<Window> open_game_window(const Settings& settings, std::string_view renderer) {
  return open_window({settings.title, settings.size, settings.pixel_art}, settings.full_screen, renderer);
}

Audio::Output choose_audio_output(const Options& options) {
  if (!options.outputs.video.empty()) return Audio::Output::manual;
  return options.headless ? Audio::Output::none : Audio::Output::speakers;
}

std::optional<Replay> load_replay_file(const Options& options) {
  return options.replay.empty() ? std::nullopt : std::optional(load_replay(options.replay));
}

Options check_options(Options options) {
  if (options.scale != 1 && !options.headless) throw UsageError("--scale needs --headless");
  return options;
}

std::string describe_position(const Simulation& simulation) {
  if (simulation.is_in_tick()) return fmt::format("tick {}: ", simulation.tick_count());
  if (simulation.tick_count() > 0) return fmt::format("after tick {}: ", simulation.tick_count() - 1);
  return simulation.has_started() ? "before tick 0: " : "";
}

}  // namespace

Session::RendererLimits::RendererLimits(const Options& options)
    : limits_threads_(options.threads > 0), limits_simd_(options.simd == "baseline") {
  if (limits_threads_) limit_workers(options.threads);
  if (limits_simd_) use_simd_target(get_simd_targets().back());
}

Session::RendererLimits::~RendererLimits() {
  if (limits_threads_) limit_workers(0);
  if (limits_simd_) use_simd_target(0);
}

Session::Session(Invocation invocation, const Program& game, Options options, std::optional<Replay> replay,
                 bool is_manual)
    : invocation_(std::move(invocation)),
      options_(check_options(std::move(options))),
      replay_file_(load_replay_file(options_)),
      window_(options_.headless ? nullptr : open_game_window(game.settings, options_.renderer)),
      offscreen_renderer_(options_.headless && options_.renderer == "gl"
                              ? std::make_unique<gl::Renderer>(make_offscreen_context())
                              : nullptr),
      context_{.options = options_,
               .window = window_.get(),
               .warn = [this](std::string_view message) { invocation_.print_error(message); },
               .gl = window_ ? window_->presenter().gl() : offscreen_renderer_.get(),
               .audio_output = choose_audio_output(options_),
               .starts_immediately = window_ != nullptr,
               .is_manual = is_manual},
      loop_(context_, game, replay_file_ ? std::move(replay_file_) : std::move(replay)) {}

void Session::advance_to(Nanoseconds now, bool flushes_input) {
  try {
    if (signals_->get_received_signal() != 0) loop_.request_close(false);
    wake_time_ = flushes_input ? loop_.flush_input(now) : loop_.advance_to(now);
  } catch (const Divergence&) {
    status_ = invocation_.print_current_exception();
  } catch (...) {
    fail_with_current_exception();
  }
}

void Session::step() {
  if (window_) sleep_until(wake_time_);
  advance_to(window_ ? get_monotonic_time() : wake_time_);
}

void Session::fail_with_current_exception() {
  status_ = invocation_.print_current_exception(describe_position(loop_.simulation()));
  loop_.simulation().saves().roll_back();
}

void Session::run_step(const auto& function) {
  try {
    function();
  } catch (...) {
    const int status = invocation_.print_current_exception();
    if (status_ == 0) status_ = status;
  }
}

void Session::write_outputs(Outcome& outcome, bool needs_picture) {
  Simulation& simulation = loop_.simulation();
  run_step([&] { simulation.finish_recording(); });
  outcome.ticks = simulation.tick_count();
  outcome.frames = loop_.frame_count();
  outcome.state_hash = fmt::format("{:016x}", simulation.hash());
  outcome.watch = simulation.watches();
  outcome.report = format_report({.tick_count = outcome.ticks,
                                  .frame_count = outcome.frames,
                                  .seed = simulation.seed(),
                                  .renderer = context_.gl != nullptr ? "gl" : "cpu",
                                  .state_hash = outcome.state_hash,
                                  .watches = outcome.watch});
  if (options_.outputs.report == "-") outcome.output = outcome.report;
  run_step([&] {
    if (offscreen_renderer_) offscreen_renderer_->check_errors();
    if (needs_picture || !options_.outputs.screenshot.empty()) outcome.picture = Image(loop_.take_screenshot().data());
    output_files_->write_screenshot(outcome.picture);
  });
  run_step([&] { output_files_->write_report(outcome.report); });
}

Outcome Session::finish(bool needs_picture) {
  Simulation& simulation = loop_.simulation();
  Outcome outcome;
  // A run that never started keeps the outputs of an earlier one.
  if (simulation.has_started()) write_outputs(outcome, needs_picture);
  if (status_ == 0) run_step([&] { simulation.check_all_reached(); });
  if (status_ == 0) run_step([&] { simulation.check_all_declared(loop_.first_game().state()); });
  if (status_ != 0) run_step([&] { loop_.capture_last_frame(); });
  // The saves come before the video, which can take long enough for a second signal.
  if (!loop_.shut_down() && status_ == 0) status_ = 1;
  run_step([&] { loop_.finish_capture(); });
  // The program that owns a ManualApp goes on after the run.
  output_files_.reset();
  received_signal_ = signals_->get_received_signal();
  signals_.reset();
  // In a window, a signal is one way to close the game. A headless run that it interrupts has not succeeded.
  if (status_ == 0 && !window_ && received_signal_ != 0) status_ = signal_status_base + received_signal_;
  outcome.status = status_;
  return outcome;
}

}  // namespace lutin::detail
