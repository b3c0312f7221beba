#include "runtime/app/simulation.hpp"

#include <fmt/core.h>

#include <limits>
#include <utility>

#include "core/usage_error.hpp"
#include "runtime/app/schedule.hpp"
#include "system/platform/system.hpp"

namespace lutin::detail {
namespace {

using Kind = InputEvent::Kind;

// In each of these, the command line overrides the replay, which may be null.

std::uint64_t choose_seed(const Options& options, const Replay* replay, bool is_interactive) {
  if (options.seed) return *options.seed;
  if (replay != nullptr) return replay->seed.value_or(0);
  return is_interactive ? generate_random_seed() : 0;
}

std::int64_t choose_tick_count(const Options& options, const Replay* replay, bool is_interactive) {
  if (options.ticks) return *options.ticks;
  if (replay != nullptr && (replay->end || !is_interactive)) return replay->length();
  if (!is_interactive) throw UsageError("a headless run needs --ticks or --replay, or it would never end");
  return std::numeric_limits<std::int64_t>::max();
}

double choose_tick_rate(const Options& options, const Replay* replay, const Settings& settings) {
  return options.tick_rate.value_or(replay != nullptr ? replay->tick_rate.value_or(settings.tick_rate)
                                                      : settings.tick_rate);
}

GameFlags choose_flags(const Options& options, const Replay* replay) {
  GameFlags flags = options.flags;
  if (replay != nullptr) flags.insert(replay->flags.begin(), replay->flags.end());
  return flags;
}

std::vector<Assignment> choose_assignments(const Options& options, const Replay* replay) {
  std::vector<Assignment> assignments;
  if (replay != nullptr) {
    assignments = replay->assignments;
    for (Assignment& assignment : assignments) assignment.is_optional = replay->is_recording;
  }
  assignments.insert(assignments.end(), options.assignments.begin(), options.assignments.end());
  return assignments;
}

SaveOwner describe_save_owner(const Program& program) {
  const Settings& settings = program.settings;
  return {.id = settings.id,
          .title = settings.title,
          .has_default_title = settings.title == Settings().title,
          .type_name = program.type_name,
          .version = settings.save_version,
          .upgrade = settings.upgrade_saves};
}

bool is_move(const ReplayEvent& event) {
  const auto* input_event = std::get_if<InputEvent>(&event);
  return input_event != nullptr && input_event->kind == Kind::move;
}

bool is_second_press(const InputEvent& event, const Input& input) {
  if (event.kind == Kind::pad_press) return event.index >= 0 && input.gamepad(event.index).pressed(event.pad);
  if (event.kind == Kind::mouse_press) return input.pressed(event.button);
  return event.kind == Kind::key_press && input.pressed(event.key);
}

}  // namespace

Simulation::Simulation(const Options& options, const Program& first_program, std::optional<Replay> replay,
                       bool is_interactive, const WarningHandler& warn)
    : options_(options),
      warn_(warn),
      is_interactive_(is_interactive),
      player_(replay ? std::make_unique<ReplayPlayer>(std::move(*replay)) : nullptr),
      seed_(choose_seed(options, get_replay(), is_interactive)),
      flags_(choose_flags(options, get_replay())),
      first_tick_rate_(choose_tick_rate(options, get_replay(), first_program.settings)),
      end_tick_count_(choose_tick_count(options, get_replay(), is_interactive)),
      recording_(options.outputs.record.empty() ? nullptr
                                                : std::make_unique<ReplayWriter>(seed_, first_tick_rate_, flags_)),
      queries_(get_replay(), recording_.get()),
      saves_({.first_owner = describe_save_owner(first_program),
              .directory = options.saves,
              .uses_user_directory = is_interactive && !player_,
              .recorded_saves = player_ ? &player_->replay().saves : nullptr,
              .on_open =
                  [this](const std::string& game_key, const SaveData& data) {
                    if (recording_) recording_->add_saves(game_key, data);
                  },
              .warn = warn}),
      random_(seed_),
      input_(first_program.settings.dead_zone) {
  queue_.reserve(64);
  if (player_ && !player_->replay().warning.empty()) warn_(player_->replay().warning);
}

std::unique_ptr<GameState> Simulation::create_game_state(const Program& program) {
  const bool is_launched = has_started_;
  const SaveOwner owner = describe_save_owner(program);
  const std::string game_key = is_launched ? get_launched_game_key(owner) : "";
  auto state = std::make_unique<GameState>(
      saves_.open(is_launched ? &owner : nullptr),
      Tunables(is_launched ? std::vector<Assignment>() : choose_assignments(options_, get_replay())),
      check_rate(is_launched ? program.settings.tick_rate : first_tick_rate_, "tick_rate"), program.settings.size);
  if (player_) state->tunables.recorded_defaults = &player_->get_tunable_defaults(game_key);
  if (is_launched) record_tunable_defaults(state->tunables, game_key);
  return state;
}

void Simulation::record_tunable_defaults(Tunables& tunables, const std::string& game_key) {
  if (!recording_) return;
  tunables.on_default_used = [this, game_key](const TunableSlot& slot) {
    recording_->add_tunable_default(game_key, slot);
    recording_->flush();
  };
}

void Simulation::start_game(GameState& state) {
  publish_watches(state);
  saves_.commit();
  if (!has_started_) {
    hash_state();
    // The file is created only now, so that an invalid tunable or a missing asset keeps an earlier recording.
    if (recording_) recording_->start(options_.outputs.record, state.tunables, watches_);
    record_tunable_defaults(state.tunables, "");
    has_started_ = true;
  }
  if (recording_) recording_->flush();
}

void Simulation::queue_event(ReplayEvent event) {
  if (is_replaying()) return;
  if (is_move(event) && !queue_.empty() && is_move(queue_.back())) queue_.pop_back();
  queue_.push_back(std::move(event));
}

void Simulation::release_all() {
  for (int key = 0; key <= static_cast<int>(Key::meta_right); ++key) {
    queue_event(InputEvent{.kind = Kind::key_release, .key = static_cast<Key>(key)});
  }
  for (int button = 0; button <= static_cast<int>(Mouse::forward); ++button) {
    queue_event(InputEvent{.kind = Kind::mouse_release, .button = static_cast<Mouse>(button)});
  }
}

void Simulation::request_close(bool can_be_postponed) {
  if (is_replaying() || is_over()) return stop();
  if (close_request_ == CloseRequest::none) queue_event(InputEvent{.kind = Kind::close});
  if (close_request_ != CloseRequest::forced)
    close_request_ = can_be_postponed ? CloseRequest::postponable : CloseRequest::forced;
}

void Simulation::stop() {
  end_tick_count_ = tick_count_;
  is_stopped_ = true;
}

void Simulation::apply_input(GameState& state) {
  begun_tick_count_ = tick_count_ + 1;
  input_.next_tick();
  state.tunables.begin_tick();
  if (is_replaying()) {
    while (const std::optional<ReplayEvent> event = player_->read_event(tick_count_)) apply_event(state, *event);
  }
  for (auto& [name, value] : saves_.take_external_changes(state.saves))
    apply_event(state, SaveChange{name, std::move(value)});
  apply_queued_events(state);
  if (recording_) recording_->begin_tick(tick_count_);
}

void Simulation::apply_queued_events(GameState& state) {
  auto next = queue_.begin();
  for (; next != queue_.end(); ++next) {
    // Two taps are two presses, so the second waits for a tick of its own.
    const auto* event = std::get_if<InputEvent>(&*next);
    if (event != nullptr && is_second_press(*event, input_)) break;
    apply_event(state, *next);
  }
  queue_.erase(queue_.begin(), next);
}

void Simulation::apply_event(GameState& state, const ReplayEvent& event) {
  if (const auto* assignment = std::get_if<Assignment>(&event)) {
    state.tunables.assign(*assignment);
  } else if (const auto* change = std::get_if<SaveChange>(&event)) {
    SaveManager::apply_external_changes(state.saves, {{change->name, change->value}});
  } else if (!input_.apply(std::get<InputEvent>(event))) {
    return;
  }
  if (recording_) recording_->add_event(tick_count_, event);
}

Tick Simulation::get_tick(const GameState& state) {
  return {.input = input_,
          .random = random_,
          .dt = state.dt(),
          .number = tick_count_,
          .time = static_cast<double>(state.played_tick_count) / state.tick_rate,
          .canvas_size = state.canvas_size};
}

void Simulation::update_game(GameState& state) {
  const ScopedValue<std::int64_t> tick(running_tick, tick_count_ + 1);
  if (input_.focus_lost()) state.game->on_focus_lost();
  if (input_.close_requested()) state.game->on_close_requested();
  state.game->update(get_tick(state));
  if (!state.game->paused) ++state.played_tick_count;
}

bool Simulation::resolve_close_request(bool is_postponed) {
  if (!input_.close_requested()) return false;
  const CloseRequest request = std::exchange(close_request_, CloseRequest::none);
  if (is_postponed && request != CloseRequest::forced) return false;
  quit();
  is_stopped_ |= request != CloseRequest::none;
  return true;
}

void Simulation::finish_tick(GameState& state) {
  if (state.game) publish_watches(state);
  hash_state();
  saves_.commit();
  const std::int64_t tick = tick_count_++;
  queries_.set_tick(tick_count_);
  if (recording_) recording_->add_state(tick, watches_, hash());
  if (!player_) return;
  player_->verifier().verify(watches_, tick);
  // The player takes over from a replay with nothing held.
  if (tick_count_ == player_->replay().length() && is_interactive_) {
    release_all();
    queue_event(InputEvent{.kind = Kind::focus_gained});
  }
}

void Simulation::publish_watches(const GameState& state) {
  watches_.clear();
  state.game->watch(watches_);
}

void Simulation::hash_state() {
  const std::uint64_t random_bits = Random(random_).bits();
  hash_.add_state(watches_.all(), random_bits);
  if (player_) player_->verifier().add_state(watches_, random_bits);
}

Value Simulation::resolve_query(std::string_view name, Value live_value) {
  return queries_.resolve(name, std::move(live_value));
}

void Simulation::finish_recording() {
  if (recording_) recording_->finish();
}

void Simulation::check_all_reached() {
  if (player_ && !is_stopped_ && tick_count_ != options_.ticks) player_->check_all_reached(tick_count_);
}

void Simulation::check_all_declared(const GameState& state) const {
  for (const Assignment& assignment : state.tunables.get_pending_assignments()) {
    if (assignment.is_optional)
      warn_(fmt::format("{}: no tunable '{}' was declared, so this line was ignored", assignment.source,
                        assignment.name));
  }
  try {
    state.tunables.check_all_declared();
  } catch (const Error& error) {
    // A player may leave, or a replay may end, before the scene that declares it.
    if (!is_stopped_ && dynamic_cast<const UsageError*>(&error) != nullptr) throw;
    warn_(error.what());
  }
}

}  // namespace lutin::detail
