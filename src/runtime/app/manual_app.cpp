#include "lutin/manual_app.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <utility>

#include "lutin/tunable.hpp"
#include "runtime/app/session.hpp"

namespace lutin {
namespace detail {

struct ManualRun {
  Invocation invocation;
  std::optional<Session> session;
  std::optional<int> status;  ///< Once it is over.
  Random frame_random{0};

  [[nodiscard]] Simulation& simulation() { return session->loop().simulation(); }
  [[nodiscard]] GameInstance& game() { return session->loop().first_game(); }
  [[nodiscard]] Tick get_tick() { return simulation().get_tick(game().state()); }
  [[nodiscard]] bool is_in_tick() { return session->loop().state() == Loop::State::in_manual_tick; }
  void finish() { status = invocation.print_result(session->finish()); }
};

}  // namespace detail

namespace {

using detail::ManualRun;

/// The loop's body is the game, so this only forwards the watches that the body has published.
struct ManualGame : Game {
  const Watches* watches = nullptr;

  void watch(Watches& watch) const override {
    if (watches != nullptr) watch = *watches;
  }
};

/// The run that this thread has started and not yet destroyed.
thread_local ManualRun* active_run = nullptr;

/// An exception that nothing catches does not unwind the stack, so the destructor of ManualApp cannot finish the run.
void install_terminate_handler() {
  [[maybe_unused]] static const std::terminate_handler previous_handler = std::set_terminate([] {
    ManualRun* run = std::exchange(active_run, nullptr);
    if (run != nullptr && std::current_exception()) {
      if (run->status) {
        static_cast<void>(run->invocation.print_current_exception());
        run->session->loop().shut_down();
      } else {
        run->session->fail_with_current_exception();
        run->finish();
      }
      std::fflush(nullptr);
      std::_Exit(1);
    }
    if (previous_handler != nullptr) previous_handler();
    std::abort();
  });
}

std::unique_ptr<ManualRun> start_run(Settings settings, int argc, const char* const* argv) {
  auto run = std::make_unique<ManualRun>(detail::Invocation(settings, argc, argv));
  const detail::Invocation& invocation = run->invocation;
  try {
    const detail::Options options = detail::parse_options(settings, invocation.name, invocation.arguments);
    if (!options.info_text.empty()) std::exit(invocation.print_result({.output = options.info_text}));
    run->session.emplace(invocation, program<ManualGame>(std::move(settings)), options, std::nullopt, true);
  } catch (...) {
    std::exit(invocation.print_current_exception());
  }
  return run;
}

}  // namespace

ManualApp::ManualApp(Settings settings, int argc, const char* const* argv)
    : ManualApp(start_run(std::move(settings), argc, argv)) {}

ManualApp::ManualApp(std::unique_ptr<ManualRun> run)
    : App(run->game()),
      canvas(run->game().view().canvas()),
      input(run->get_tick().input),
      dt(run->game().state().dt()),
      run_(std::move(run)) {
  detail::expect_later_tunables(*this);
  install_terminate_handler();
  active_run = run_.get();
}

ManualApp::~ManualApp() {
  if (active_run == run_.get()) active_run = nullptr;
  if (run_->status || !run_->is_in_tick()) return;
  if (std::uncaught_exceptions() == 0) {
    quit();
    while (next_frame()) quit();
    return;
  }
  try {
    throw Error("an exception has left the loop");
  } catch (const Error&) {
    run_->session->fail_with_current_exception();
  }
  run_->finish();
}

bool ManualApp::next_frame() {
  if (run_->status) return false;
  detail::Session& session = *run_->session;
  do {
    session.step();
    if (auto* game = dynamic_cast<ManualGame*>(run_->game().state().game.get())) game->watches = &watch;
  } while (!run_->is_in_tick() && !session.is_done());
  if (session.is_done()) run_->finish();
  watch.clear();
  run_->frame_random = detail::make_frame_random(run_->simulation().seed(), run_->simulation().tick_count());
  return !run_->status;
}

int ManualApp::status() const { return run_->status.value_or(0); }

Tick ManualApp::tick() const { return run_->get_tick(); }

Frame ManualApp::frame() const {
  const Tick current = tick();
  return {.random = run_->frame_random,
          .blend = 1,
          .time = current.time + dt,
          .dt = dt,
          .number = current.number,
          .ticks = current.number + 1,
          .pixel_art = run_->game().settings().pixel_art};
}

}  // namespace lutin
