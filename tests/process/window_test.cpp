// Games in a real window, with their saves in the user's data directory.
#include "process/fixture.hpp"
#include "process/x_server.hpp"

namespace lutin::test {
namespace {

using testing::HasSubstr;

class WindowTest : public ProcessTest {
 protected:
  WindowTest() { display_ = server_.name(); }

  /// Runs a game that counts its runs in its save, and returns the count.
  int count_runs(Settings settings) {
    const Script script{.construct = [](App& app) {
      app.saves.set("count", app.saves.get<int>("count", 0) + 1);
      std::ofstream("count") << app.saves.get<int>("count", 0);
    }};
    EXPECT_EQ(start_game(make_program(script, std::move(settings)), {"--ticks=1"})->wait(), 0)
        << directory_.read("errors");
    return std::stoi(directory_.read("count"));
  }

  XServer server_;
};

TEST_F(WindowTest, RenamedGameKeepsItsSave) {
  EXPECT_EQ(count_runs({.title = "Pong"}), 1);
  EXPECT_EQ(count_runs({.title = "Pong 1.1"}), 2);
}

TEST_F(WindowTest, GamesWithOneTitleKeepSeparateSaves) {
  for (const int expected : {1, 2}) {
    EXPECT_EQ(count_runs({.title = "Pong", .id = "first"}), expected);
    EXPECT_EQ(count_runs({.title = "Pong", .id = "second"}), expected);
  }
}

TEST_F(WindowTest, AdoptsSaveFromTitleDirectory) {
  const std::string old_save = R"({"version": 1, "values": {"count": 40}})";
  std::filesystem::create_directories(directory_.path("data/lutin/Pong 1_0"));
  directory_.write("data/lutin/Pong 1_0/save.json", old_save);
  EXPECT_EQ(count_runs({.title = "Pong 1.0"}), 41);
  EXPECT_EQ(count_runs({.title = "Pong 1.1"}), 42);
  EXPECT_EQ(count_runs({.title = "Pong 2", .id = "Pong 1.0"}), 41);
  EXPECT_EQ(directory_.read("data/lutin/Pong 1_0/save.json"), old_save);
}

TEST_F(WindowTest, UntitledGameAdoptsSaveFromProgramDirectory) {
  Saves(directory_.path("data/lutin/process_tests")).set("count", 40);
  EXPECT_EQ(count_runs({}), 41);
}

TEST_F(WindowTest, GameCanPostponeCloseAndSaveOnTheNext) {
  const Script script{.update = [](App& app, const Tick& tick) {
    if (!tick.input.close_requested()) return;
    if (!app.saves.has("close_count")) app.postpone_close();
    app.saves.set("close_count", app.saves.get<int>("close_count", 0) + 1);
  }};
  const auto game = start_game(make_program(script, {.id = "pong"}), {"--record=a.replay"});
  wait_for_text("a.replay", "hash");
  server_.close_window();
  wait_for_text("data/lutin/games/pong/save.json", "\"close_count\": 1");
  server_.close_window();
  EXPECT_EQ(game->wait(), 0);
  EXPECT_THAT(directory_.read("data/lutin/games/pong/save.json"), HasSubstr("\"close_count\": 2"));
}

TEST_F(WindowTest, FocusChangesReachTheRecording) {
  const auto game = start_game(make_program({}), {"--record=a.replay"});
  wait_for_text("a.replay", "hash");
  server_.set_window_focus(true);
  const std::size_t size = directory_.read("a.replay").size();
  wait_until([&] { return directory_.read("a.replay").size() > size + 30; });
  server_.set_window_focus(false);
  wait_for_text("a.replay", " blur\n");
  server_.set_window_focus(true);
  wait_for_text("a.replay", " focus\n");
  server_.close_window();
  EXPECT_EQ(game->wait(), 0);
}

TEST_F(WindowTest, ResizingDownAndBackLeavesNoBlur) {
  const Script script{.draw = [](App&, Canvas& canvas, const Frame& frame) {
    if (frame.number > 0) return;
    canvas.clear("black");
    canvas.set_fill_style("white");
    for (int y = 0; y < 120; y += 2) canvas.fill_rect(0, y, 120, 1);
  }};
  const auto game = start_game(make_program(script, {.size = {120, 120}}), {"--record=a.replay"});
  const auto wait_for_frames = [&] {
    const std::size_t size = directory_.read("a.replay").size();
    wait_until([&] { return directory_.read("a.replay").size() > size + 30; });
  };
  wait_for_text("a.replay", "hash");
  wait_for_frames();
  const ImageData before = server_.read_window_pixels();
  ASSERT_NE(before.at(5, 0), before.at(5, 1));
  for (const int height : {117, 110, 103, 110, 117, 120}) {
    server_.resize_window({120, height});
    wait_for_frames();
  }
  EXPECT_EQ(server_.read_window_pixels(), before);
}

}  // namespace
}  // namespace lutin::test
