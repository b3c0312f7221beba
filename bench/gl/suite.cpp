// The `gl/` workloads. On a GPU, a frame is timed until glFinish returns. Without one, Mesa's no-op driver is used, so
// the time is the CPU cost of submission. In both cases each backend first renders one real frame for the image
// comparison.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>

#include "core/files.hpp"
#include "gl/backend.hpp"
#include "graphics/gl/renderer.hpp"
#include "harness.hpp"
#include "lutin/canvas.hpp"
#include "lutin/error.hpp"
#include "system/platform/egl_context.hpp"
#include "system/platform/system.hpp"

namespace bench {
namespace {

using namespace lutin;

struct Measurement {
  ImageData picture;
  Timing timing;
  std::string driver;
};

std::string get_backend_path(std::string_view backend) {
  return detail::resolve_sibling_path(detail::get_executable_path(), fmt::format("lutin-bench-{}", backend));
}

std::string make_temp_path(std::string_view extension) {
  return (std::filesystem::temp_directory_path() / fmt::format("lutin-bench-{}.{}", getpid(), extension)).string();
}

/// Runs the executable of `backend` and returns its result line. An empty `picture_path` selects a timing run.
std::string run_backend(std::string_view backend, const Workload& workload, const Options& options, bool rasterize,
                        const std::string& picture_path = "") {
  std::vector<std::string> arguments = {"env"};
  if (!rasterize) arguments.append_range(std::array{"GALLIUM_NOOP=1", "GALLIUM_THREAD=0"});
  // Only SFML needs a display.
  if (backend == "sfml" && std::getenv("DISPLAY") == nullptr) arguments.append_range(std::array{"xvfb-run", "-a"});
  const std::string result_path = make_temp_path("txt");
  arguments.insert(arguments.end(), {get_backend_path(backend), workload.name, std::to_string(options.seed),
                                     options.quick ? "quick" : "full", result_path, picture_path});
  if (!detail::Process(std::move(arguments)).finish()) print_note(fmt::format("{}: {} failed", workload.name, backend));
  std::string line;
  std::getline(std::ifstream(result_path), line);
  std::filesystem::remove(result_path);
  return line;
}

/// Returns nullopt if `backend` does not support `workload`.
std::optional<Measurement> measure_backend(std::string_view backend, const Workload& workload, const Options& options,
                                           bool on_gpu) {
  const std::string file = make_temp_path("png");
  Measurement result{.driver = run_backend(backend, workload, options, true, file)};
  if (result.driver.empty() || !detail::is_file(file)) return std::nullopt;
  result.picture = Image::load(file).data();
  std::filesystem::remove(file);

  std::istringstream line(run_backend(backend, workload, options, on_gpu));
  if (!(line >> result.timing.min_time >> result.timing.cpu)) return std::nullopt;
  if (std::string details; std::getline(line >> std::ws, details))
    print_note(fmt::format("{}: {}: {}", workload.name, backend, details));
  return result;
}

/// The peers round glyph advances, so their line widths differ, and text is compared at 1/8 resolution.
ImageData prepare_for_comparison(const Workload& workload, const ImageData& picture) {
  if (workload.kind != Kind::text) return picture;
  Canvas downscaled(picture.width() / 8, picture.height() / 8);
  downscaled.draw_image(Image(picture), 0, 0, downscaled.width(), downscaled.height());
  return downscaled.snapshot().data();
}

void run_workload(const Workload& workload, const Options& options, bool on_gpu) {
  const std::optional<Measurement> ours = measure_backend("lutin", workload, options, on_gpu);
  if (!ours) throw Error(fmt::format("{}: the Lutin backend failed to run", workload.name));
  for (const char* peer : {"raylib", "sfml", "sdl2"}) {
    if (!options.selects_peer(peer) || !detail::is_file(get_backend_path(peer))) continue;
    const std::optional<Measurement> theirs = measure_backend(peer, workload, options, on_gpu);
    if (!theirs) continue;
    const Row row{workload.name, peer, ours->timing, theirs->timing};
    if (theirs->driver != ours->driver) {
      print_note(
          fmt::format("{}: skipping {}, which used a different driver: {}", workload.name, peer, theirs->driver));
    } else if (check_pictures(options, row, prepare_for_comparison(workload, ours->picture),
                              prepare_for_comparison(workload, theirs->picture))) {
      report_row(options, row);
    }
  }
}

const Suite suite([](const Options& options) {
  if (std::ranges::none_of(gl_workloads,
                           [&](const Workload& workload) { return options.selects_workload(workload.name); }))
    return;
  const detail::gl::Renderer gl(detail::make_offscreen_context());
  const bool on_gpu = gl.is_hardware();
  print_note(fmt::format("timing {} on {}", on_gpu ? "whole frames" : "only submission", gl.get_driver_name()));
  for (const char* peer : {"raylib", "sfml"}) {
    if (!detail::is_file(get_backend_path(peer)))
      print_note(fmt::format("running without {}, which CMake did not find", peer));
  }
  for (const Workload& workload : gl_workloads) {
    // A software driver would take minutes to render the reference image of a million sprites.
    if (options.selects_workload(workload.name) && (on_gpu || workload.count < 1'000'000))
      run_workload(workload, options, on_gpu);
  }
});

}  // namespace
}  // namespace bench
