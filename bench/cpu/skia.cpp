// Skia runs in Node.js. Frames go to skia.mjs through a temporary directory, and a timing and an image come back.
#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>

#include "cpu/backend.hpp"
#include "lutin/error.hpp"
#include "system/platform/system.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

template <class T>
void write_records(const fs::path& file, std::span<const T> records) {
  std::ofstream(file, std::ios::binary)
      .write(reinterpret_cast<const char*>(records.data()), static_cast<std::streamsize>(records.size_bytes()));
}

void write_scene(const fs::path& directory, const Workload& workload, const Options& options) {
  Scene scene(workload, options.seed);
  const int frame_count = workload.count > 20'000 ? 3 : 40;
  std::ofstream(directory / "scene.json") << fmt::format(
      R"({{"kind": {}, "state": {}, "size": {}, "width": {}, "height": {}, "zoom": {}, "angle": {}, "images": {}, "imageWidth": {}, "frames": {}, "seconds": {}}})",
      static_cast<int>(workload.kind), static_cast<int>(workload.state), workload.size, workload.canvas.width,
      workload.canvas.height, workload.zoom, workload.angle, workload.images, scene.images[0].width(), frame_count,
      options.get_duration());
  fs::copy_file(BENCH_FONT, directory / "font.ttf");
  for (std::size_t i = 0; i < scene.images.size(); ++i)
    write_records<lutin::Color>(directory / fmt::format("{}.image", i), scene.images[i].pixels());
  for (int frame = 0; frame < frame_count; ++frame, scene.advance()) {
    write_records<Item>(directory / fmt::format("{}.items", frame), scene.items);
    write_records<Curve>(directory / fmt::format("{}.curves", frame), scene.curves);
    std::ofstream text(directory / fmt::format("{}.lines", frame));
    for (const std::string& line : scene.lines) text << line << '\n';
  }
}

bool is_installed() {
  static const bool installed = [] {
    const bool found = fs::exists(BENCH_SOURCE_DIR "/node_modules/@napi-rs/canvas");
    if (!found) print_note("running without skia, which ./dev bench installs with npm");
    return found;
  }();
  return installed;
}

const CpuPeer peer(
    "skia", [](const Workload& workload, const Options& options, int thread_count) -> std::optional<Result> {
      if (thread_count > 1 || !is_installed()) return std::nullopt;
      const fs::path directory = fs::temp_directory_path() / fmt::format("lutin-bench-{}", std::random_device()());
      fs::create_directory(directory);
      write_scene(directory, workload, options);
      const bool succeeded =
          lutin::detail::Process({"node", BENCH_SOURCE_DIR "/cpu/skia.mjs", directory.string()}).finish();
      Result result{{}, lutin::ImageData(workload.canvas)};
      std::ifstream(directory / "timing") >> result.timing.min_time >> result.timing.cpu;
      const std::span pixels = result.picture.pixels();
      std::ifstream(directory / "picture", std::ios::binary)
          .read(reinterpret_cast<char*>(pixels.data()), static_cast<std::streamsize>(pixels.size_bytes()));
      fs::remove_all(directory);
      if (!succeeded) throw lutin::Error("skia.mjs failed");
      return result;
    });

}  // namespace
}  // namespace bench
