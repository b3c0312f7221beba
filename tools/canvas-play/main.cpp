// Plays canvas scripts through the public API. docs/canvas.md describes them.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>

#include "core/files.hpp"
#include "core/simd.hpp"
#include "core/workers.hpp"
#include "graphics/canvas/screen.hpp"
#include "graphics/gl/renderer.hpp"
#include "image_comparison.hpp"
#include "lutin/error.hpp"
#include "player.hpp"
#include "system/platform/egl_context.hpp"

namespace {

using namespace lutin;

struct Options {
  std::vector<std::string> paths;
  std::string png_directory;
  std::string renderer = "cpu";
  std::string simd = "best";
  int threads = 0;
  bool compare = false;
};

std::vector<std::string> find_scripts(const std::vector<std::string>& paths) {
  std::vector<std::string> scripts;
  for (const std::string& path : paths) {
    if (!std::filesystem::is_directory(path)) {
      scripts.push_back(path);
      continue;
    }
    const std::size_t first = scripts.size();
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
      if (entry.path().extension() == ".json") scripts.push_back(entry.path().string());
    }
    std::sort(scripts.begin() + first, scripts.end());
  }
  if (scripts.empty()) throw Error("there is no .json script in " + paths.front());
  return scripts;
}

/// Returns the number of scripts that failed.
int play_all(const Options& options) {
  const std::vector<std::string> scripts = find_scripts(options.paths);
  std::optional<detail::gl::Renderer> gl;
  if (options.renderer == "gl") gl.emplace(detail::make_offscreen_context());
  const play::CanvasFactory make_canvas = [&](Size size) {
    return gl ? detail::make_canvas(gl->make_surface(size)) : Canvas(size);
  };
  detail::limit_workers(options.threads);
  if (options.simd == "baseline") detail::use_simd_target(detail::get_simd_targets().back());
  if (!options.png_directory.empty()) detail::create_directories(options.png_directory);

  int failure_count = 0;
  for (const std::string& script : scripts) {
    auto [name, failure, image] = play::play_script(script, make_canvas);
    if (!options.png_directory.empty() && !image.empty()) {
      image.save_png(detail::join_path(options.png_directory, fmt::format("{}.png", detail::get_file_name(name))));
    }
    const std::string reference =
        detail::resolve_sibling_path(script, fmt::format("{}.png", detail::get_file_stem(script)));
    if (options.compare && failure.empty() && detail::is_file(reference)) {
      failure = play::describe_mismatch(image.data(), Image::load(reference).data());
    }
    if (gl) gl->check_errors();
    if (failure.empty()) continue;
    fmt::print("FAIL {}: {}\n", name, failure);
    ++failure_count;
  }
  fmt::print("{} passed, {} failed\n", scripts.size() - failure_count, failure_count);
  return failure_count;
}

}  // namespace

int main(int argc, char** argv) {
  Options options;
  CLI::App command("Plays canvas scripts, and checks the values and pixels that they expect.", "canvas-play");
  command.allow_windows_style_options(false);  // A path may start with a slash.
  command.add_option("SCRIPT_OR_FOLDER", options.paths, "Directories are searched for .json files")
      ->required()
      ->check(CLI::ExistingPath);
  command.add_option("--png", options.png_directory, "Write each final canvas to DIR/NAME.png")->type_name("DIR");
  command.add_flag("--compare", options.compare, "A script NAME.json must also match the NAME.png beside it, if any");
  command.add_option("--renderer", options.renderer)->check(CLI::IsMember({"cpu", "gl"}));
  command.add_option("--threads", options.threads, "Use at most this many")->check(CLI::PositiveNumber);
  command.add_option("--simd", options.simd)->check(CLI::IsMember({"best", "baseline"}));
  try {
    command.parse(argc, argv);
    return play_all(options) == 0 ? 0 : 1;
  } catch (const CLI::ParseError& error) {
    return command.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "canvas-play: {}\n", error.what());
    return 1;
  }
}
