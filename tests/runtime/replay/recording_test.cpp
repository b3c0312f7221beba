// A recording holds every input of a run, and stays valid when the game changes in ways that do not affect it.
#include <gmock/gmock.h>

#include <lutin/audio.hpp>
#include <lutin/manual_app.hpp>
#include <lutin/testing.hpp>
#include <set>

#include "runtime/app/loop_fixture.hpp"
#include "runtime/app/scripted_game.hpp"

namespace lutin::test {
namespace {

using testing::HasSubstr;
using Flags = std::vector<std::string>;
using WindowKind = detail::WindowEvent::Kind;

class RecordingTest : public testing::Test {
 protected:
  Outcome record(const Program& game, Flags flags = {}) const {
    flags.insert(flags.end(), {"--ticks", "30", "--record", path_});
    Outcome outcome = run_headless(game, flags);
    EXPECT_EQ(outcome.errors, "");
    return outcome;
  }
  Outcome replay(const Program& game, Flags flags = {}) const {
    flags.insert(flags.end(), {"--replay", path_});
    return run_headless(game, flags);
  }

  TemporaryDirectory directory_;
  std::string path_ = directory_.path("run");
};

/// Publishes each of `names`, with a value that depends on the name and the tick.
Program make_watching_game(const std::vector<std::string>& names, int offset = 0) {
  const auto count = std::make_shared<int>(offset);
  return make_program({.update = [=](App&, const Tick&) { ++*count; },
                       .watch =
                           [=](App&, Watches& watch) {
                             for (const std::string& name : names) {
                               if (name != "late" || *count > 12) watch(name, *count * name.size());
                             }
                           }});
}

/// From tick 5 on, it adds a tunable with `default_speed` to its watch `x` in each tick.
template <int Id = 0>
Program make_late_tunable_game(int default_speed) {
  const auto x = std::make_shared<int>(0);
  return make_program<Id>({.update =
                               [=](App& app, const Tick& tick) {
                                 if (tick.number >= 5) *x += Tunable<int>(app, "speed", default_speed);
                               },
                           .watch = [=](App&, Watches& watch) { watch("x", *x); }});
}

TEST_F(RecordingTest, HoldsGameFlags) {
  const Program game = make_program({.watch =
                                         [](App& app, Watches& watch) {
                                           watch("level", app.flag("level").value_or("none"));
                                           watch("hard", app.flag("hard").has_value());
                                         }},
                                    {.flags = {{"level", "", "NAME"}, {"hard", ""}}});
  const Outcome recorded = record(game, {"--level", "cave #2", "--hard"});
  EXPECT_EQ(replay(game).report, recorded.report);
  EXPECT_THAT(replay(game, {"--level", "sea"}).errors, HasSubstr("diverges"));
}

TEST_F(RecordingTest, HoldsDefaultOfTunableDeclaredLater) {
  record(make_late_tunable_game(1));
  const Outcome replayed = replay(make_late_tunable_game(2));
  EXPECT_EQ(replayed.errors, "");
  EXPECT_EQ(replayed.watch["x"], Value(25));
}

TEST_F(RecordingTest, HoldsDefaultOfTunableInLaunchedGame) {
  const auto make_launcher = [](int default_speed) {
    return make_program({.update = [launched = make_late_tunable_game<1>(default_speed)](App& app, const Tick&) {
      app.launch(launched);
    }});
  };
  record(make_launcher(1));
  const Outcome replayed = replay(make_launcher(2));
  EXPECT_EQ(replayed.errors, "");
  EXPECT_EQ(replayed.watch["x"], Value(25));
}

TEST_F(RecordingTest, HoldsEachDefaultOfRedeclaredTunable) {
  std::vector<int> speeds;
  const auto make_game = [&](int factor) {
    speeds.clear();
    return make_program({.update = [&speeds, factor](App& app, const Tick& tick) {
      if (tick.number % 10 == 0) speeds.push_back(Tunable<int>(app, "speed", factor * static_cast<int>(tick.number)));
    }});
  };
  record(make_game(1));
  EXPECT_THAT(speeds, testing::ElementsAre(0, 10, 20));
  EXPECT_EQ(replay(make_game(3)).errors, "");
  EXPECT_THAT(speeds, testing::ElementsAre(0, 10, 20));
}

TEST_F(RecordingTest, RejectsConflictingTunables) {
  const Program game = make_program({.construct = [](App& app) {
    const Tunable<double> enemy(app, "speed", 40, 0, 100);
    const Tunable<double> player(app, "speed", 300, 0, 1000);
  }});
  EXPECT_THAT(run_headless(game, {"--ticks", "1"}).errors, HasSubstr("named 'speed'"));
}

TEST_F(RecordingTest, SurvivesRemovedTunable) {
  record(make_program({.construct = [](App& app) { static_cast<void>(Tunable<int>(app, "unused", 1)); }}));
  const Outcome replayed = replay(make_program({}));
  EXPECT_EQ(replayed.status, 0);
  EXPECT_THAT(replayed.errors, HasSubstr("no tunable 'unused'"));
  EXPECT_EQ(replay(make_program({}), {"--set", "unused=2"}).status, 2);
}

TEST_F(RecordingTest, SurvivesAddedAndReorderedWatches) {
  record(make_watching_game({"a", "b c", "late", "a"}));
  EXPECT_EQ(replay(make_watching_game({"added", "late", "b c", "a", "a"})).errors, "");
}

TEST_F(RecordingTest, DetectsDivergenceDespiteAddedWatch) {
  record(make_watching_game({"a"}));
  EXPECT_THAT(replay(make_watching_game({"a", "added"}, 1)).errors, HasSubstr("diverges"));
}

TEST_F(RecordingTest, NamesRemovedWatch) {
  record(make_watching_game({"a", "b"}));
  EXPECT_THAT(replay(make_watching_game({"a"})).errors, HasSubstr("the watch 'b' was not published"));
}

TEST_F(RecordingTest, AppRandomInDrawDoesNotAffectState) {
  std::set<double> numbers;
  const Program game =
      make_program({.draw = [&](App& app, Canvas&, const Frame&) { numbers.insert(app.random.uniform()); }});
  const Outcome recorded = record(game, {"--fps", "144"});
  EXPECT_EQ(std::ssize(numbers), recorded.frames);
  EXPECT_EQ(replay(game).state_hash, recorded.state_hash);
}

TEST_F(RecordingTest, HoldsWindowQueries) {
  std::string log;
  const Script script{.construct = [&](App& app) { log = app.label(Key::w) + to_fixed(app.fps()); },
                      .update =
                          [&](App& app, const Tick& tick) {
                            if (tick.number % 20 != 0) return;
                            log += app.clipboard();
                            app.set_clipboard("set" + std::to_string(tick.number));
                            log += app.clipboard();
                            app.set_full_screen(!app.full_screen());
                            log += app.full_screen() ? "+" : "-";
                            log += to_fixed(app.measured_fps());
                          },
                      .draw = [](App& app, Canvas&, const Frame&) { static_cast<void>(app.clipboard()); },
                      .watch = [&](App&, Watches& watch) { watch("log", log); }};
  FakeWindow window({16, 16});
  window.layout[Key::w] = U'z';
  window.hertz = 144;
  window.copied = "outside";
  LoopFixture fixture(make_program(script), {.outputs = {.record = path_}}, window);
  fixture.run(1);
  fixture.loop.simulation().finish_recording();
  const std::string recorded_log = log;
  EXPECT_THAT(recorded_log, testing::StartsWith("Z144outsideset0+144set0set20-"));
  EXPECT_EQ(replay(make_program(script)).errors, "");
  EXPECT_EQ(log, recorded_log);
}

TEST_F(RecordingTest, AudioPlayingFollowsTicks) {
  Voice voice;
  const Script script{.construct = [&](App& app) { voice = app.audio.play(Sound::tone(0.25, 440)); },
                      .watch = [&](App& app, Watches& watch) { watch("playing", app.audio.playing(voice)); }};
  EXPECT_EQ(run_headless(make_program(script), {}, "13 expect playing=true\n16 expect playing=false").errors, "");
}

TEST_F(RecordingTest, RestartResumesPausedAudioGroups) {
  Voice voice;
  const Script script{.construct = [&](App& app) { voice = app.audio.play(Sound::tone(0.1, 440)); },
                      .update =
                          [](App& app, const Tick& tick) {
                            if (tick.number > 0) return;
                            app.audio.set_paused("sounds", true);
                            app.restart();
                          },
                      .watch = [&](App& app, Watches& watch) { watch("playing", app.audio.playing(voice)); }};
  EXPECT_EQ(run_headless(make_program(script), {}, "2 expect playing=true\n20 expect playing=false").errors, "");
}

TEST_F(RecordingTest, MeasuredFpsFollowsSkippedFrames) {
  LoopFixture fixture(make_program({}));
  for (int frame = 0; frame < 20; ++frame) fixture.stall(0.1);
  EXPECT_EQ(fixture.game<Game>().app.fps(), 60);
  EXPECT_NEAR(fixture.game<Game>().app.measured_fps(), 10, 1e-6);
}

TEST_F(RecordingTest, ReplaysWhenTruncatedAtAnyByte) {
  const std::string input = "3 move 12.5 30\n8 text \"a b\"\n14 press PadSouth 1\n30 end";
  ASSERT_EQ(run_headless(make_watching_game({"a", "late"}), {"--record", path_}, input).status, 0);
  const std::string text = directory_.read("run");
  for (std::size_t size = text.find("3 move"); size < text.size(); ++size) {
    directory_.write("run", text.substr(0, size));
    const Outcome replayed = replay(make_watching_game({"a", "late"}));
    ASSERT_EQ(replayed.status, 0) << text.substr(0, size) << "\n" << replayed.errors;
  }
}

TEST_F(RecordingTest, LoadsRecordingLargerThanTheFileLimit) {
  const std::string line = "0 text \"" + std::string(1 << 10, 'x') + "\" #" + std::string(1 << 20, 'x') + "\n";
  {
    std::ofstream file(path_, std::ios::binary);
    file << "lutin-replay 1\n";
    for (std::size_t size = 0; size <= detail::max_file_size; size += line.size()) file << line;
    file << "1512000 end\n";
  }
  EXPECT_EQ(detail::load_replay(path_).length(), 7 * 3600 * 60);
}

TEST_F(RecordingTest, GameSeesCloseInItsLastTick) {
  const Script script{.update = [](App& app, const Tick& tick) {
    if (tick.input.close_requested()) app.saves.set("closed_at", tick.number);
  }};
  LoopFixture fixture(make_program(script, {.tick_rate = 1}));
  fixture.run(2.5);
  fixture.window.events.push_back({WindowKind::close});
  fixture.run(0.1);
  EXPECT_TRUE(fixture.loop.is_done());
  EXPECT_EQ(Saves(fixture.folder.path()).get<int>("closed_at"), fixture.ticks() - 1);
}

TEST_F(RecordingTest, HoldsPostponedCloseAndFocusChanges) {
  std::string log;
  const Script script{.construct = [&](App&) { log.clear(); },
                      .update =
                          [&](App& app, const Tick& tick) {
                            if (tick.input.focus_lost()) log += "blur ";
                            if (!tick.input.close_requested()) return;
                            if (!log.contains("close")) app.postpone_close();
                            log += tick.input.has_focus() ? "close " : "unfocused close ";
                          },
                      .watch = [&](App&, Watches& watch) { watch("log", log); }};
  LoopFixture fixture(make_program(script), {.outputs = {.record = path_}});
  for (const WindowKind kind :
       {WindowKind::focus_lost, WindowKind::close, WindowKind::focus_gained, WindowKind::close}) {
    EXPECT_FALSE(fixture.loop.is_done());
    fixture.window.events.push_back({kind});
    fixture.run(0.2);
  }
  EXPECT_TRUE(fixture.loop.is_done());
  fixture.loop.simulation().finish_recording();
  EXPECT_EQ(replay(make_program(script)).watch["log"], Value("blur unfocused close close "));
}

TEST_F(RecordingTest, CallsHooksBeforeUpdate) {
  struct HookedGame : Game {
    std::string log;
    void on_focus_lost() override { log += "blur "; }
    void on_close_requested() override { log += "close "; }
    void update(const Tick&) override { log += "update "; }
    void watch(Watches& watch) const override { watch("log", log); }
  };
  EXPECT_EQ(run_headless(program<HookedGame>({}), {}, "0 blur\n1 close\n9 end").watch["log"],
            Value("blur update close update "));
}

TEST_F(RecordingTest, IgnoresTruncatedLineThatStillParses) {
  const detail::Replay replay = detail::parse_replay("lutin-replay 1\nwatches\n2 move 1 1\n3 move 120.5 3", "run");
  EXPECT_EQ(replay.length(), 3);
  EXPECT_THAT(replay.warning, HasSubstr("run:4"));
}

TEST_F(RecordingTest, FrozenGameSeesClose) {
  bool has_seen_close = false;
  LoopFixture fixture(
      make_program({.update = [&](App&, const Tick& tick) { has_seen_close = tick.input.close_requested(); }}));
  fixture.tap(Key::f5);
  fixture.run(0.2);
  fixture.window.events.push_back({WindowKind::close});
  fixture.run(0.2);
  EXPECT_TRUE(has_seen_close);
  EXPECT_TRUE(fixture.loop.is_done());
}

TEST_F(RecordingTest, ManualAppCanPostponeClose) {
  directory_.write("run", "lutin-replay 1\n3 close\n6 close\n30 end");
  const char* const arguments[] = {"game", "--headless", "--replay", path_.c_str()};
  ManualApp app({.size = {8, 8}}, std::size(arguments), arguments);
  int pass_count = 0;
  for (; app.next_frame(); ++pass_count) {
    if (app.input.close_requested() && pass_count == 3) app.postpone_close();
  }
  EXPECT_EQ(pass_count, 7);
}

}  // namespace
}  // namespace lutin::test
