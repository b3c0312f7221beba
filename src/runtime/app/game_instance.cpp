#include "runtime/app/game_instance.hpp"

#include <utility>

#include "core/scoped_value.hpp"
#include "system/audio/tick_clock.hpp"

namespace lutin {
namespace {

/// The App whose game this thread is constructing. It lets a Game's member initializers use `app`.
thread_local App* constructing_app = nullptr;

App& get_constructing_app() {
  if (constructing_app == nullptr) throw Error("Game: a game is constructed by run(), which gives it its App");
  return *constructing_app;
}

}  // namespace

Game::Game() : app(get_constructing_app()) {}

namespace detail {

GameInstance::GameInstance(const RunContext& context, Simulation& simulation, const FrameStats& frame_stats,
                           Program program)
    : context_(context),
      simulation_(simulation),
      frame_stats_(frame_stats),
      program_(std::move(program)),
      state_(simulation.create_game_state(program_)),
      assets_(settings().assets),
      audio_(context.audio_output),
      view_(context, settings()) {
  advance_tick_clock(audio_, 0);
  // Hot reload is off in a run that must repeat, which cannot depend on when a file changed.
  const bool must_repeat = !context.options.outputs.record.empty() || !context.options.replay.empty();
  if (settings().developer && !in_browser && context.window != nullptr && !must_repeat) assets_.enable_reload();
  std::vector<Preload> preloads = settings().preload;
  if (!settings().background_image.empty()) preloads.emplace_back(settings().background_image);
  preloader_.emplace(assets_, std::move(preloads));
}

void GameInstance::construct_game() {
  // What a constructor steps belongs to no tick, and is not interpolated.
  const ScopedValue<std::int64_t> no_tick(running_tick, -1);
  if (preloader_) {
    preloader_->finish();
    preloader_.reset();
    const std::string& tile_name = settings().background_image;
    if (!tile_name.empty()) view_.set_background(view_.background_color(), assets_.image(tile_name));
  }
  if (state_->game) {
    destroy_game();
    simulation_.saves().commit();  // A constructor that throws must not roll back what the destructor saved.
    reset_playback(audio_);
    view_.reset();
  }
  state_->played_tick_count = 0;
  const ScopedValue<App*> construction(constructing_app, &app_);
  state_->game = program_.make(app_);
  if (!state_->tunables.expects_later_declarations) state_->tunables.check_all_declared();
}

GameRequests GameInstance::take_requests() { return std::exchange(requests_, {}); }

}  // namespace detail
}  // namespace lutin
