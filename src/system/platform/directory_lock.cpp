// The parts of DirectoryLock that all native platforms share.
#include "system/platform/directory_lock.hpp"

#include "core/files.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {

void DirectoryLock::replace(std::string_view name, std::string_view content, Durability durability) const {
  const std::string path = resolve_links(join_path(directory_, name));
  // The lock lets every writer use one temporary name, so that crashes do not accumulate files.
  const std::string temporary_path = path + ".new";
  try {
    write_file(temporary_path, as_bytes(content));
    if (durability == Durability::power_failure) return rename_durably(temporary_path, path);
    rename_file(temporary_path, path);
  } catch (const Error&) {
    remove_file(temporary_path);
    throw;
  }
}

void DirectoryLock::append(std::string_view name, std::string_view content) const {
  OutputFile file(join_path(directory_, name), OutputFile::Mode::append);
  file.write(content);
  file.close();
}

}  // namespace lutin::detail
