// A browser owns the loop. So `run` returns at once, and the run continues in the page's animation frames.
#include <cmath>

#include "runtime/app/session.hpp"
#include "system/platform/web/page.hpp"

namespace lutin {
namespace {

using namespace detail;

struct PageRun {
  Invocation invocation;
  std::optional<Session> session;
  Nanoseconds time = 0;

  void start(const Program& game) {
    try {
      const Options options = parse_options(game.settings, invocation.name, invocation.arguments);
      if (!options.info_text.empty()) return end(invocation.print_result({.output = options.info_text}));
      session.emplace(invocation, game, options);
      while (options.headless && !session->is_done()) session->step();
      finish_if_done();
    } catch (...) {
      end(invocation.print_current_exception());
    }
  }

  void finish_if_done() {
    if (session->is_done()) end(invocation.print_result(session->finish()));
  }

  void end(int status) {
    session.reset();
    get_page_object("run").call<void>("end", status);
  }
};

/// A page has one run.
std::optional<PageRun> page_run;

bool run_frame(double milliseconds, void* /*context*/) {
  if (page_run->session && get_page_object("screen").call<bool>("startFrame", milliseconds)) {
    page_run->time = std::llround(milliseconds * one_millisecond);
    page_run->session->advance_to(page_run->time);
    page_run->finish_if_done();
  }
  return page_run->session.has_value();
}

/// Lets the game see the loss of focus, since a phone may discard a hidden page with no further event.
void handle_hidden_page() {
  if (!page_run->session) return;
  page_run->session->advance_to(page_run->time, true);
  page_run->finish_if_done();
}

/// Returns whether the game has postponed closing.
bool handle_unload() {
  if (!page_run->session) return false;
  Session& session = *page_run->session;
  Simulation& simulation = session.loop().simulation();
  if (!simulation.has_started()) return false;
  session.loop().request_close(true);
  while (simulation.is_closing() && !session.is_done()) session.advance_to(page_run->time);
  page_run->finish_if_done();
  return page_run->session.has_value();
}

}  // namespace

int run(const Program& game, int argc, const char* const* argv) {
  page_run.emplace(Invocation(game.settings, argc, argv)).start(game);
  if (!page_run->session) return 0;
  set_page_exit_callbacks(handle_hidden_page, handle_unload);
  call_each_frame(run_frame, nullptr);
  return 0;
}

}  // namespace lutin
