#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "core/files.hpp"
#include "lutin/assert.hpp"
#include "lutin/error.hpp"
#include "system/platform/directory_lock.hpp"
#include "system/platform/system.hpp"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): only some systems declare it.

namespace lutin::detail {
namespace {

[[noreturn]] void throw_system_error(std::string_view path, int error_code) {
  throw Error(fmt::format("{}: {}", path, std::generic_category().message(error_code)));
}

void sync_file(const std::string& path) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  const int error_code = file < 0 || ::fsync(file) != 0 ? errno : 0;
  if (file >= 0) ::close(file);
  if (error_code != 0) throw_system_error(path, error_code);
}

/// Returns the environment variable `name` if it is an absolute path, or null. The XDG specification requires ignoring
/// relative paths.
const char* get_directory_variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): Lutin never sets one.
  return value != nullptr && value[0] == '/' ? value : nullptr;
}

}  // namespace

std::string get_executable_path() {
  std::error_code error;
#ifdef __APPLE__
  std::array<char, 4096> name{};
  std::uint32_t capacity = name.size();
  _NSGetExecutablePath(name.data(), &capacity);
  const std::filesystem::path path = std::filesystem::canonical(name.data(), error);
#else
  const std::filesystem::path path = std::filesystem::read_symlink("/proc/self/exe", error);
#endif
  if (error) throw Error(fmt::format("cannot determine the executable's path: {}", error.message()));
  return path.string();
}

std::string get_user_data_directory() {
  if (const char* data = get_directory_variable("XDG_DATA_HOME")) return data;
  if (const char* home = get_directory_variable("HOME")) return join_path(home, ".local/share");
  throw Error("cannot determine the save directory: neither XDG_DATA_HOME nor HOME is set");
}

bool may_have_gpu() {
#ifdef __APPLE__
  return true;
#else
  // The device files of DRM, NVIDIA, WSL, Arm Mali and Qualcomm Adreno drivers.
  constexpr std::array devices = {"/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0", "/dev/kgsl-3d0"};
  return std::ranges::any_of(devices, may_exist);
#endif
}

Process::Process(std::vector<std::string> arguments, Input input, Group group) {
  LUTIN_ASSERT(!arguments.empty());
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
  // Unlike a pipe, a socket supports MSG_NOSIGNAL, which avoids SIGPIPE if the reader has exited.
  std::array sockets = {-1, -1};
  if (input == Input::piped && ::socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()) != 0)
    throw_system_error(arguments[0], errno);
  for (const int descriptor : sockets) ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  if (input == Input::piped) ::posix_spawn_file_actions_adddup2(&actions, sockets[0], STDIN_FILENO);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  if (group == Group::separate) ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int error_code = ::posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  ::close(sockets[0]);
  if (error_code != 0) ::close(sockets[1]);
  if (error_code == ENOENT) throw Error(fmt::format("{} is not installed, or is not on the PATH", arguments[0]));
  if (error_code != 0) throw_system_error(arguments[0], error_code);
  child_ = child;
  input_ = sockets[1];
}

bool Process::write(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(static_cast<int>(input_), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
  }
  return true;
}

bool Process::finish() {
  ::close(static_cast<int>(std::exchange(input_, -1)));
  const auto child = static_cast<pid_t>(std::exchange(child_, 0));
  int status = -1;
  while (child != 0 && ::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0;
}

DirectoryLock::DirectoryLock(std::string_view directory)
    : directory_(directory), handle_(::open(directory_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (handle_ < 0) throw_system_error(directory_, errno);
  const Nanoseconds deadline = get_monotonic_time() + timeout;
  while (::flock(handle_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (get_monotonic_time() > deadline) {
      ::close(handle_);
      throw Error(fmt::format("{}: another program has locked this directory", directory_));
    }
    sleep_until(get_monotonic_time() + one_millisecond);
  }
}

DirectoryLock::~DirectoryLock() { ::close(handle_); }

void DirectoryLock::rename_durably(const std::string& source, const std::string& target) const {
  sync_file(source);
  if (std::rename(source.c_str(), target.c_str()) != 0) throw_system_error(target, errno);
  // The rename is directory metadata. Some file systems cannot sync a directory, and return EINVAL.
  if (::fsync(handle_) != 0 && errno != EINVAL) throw_system_error(directory_, errno);
}

}  // namespace lutin::detail
