#include "core/file_replacement.hpp"

#include <fmt/core.h>

#include <random>

#include "core/files.hpp"

namespace lutin::detail {

FileReplacement::FileReplacement(std::string_view path) : output_path_(path) {
  if (!is_file(path)) return;
  target_path_ = resolve_links(path);
  const std::string name = fmt::format(".lutin-{:08x}{}", std::random_device()(), get_file_extension(path));
  output_path_ = resolve_sibling_path(target_path_, name);
}

FileReplacement::~FileReplacement() {
  if (!target_path_.empty()) remove_file(output_path_);
}

void FileReplacement::commit() {
  if (!target_path_.empty()) rename_file(output_path_, target_path_);
  target_path_.clear();
}

void replace_file(std::string_view path, std::span<const std::byte> bytes) {
  FileReplacement replacement(path);
  write_file(replacement.output_path(), bytes);
  replacement.commit();
}

}  // namespace lutin::detail
