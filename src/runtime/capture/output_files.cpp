#include "runtime/capture/output_files.hpp"

#include <fmt/core.h>

#include "core/file_replacement.hpp"
#include "core/files.hpp"
#include "runtime/replay/replay.hpp"
#include "runtime/storage/json.hpp"

namespace lutin::detail {
namespace {

constexpr std::array<std::string_view, 1> gif_extensions = {".gif"};
constexpr OutputFormat gif_format = {
    .description = "a GIF", .extensions = gif_extensions, .matches_prefix = [](std::string_view prefix) {
      return prefix.starts_with("GIF8");
    }};
constexpr OutputFormat video_format = {.description = "a video", .extensions = video_extensions};
constexpr OutputFormat replay_format = {.description = "a replay", .matches_prefix = has_replay_heading};
constexpr OutputFormat report_format = {.description = "a report", .matches_prefix = [](std::string_view prefix) {
                                          return prefix.starts_with('{') && prefix.contains("\"state_hash\"");
                                        }};

}  // namespace

std::string format_report(const Report& report) {
  std::string watches;
  for (const auto& [name, value] : report.watches.all()) {
    watches += fmt::format("{}{}: {}", watches.empty() ? "" : ", ", to_json(name), to_json(value));
  }
  return fmt::format(
      R"({{"ticks": {}, "frames": {}, "seed": {}, "renderer": "{}", "state_hash": "{}", "watch": {{{}}}}})"
      "\n",
      report.tick_count, report.frame_count, report.seed, report.renderer, report.state_hash, watches);
}

OutputFiles::OutputFiles(const OutputPaths& paths) : paths_(paths) {
  if (paths_.report == "-") paths_.report.clear();
  const auto add_guard = [this](std::string_view flag, const std::string& path, const OutputFormat& format) {
    if (!path.empty()) guards_.emplace_back(flag, path, format);
  };
  add_guard("--record", paths_.record, replay_format);
  add_guard("--screenshot", paths_.screenshot, png_format);
  add_guard("--gif", paths_.gif, gif_format);
  add_guard("--video", paths_.video, video_format);
  add_guard("--report", paths_.report, report_format);
}

void OutputFiles::write_screenshot(const Image& picture) const {
  if (paths_.screenshot.empty()) return;
  OutputGuard::check_output(paths_.screenshot);
  picture.save_png(paths_.screenshot);
}

void OutputFiles::write_report(std::string_view text) const {
  if (paths_.report.empty()) return;
  OutputGuard::check_output(paths_.report);
  replace_file(paths_.report, as_bytes(text));
}

}  // namespace lutin::detail
