// Everything that determines the state of a run: input, the random stream, saved values, the replay that is played and
// the one that is recorded. It has no clock, canvas, audio or window, so none of them can affect a game.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/scoped_value.hpp"
#include "runtime/app/game_state.hpp"
#include "runtime/app/options.hpp"
#include "runtime/replay/query_log.hpp"
#include "runtime/replay/replay_player.hpp"
#include "runtime/replay/replay_writer.hpp"
#include "runtime/replay/state_hash.hpp"
#include "runtime/storage/save_manager.hpp"

namespace lutin::detail {

class Simulation {
 public:
  /// While one exists, code that runs at the frame rate, such as `draw`, cannot change the simulation or its recording.
  class PresentationScope {
   public:
    /// `random` replaces the simulation's stream for the scope.
    PresentationScope(Simulation& simulation, const Random& random)
        : random_(simulation.random_, random), queries_(simulation.queries_.is_suspended, true) {}
    explicit PresentationScope(Simulation& simulation) : PresentationScope(simulation, simulation.random_) {}

   private:
    ScopedValue<Random> random_;
    ScopedValue<bool> queries_;
  };

  /// `first_program` is the run's first game. `is_interactive` is whether a player is present. `options` must outlive
  /// it. Throws UsageError if the run would never end.
  Simulation(const Options& options, const Program& first_program, std::optional<Replay> replay, bool is_interactive,
             const WarningHandler& warn);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation() = default;

  /// Opens the saves and tunables of `program`, which is the first game or, once that has started, a launched one.
  [[nodiscard]] std::unique_ptr<GameState> create_game_state(const Program& program);
  /// Call it after the first construction of each game.
  void start_game(GameState& state);
  /// Whether the first game has been constructed.
  [[nodiscard]] bool has_started() const { return has_started_; }
  void set_dead_zone(double radius) { input_.set_dead_zone(radius); }

  /// Queues `event` for the next tick. It is dropped while a replay is playing.
  void queue_event(ReplayEvent event);
  [[nodiscard]] bool has_queued_events() const { return !queue_.empty(); }
  /// Queues the release of every key and mouse button.
  void release_all();
  /// Queues a `close` event, or stops the run if the game cannot receive one.
  void request_close(bool can_be_postponed);
  /// Ends the run with no further tick.
  void stop();
  /// Whether a `close` event is queued, or the run has been stopped.
  [[nodiscard]] bool is_closing() const { return close_request_ != CloseRequest::none || is_stopped_; }

  // The steps of one tick, in order. `state` is that of the active game.

  void apply_input(GameState& state);
  void update_game(GameState& state);
  /// Returns whether the tick's input has closed the run.
  bool resolve_close_request(bool is_postponed);
  /// Makes the current tick the last.
  void quit() { end_tick_count_ = tick_count_ + 1; }
  /// Hashes the watches, commits the saves, and verifies and records the tick.
  void finish_tick(GameState& state);

  /// Whether a tick has begun and not finished. That remains so if it throws.
  [[nodiscard]] bool is_in_tick() const { return begun_tick_count_ != tick_count_; }
  [[nodiscard]] Tick get_tick(const GameState& state);
  /// Whether no more ticks will run.
  [[nodiscard]] bool is_over() const { return tick_count_ >= end_tick_count_; }

  void finish_recording();
  /// Throws if the run ended by itself before one of the replay's checks.
  void check_all_reached();
  /// Throws if `--set` named a tunable that the first game, whose state is `state`, has not declared.
  void check_all_declared(const GameState& state) const;

  [[nodiscard]] Value resolve_query(std::string_view name, Value live_value);
  [[nodiscard]] SaveManager& saves() { return saves_; }
  [[nodiscard]] Random& random() { return random_; }
  [[nodiscard]] const GameFlags& flags() const { return flags_; }
  [[nodiscard]] std::int64_t tick_count() const { return tick_count_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] std::uint64_t hash() const { return hash_.value(); }
  [[nodiscard]] const Watches& watches() const { return watches_; }

 private:
  enum class CloseRequest : std::uint8_t { none, postponable, forced };

  [[nodiscard]] const Replay* get_replay() const { return player_ ? &player_->replay() : nullptr; }
  [[nodiscard]] bool is_replaying() const { return player_ && tick_count_ < player_->replay().length(); }
  void record_tunable_defaults(Tunables& tunables, const std::string& game_key);
  void apply_queued_events(GameState& state);
  void apply_event(GameState& state, const ReplayEvent& event);
  void publish_watches(const GameState& state);
  void hash_state();

  const Options& options_;
  WarningHandler warn_;
  bool is_interactive_;
  std::unique_ptr<ReplayPlayer> player_;
  std::uint64_t seed_;
  GameFlags flags_;
  double first_tick_rate_;
  std::int64_t end_tick_count_;
  std::unique_ptr<ReplayWriter> recording_;
  QueryLog queries_;
  SaveManager saves_;

  Random random_;
  Input input_;
  std::vector<ReplayEvent> queue_;
  Watches watches_;
  StateHash hash_;
  std::int64_t tick_count_ = 0;
  std::int64_t begun_tick_count_ = 0;
  CloseRequest close_request_ = CloseRequest::none;
  bool has_started_ = false;
  bool is_stopped_ = false;  ///< Whether the window or a signal has ended the run.
};

}  // namespace lutin::detail
