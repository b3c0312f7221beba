#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lutin/app.hpp"
#include "runtime/capture/output_files.hpp"
#include "runtime/devtools/tunables.hpp"
#include "runtime/replay/replay.hpp"

namespace lutin::detail {

/// The parsed command line. A path that was not given is empty.
struct Options {
  std::string info_text;  ///< For `--help` or `--version`: it is printed, and nothing runs.
  bool headless = false;
  std::optional<std::int64_t> ticks;
  std::optional<double> tick_rate;
  std::optional<double> fps;
  std::optional<std::uint64_t> seed;
  std::vector<Assignment> assignments;
  OutputPaths outputs;
  std::string replay;
  std::string saves;
  std::string renderer = "auto";
  double scale = 1;
  int threads = 0;
  std::string simd = "best";
  GameFlags flags;
};

/// `arguments` excludes the program's name. Throws UsageError.
[[nodiscard]] Options parse_options(const Settings& settings, const std::string& program,
                                    std::span<const std::string> arguments);

}  // namespace lutin::detail
