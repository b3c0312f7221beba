#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lutin/app.hpp"

namespace lutin {

/// How a run ended.
struct Outcome {
  int status = 0;      ///< As `run` would return it.
  std::string errors;  ///< What would go to standard error.
  std::string output;  ///< What would go to standard output.
  std::string report;  ///< The JSON of `--report`.
  std::int64_t ticks = 0;
  std::int64_t frames = 0;
  std::string state_hash;
  Watches watch;
  Image picture;  ///< The last frame, over its background.
};

/// Runs a game in this process with no window. `flags` are as on the command line, and `replay` is the text of a
/// replay, whose first line may be left out.
///
///     Outcome end = run_headless(program<Walk>({}), {"--ticks", "60"}, "0 press ArrowRight");
///     assert(end.watch["hero.x"].number() > 160);
[[nodiscard]] Outcome run_headless(const Program& game, const std::vector<std::string>& flags,
                                   std::string_view replay = {});

}  // namespace lutin
