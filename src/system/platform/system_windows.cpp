#include <fmt/core.h>
#include <windows.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "core/files.hpp"
#include "lutin/assert.hpp"
#include "lutin/error.hpp"
#include "system/platform/directory_lock.hpp"
#include "system/platform/system.hpp"

namespace lutin::detail {
namespace {

namespace fs = std::filesystem;

std::wstring to_utf16(std::string_view text) { return fs::path(std::u8string(text.begin(), text.end())).wstring(); }

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

[[noreturn]] void throw_system_error(std::string_view path, DWORD error_code) {
  throw Error(fmt::format("{}: {}", path, std::system_category().message(static_cast<int>(error_code))));
}

HANDLE open_exclusive(const std::string& path, DWORD flags) {
  return CreateFileW(to_utf16(path).c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, flags, nullptr);
}

void sync_file(const std::string& path) {
  HANDLE file = open_exclusive(path, 0);
  const DWORD error_code = file == INVALID_HANDLE_VALUE || !FlushFileBuffers(file) ? GetLastError() : 0;
  if (file != INVALID_HANDLE_VALUE) CloseHandle(file);
  if (error_code != 0) throw_system_error(path, error_code);
}

}  // namespace

std::string get_executable_path() {
  std::wstring name(32768, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
  if (name.empty()) throw_system_error("cannot determine the executable's path", GetLastError());
  return to_utf8(name);
}

std::string get_user_data_directory() {
  if (const wchar_t* data = _wgetenv(L"APPDATA")) return to_utf8(data);
  throw Error("cannot determine the save directory: APPDATA is not set");
}

bool may_have_gpu() { return true; }

Process::Process(std::vector<std::string> arguments, Input input, Group group) {
  LUTIN_ASSERT(!arguments.empty());
  // Each argument is quoted. A backslash is doubled only where it precedes a quotation mark.
  std::wstring command_line;
  for (const std::string& argument : arguments) {
    std::string quoted = "\"";
    std::size_t backslash_count = 0;
    for (const char c : argument) {
      if (c == '"') quoted.append(backslash_count + 1, '\\');
      backslash_count = c == '\\' ? backslash_count + 1 : 0;
      quoted += c;
    }
    command_line += to_utf16(quoted.append(backslash_count, '\\') + "\" ");
  }
  STARTUPINFOW startup_info{.cb = sizeof(STARTUPINFOW),
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  HANDLE write_handle = INVALID_HANDLE_VALUE;
  if (input == Input::piped) {
    if (!CreatePipe(&startup_info.hStdInput, &write_handle, nullptr, 1 << 20))
      throw_system_error(arguments[0], GetLastError());
    SetHandleInformation(startup_info.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  PROCESS_INFORMATION child{};
  const DWORD flags = group == Group::separate ? CREATE_NEW_PROCESS_GROUP : 0;
  const bool started = CreateProcessW(nullptr, command_line.data(), nullptr, nullptr, TRUE, flags, nullptr, nullptr,
                                      &startup_info, &child);
  const DWORD error_code = GetLastError();
  if (input == Input::piped) CloseHandle(startup_info.hStdInput);
  if (!started) {
    CloseHandle(write_handle);
    if (error_code == ERROR_FILE_NOT_FOUND)
      throw Error(fmt::format("{} is not installed, or is not on the PATH", arguments[0]));
    throw_system_error(arguments[0], error_code);
  }
  CloseHandle(child.hThread);
  child_ = reinterpret_cast<std::intptr_t>(child.hProcess);
  input_ = reinterpret_cast<std::intptr_t>(write_handle);
}

bool Process::write(std::span<const std::byte> bytes) const {
  DWORD written = 0;
  return WriteFile(reinterpret_cast<HANDLE>(input_), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr);
}

bool Process::finish() {
  if (input_ != -1) CloseHandle(reinterpret_cast<HANDLE>(std::exchange(input_, -1)));
  if (child_ == 0) return false;
  HANDLE child = reinterpret_cast<HANDLE>(std::exchange(child_, 0));
  DWORD status = 1;
  WaitForSingleObject(child, INFINITE);
  GetExitCodeProcess(child, &status);
  CloseHandle(child);
  return status == 0;
}

// Windows cannot lock a directory, so the lock is a file in it that is opened exclusively and deleted on close.
DirectoryLock::DirectoryLock(std::string_view directory) : directory_(directory) {
  const Nanoseconds deadline = get_monotonic_time() + timeout;
  HANDLE file = nullptr;
  while ((file = open_exclusive(join_path(directory_, "lock"), FILE_FLAG_DELETE_ON_CLOSE)) == INVALID_HANDLE_VALUE) {
    // Opening a file whose deletion is pending gives ERROR_ACCESS_DENIED.
    const DWORD error_code = GetLastError();
    if ((error_code != ERROR_SHARING_VIOLATION && error_code != ERROR_ACCESS_DENIED) || get_monotonic_time() > deadline)
      throw_system_error(directory_, error_code);
    sleep_until(get_monotonic_time() + one_millisecond);
  }
  handle_ = reinterpret_cast<std::intptr_t>(file);
}

DirectoryLock::~DirectoryLock() { CloseHandle(reinterpret_cast<HANDLE>(handle_)); }

void DirectoryLock::rename_durably(const std::string& source, const std::string& target) const {
  sync_file(source);
  if (!MoveFileExW(to_utf16(source).c_str(), to_utf16(target).c_str(),
                   MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
    throw_system_error(target, GetLastError());
}

}  // namespace lutin::detail
