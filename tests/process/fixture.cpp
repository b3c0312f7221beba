#include "process/fixture.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace lutin::test {
namespace {

pid_t fork_with_flushed_streams() {
  std::fflush(nullptr);
  const pid_t pid = fork();
  if (pid < 0) throw Error("fork failed");
  return pid;
}

}  // namespace

ChildProcess::ChildProcess(const std::function<int()>& function) : pid_(fork_with_flushed_streams()) {
  setpgid(pid_, 0);  // In both processes, so that the group exists whichever runs first.
  if (pid_ != 0) return;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::signal(number, SIG_DFL);
  // `noexcept` keeps an exception from reaching the test framework's copy in this process.
  [&]() noexcept { _exit(function()); }();
}

ChildProcess::~ChildProcess() {
  if (pid_ == 0) return;
  send_signal(SIGKILL);
  wait();
}

void ChildProcess::send_signal(int number) const {
  if (pid_ > 0) kill(-pid_, number);
}

int ChildProcess::wait() {
  int status = 0;
  wait_until([&] { return waitpid(pid_, &status, WNOHANG) != 0; });
  if (testing::Test::HasFatalFailure()) send_signal(SIGKILL);
  pid_ = 0;
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

int execute(std::vector<std::string> arguments) {
  std::vector<char*> pointers(arguments.size() + 1);
  std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
  execvp(pointers[0], pointers.data());
  _exit(127);
}

void wait_until(const std::function<bool()>& condition) {
  const Nanoseconds deadline = detail::get_monotonic_time() + 60 * one_second;
  while (!condition()) {
    ASSERT_LT(detail::get_monotonic_time(), deadline) << "timeout";
    usleep(2000);
  }
}

std::unique_ptr<ChildProcess> ProcessTest::start(const std::function<int()>& function) const {
  return std::make_unique<ChildProcess>([&] {
    std::filesystem::current_path(directory_.path());
    if (std::freopen("errors", "w", stderr) == nullptr) return 126;
    setenv("TMPDIR", temporary_directory_.path().c_str(), 1);
    setenv("XDG_DATA_HOME", directory_.path("data").c_str(), 1);
    setenv("DISPLAY", display_.c_str(), 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    return function();
  });
}

std::unique_ptr<ChildProcess> ProcessTest::start_game(const Program& game,
                                                      const std::vector<std::string>& flags) const {
  std::vector<const char*> arguments = {"game", "--renderer", "cpu"};
  for (const std::string& flag : flags) arguments.push_back(flag.c_str());
  return start([&] { return run(game, static_cast<int>(arguments.size()), arguments.data()); });
}

void ProcessTest::wait_for_text(const std::string& file_name, const std::string& text) const {
  wait_until([&] { return directory_.read(file_name).contains(text); });
}

}  // namespace lutin::test
