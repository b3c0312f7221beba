// The files that a run writes: their formats, and the checks that keep them from replacing an input.
#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <string>
#include <string_view>

#include "core/output_guard.hpp"
#include "lutin/image.hpp"
#include "lutin/watches.hpp"

namespace lutin::detail {

inline constexpr std::array<std::string_view, 4> video_extensions = {".mp4", ".webm", ".mkv", ".mov"};

/// A path is empty if that output is not requested.
struct OutputPaths {
  std::string record;
  std::string screenshot;
  std::string gif;
  std::string video;
  std::string report;  ///< "-" is standard output.
};

/// The content of `--report`.
struct Report {
  std::int64_t tick_count = 0;
  std::int64_t frame_count = 0;
  std::uint64_t seed = 0;
  std::string_view renderer;
  std::string_view state_hash;
  const Watches& watches;
};

[[nodiscard]] std::string format_report(const Report& report);

class OutputFiles {
 public:
  /// Throws Error if a path cannot be written, or is an existing file of another format.
  explicit OutputFiles(const OutputPaths& paths);

  /// Each does nothing if its output is not a requested file, and throws Error if it cannot be written.
  void write_screenshot(const Image& picture) const;
  void write_report(std::string_view text) const;

 private:
  OutputPaths paths_;
  std::list<OutputGuard> guards_;
};

}  // namespace lutin::detail
