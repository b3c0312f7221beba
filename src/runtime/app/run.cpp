#include "runtime/app/session.hpp"

namespace lutin {

int run(const Program& game, int argc, const char* const* argv) {
  const detail::Invocation invocation(game.settings, argc, argv);
  try {
    const detail::Options options = detail::parse_options(game.settings, invocation.name, invocation.arguments);
    if (!options.info_text.empty()) return invocation.print_result({.output = options.info_text});
    detail::Session session(invocation, game, options);
    while (!session.is_done()) session.step();
    return invocation.print_result(session.finish());
  } catch (...) {
    return invocation.print_current_exception();
  }
}

}  // namespace lutin
