// Runs games in child processes. The test process itself draws nothing, so it has no threads when it forks.
#pragma once

#include <gmock/gmock.h>
#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "runtime/app/loop_fixture.hpp"
#include "runtime/app/scripted_game.hpp"

namespace lutin::test {

/// The leader of a new process group, which is killed if it is still running at the end of the test.
class ChildProcess {
 public:
  /// `function` returns the exit status.
  explicit ChildProcess(const std::function<int()>& function);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// Signals the whole group, as a terminal does.
  void send_signal(int number) const;
  /// Returns the exit status, or the negated number of the signal that ended the process.
  int wait();

 private:
  pid_t pid_;
};

/// Replaces this process with a program from the PATH.
[[noreturn]] int execute(std::vector<std::string> arguments);
/// Polls `condition`, and fails the test after a timeout of a minute.
void wait_until(const std::function<bool()>& condition);

/// Children run in `directory_`, with their standard error in its file "errors" and their saves under "data".
class ProcessTest : public testing::Test {
 protected:
  [[nodiscard]] std::unique_ptr<ChildProcess> start(const std::function<int()>& function) const;
  [[nodiscard]] std::unique_ptr<ChildProcess> start_game(const Program& game,
                                                         const std::vector<std::string>& flags) const;
  void wait_for_text(const std::string& file_name, const std::string& text) const;

  TemporaryDirectory directory_;
  TemporaryDirectory temporary_directory_;  ///< The children's TMPDIR.
  std::string display_;                     ///< The children's DISPLAY.
};

}  // namespace lutin::test
