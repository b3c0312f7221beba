// Saves under kills, resource limits and concurrent processes.
#ifndef _WIN32
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "lutin/error.hpp"
#include "lutin/random.hpp"
#include "runtime/app/loop_fixture.hpp"

namespace lutin::test {
namespace {

/// Runs `work` in a copy of this process, whose status is 1 if that throws an `Error`.
pid_t start_subprocess(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child != 0) return child;
  try {
    work();
  } catch (const Error&) {
    _exit(1);
  }
  _exit(0);
}

int wait_for_exit(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

std::string make_story(int chapter) { return std::string(20'000, static_cast<char>('a' + chapter % 26)); }

void save_next_chapter(const TemporaryDirectory& directory) {
  Saves saves(directory.path());
  const int chapter = saves.get<int>("chapter", 0) + 1;
  saves.set("chapter", chapter);
  saves.set("story", make_story(chapter));
  saves.write();
}

/// A write that fails after `inject_fault` must throw, and leave the directory as it was.
void expect_unchanged_after_fault(const std::function<void(const TemporaryDirectory&)>& inject_fault) {
  const TemporaryDirectory directory;
  save_next_chapter(directory);
  const std::string before = directory.read("save.json");
  const pid_t child = start_subprocess([&] {
    inject_fault(directory);
    save_next_chapter(directory);
  });
  EXPECT_EQ(wait_for_exit(child), 1);
  std::filesystem::permissions(directory.path(), std::filesystem::perms::owner_all);
  EXPECT_EQ(directory.read("save.json"), before);
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(directory.path())), 2)
      << "the save and its backup";
}

TEST(SaveSafety, SurvivesKillDuringWrite) {
  const TemporaryDirectory directory;
  save_next_chapter(directory);
  Random random(1);
  for (int kills = 0, reached = 1; kills < 1000; ++kills) {
    const pid_t child = start_subprocess([&] {
      for (;;) save_next_chapter(directory);
    });
    usleep(random.integer(0, 6000));
    kill(child, SIGKILL);
    ASSERT_EQ(wait_for_exit(child), -1);
    const Saves saves(directory.path());
    ASSERT_GE(saves.get<int>("chapter", 0), reached);
    reached = saves.get<int>("chapter", 0);
    ASSERT_EQ(saves.get<std::string>("story", ""), make_story(reached));
  }
}

TEST(SaveSafety, FullDiskLeavesSaveUnchanged) {
  expect_unchanged_after_fault([](const TemporaryDirectory& /*directory*/) {
    const rlimit limit{1000, 1000};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
  });
}

TEST(SaveSafety, ReadOnlyDirectoryLeavesSaveUnchanged) {
  expect_unchanged_after_fault([](const TemporaryDirectory& directory) {
    std::filesystem::permissions(directory.path(), std::filesystem::perms{0555});
    constexpr uid_t nobody = 65534;
    if (geteuid() == 0 && setuid(nobody) != 0) _exit(2);  // Root may write anywhere.
  });
}

TEST(SaveSafety, ConcurrentWritersLoseNothing) {
  const TemporaryDirectory directory;
  const auto writer = [&](const std::string& name) {
    return start_subprocess([&] {
      Saves saves(directory.path());
      for (int count = 0; count < 50; ++count) {
        saves.set(name + std::to_string(count), count);
        saves.write();
      }
    });
  };
  for (const pid_t child : {writer("one"), writer("two")}) EXPECT_EQ(wait_for_exit(child), 0);
  const Saves both(directory.path());
  EXPECT_EQ(both.all().size(), 100U);
}

}  // namespace
}  // namespace lutin::test
#endif
