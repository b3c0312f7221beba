#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "system/platform/system.hpp"

namespace lutin::detail {

/// An exclusive lock, among all processes and threads, for writing files in a directory. The system releases it if the
/// process dies. Every function throws Error on failure.
class DirectoryLock {
 public:
  /// The kind of failure that written data survives.
  enum class Durability : std::uint8_t { process_exit, power_failure };

  explicit DirectoryLock(std::string_view directory);
  DirectoryLock(const DirectoryLock&) = delete;
  DirectoryLock& operator=(const DirectoryLock&) = delete;
  ~DirectoryLock();

  /// Atomically replaces the content of the file `name`.
  void replace(std::string_view name, std::string_view content,
               Durability durability = Durability::power_failure) const;
  /// Appends to the file `name`, with the durability `process_exit`. A failure may leave a prefix of `content`.
  void append(std::string_view name, std::string_view content) const;

 private:
  /// Without a timeout, a process that is stopped in a debugger while it holds the lock would block this one.
  static constexpr Nanoseconds timeout = 2 * one_second;

  void rename_durably(const std::string& source, const std::string& target) const;

  std::string directory_;
#ifndef __EMSCRIPTEN__
  std::intptr_t handle_;
#endif
};

}  // namespace lutin::detail
