// `lutin pack`: runs cmake/pack.cmake, which builds and archives the game.
#include "commands.hpp"
#include "core/files.hpp"
#include "installation.hpp"
#include "lutin/error.hpp"
#include "system/platform/system.hpp"

namespace lutin::command {

int run_pack(const PackOptions& options) {
  if (!detail::is_file(detail::join_path(options.directory, "CMakeLists.txt"))) {
    throw Error("there is no CMakeLists.txt in " +
                std::filesystem::absolute(options.directory).lexically_normal().string() +
                ". Name a game's directory, or start one with `lutin new`");
  }
  const Installation installation = find_installation();
  const std::string platform = options.web ? "web" : options.windows ? "windows" : "linux";
  detail::Process cmake({"cmake", "-DGAME=" + std::filesystem::canonical(options.directory).string(),
                         "-DPLATFORM=" + platform, "-DPREFIX=" + installation.prefix.string(),
                         std::string("-DVERSION=") + LUTIN_VERSION, "-P",
                         (installation.source / "cmake" / "pack.cmake").string()});
  return cmake.finish() ? 0 : 1;
}

}  // namespace lutin::command
