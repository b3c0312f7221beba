// When saved values are written, where they are kept, and how they are recovered.
#include <gmock/gmock.h>

#include <lutin/manual_app.hpp>
#include <lutin/testing.hpp>
#include <set>

#include "runtime/app/loop_fixture.hpp"
#include "runtime/app/scripted_game.hpp"
#include "runtime/storage/save_files.hpp"
#include "runtime/storage/save_location.hpp"
#include "system/platform/directory_lock.hpp"

namespace lutin::test {
namespace {

using testing::HasSubstr;

class SaveTest : public testing::Test {
 protected:
  Outcome run_game(const Program& game, std::string_view replay = {}) const {
    return run_headless(game, {"--ticks", "3", "--saves", directory_.path()}, replay);
  }
  [[nodiscard]] int read_integer(std::string_view name, int version = 1) const {
    return Saves(directory_.path(), version).get<int>(name, -1);
  }
  void write_integer(std::string_view name, int value) const { Saves(directory_.path()).set(name, value); }

  TemporaryDirectory directory_;
};

Script set_in_update(const std::string& name, int value) {
  return {.update = [=](App& app, const Tick&) { app.saves.set(name, value); }};
}

/// Polls for a background job, which takes real time.
void run_until(LoopFixture& fixture, const std::function<bool()>& condition) {
  for (int attempt = 0; attempt < 6000 && !condition(); ++attempt) {
    fixture.run(0.02);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  ASSERT_TRUE(condition());
}

TEST_F(SaveTest, DestructorWritesPendingChanges) {
  write_integer("gold", 7);
  EXPECT_EQ(read_integer("gold"), 7);
}

TEST_F(SaveTest, MoveAssignmentWritesTheChangesOfItsTarget) {
  Saves saves(directory_.path());
  saves.set("gold", 7);
  saves = Saves();
  EXPECT_EQ(read_integer("gold"), 7);
}

TEST_F(SaveTest, WritesValueSetInGameDestructor) {
  EXPECT_EQ(run_game(make_program({.destroy = [](App& app) { app.saves.set("gold", 5); }})).status, 0);
  EXPECT_THAT(directory_.read("save.json"), HasSubstr("\"gold\": 5"));
}

TEST_F(SaveTest, WritesValueSetAfterManualLoop) {
  const std::string path = directory_.path();
  const char* const arguments[] = {"game", "--headless", "--ticks", "2", "--saves", path.c_str()};
  {
    ManualApp app({.size = {8, 8}}, std::size(arguments), arguments);
    while (app.next_frame()) app.saves.set("gold", 1);
    app.saves.set("gold", 9);
  }
  EXPECT_EQ(read_integer("gold"), 9);
}

TEST_F(SaveTest, RollsBackOnlyTheTickThatThrows) {
  const Outcome outcome = run_game(make_program({.update = [](App& app, const Tick& tick) {
    app.saves.set("tick", tick.number);
    if (tick.number == 2) throw Error("failure");
  }}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(read_integer("tick"), 1);
}

TEST_F(SaveTest, FailsTheRunIfTheLastWriteFails) {
  const Outcome outcome = run_game(make_program({.destroy = [&](App& app) {
    std::filesystem::create_directory(directory_.path("save.json"));
    app.saves.set("gold", 5);
  }}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("cannot save"));
}

TEST_F(SaveTest, RejectsValueOutsideTheRequestedType) {
  Saves saves;
  saves.set("large", 5'000'000'000LL);
  saves.set("negative", -1);
  saves.set("huge", 1e300);
  EXPECT_THROW(static_cast<void>(saves.get<int>("large")), Error);
  EXPECT_THROW(static_cast<void>(saves.get<unsigned>("negative")), Error);
  EXPECT_THROW(static_cast<void>(saves.get<Key>("large")), Error);
  EXPECT_THROW(static_cast<void>(saves.get<float>("huge")), Error);
  EXPECT_EQ(saves.get<std::int64_t>("large"), 5'000'000'000LL);
}

TEST_F(SaveTest, RecoversDamagedFileFromBackup) {
  for (const std::string damage : {"", "{\"version\": 1, \"val", "[]", R"({"version": 1, "values": {"a": [1]}})"}) {
    std::filesystem::remove_all(directory_.path());
    write_integer("gold", 3);
    write_integer("gold", 7);
    directory_.write("save.json", damage);
    const Outcome outcome = run_game(
        make_program({.watch = [](App& app, Watches& watch) { watch("gold", app.saves.get<int>("gold", 0)); }}));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.watch["gold"], Value(7));
    EXPECT_THAT(outcome.errors, HasSubstr("The last good copy was loaded"));
    EXPECT_TRUE(std::filesystem::exists(directory_.path("save.json.damaged-1")));
    EXPECT_EQ(directory_.read("save.json.damaged-1"), damage);
    EXPECT_EQ(Saves(directory_.path()).recovery_message(), "");
  }
}

TEST_F(SaveTest, StartsNewSaveAndKeepsDamagedFileWithoutBackup) {
  directory_.write("save.json", "{\"vers");
  EXPECT_THROW(Saves(directory_.path()), Error);
  EXPECT_THAT(run_game(make_program(set_in_update("gold", 1))).errors, HasSubstr("A new save was started"));
  EXPECT_EQ(directory_.read("save.json.damaged-1"), "{\"vers");
  EXPECT_EQ(read_integer("gold"), 1);
}

TEST_F(SaveTest, KeepsDamagedBackup) {
  directory_.write("save.json", "");
  directory_.write("save.json.backup", R"({"version": 1, "values": {"gold": 7,}})");
  EXPECT_EQ(run_game(make_program({})).status, 0);
  EXPECT_THAT(directory_.read("save.json.backup.damaged-1"), HasSubstr("gold"));
}

TEST_F(SaveTest, DoesNotRestoreDeletedSaveFromBackup) {
  write_integer("gold", 3);
  std::filesystem::remove(directory_.path("save.json"));
  EXPECT_EQ(read_integer("gold"), -1);
}

TEST_F(SaveTest, ShowsRecoveryInTheWindowForAWhile) {
  directory_.write("save.json", "");
  LoopFixture fixture(make_program({}, {.size = {320, 180}}), {.saves = directory_.path()});
  fixture.run(1);
  EXPECT_NE(fixture.window.picture.data().at(1, 1), Color("black"));
  EXPECT_EQ(fixture.loop.take_screenshot().data().at(1, 1), Color("black"));
  fixture.run(10);
  EXPECT_NE(fixture.window.picture.data().at(1, 1), Color(140, 28, 28));
}

TEST_F(SaveTest, ShowsFailedWriteInTheWindowAtOnce) {
  LoopFixture fixture(make_program(set_in_update("gold", 1), {.size = {320, 180}}),
                      {.saves = directory_.path("saves")});
  directory_.write("saves", "a file, not a directory");
  fixture.run(0.02);
  EXPECT_EQ(fixture.window.picture.data().at(1, 1), Color(140, 28, 28));
}

TEST_F(SaveTest, IgnoresInterruptedJournalRecord) {
  detail::append_to_journal(directory_.path(), {{"gold", 1}}, 1);
  std::ofstream(directory_.path("journal/changes.jsonl"), std::ios::app) << "\n{\"values\":{\"gold\":2";
  detail::append_to_journal(directory_.path(), {{"level", 4}}, 1);
  EXPECT_EQ(read_integer("gold"), 1);
  EXPECT_EQ(read_integer("level"), 4);
}

TEST_F(SaveTest, TickAppendsOnlyItsOwnChanges) {
  Saves saves(directory_.path());
  for (int index = 0; index < 2000; ++index) saves.set("chest." + std::to_string(index), index);
  saves.write();
  // While the directory is locked there is no checkpoint, so the journal holds all that the ticks have written.
  std::optional<detail::DirectoryLock> lock(std::in_place, directory_.path());
  LoopFixture fixture(make_program({.update = [](App& app, const Tick& tick) { app.saves.set("tick", tick.number); }}),
                      {.saves = directory_.path()});
  fixture.run(0.5);
  EXPECT_LT(directory_.read("journal/changes.jsonl").size(), 30U * 50);
  EXPECT_EQ(read_integer("tick"), 29);
  lock.reset();
}

TEST_F(SaveTest, KeepsEarlierVersionWithoutUpgradeFunction) {
  write_integer("gold", 3);
  EXPECT_EQ(run_game(make_program(set_in_update("level", 2), {.save_version = 2})).status, 0);
  EXPECT_EQ(Saves(directory_.path(), 2).version_read(), 1);
  EXPECT_EQ(read_integer("level"), 2);
}

TEST_F(SaveTest, KeepsUpgradeThatCallsWrite) {
  write_integer("gold", 7);
  const auto upgrade = [](Saves& saves, int) {
    saves.set("coins", saves.get<int>("gold", 0) * 100);
    saves.erase("gold");
    saves.write();
  };
  EXPECT_EQ(run_game(make_program({}, {.save_version = 2, .upgrade_saves = upgrade})).status, 0);
  EXPECT_EQ(Saves(directory_.path(), 2).all(), (SavedValues{{"coins", 700}}));
}

TEST_F(SaveTest, ErasesEveryValueByClearOrAssignment) {
  for (const bool assigns : {false, true}) {
    write_integer("gold", 7);
    const Script script{.update = [=](App& app, const Tick&) {
      if (assigns) {
        app.saves = Saves();
      } else {
        app.saves.clear();
      }
      app.saves.set("level", 1);
    }};
    EXPECT_EQ(run_game(make_program(script)).status, 0);
    EXPECT_EQ(Saves(directory_.path()).all(), (SavedValues{{"level", 1}}));
  }
}

TEST_F(SaveTest, KeepsDestructorValueIfRestartThrows) {
  const Script script{.construct =
                          [](App& app) {
                            if (app.saves.has("gold")) throw Error("failure");
                          },
                      .update = [](App& app, const Tick&) { app.restart(); },
                      .destroy = [](App& app) { app.saves.set("gold", 5); }};
  EXPECT_EQ(run_game(make_program(script)).status, 1);
  EXPECT_EQ(read_integer("gold"), 5);
}

TEST_F(SaveTest, WritesNothingIfUpgradeThrows) {
  write_integer("gold", 3);
  const std::string before = directory_.read("save.json");
  const auto upgrade = [](Saves& saves, int) {
    saves.erase("gold");
    throw Error("failure");
  };
  EXPECT_EQ(run_game(make_program({}, {.save_version = 2, .upgrade_saves = upgrade})).status, 1);
  EXPECT_EQ(directory_.read("save.json"), before);
}

TEST_F(SaveTest, ReplayWritesOnlyWhatItChanges) {
  write_integer("gold", 900);
  write_integer("level", 40);
  const auto upgrade = [](Saves& saves, int) { saves.set("gold", saves.get<int>("gold", 0) * 10); };
  const Program game = make_program(set_in_update("runs", 1), {.save_version = 2, .upgrade_saves = upgrade});
  EXPECT_EQ(run_game(game, "saves 1\nsave gold=3\n").errors, "");
  EXPECT_EQ(read_integer("gold", 2), 9000);
  EXPECT_EQ(read_integer("level", 2), 40);
  EXPECT_EQ(read_integer("runs", 2), 1);
}

TEST_F(SaveTest, RunningGameSeesAndRecordsChangesOfAnotherProcess) {
  write_integer("erased", 1);
  const Script script{.watch = [](App& app, Watches& watch) {
    watch("best", app.saves.get<int>("best", 0));
    watch("has_erased", app.saves.has("erased"));
  }};
  LoopFixture fixture(make_program(script),
                      {.outputs = {.record = directory_.path("run")}, .saves = directory_.path()});
  fixture.run(0.1);
  Saves other(directory_.path());
  other.set("best", 100);
  other.erase("erased");
  other.write();
  run_until(fixture, [&] { return fixture["best"] == 100; });
  EXPECT_EQ(fixture.watch("has_erased"), Value(false));
  fixture.loop.simulation().finish_recording();
  const Outcome replayed = run_headless(make_program(script), {"--replay", directory_.path("run")});
  EXPECT_EQ(replayed.errors, "");
  EXPECT_EQ(replayed.watch["best"], Value(100));
}

TEST_F(SaveTest, CheckpointNeverRevertsNewerValue) {
  std::int64_t mismatch_count = 0;
  LoopFixture fixture(make_program({.update =
                                        [&](App& app, const Tick& tick) {
                                          if (app.saves.get<std::int64_t>("tick", -1) != tick.number - 1)
                                            ++mismatch_count;
                                          app.saves.set("tick", tick.number);
                                        }}),
                      {.saves = directory_.path()});
  std::set<std::string> checkpoints;
  run_until(fixture, [&] {
    checkpoints.insert(directory_.read("save.json"));
    return checkpoints.size() > 3;
  });
  EXPECT_EQ(mismatch_count, 0);
}

/// Launches `game` once, and returns the number of launches that its save has counted.
template <int Id>
int count_launches(const TemporaryDirectory& directory, Settings settings) {
  int count = 0;
  const Script counter{.update = [&](App& app, const Tick&) {
    count = app.saves.get<int>("count", 0) + 1;
    app.saves.set("count", count);
    app.quit();
  }};
  const Program launched = make_program<Id>(counter, std::move(settings));
  const Script launcher{.update = [&](App& app, const Tick& tick) {
    if (tick.number == 0) app.launch(launched);
  }};
  EXPECT_EQ(run_headless(make_program(launcher), {"--ticks", "3", "--saves", directory.path()}).errors, "");
  return count;
}

TEST_F(SaveTest, SeparatesLaunchedGamesByTitleAndType) {
  for (const int expected : {1, 2}) {
    EXPECT_EQ(count_launches<1>(directory_, {.title = "Quest: II"}), expected);
    EXPECT_EQ(count_launches<1>(directory_, {.title = "Quest? II"}), expected);
    EXPECT_EQ(count_launches<2>(directory_, {.title = "Quest: II"}), expected);
    EXPECT_EQ(count_launches<1>(directory_, {}), expected);
    EXPECT_EQ(count_launches<2>(directory_, {}), expected);
  }
}

TEST_F(SaveTest, LaunchedGameWithIdSurvivesRenaming) {
  EXPECT_EQ(count_launches<1>(directory_, {.title = "Pong", .id = "pong"}), 1);
  EXPECT_EQ(count_launches<2>(directory_, {.title = "Pong 1.1", .id = "pong"}), 2);
}

TEST_F(SaveTest, LaunchedGameAdoptsSaveFromTitleDirectory) {
  Saves(directory_.path("Quest_ II")).set("count", 10);
  EXPECT_EQ(count_launches<1>(directory_, {.title = "Quest: II"}), 11);
  EXPECT_EQ(count_launches<1>(directory_, {.title = "Quest: II"}), 12);
}

TEST_F(SaveTest, ReplayFindsLaunchedGameByTitleKey) {
  const Program launched =
      make_program<1>({.watch = [](App& app, Watches& watch) { watch("gold", app.saves.get<int>("gold", 0)); }},
                      {.title = "Quest: II"});
  const Program launcher = make_program({.update = [&](App& app, const Tick&) { app.launch(launched); }});
  EXPECT_EQ(run_headless(launcher, {}, "saves 1\nsaves 1 \"Quest_ II\"\nsave gold=8\n3 end").watch["gold"], Value(8));
}

TEST(SaveLocation, IdCannotLeaveItsDirectory) {
  for (const char* id : {"..", "../other", "a/b", "a\\b", "."}) {
    const std::string key = detail::get_launched_game_key({.id = id});
    EXPECT_EQ(key.find_first_of("./\\"), std::string::npos) << key;
  }
}

}  // namespace
}  // namespace lutin::test
