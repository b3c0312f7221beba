#include "core/output_guard.hpp"

#include <fmt/core.h>

#include <array>
#include <mutex>
#include <system_error>
#include <vector>

#include "core/css.hpp"
#include "core/file_replacement.hpp"
#include "core/native_path.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t prefix_size = 4096;
constexpr std::array<std::string_view, 1> png_extensions = {".png"};

/// The guards whose files existed when they were created. Assets are read on several threads.
std::mutex guards_mutex;
constinit std::vector<OutputGuard*> guards;

}  // namespace

constexpr OutputFormat png_format = {"a PNG", png_extensions,
                                     [](std::string_view prefix) { return prefix.starts_with("\x89PNG"); }};

OutputGuard::OutputGuard(std::string_view flag, std::string_view path, const OutputFormat& format)
    : flag_(flag), path_(path) {
  std::error_code error;
  const fs::file_status status = fs::status(to_native_path(path), error);
  if (fs::is_directory(status)) throw Error(fmt::format("{} {}: this is a directory", flag, path));
  if (fs::is_other(status)) return;  // Opening a pipe or a device has side effects.
  const bool exists = fs::exists(status);
  if (exists && !find_keyword(get_file_extension(path), format.extensions)) {
    const std::vector<std::byte> prefix = read_file_prefix(path, prefix_size);
    if (!prefix.empty() && (format.matches_prefix == nullptr || !format.matches_prefix(as_text(prefix)))) {
      throw Error(
          fmt::format("{} {}: this file exists and is not {}, so it is not replaced", flag, path, format.description));
    }
  }
  OutputFile(path, OutputFile::Mode::append).close();
  if (!exists) {
    fs::remove(fs::canonical(to_native_path(path), error), error);  // `path` may be a link to the file.
    return;
  }
  OutputFile(FileReplacement(path).output_path()).close();  // Replacing it needs write access to its directory.
  const std::scoped_lock lock(guards_mutex);
  guards.push_back(this);
}

OutputGuard::~OutputGuard() {
  const std::scoped_lock lock(guards_mutex);
  std::erase(guards, this);
}

void OutputGuard::check_input(std::string_view path) {
  const std::scoped_lock lock(guards_mutex);
  for (OutputGuard* guard : guards) {
    std::error_code error;
    if (!fs::equivalent(to_native_path(path), to_native_path(guard->path_), error)) continue;
    guard->is_input_ = true;
    guard->throw_conflict();
  }
}

void OutputGuard::check_output(std::string_view path) {
  const std::scoped_lock lock(guards_mutex);
  for (const OutputGuard* guard : guards) {
    if (guard->is_input_ && guard->path_ == path) guard->throw_conflict();
  }
}

void OutputGuard::throw_conflict() const {
  throw Error(fmt::format("{} {}: this file is also an input, so it is not replaced", flag_, path_));
}

}  // namespace lutin::detail
