// Makes file lookup case-sensitive on every file system, so that a game that finds its files on Windows or macOS also
// finds them on Linux and in a browser. Each function checks the components of `relative`, and never those of `root`.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lutin::detail {

/// Folds the case of Latin, Greek and Cyrillic letters.
[[nodiscard]] std::string fold_case(std::string_view text);

[[nodiscard]] bool is_absolute_path(std::string_view path);

/// Whether the file exists, with the case that `relative` gives.
[[nodiscard]] bool is_file_with_exact_case(std::string_view root, std::string_view relative);
/// As `read_file`, but throws Error if the file's case differs. The message has the correct spelling.
[[nodiscard]] std::vector<std::byte> read_file_with_exact_case(std::string_view root, std::string_view relative);

/// `relative` as the directories spell it. A component that they lack in any case is left as it is.
[[nodiscard]] std::string find_stored_spelling(std::string_view root, std::string_view relative);
/// The joined path for an error message, followed by the correct spelling if the file's case differs.
[[nodiscard]] std::string describe_path(std::string_view root, std::string_view relative);
/// The text that follows a path whose case differs from `stored_path`.
[[nodiscard]] std::string format_case_hint(std::string_view stored_path);

}  // namespace lutin::detail
