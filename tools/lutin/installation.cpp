#include "installation.hpp"

#include "core/files.hpp"
#include "lutin/error.hpp"
#include "system/platform/system.hpp"

namespace lutin::command {

Installation find_installation() {
  const std::filesystem::path prefix = std::filesystem::path(detail::get_executable_path()).parent_path().parent_path();
  const std::string source_path_file = (prefix / "lutin-source.txt").string();
  if (detail::is_file(source_path_file)) return {prefix, detail::as_text(detail::read_file(source_path_file))};
  const std::filesystem::path source = prefix / "share" / "lutin";
  if (!is_directory(source)) throw Error(source.string() + " is missing: install all of Lutin, not just this program");
  return {prefix, source};
}

}  // namespace lutin::command
