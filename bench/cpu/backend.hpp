#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "cpu/scene.hpp"
#include "harness.hpp"

namespace bench {

struct Result {
  Timing timing;
  lutin::ImageData picture;  ///< Of the first frame.
};

/// Returns nullopt if the backend does not support `workload` on `thread_count` threads.
using Backend = std::optional<Result> (*)(const Workload& workload, const Options& options, int thread_count);

/// Returns the registry of the peers in this build.
std::map<std::string, Backend>& get_cpu_peers();

struct CpuPeer {
  CpuPeer(const char* name, Backend backend) { get_cpu_peers()[name] = backend; }
};

std::optional<Result> run_lutin(const Workload& workload, const Options& options, int thread_count);

/// `Painter` is constructed from the scene and the thread count, and has `draw()` and `read_pixels()`.
template <class Painter>
Result measure(const Workload& workload, const Options& options, int thread_count) {
  Scene scene(workload, options.seed);
  Painter painter(scene, thread_count);
  painter.draw();
  lutin::ImageData picture = painter.read_pixels();
  return {time_frames(options, [&] { scene.advance(); }, [&] { painter.draw(); }), std::move(picture)};
}

// Blend2D and Cairo store premultiplied ARGB in 32-bit words.
void write_argb(const lutin::ImageData& from, void* pixels, std::ptrdiff_t stride);
/// `pixels` must be opaque.
lutin::ImageData read_argb(lutin::Size size, const void* pixels, std::ptrdiff_t stride);

}  // namespace bench
