// Operating system services other than the window. Failures throw Error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lutin::detail {

using Nanoseconds = std::int64_t;
inline constexpr Nanoseconds one_millisecond = 1'000'000;
inline constexpr Nanoseconds one_second = 1'000'000'000;

#ifdef __EMSCRIPTEN__
inline constexpr bool in_browser = true;
#else
inline constexpr bool in_browser = false;
#endif

/// Returns the time of a monotonic clock.
[[nodiscard]] Nanoseconds get_monotonic_time();
void sleep_until(Nanoseconds time);
[[nodiscard]] std::uint32_t generate_random_seed();

/// Returns the path of the executable, with symbolic links resolved.
[[nodiscard]] std::string get_executable_path();
/// Returns the per-user directory for application data.
[[nodiscard]] std::string get_user_data_directory();

/// Returns false only if there is certainly no GPU driver.
[[nodiscard]] bool may_have_gpu();

/// A child process. The program is looked up in PATH, and no shell parses the arguments.
class Process {
 public:
  enum class Input : std::uint8_t { inherited, piped };

  /// Whether Ctrl-C and a hangup of the terminal, which go to a whole process group, reach the process too.
  enum class Group : std::uint8_t { inherited, separate };

  /// `arguments[0]` is the program name.
  explicit Process(std::vector<std::string> arguments, Input input = Input::inherited, Group group = Group::inherited);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { (void)finish(); }

  /// Writes `bytes` to the child's stdin. Returns false if the child has closed it.
  [[nodiscard]] bool write(std::span<const std::byte> bytes) const;
  /// Closes the child's stdin, waits for it to exit, and returns whether its exit status is 0.
  [[nodiscard]] bool finish();

 private:
  std::intptr_t child_ = 0;
  std::intptr_t input_ = -1;
};

[[nodiscard]] bool directory_exists(std::string_view path);
/// Returns false only if `path` certainly does not exist.
[[nodiscard]] bool may_exist(std::string_view path);
[[nodiscard]] bool is_same_file(std::string_view first, std::string_view second);

}  // namespace lutin::detail
