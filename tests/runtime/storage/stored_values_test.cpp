#include <cmath>

#include "runtime/app/test_games.hpp"

namespace lutin::test {
namespace {

TEST(Saves, StayInMemoryWithoutDirectory) {
  const TemporaryDirectory directory;
  for (const int run : {1, 2}) {
    EXPECT_EQ(run_sample({}, "0 press Enter").watch["runs"], Value(1));
    EXPECT_EQ(run_sample({"--saves", directory.path("new/deep")}, "0 press Enter").watch["runs"], Value(run));
  }
}

TEST(Saves, RejectsLaterVersionOrWrongType) {
  for (const char* text : {R"({"version": 2, "values": {}})", R"({"version": 1, "values": {"runs": "many"}})"}) {
    const TemporaryDirectory directory;
    directory.write("save.json", text);
    const Outcome outcome = run_sample({"--saves", directory.path()}, "0 press Enter");
    EXPECT_EQ(outcome.status, 1) << text;
    EXPECT_THAT(outcome.errors, HasSubstr("save.json"));
    EXPECT_EQ(directory.read("save.json"), text);
  }
}

// What players have stored must open in every later release, so these files never change.
TEST(StoredFiles, Version1SaveOpens) {
  const Saves saves("stored/1");
  EXPECT_EQ(saves.get<bool>("muted", false), true);
  EXPECT_EQ(saves.get<std::string>("name", ""), "Zoë 东");
  EXPECT_EQ(saves.get<int>("runs", 0), 4);
  EXPECT_EQ(saves.get<double>("time", 0.0), 0.1 + 0.2);
}

TEST(StoredFiles, Version1ReplayPlays) {
  const Outcome outcome = run_sample({"--replay", "stored/1/replay.txt"});
  EXPECT_EQ(outcome.errors, "");
  EXPECT_EQ(outcome.ticks, 20);
  EXPECT_EQ(outcome.watch["x"], Value(15.0));
  EXPECT_EQ(outcome.watch["runs"], Value(5));
  EXPECT_EQ(outcome.watch["text"], Value("Ann东"));
}

TEST(Saves, UpgradeRunsOnce) {
  const TemporaryDirectory directory;
  directory.write("save.json", R"({"version": 1, "values": {"runs": 3, "kept": true}})");
  Program later = make_sample_program();
  later.settings.save_version = 2;
  later.settings.upgrade_saves = [](Saves& saves, int /*from*/) { saves.set("runs", saves.get<int>("runs", 0) * 10); };
  for (int run = 0; run < 2; ++run) {
    EXPECT_EQ(run_headless(later, {"--saves", directory.path(), "--ticks", "1"}).watch["runs"], Value(30));
  }
  EXPECT_TRUE(Saves(directory.path(), 2).get<bool>("kept", false));
}

TEST(Saves, TwoWritersKeepEachOthersValues) {
  const TemporaryDirectory directory;
  Saves one(directory.path());
  Saves two(directory.path());
  one.set("time", 0.1 + 0.2);
  two.set("名", "é\n");
  one.write();
  two.write();
  const Saves both(directory.path());
  EXPECT_EQ(both.get<double>("time", 0.0), 0.1 + 0.2);
  EXPECT_EQ(both.get<std::string>("名", ""), "é\n");
}

TEST(Saves, RejectsValueThatJsonCannotHold) {
  Saves one;
  EXPECT_THROW(one.set("time", NAN), Error);
  EXPECT_THROW(one.set("name", "\xff"), Error);
}

TEST(Saves, RetriesFailedWrite) {
  const TemporaryDirectory directory;
  LoopFixture fixture(make_sample_program(), {.saves = directory.path("saves")});
  directory.write("saves", "a file in the way");
  fixture.tap(Key::enter);
  fixture.run(3);
  EXPECT_THAT(fixture.warnings, HasSubstr("cannot save"));
  std::filesystem::remove(directory.path("saves"));
  fixture.run(2);
  EXPECT_EQ(Saves(directory.path("saves")).get<int>("runs", 0), 1);
}

TEST(Actions, PersistsRebinding) {
  Saves saves;
  const auto bindings = [&](const char* name) {
    Actions actions(saves);
    const Action action = actions.add(name, {});
    return std::vector(action.bindings().begin(), action.bindings().end());
  };
  Actions actions(saves);
  const Action fire = actions.add("Fire", {Key::space, Pad::south, Rect(0, 0, 8.5, 9)});
  const Action bomb = actions.add("Bomb", {Key::x, Pad::east});
  EXPECT_EQ(actions.add("Fire", {}), fire);
  actions.rebind(fire, Key::x);
  actions.rebind(bomb, Pad::left_trigger);
  EXPECT_EQ(bindings("Fire"), (std::vector<Binding>{Key::x, Pad::south, Rect(0, 0, 8.5, 9)}));
  EXPECT_EQ(bindings("Bomb"), (std::vector<Binding>{Key::space, Pad::left_trigger}));
  EXPECT_THROW(actions.add("Fire", {}, 1), Error);
  actions.rebind(actions.add("Duck", {Pad::west}), Key::x);
  EXPECT_EQ(bindings("Fire")[0], Binding(Key::x));  // It has no other key, and there is none to give it.
  actions.reset();
  EXPECT_EQ(fire.bindings()[0], Binding(Key::space));
  EXPECT_TRUE(saves.all().empty());
}

}  // namespace
}  // namespace lutin::test
