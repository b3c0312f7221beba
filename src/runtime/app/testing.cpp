#include "lutin/testing.hpp"

#include <fmt/core.h>

#include <csignal>

#include "runtime/app/session.hpp"

namespace lutin {

Outcome run_headless(const Program& game, const std::vector<std::string>& flags, std::string_view replay) {
  using namespace detail;
  std::string errors;
  Invocation invocation(game.settings, 0, nullptr);
  invocation.errors = &errors;
  Outcome outcome;
  int signal_number = 0;
  try {
    Options options = parse_options(game.settings, invocation.name, flags);
    if (!options.info_text.empty()) return {.output = options.info_text};
    options.headless = true;
    std::optional<Replay> parsed_replay;
    const bool has_heading = replay.contains("lutin-replay");
    if (!replay.empty())
      parsed_replay = parse_replay(has_heading ? replay : fmt::format("{}\n{}", replay_heading, replay), "replay");
    Session session(invocation, game, std::move(options), std::move(parsed_replay));
    while (!session.is_done()) session.step();
    outcome = session.finish(true);
    signal_number = session.get_received_signal();
  } catch (...) {
    outcome.status = invocation.print_current_exception();
  }
  // The signal was meant for the whole program, and was only deferred until the outputs were complete.
  if (signal_number != 0) std::raise(signal_number);
  outcome.errors = std::move(errors);
  return outcome;
}

}  // namespace lutin
