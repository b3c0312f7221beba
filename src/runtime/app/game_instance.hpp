#pragma once

#include <memory>
#include <optional>

#include "lutin/app.hpp"
#include "lutin/audio.hpp"
#include "runtime/app/game_view.hpp"
#include "runtime/app/simulation.hpp"
#include "runtime/devtools/frame_stats.hpp"
#include "system/assets/preloader.hpp"

namespace lutin::detail {

/// What a game has requested in the current tick.
struct GameRequests {
  bool quit = false;
  bool restart = false;
  bool postpone_close = false;
  std::optional<Program> launch;
};

/// One game: its simulated state, its view, its assets and its audio. A run has a stack of them, since a game can
/// launch another. The game reaches it through its App.
class GameInstance {
 public:
  /// Starts to preload the assets. Throws Error if the settings of `program` are invalid.
  GameInstance(const RunContext& context, Simulation& simulation, const FrameStats& frame_stats, Program program);
  GameInstance(const GameInstance&) = delete;
  GameInstance& operator=(const GameInstance&) = delete;
  ~GameInstance() { destroy_game(); }

  /// Waits for the preloaded assets, and constructs the game. An existing one is destroyed first.
  void construct_game();
  void destroy_game() { state_->game.reset(); }

  [[nodiscard]] const Settings& settings() const { return program_.settings; }
  [[nodiscard]] GameState& state() { return *state_; }
  [[nodiscard]] GameView& view() { return view_; }
  [[nodiscard]] App& app() { return app_; }
  /// Null once the game has been constructed.
  [[nodiscard]] const Preloader* preloader() const { return preloader_ ? &*preloader_ : nullptr; }
  [[nodiscard]] GameRequests take_requests();

 private:
  friend class lutin::App;

  const RunContext& context_;
  Simulation& simulation_;
  const FrameStats& frame_stats_;
  Program program_;
  std::unique_ptr<GameState> state_;
  Assets assets_;
  Audio audio_;
  GameView view_;
  std::optional<Preloader> preloader_;
  GameRequests requests_;
  App app_{*this};
};

}  // namespace lutin::detail
