// The `cpu/` workloads are the headline results. The `wide/` workloads vary their parameters to find performance
// cliffs.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <thread>

#include "cpu/backend.hpp"

namespace bench {
namespace {

using enum Kind;
using enum State;

const Workload workloads[] = {
    {.name = "cpu/sprites-1k", .kind = sprites, .count = 1'000, .size = 32},
    {.name = "cpu/sprites-10k", .kind = sprites, .count = 10'000, .size = 32},
    {.name = "cpu/sprites-100k", .kind = sprites, .count = 100'000, .size = 32},
    {.name = "cpu/sprites-alpha", .kind = sprites, .count = 10'000, .size = 32, .state = half_alpha},
    {.name = "cpu/sprites-mixed", .kind = sprites, .count = 10'000, .size = 32, .images = 64},
    {.name = "cpu/sprites-subpixel", .kind = sprites, .count = 10'000, .size = 32, .subpixel = true},
    {.name = "cpu/sprites-additive", .kind = sprites, .count = 10'000, .size = 32, .state = lighter},
    {.name = "cpu/sprites-rotated", .kind = rotated_sprites, .count = 10'000, .size = 32, .subpixel = true},
    {.name = "cpu/particles", .kind = dots, .count = 100'000, .size = 4, .subpixel = true},
    {.name = "cpu/rects", .kind = rects, .count = 10'000, .size = 64, .subpixel = true},
    {.name = "cpu/parallax", .kind = layers, .count = 3, .size = 0, .images = 3},
    {.name = "cpu/tilemap", .kind = tiles, .count = 3, .size = 16},
    {.name = "cpu/fills", .kind = fills, .count = 2'000, .size = 128, .subpixel = true},
    {.name = "cpu/strokes", .kind = strokes, .count = 2'000, .size = 128, .subpixel = true},
    {.name = "cpu/gradients", .kind = gradients, .count = 1'000, .size = 128, .subpixel = true},
    {.name = "cpu/text", .kind = text, .count = 200, .size = 14},

    {.name = "wide/sprites-8px", .kind = sprites, .count = 50'000, .size = 8},
    {.name = "wide/sprites-256px", .kind = sprites, .count = 300, .size = 256},
    {.name = "wide/ten-sprites", .kind = sprites, .count = 10, .size = 32},
    {.name = "wide/million-sprites", .kind = sprites, .count = 1'000'000, .size = 16},
    {.name = "wide/canvas-320x180", .kind = sprites, .count = 500, .size = 16, .images = 8, .canvas = {320, 180}},
    {.name = "wide/canvas-3840x2160",
     .kind = sprites,
     .count = 10'000,
     .size = 64,
     .images = 8,
     .canvas = {3840, 2160}},
    {.name = "wide/zoomed-sprites",
     .kind = sprites,
     .count = 3'000,
     .size = 32,
     .subpixel = true,
     .images = 8,
     .zoom = 1.5},
    {.name = "wide/shrunk-sprites",
     .kind = sprites,
     .count = 3'000,
     .size = 64,
     .subpixel = true,
     .images = 8,
     .zoom = 0.6},
    {.name = "wide/zoomed-layers", .kind = layers, .count = 3, .size = 0, .images = 3, .zoom = 1.5},
    {.name = "wide/rotated-alpha",
     .kind = rotated_sprites,
     .count = 2'000,
     .size = 32,
     .state = half_alpha,
     .subpixel = true},
    {.name = "wide/subpixel-alpha", .kind = sprites, .count = 5'000, .size = 32, .state = half_alpha, .subpixel = true},
    {.name = "wide/clipped-sprites", .kind = sprites, .count = 5'000, .size = 32, .state = clip},
    {.name = "wide/multiplied-sprites", .kind = sprites, .count = 1'000, .size = 32, .state = multiply},
    {.name = "wide/shadowed-sprites", .kind = sprites, .count = 200, .size = 64, .state = shadow},
    {.name = "wide/blurred-sprites", .kind = sprites, .count = 10, .size = 256, .state = blur},
    {.name = "wide/particles-by-arc", .kind = discs, .count = 100'000, .size = 4, .subpixel = true},
    {.name = "wide/balls", .kind = discs, .count = 5'000, .size = 32, .state = half_alpha, .subpixel = true},
    {.name = "wide/large-discs", .kind = discs, .count = 200, .size = 300, .state = half_alpha, .subpixel = true},
    {.name = "wide/small-fills", .kind = fills, .count = 10'000, .size = 16, .subpixel = true},
    {.name = "wide/large-fills", .kind = fills, .count = 50, .size = 700, .subpixel = true},
    {.name = "wide/long-lines", .kind = lines, .count = 1'000, .size = 1, .subpixel = true},
    {.name = "wide/patterns", .kind = patterns, .count = 1'000, .size = 128, .state = half_alpha},
    {.name = "wide/gradients-alpha",
     .kind = gradients,
     .count = 1'000,
     .size = 128,
     .state = half_alpha,
     .subpixel = true},
    {.name = "wide/large-text", .kind = text, .count = 50, .size = 96},
    {.name = "wide/rotated-text", .kind = text, .count = 100, .size = 20, .angle = 0.3},
};

/// One backend's fastest result on one thread, and on any thread count.
struct BestResults {
  std::optional<Result> single_threaded;
  std::optional<Result> fastest;

  void measure_round(Backend backend, const Workload& workload, const Options& options) {
    const auto keep_faster = [](std::optional<Result>& best, const std::optional<Result>& result) {
      if (result && (!best || result->timing.min_time < best->timing.min_time)) best = result;
    };
    keep_faster(single_threaded, backend(workload, options, 1));
    const std::optional<Result> multithreaded =
        backend(workload, options, static_cast<int>(std::thread::hardware_concurrency()));
    keep_faster(fastest, multithreaded);
    // A peer gets the better of its single-threaded and multithreaded results. Lutin gets only the multithreaded one.
    if (backend != run_lutin) keep_faster(fastest, single_threaded);
  }
};

void run_workload(const Workload& workload, const Options& options) {
  BestResults ours;
  std::map<std::string, BestResults> theirs;
  // The backends alternate, because the machine's speed drifts.
  for (int round = 0; round < (options.quick ? 1 : 3); ++round) {
    ours.measure_round(run_lutin, workload, options);
    for (const auto& [peer, backend] : get_cpu_peers()) {
      if (options.selects_peer(peer)) theirs[peer].measure_round(backend, workload, options);
    }
  }
  for (const auto& [peer, best] : theirs) {
    if (!best.single_threaded) continue;
    const Row row{workload.name, peer, ours.fastest->timing, best.fastest->timing};
    if (!check_pictures(options, row, ours.fastest->picture, best.fastest->picture)) continue;
    report_row(options, row);
    report_row(options, {row.workload + "/1t", peer, ours.single_threaded->timing, best.single_threaded->timing});
  }
}

const Suite suite([](const Options& options) {
  if (std::ranges::none_of(workloads,
                           [&](const Workload& workload) { return options.selects_workload(workload.name); }))
    return;
  for (const char* peer : {"blend2d", "cairo"}) {
    if (!get_cpu_peers().contains(peer)) print_note(fmt::format("running without {}, which CMake did not find", peer));
  }
  for (const Workload& workload : workloads) {
    if (options.selects_workload(workload.name)) run_workload(workload, options);
  }
});

}  // namespace

std::map<std::string, Backend>& get_cpu_peers() {
  static std::map<std::string, Backend> peers;
  return peers;
}

void write_argb(const lutin::ImageData& from, void* pixels, std::ptrdiff_t stride) {
  for (int y = 0; y < from.height(); ++y) {
    auto* row = reinterpret_cast<std::uint32_t*>(static_cast<char*>(pixels) + y * stride);
    for (int x = 0; x < from.width(); ++x) {
      const lutin::Color c = from.at(x, y);
      const auto premultiply = [&](unsigned level) { return (level * c.a + 127) / 255; };
      row[x] = premultiply(255) << 24 | premultiply(c.r) << 16 | premultiply(c.g) << 8 | premultiply(c.b);
    }
  }
}

lutin::ImageData read_argb(lutin::Size size, const void* pixels, std::ptrdiff_t stride) {
  lutin::ImageData data(size);
  for (int y = 0; y < size.height; ++y) {
    const auto* row = reinterpret_cast<const std::int32_t*>(static_cast<const char*>(pixels) + y * stride);
    for (int x = 0; x < size.width; ++x) data.at(x, y) = {row[x] >> 16 & 255, row[x] >> 8 & 255, row[x] & 255};
  }
  return data;
}

}  // namespace bench
