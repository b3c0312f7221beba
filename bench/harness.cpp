#include "harness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <limits>

namespace bench {
namespace {

std::vector<void (*)(const Options&)>& get_suites() {
  static std::vector<void (*)(const Options&)> all;
  return all;
}

int reported_row_count = 0;
bool pictures_differ = false;

constexpr int patch_size = 8;

/// Returns the largest per-channel difference between the mean colors of the patch at (`left`, `top`) in `a` and in
/// `b`. Averaging cancels differences in anti-aliasing.
double compute_patch_difference(const lutin::ImageData& a, const lutin::ImageData& b, int left, int top) {
  std::array<int, 3> sums{};
  for (int y = top; y < top + patch_size; ++y) {
    for (int x = left; x < left + patch_size; ++x) {
      const lutin::Color p = a.at(x, y);
      const lutin::Color q = b.at(x, y);
      sums = {sums[0] + p.r - q.r, sums[1] + p.g - q.g, sums[2] + p.b - q.b};
    }
  }
  return std::max({std::abs(sums[0]), std::abs(sums[1]), std::abs(sums[2])}) / double{patch_size * patch_size};
}

void save_picture(const Options& options, std::string name, const lutin::ImageData& picture) {
  if (options.picture_directory.empty()) return;
  std::ranges::replace(name, '/', '-');
  std::filesystem::create_directories(options.picture_directory);
  lutin::Image(picture).save_png(options.picture_directory + "/" + name + ".png");
}

}  // namespace

bool Options::selects_workload(std::string_view workload) const { return workload.starts_with(workload_prefix); }

bool Options::selects_peer(std::string_view peer) const { return peers.empty() || std::ranges::contains(peers, peer); }

Suite::Suite(void (*run)(const Options&)) { get_suites().push_back(run); }

Timing time_frames(const Options& options, const std::function<void()>& prepare, const std::function<void()>& frame) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(options.get_duration());
  double min_time = std::numeric_limits<double>::infinity();
  std::clock_t cpu = 0;
  int frame_count = 0;
  for (; frame_count < 2 || Clock::now() < deadline; ++frame_count) {
    prepare();
    const std::clock_t cpu_start = std::clock();
    const auto start = Clock::now();
    frame();
    min_time = std::min(min_time, std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    cpu += std::clock() - cpu_start;
  }
  return {min_time, 1000.0 * static_cast<double>(cpu) / CLOCKS_PER_SEC / frame_count};
}

Row time_alternating(const Options& options, const std::string& workload, const std::string& peer,
                     const std::function<void()>& prepare, const std::function<void()>& ours,
                     const std::function<void()>& theirs) {
  Row row{workload, peer};
  for (int round = 0; round < (options.quick ? 1 : 3); ++round) {
    for (const auto& [best, frame] : {std::pair(&row.lutin_timing, &ours), std::pair(&row.peer_timing, &theirs)}) {
      const Timing timing = time_frames(options, prepare, *frame);
      if (round == 0 || timing.min_time < best->min_time) *best = timing;
    }
  }
  return row;
}

void report_row(const Options& options, const Row& row) {
  if (options.json) {
    fmt::print(R"({{"workload": "{}", "peer": "{}", "lutin_ms": {:.4f}, "peer_ms": {:.4f}, )"
               R"("lutin_cpu_ms": {:.4f}, "peer_cpu_ms": {:.4f}, "unit": "{}"}})"
               "\n",
               row.workload, row.peer, row.lutin_timing.min_time, row.peer_timing.min_time, row.lutin_timing.cpu,
               row.peer_timing.cpu, row.unit);
  } else {
    if (reported_row_count == 0)
      fmt::print("{:30} {:>10} {:>9}   {:8} {:>10} {:>9}    {:>7}\n", "workload", "Lutin", "(CPU)", "peer", "", "(CPU)",
                 "ratio");
    fmt::print("{:30} {:10.3f} {:9.3f}   {:8} {:10.3f} {:9.3f} {:2} {:6.2f}x\n", row.workload,
               row.lutin_timing.min_time, row.lutin_timing.cpu, row.peer, row.peer_timing.min_time, row.peer_timing.cpu,
               row.unit, row.peer_timing.min_time / row.lutin_timing.min_time);
  }
  ++reported_row_count;
  std::fflush(stdout);
}

void print_note(std::string_view message) { fmt::print(stderr, "lutin-bench: {}\n", message); }

bool check_pictures(const Options& options, const Row& row, const lutin::ImageData& ours,
                    const lutin::ImageData& theirs) {
  save_picture(options, row.workload + "-lutin", ours);
  save_picture(options, row.workload + "-" + row.peer, theirs);
  constexpr double max_mean_difference = 4;
  constexpr double visible_threshold = 32;
  constexpr double max_visible_fraction = 0.002;
  double total = 0;
  double visible_patch_count = 0;
  double patch_count = 0;
  for (int y = 0; y + patch_size <= ours.height(); y += patch_size) {
    for (int x = 0; x + patch_size <= ours.width(); x += patch_size, ++patch_count) {
      const double difference = compute_patch_difference(ours, theirs, x, y);
      total += difference;
      visible_patch_count += difference > visible_threshold ? 1 : 0;
    }
  }
  if (total / patch_count <= max_mean_difference && visible_patch_count / patch_count <= max_visible_fraction)
    return true;
  print_note(
      fmt::format("{}: the image from {} differs: mean difference {:.1f} levels, {:.1f}% of patches over the threshold",
                  row.workload, row.peer, total / patch_count, 100 * visible_patch_count / patch_count));
  pictures_differ = true;
  return false;
}

int run_suites(const Options& options) {
  for (const auto run : get_suites()) run(options);
  if (pictures_differ) return 1;
  if (reported_row_count > 0) return 0;
  print_note(fmt::format("no workload that starts with '{}' has an available peer", options.workload_prefix));
  return 2;
}

}  // namespace bench
