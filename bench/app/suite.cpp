// The `app/` workloads: the steady-state, startup and compile costs of a complete small game.
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <optional>

#include "harness.hpp"
#include "lutin/error.hpp"

namespace bench {
namespace {

/// Starts `script` in sh, with the build directory as $1.
pid_t start_process(const std::string& script) {
  const pid_t child = fork();
  if (child == 0) _exit(execlp("sh", "sh", "-c", script.c_str(), "sh", BENCH_BUILD_DIR, nullptr));
  if (child < 0) throw lutin::Error("start_process: fork failed for: " + script);
  return child;
}

struct ProcessCost {
  Timing time;
  double megabytes;
};

ProcessCost measure_process(const std::string& script) {
  const auto start_time = std::chrono::steady_clock::now();
  int status = 0;
  rusage usage{};
  wait4(start_process(script), &status, 0, &usage);
  if (status != 0) throw lutin::Error("measure_process: command failed: " + script);
  const auto to_milliseconds = [](timeval time) {
    return 1e3 * static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e3;
  };
  const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now() - start_time;
  return {{wall.count(), to_milliseconds(usage.ru_utime) + to_milliseconds(usage.ru_stime)},
          static_cast<double>(usage.ru_maxrss) / 1024};
}

ProcessCost measure_fastest_run(const std::string& script, int run_count) {
  ProcessCost best = measure_process(script);
  while (--run_count > 0) {
    if (const ProcessCost cost = measure_process(script); cost.time.min_time < best.time.min_time) best = cost;
  }
  return best;
}

/// Owns an Xvfb server, which has no GPU.
class Display {
 public:
  Display() {
    int pipe_fds[2];
    if (pipe(pipe_fds) != 0) throw lutin::Error("Display: pipe() failed");
    server_ =
        start_process(fmt::format("exec Xvfb -displayfd {} -screen 0 1280x720x24 -noreset 2>/dev/null", pipe_fds[1]));
    close(pipe_fds[1]);
    for (char digit = 0; read(pipe_fds[0], &digit, 1) == 1 && digit != '\n';) name_ += digit;
    close(pipe_fds[0]);
    if (name_.empty()) throw lutin::Error("the app/ rows need Xvfb");
  }
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display() {
    kill(server_, SIGTERM);
    waitpid(server_, nullptr, 0);
  }

  [[nodiscard]] std::string get_run_command(std::string_view backend, int frames) const {
    return fmt::format(R"(DISPLAY=:{} exec "$1/bin/lutin-bench-app-{}" --ticks {} 2>/dev/null)", name_, backend,
                       frames);
  }

 private:
  pid_t server_;
  std::string name_;
};

/// Returns a script that reruns the compile and link commands of `backend`, with ccache disabled.
std::string get_build_command(std::string_view backend) {
  return fmt::format(R"(cd "$1" && ninja -t commands -s bench/app/CMakeFiles/lutin-bench-app-{0}.dir/{0}.cpp.o )"
                     "bin/lutin-bench-app-{0} | CCACHE_DISABLE=1 sh -e",
                     backend);
}

template <class Measure>
void compare_backends(const Options& options, const char* workload, const char* unit, Measure measure) {
  if (!options.selects_workload(workload)) return;
  const Timing ours = measure("lutin");
  for (const char* peer : {"raylib", "sdl2", "sfml"}) {
    if (!options.selects_peer(peer)) continue;
    if (std::filesystem::exists(fmt::format("{}/bin/lutin-bench-app-{}", BENCH_BUILD_DIR, peer))) {
      report_row(options, {workload, peer, ours, measure(peer), unit});
    } else {
      print_note(fmt::format("{} runs without {}, which CMake did not find", workload, peer));
    }
  }
}

const Suite suite([](const Options& options) {
  std::optional<Display> display;
  const auto get_run_command = [&](std::string_view backend, int frames) {
    if (!display) display.emplace();
    return display->get_run_command(backend, frames);
  };
  compare_backends(options, "app/idle", "ms", [&](std::string_view backend) {
    // Subtracting a short run cancels the startup and shutdown costs.
    constexpr int base_frame_count = 20;
    const int extra_frame_count = options.quick ? 60 : 240;
    const double base_cpu_time = measure_process(get_run_command(backend, base_frame_count)).time.cpu;
    const double per_frame =
        (measure_process(get_run_command(backend, base_frame_count + extra_frame_count)).time.cpu - base_cpu_time) /
        extra_frame_count;
    return Timing{per_frame, per_frame};
  });
  compare_backends(options, "app/startup", "ms",
                   [&](std::string_view backend) { return measure_fastest_run(get_run_command(backend, 1), 5).time; });
  compare_backends(options, "app/startup-memory", "MB", [&](std::string_view backend) {
    return Timing{measure_process(get_run_command(backend, 1)).megabytes};
  });
  compare_backends(options, "app/compile", "ms",
                   [&](std::string_view backend) { return measure_fastest_run(get_build_command(backend), 2).time; });
});

}  // namespace
}  // namespace bench
