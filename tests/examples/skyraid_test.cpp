#include <gmock/gmock.h>

#include <gallery.hpp>
#include <skyraid/flight_scene.hpp>

#include "allocations.hpp"
#include "examples/game_checks.hpp"

namespace lutin::test {
namespace {

constexpr const char* victory_path = "../../examples/skyraid/victory.replay";

Outcome run_game(const std::string& replay, std::vector<std::string> flags = {}) {
  flags.insert(flags.end(), {"--fps", "0.01"});
  Outcome outcome = run_headless(skyraid(), flags, replay);
  EXPECT_EQ(outcome.errors, "");
  return outcome;
}

/// Returns replay lines that press and release each of `codes` in consecutive ticks, starting at `tick`.
std::string make_tap_events(int tick, std::initializer_list<const char*> codes) {
  std::string lines;
  for (const char* code : codes) {
    const std::string line_prefix = "\n" + std::to_string(tick++);
    lines.append(line_prefix).append(" press ").append(code).append(line_prefix).append(" release ").append(code);
  }
  return lines + "\n";
}

// Regenerates victory.replay from the autopilot's key presses. After a change to the game, run it from tests/examples
// with --gtest_also_run_disabled_tests.
TEST(Skyraid, DISABLED_RecordVictoryReplay) {
  const TemporaryDirectory folder;
  LoopFixture fixture(skyraid(), {.fps = 0.01, .outputs = {.record = folder.path("run")}});
  fixture.tap(Key::enter);
  fixture.run(1);
  while (const auto* flight_scene =
             dynamic_cast<const raid::FlightScene*>(fixture.game<raid::Skyraid>().scenes.top())) {
    const raid::PlayerCommand command = raid::compute_autopilot_command(flight_scene->world);
    const std::pair<Key, bool> keys[] = {{Key::arrow_left, command.direction.x < 0},
                                         {Key::arrow_right, command.direction.x > 0},
                                         {Key::arrow_up, command.direction.y < 0},
                                         {Key::arrow_down, command.direction.y > 0},
                                         {Key::shift_left, command.slow},
                                         {Key::space, command.fire},
                                         {Key::x, command.bomb}};
    for (const auto& [key, is_down] : keys)
      fixture.send({.kind = is_down ? Kind::key_press : Kind::key_release, .key = key});
    fixture.run(0.1);
  }
  fixture.run(2);
  fixture.loop.simulation().finish_recording();
  ASSERT_EQ(fixture.watch("scene"), Value("victory"));
  std::istringstream lines(folder.read("run"));
  std::ofstream out(victory_path);
  int hash_count = 0;
  for (std::string line; std::getline(lines, line);) {
    if (!line.contains(" hash ") || ++hash_count % 100 == 0) out << line << "\n";
  }
}

TEST(Skyraid, VictoryReplayWinsAtAnyFrameRate) {
  const Outcome outcome = run_at_multiple_frame_rates(skyraid(), victory_path);
  EXPECT_EQ(outcome.watch["scene"], Value("victory"));
  EXPECT_EQ(outcome.watch["wave"], Value(7));
}

TEST(Skyraid, SurvivesTenMinutesOfRandomInput) {
  EXPECT_THAT(run_with_random_input(skyraid(), 1), testing::IsSupersetOf({"title", "flight", "pause", "options"}));
}

TEST(Skyraid, DoesNotAllocateWithTenThousandBullets) {
  LoopFixture fixture(skyraid(), {.fps = 0.01, .assignments = {{"wave", "7"}, {"autopilot", "true"}}});
  fixture.window.keeps_pictures = false;
  fixture.tap(Key::enter);
  fixture.run(1);
  while (fixture["bullets"] < 10'000 && fixture.watch("scene") == Value("flight")) fixture.run(0.5);
  fixture.run(3);
  fixture.game<Game>().app.set_fps(60);
  fixture.run(1);
  EXPECT_GE(fixture["bullets"], 10'000);
  const std::int64_t before = get_allocation_count();
  fixture.run(1);
  EXPECT_EQ(get_allocation_count(), before);
}

TEST(Skyraid, QuitsOnlyOnEscapeInTitleScene) {
  EXPECT_EQ(run_game("5 press Escape\n99 end").ticks, 6);
  EXPECT_EQ(run_game("5 press PadEast\n99 end").ticks, 99);
}

TEST(Skyraid, EscapeTogglesPauseMenu) {
  const std::string paused = make_tap_events(0, {"Enter"}) + make_tap_events(60, {"Escape"});
  EXPECT_EQ(run_game(paused + "99 end").watch["scene"], Value("pause"));
  EXPECT_EQ(run_game(paused + make_tap_events(70, {"Escape"}) + "99 end").watch["scene"], Value("flight"));
  EXPECT_EQ(run_game(paused + make_tap_events(70, {"ArrowUp", "Enter"}) + "199 end").watch["scene"], Value("title"));
}

constexpr const char* gamepad_replay = "0 press PadSouth\n40 axis LeftX 1\n70 disconnect\n99 end";

TEST(Skyraid, PausesOnGamepadDisconnect) { EXPECT_EQ(run_game(gamepad_replay).watch["scene"], Value("pause")); }

TEST(Skyraid, AcceptsGamepadInput) {
  EXPECT_NEAR(run_game(gamepad_replay).watch["player.x"].number(), 200 + 200, 1e-6);
}

TEST(Skyraid, AcceptsTouchInput) {
  EXPECT_NEAR(run_game("0 press Enter\n40 touch 1 500 300\n41 touch 1 530 300\n50 end").watch["player.x"].number(), 230,
              1e-6);
}

TEST(Skyraid, PersistsOptionsMenuChanges) {
  const TemporaryDirectory folder;
  const std::vector<std::string> saves = {"--saves", folder.path()};
  run_game(make_tap_events(0, {"ArrowUp", "Enter", "ArrowLeft", "ArrowUp", "ArrowUp", "Enter", "Enter", "KeyI"}),
           saves);
  EXPECT_EQ(Saves(folder.path()).get<double>("options.music", 0.0), 0.95);
  EXPECT_LT(run_game("0 press Enter\n40 press KeyI\n50 end", saves).watch["player.y"].number(), 300);
  EXPECT_EQ(run_game("0 press Enter\n40 press ArrowUp\n50 end", saves).watch["player.y"].number(), 330);
}

const std::string game_over_replay =
    "set wave=7\n0 press Enter\n1 release Enter\n1 press ArrowRight\n2 press Space\n140 release ArrowRight\n";

/// Returns the pilot names of the saved high scores, in descending order of points.
std::vector<std::string> read_pilots(const TemporaryDirectory& directory) {
  const Saves saves(directory.path());
  std::multimap<int, std::string, std::greater<>> pilots;
  for (const auto& [name, value] : saves.all()) {
    if (name.ends_with(".pilot"))
      pilots.emplace(saves.get<int>(name.substr(0, name.rfind('.')) + ".points", 0), value.text());
  }
  std::vector<std::string> names;
  for (const auto& [points, pilot] : pilots) names.push_back(pilot);
  return names;
}

TEST(Skyraid, InsertsHighScoreInOrder) {
  const TemporaryDirectory folder;
  folder.write("save.json", R"({"version": 1, "values": {"scores.1.pilot": "A", "scores.1.points": 9000000,
                                                         "scores.2.pilot": "B", "scores.2.points": 1}})");
  EXPECT_EQ(run_game(game_over_replay + "2000 end").watch["scene"], Value("game over"));
  const Outcome outcome =
      run_game(game_over_replay + "2000 text Zoë\n2001 press Enter\n2099 end", {"--saves", folder.path()});
  EXPECT_EQ(outcome.watch["scene"], Value("scores"));
  EXPECT_EQ(read_pilots(folder), (std::vector<std::string>{"A", "Zoë", "B"}));
}

TEST(Skyraid, MergesHighScoresOfConcurrentInstances) {
  const TemporaryDirectory folder;
  // With the `saves` line, each run starts from an empty table, like two instances that were started together.
  for (const char* pilot : {"Ann", "Bo"})
    run_game("saves 1\n" + game_over_replay + "2000 text " + pilot + "\n2001 press Enter\n2002 end",
             {"--saves", folder.path()});
  EXPECT_EQ(read_pilots(folder), (std::vector<std::string>{"Ann", "Bo"}));
}

}  // namespace
}  // namespace lutin::test
