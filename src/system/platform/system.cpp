#include "system/platform/system.hpp"

#include <chrono>
#include <filesystem>
#include <random>
#include <system_error>
#include <thread>

#include "core/files.hpp"

namespace lutin::detail {

namespace fs = std::filesystem;

Nanoseconds get_monotonic_time() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void sleep_until(Nanoseconds time) {
  std::this_thread::sleep_for(std::chrono::nanoseconds(time - get_monotonic_time()));
}

std::uint32_t generate_random_seed() { return std::random_device()(); }

bool directory_exists(std::string_view path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

bool may_exist(std::string_view path) {
  std::error_code error;
  return fs::symlink_status(path, error).type() != fs::file_type::not_found;
}

bool is_same_file(std::string_view first, std::string_view second) {
  std::error_code error;
  return normalize_path(first) == normalize_path(second) || fs::equivalent(first, second, error);
}

}  // namespace lutin::detail
