// Conversion to native paths. This is separate from files.hpp because <filesystem> is slow to compile.
#pragma once

#include <filesystem>

#include "core/files.hpp"

namespace lutin::detail {

/// Converts the UTF-8 `path`. On Windows, throws Error if it is not valid UTF-8.
[[nodiscard]] std::filesystem::path to_native_path(std::string_view path);
[[nodiscard]] std::optional<FileStamp> get_native_file_stamp(const std::filesystem::path& file);

}  // namespace lutin::detail
