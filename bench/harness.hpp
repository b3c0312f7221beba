// The benchmark harness. A source file registers its workloads by defining a `Suite` at namespace scope.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lutin/image.hpp"

namespace bench {

struct Options {
  bool quick = false;
  bool json = false;
  std::uint64_t seed = 1;
  std::string workload_prefix;
  std::vector<std::string> peers;  ///< Empty selects all peers.
  std::string picture_directory;   ///< The output directory for each backend's image.

  /// Returns whether `workload` matches the `--only` prefix.
  [[nodiscard]] bool selects_workload(std::string_view workload) const;
  [[nodiscard]] bool selects_peer(std::string_view peer) const;
  /// Returns the measurement duration for one backend on one workload, in seconds.
  [[nodiscard]] double get_duration() const { return quick ? 0.15 : 0.4; }
};

/// The time per frame, in milliseconds.
struct Timing {
  double min_time = 0;
  double cpu = 0;  ///< The mean CPU time, summed over all threads.
};

struct Row {
  std::string workload;
  std::string peer;
  Timing lutin_timing;
  Timing peer_timing;
  std::string unit = "ms";
};

struct Suite {
  explicit Suite(void (*run)(const Options&));
};

/// Calls `prepare` and then `frame` at least twice, and times only `frame`.
Timing time_frames(const Options& options, const std::function<void()>& prepare, const std::function<void()>& frame);

/// Times `ours` and `theirs` alternately, and keeps the fastest round of each. `theirs` runs last.
Row time_alternating(const Options& options, const std::string& workload, const std::string& peer,
                     const std::function<void()>& prepare, const std::function<void()>& ours,
                     const std::function<void()>& theirs);

void report_row(const Options& options, const Row& row);
/// Prints `message` to stderr, for example why a peer was skipped.
void print_note(std::string_view message);

/// Returns whether `ours` and `theirs` differ only by anti-aliasing. Otherwise it prints the difference, and
/// run_suites() returns 1.
bool check_pictures(const Options& options, const Row& row, const lutin::ImageData& ours,
                    const lutin::ImageData& theirs);

/// Returns the exit status.
int run_suites(const Options& options);

}  // namespace bench
