#include "runtime/app/loop.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "graphics/gl/renderer.hpp"
#include "runtime/app/letterbox.hpp"
#include "system/audio/tick_clock.hpp"

namespace lutin::detail {
namespace {

using PresentationScope = Simulation::PresentationScope;

/// A window responds within this time, however low its tick rate and frame rate are.
constexpr Nanoseconds max_sleep_time = 50 * one_millisecond;
constexpr Nanoseconds frozen_sleep_time = max_sleep_time / 3;
constexpr Nanoseconds loading_sleep_time = 4 * one_millisecond;
constexpr Nanoseconds hot_reload_interval = 200 * one_millisecond;

}  // namespace

Random make_frame_random(std::uint64_t seed, std::int64_t frame_number) {
  constexpr std::uint64_t first_stream = std::uint64_t{1} << 63;
  return Random(seed, first_stream + static_cast<std::uint64_t>(frame_number));
}

Loop::Loop(const RunContext& context, const Program& program, std::optional<Replay> replay)
    : context_(context),
      simulation_(context.options, program, std::move(replay), context.window != nullptr, context.warn),
      capture_size_(apply_scale(program.settings.size)) {
  push_game(program);
  if (context.window != nullptr) window_.emplace(context, simulation_, frame_stats_.timings());
}

Loop::~Loop() {
  while (!games_.empty()) games_.pop_back();
}

Nanoseconds Loop::advance_to(Nanoseconds now) { return advance(now, false); }

Nanoseconds Loop::flush_input(Nanoseconds now) { return advance(now, true); }

Nanoseconds Loop::advance(Nanoseconds now, bool flushes_input) {
  const bool resumes_tick = state_ == State::in_manual_tick;
  if (resumes_tick) finish_tick();
  if (window_) poll_window();
  if (state_ == State::loading) return load_game(now);
  reload_assets(now);

  const std::int64_t previous_frame_count = frame_count_;
  const bool is_frozen = window_ && window_->is_frozen();
  if (simulation_.is_closing() || (flushes_input && simulation_.has_queued_events())) {
    run_single_step(now, true);
  } else if (is_frozen) {
    run_single_step(now, window_->take_step_request());
  } else {
    run_scheduled(now, resumes_tick);
  }
  if (state_ == State::loading || state_ == State::in_manual_tick || simulation_.is_closing()) return now;

  if (window_) present_frame(frame_count_ != previous_frame_count && !is_frozen, now);
  const Nanoseconds wake_time = schedule_.get_next_wake_time(!simulation_.is_over());
  if (!window_) return wake_time;
  return is_frozen ? now + frozen_sleep_time : std::min(wake_time, now + max_sleep_time);
}

void Loop::poll_window() {
  const PresentationScope scope(simulation_);
  if (window_->poll_events(active_game()).is_close_requested) request_close(true);
}

void Loop::request_close(bool can_be_postponed) {
  if (active_game().state().game) {
    simulation_.request_close(can_be_postponed);
  } else {
    simulation_.stop();
  }
}

Nanoseconds Loop::load_game(Nanoseconds now) {
  GameInstance& game = active_game();
  if (const Preloader* preloader = game.preloader()) {
    if (window_ && preloader->done() < preloader->total() && !simulation_.is_over()) {
      window_->present_progress(game.settings().title, preloader->done(), preloader->total());
      return now + loading_sleep_time;
    }
    game.construct_game();
    simulation_.start_game(game.state());
    if (games_.size() == 1)
      capture_ = FrameCapture::start(context_.options.outputs, capture_size_, game.view().get_frame_rate());
    game.view().update_context_loss_count(context_loss_count_);
  }
  schedule_.set_tick_rate(game.state().tick_rate);
  schedule_.set_frame_rate(game.view().get_frame_rate());
  schedule_.pause();
  frame_stats_.start_interval(now);
  state_ = State::running;
  return now;  // Loading took time, so the caller has to read its clock again.
}

void Loop::reload_assets(Nanoseconds now) {
  if (now < next_reload_time_) return;
  next_reload_time_ = now + hot_reload_interval;
  for (const std::string& failure : active_game().app().assets.reload()) context_.warn(failure);
}

void Loop::run_scheduled(Nanoseconds now, bool resumes_tick) {
  if (schedule_.is_paused()) {
    const bool skips_first_wait = context_.starts_immediately && frame_count_ == 0;
    const double lead_seconds = skips_first_wait ? std::min(active_game().state().dt(), 0.1) : 0;
    schedule_.resume(now - static_cast<Nanoseconds>(std::ceil(lead_seconds * one_second)));
  }
  const bool is_frame_callback =
      window_ && context_.window->drives_frame_loop() && active_game().view().requested_frame_rate() == 0;
  if (!resumes_tick) schedule_.advance_to(now, is_frame_callback);
  while (state_ == State::running && !simulation_.is_over() && schedule_.is_tick_due()) begin_tick();
  if (state_ != State::running) return;
  if (simulation_.is_over() && schedule_.has_caught_up()) {
    state_ = State::done;
    schedule_.skip_to_tick_end();
    draw_frame(1, now);
  } else if (schedule_.is_frame_due()) {
    draw_frame(schedule_.take_frame(), now);
  }
  schedule_.set_frame_rate(active_game().view().get_frame_rate());
}

/// Runs at most one tick, regardless of the schedule, and draws its final state.
void Loop::run_single_step(Nanoseconds now, bool runs_tick) {
  if (state_ == State::running && runs_tick && !simulation_.is_over()) begin_tick();
  if (state_ != State::running) return;
  if (simulation_.is_over()) state_ = State::done;
  if (!schedule_.is_paused() || is_done() || !window_ || window_->needs_present()) {
    schedule_.skip_to_tick_end();
    draw_frame(1, now);
  }
  schedule_.pause();
}

void Loop::begin_tick() {
  tick_start_time_ = get_monotonic_time();
  simulation_.apply_input(active_game().state());
  // A game that a ManualApp has launched has an `update` of its own.
  if (context_.is_manual && games_.size() == 1) {
    state_ = State::in_manual_tick;
    prepare_canvas();
  } else {
    finish_tick();
  }
}

void Loop::finish_tick() {
  state_ = State::running;
  simulation_.update_game(active_game().state());
  // The sounds of a game that waits for one that it has launched play on.
  for (const auto& game : games_) advance_tick_clock(game->app().audio, active_game().state().dt());
  process_requests();
  simulation_.finish_tick(active_game().state());
  schedule_.take_tick();
  if (capture_) capture_->add_sound(active_game().app().audio, active_game().state().dt());
  if (window_ && schedule_.is_paused()) window_->invalidate();
  frame_stats_.add_tick(get_monotonic_time() - tick_start_time_);
}

void Loop::process_requests() {
  GameRequests requests = active_game().take_requests();
  if (simulation_.resolve_close_request(requests.postpone_close)) return;
  if (requests.quit && games_.size() == 1) return simulation_.quit();
  if (requests.quit) {
    games_.pop_back();
  } else if (requests.restart) {
    active_game().construct_game();
  }
  if (requests.launch) push_game(std::move(*requests.launch));
  if (!requests.quit && !requests.launch) return;
  state_ = State::loading;
  simulation_.set_dead_zone(active_game().settings().dead_zone);
  if (window_) window_->activate_game(active_game().settings());
}

void Loop::push_game(Program program) {
  games_.push_back(std::make_unique<GameInstance>(context_, simulation_, frame_stats_, std::move(program)));
}

void Loop::prepare_canvas() {
  if (context_.gl != nullptr && context_.gl->recover()) ++context_loss_count_;
  GameInstance& game = active_game();
  game.view().prepare_canvas(window_ ? context_.window->size_in_pixels() : apply_scale(game.settings().size));
}

void Loop::draw_frame(double blend, Nanoseconds now) {
  if (window_ && !context_.window->visible() && !capture_ && !is_done()) return;
  prepare_canvas();
  const Nanoseconds start_time = get_monotonic_time();
  const GameState& state = active_game().state();
  GameView& view = active_game().view();
  if (state.game->paused) {
    blend = 1;
  } else {
    last_unpaused_frame_ = frame_count_;
  }
  const GpuUsage previous_usage = context_.gl != nullptr ? context_.gl->usage() : GpuUsage();
  const PresentationScope scope(simulation_, make_frame_random(simulation_.seed(), last_unpaused_frame_));
  const Frame frame{.random = simulation_.random(),
                    .blend = blend,
                    .time = std::max(0.0, static_cast<double>(state.played_tick_count - 1) + blend) / state.tick_rate,
                    .dt = state.dt(),
                    .number = frame_count_++,
                    .ticks = simulation_.tick_count(),
                    .canvases_lost = view.update_context_loss_count(context_loss_count_),
                    .pixel_art = active_game().settings().pixel_art};
  state.game->draw(view.canvas(), frame);
  view.canvas().flush();
  if (context_.gl != nullptr) frame_stats_.add_gpu_frame(previous_usage, context_.gl->usage());
  frame_stats_.add_frame(get_monotonic_time() - start_time, now, schedule_.skipped_frame_count());
  if (window_) window_->invalidate();
  if (capture_) capture_->add_picture(compose_picture(capture_size_), schedule_.get_frame_time());
}

void Loop::present_frame(bool is_scheduled_frame, Nanoseconds now) {
  const PresentationScope scope(simulation_);
  const GameView& view = active_game().view();
  window_->notify_player(simulation_.saves().take_player_message(), now);
  const bool has_waited_for_vsync = window_->present(active_game());
  if (has_waited_for_vsync && is_scheduled_frame && view.requested_frame_rate() == 0)
    schedule_.delay_frames(
        pacer_.compute_delay(get_monotonic_time() - schedule_.get_next_frame_time(), view.get_frame_rate()));
}

Size Loop::apply_scale(Size size) const {
  const auto scale_length = [&](int length) {
    return static_cast<int>(std::clamp(std::round(length * context_.options.scale), 1.0, max_image_side + 1.0));
  };
  return {scale_length(size.width), scale_length(size.height)};
}

Image Loop::compose_picture(Size size) {
  if (!picture_ || picture_->size() != size) picture_ = make_canvas(context_, size);
  GameView& view = active_game().view();
  const Rect area = view.get_area(size);
  picture_->clear(area.size() == size ? Color("transparent") : letterbox_color);
  view.compose(*picture_, area);
  if (Tool* tool = view.get_active_tool(); tool != nullptr && !window_) {
    picture_->save();
    picture_->scale(context_.options.scale, context_.options.scale);
    tool->draw(*picture_, Vec2(size) / context_.options.scale);
    picture_->restore();
  }
  return picture_->snapshot();
}

void Loop::capture_last_frame() {
  if (!capture_) return;
  schedule_.skip_to_tick_end();
  capture_->add_picture(compose_picture(capture_size_), schedule_.get_frame_time());
}

void Loop::finish_capture() {
  if (const std::unique_ptr<FrameCapture> capture = std::move(capture_)) capture->finish();
}

bool Loop::shut_down() {
  for (const std::unique_ptr<GameInstance>& game : std::views::reverse(games_)) game->destroy_game();
  return simulation_.saves().flush();
}

}  // namespace lutin::detail
