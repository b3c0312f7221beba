// However a run ends, its outputs and saves are complete.
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <lutin/manual_app.hpp>

#include "process/fixture.hpp"
#include "process/x_server.hpp"

namespace lutin::test {
namespace {

using testing::HasSubstr;

/// A signal's number, or one of these.
constexpr int by_exception = -1;
constexpr int by_failed_expectation = -2;

class TerminationTest : public ProcessTest, public testing::WithParamInterface<std::tuple<bool, int>> {};

TEST_P(TerminationTest, CompletesEveryOutput) {
  const auto [has_window, cause] = GetParam();
  std::optional<XServer> server;
  if (has_window) display_ = server.emplace().name();
  std::vector<std::string> flags = {"--ticks=1000000000", "--video=a.mp4",     "--gif=a.gif",  "--screenshot=a.png",
                                    "--report=a.json",    "--record=a.replay", "--saves=saves"};
  if (!has_window) flags.emplace_back("--headless");
  directory_.write("in.replay", "lutin-replay 1\n12 expect missing=1\n");
  if (cause == by_failed_expectation) flags.emplace_back("--replay=in.replay");
  const Script script{.update =
                          [cause](App&, const Tick& tick) {
                            if (cause == by_exception && tick.number == 12) throw 42;
                          },
                      .destroy = [](App& app) { app.saves.set("was_destroyed", true); }};
  const auto game = start_game(make_program(script), flags);
  if (cause > 0) {
    wait_for_text("a.replay", "9 hash");
    game->send_signal(cause);
  }
  const int signal_status = has_window ? 0 : 128 + cause;
  EXPECT_EQ(game->wait(), cause > 0 ? signal_status : 1) << directory_.read("errors");
  if (cause < 0) {
    EXPECT_THAT(directory_.read("errors"), HasSubstr("tick 12"));
  }
  EXPECT_TRUE(directory_.read("a.mp4").contains("moov"));
  EXPECT_TRUE(directory_.read("a.gif").ends_with(std::string("\0;", 2)));
  EXPECT_TRUE(directory_.read("a.png").contains("IEND"));
  EXPECT_THAT(directory_.read("a.json"), HasSubstr("state_hash"));
  EXPECT_TRUE(directory_.read("a.replay").ends_with(" end\n"));
  EXPECT_THAT(directory_.read("saves/save.json"), HasSubstr("was_destroyed"));
  EXPECT_TRUE(std::filesystem::is_empty(temporary_directory_.path()));
}

INSTANTIATE_TEST_SUITE_P(Causes, TerminationTest,
                         testing::Combine(testing::Bool(), testing::Values(SIGINT, SIGTERM, SIGHUP, by_exception,
                                                                           by_failed_expectation)));

TEST_F(ProcessTest, SecondInterruptEndsStuckGame) {
  const Script script{.update = [](App&, const Tick&) {
    std::ofstream("state") << "stuck";
    for (;;) pause();
  }};
  const auto game = start_game(make_program(script), {"--headless", "--ticks=9"});
  wait_for_text("state", "stuck");
  for (int count = 0; count < 3; ++count) {
    game->send_signal(SIGINT);
    usleep(200'000);
  }
  EXPECT_EQ(game->wait(), -SIGINT);
}

TEST_F(ProcessTest, SignalCannotBePostponed) {
  const auto game = start_game(make_program({.update = [](App& app, const Tick&) { app.postpone_close(); }}),
                               {"--headless", "--ticks=1000000000", "--record=a.replay"});
  wait_for_text("a.replay", "9 hash");
  game->send_signal(SIGTERM);
  EXPECT_EQ(game->wait(), 128 + SIGTERM);
}

TEST_F(ProcessTest, UncaughtExceptionInManualLoopCompletesOutputs) {
  const auto game = start([] {
    // An exception that leaves a thread's function is uncaught, as one that leaves `main` is.
    std::thread([] {
      const char* const arguments[] = {"game", "--headless", "--ticks=99", "--report=a.json"};
      ManualApp app({.size = {8, 8}}, std::size(arguments), arguments);
      while (app.next_frame()) {
        if (app.tick().number == 7) throw Error("failure");
      }
    }).join();
    return 0;
  });
  EXPECT_EQ(game->wait(), 1);
  EXPECT_THAT(directory_.read("errors"), HasSubstr("tick 7: failure"));
  EXPECT_THAT(directory_.read("a.json"), HasSubstr("\"ticks\": 7"));
}

TEST_F(ProcessTest, RecordingReproducesCrash) {
  const Program game = make_program({.update = [](App&, const Tick& tick) {
    if (tick.number == 57) raise(SIGKILL);
  }});
  EXPECT_EQ(start_game(game, {"--headless", "--ticks=99", "--record=a.replay"})->wait(), -SIGKILL);
  EXPECT_EQ(start_game(game, {"--headless", "--replay=a.replay"})->wait(), -SIGKILL);
}

TEST_F(ProcessTest, PathsIgnoreLaterChangeOfWorkingDirectory) {
  std::filesystem::create_directory(directory_.path("other"));
  const Script script{.construct = [](App& app) {
    std::filesystem::current_path("other");
    app.saves.set("gold", 4);
  }};
  EXPECT_EQ(start_game(make_program(script), {"--headless", "--ticks=2", "--saves=saves", "--report=a.json"})->wait(),
            0);
  EXPECT_TRUE(std::filesystem::is_empty(directory_.path("other")));
}

TEST_F(ProcessTest, FailedWriteKeepsEarlierOutputs) {
  const std::vector<std::string> flags = {"--headless", "--ticks=2", "--screenshot=a.png", "--gif=a.gif",
                                          "--report=a.json"};
  ASSERT_EQ(start_game(make_program({}), flags)->wait(), 0);
  const std::string before = directory_.read("a.png") + directory_.read("a.gif") + directory_.read("a.json");
  const Script script{.construct = [](App&) {
    const rlimit limit{0, 0};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
  }};
  EXPECT_EQ(start_game(make_program(script), flags)->wait(), 1);
  EXPECT_EQ(directory_.read("a.png") + directory_.read("a.gif") + directory_.read("a.json"), before);
}

TEST_F(ProcessTest, WritesThroughSymbolicLinks) {
  directory_.write("target.json", R"({"version": 1, "values": {}})");
  directory_.write("target.gif", "");
  std::filesystem::create_symlink("target.json", directory_.path("save.json"));
  std::filesystem::create_symlink("target.gif", directory_.path("a.gif"));
  const Program game = make_program({.construct = [](App& app) { app.saves.set("gold", 4); }});
  EXPECT_EQ(start_game(game, {"--headless", "--ticks=2", "--saves=.", "--gif=a.gif"})->wait(), 0);
  EXPECT_THAT(directory_.read("target.json"), HasSubstr("gold"));
  EXPECT_TRUE(directory_.read("target.gif").starts_with("GIF"));
}

TEST_F(ProcessTest, CallOfExitWritesSaves) {
  const Script script{.update = [](App& app, const Tick&) {
    app.saves.set("gold", 4);
    std::exit(0);
  }};
  EXPECT_EQ(start_game(make_program(script), {"--headless", "--ticks=9", "--saves=saves"})->wait(), 0);
  EXPECT_EQ(Saves(directory_.path("saves")).get<int>("gold"), 4);
}

TEST_F(ProcessTest, SignalsAtRandomMomentsLoseNoCompletedSave) {
  // Each tick saves `count` and a text that depends on it. The next tick publishes that this save is complete.
  void* memory = mmap(nullptr, sizeof(std::atomic<int>), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  auto& completed_count = *new (memory) std::atomic<int>(0);
  const auto make_text = [](int count) { return std::string(2000, static_cast<char>('a' + count % 26)); };
  const Script script{.update = [&](App& app, const Tick&) {
    completed_count = app.saves.get<int>("count", 0);
    app.saves.set("count", completed_count + 1);
    app.saves.set("text", make_text(completed_count + 1));
  }};
  Random random(17);
  for (int round = 0; round < 150; ++round) {
    const int previous_count = completed_count;
    const auto game = start_game(make_program(script), {"--headless", "--ticks=1000000000", "--saves=saves"});
    if (round % 5 != 4) wait_until([&] { return completed_count > previous_count + 1; });
    usleep(random.integer(0, 15'000));
    game->send_signal(random.pick({SIGKILL, SIGKILL, SIGKILL, SIGINT, SIGTERM, SIGHUP}));
    game->wait();
    ASSERT_EQ(directory_.read("errors"), "");
    const Saves saves(directory_.path("saves"));
    const int count = saves.get<int>("count", 0);
    ASSERT_GE(count, std::max(previous_count, completed_count.load()));
    ASSERT_EQ(saves.get<std::string>("text", ""), make_text(count));
    ASSERT_EQ(saves.recovery_message(), "");
  }
  munmap(memory, sizeof(std::atomic<int>));
}

TEST_F(ProcessTest, ConcurrentGamesKeepEachOthersValues) {
  const auto start_writer = [&](const std::string& prefix) {
    const Script script{
        .update = [=](App& app, const Tick& tick) { app.saves.set(prefix + std::to_string(tick.number), 1); }};
    return start_game(make_program(script), {"--headless", "--ticks=1000", "--saves=saves"});
  };
  for (const auto& game : {start_writer("a"), start_writer("b"), start_writer("c")}) EXPECT_EQ(game->wait(), 0);
  EXPECT_EQ(Saves(directory_.path("saves")).all().size(), 3000U);
}

TEST_F(ProcessTest, RenderCommandKeepsItsInputs) {
  const std::string map = R"(<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
      <imagelayer name="sky"><image source="sky.png"/></imagelayer></map>)";
  directory_.write("a.tmx", map);
  ASSERT_EQ(start_game(make_program({}), {"--headless", "--ticks=1", "--screenshot=sky.png"})->wait(), 0);
  const auto render = [&](const char* output) {
    return start([&] { return execute({LUTIN_COMMAND, "render", "a.tmx", "-o", output}); })->wait();
  };
  for (const char* output : {"a.tmx", "./sky.png"}) {
    const std::string before = directory_.read(output);
    EXPECT_EQ(render(output), 1);
    EXPECT_THAT(directory_.read("errors"), HasSubstr("is not replaced"));
    EXPECT_EQ(directory_.read(output), before);
  }
  for (int count = 0; count < 2; ++count) EXPECT_EQ(render("out.png"), 0);
}

}  // namespace
}  // namespace lutin::test
