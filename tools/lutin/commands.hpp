// The subcommands, one per source file. Each returns the exit status, or throws Error.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace lutin::command {

struct RenderOptions {
  std::string file;
  std::string output;
  std::string level;
  std::optional<double> time_ms;
  bool objects = false;
};
int run_render(const RenderOptions& options);

struct ViewOptions {
  std::string file;
  std::string level;
  std::vector<std::string> game_flags;
};
int run_view(const ViewOptions& options);

int run_new(const std::string& directory);

struct PackOptions {
  std::string directory = ".";
  bool web = false;
  bool windows = false;
};
int run_pack(const PackOptions& options);

}  // namespace lutin::command
