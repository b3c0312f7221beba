#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lutin::detail {

/// Identifies an existing file that an output may overwrite.
struct OutputFormat {
  std::string_view description;  ///< Such as "a replay".
  /// The extensions that always denote this format, in lower case and with the dot.
  std::span<const std::string_view> extensions;
  /// Tests the first bytes of a file with any other name. It may be null.
  bool (*matches_prefix)(std::string_view prefix) = nullptr;
};

extern const OutputFormat png_format;

/// Prevents an output from overwriting an input. While a guard exists, `read_file` rejects its path.
class OutputGuard {
 public:
  /// Throws Error, which names `flag`, if `path` cannot be written or is an existing file of another format.
  OutputGuard(std::string_view flag, std::string_view path, const OutputFormat& format);
  OutputGuard(const OutputGuard&) = delete;
  OutputGuard& operator=(const OutputGuard&) = delete;
  ~OutputGuard();

  /// Throws Error if `path` is the file of a guard.
  static void check_input(std::string_view path);
  /// Throws Error if `check_input` has rejected `path`, since the file is then an input that must be preserved.
  static void check_output(std::string_view path);

 private:
  [[noreturn]] void throw_conflict() const;

  std::string flag_;
  std::string path_;
  bool is_input_ = false;
};

}  // namespace lutin::detail
