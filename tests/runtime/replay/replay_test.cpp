#include "runtime/app/test_games.hpp"

namespace lutin::test {
namespace {

TEST(Replay, AppliesEventsAtTheirTicks) {
  const char* text = "lutin-replay 1\nseed 42\nset speed=30\n0 press ArrowRight\n40 release ArrowRight\n100 end\n";
  const Outcome outcome = run_sample({}, text);
  EXPECT_EQ(outcome.ticks, 100);
  EXPECT_NEAR(outcome.watch["x"].number(), 20, 1e-9);
  EXPECT_THAT(outcome.report, HasSubstr("\"seed\": 42"));
}

TEST(Replay, CommandLineOverridesSettings) {
  const char* text = "lutin-replay 1\nseed 42\nset speed=30\n0 press ArrowRight\n40 release ArrowRight\n100 end\n";
  const Outcome other = run_sample({"--seed", "1", "--set", "speed=60", "--ticks", "200"}, text);
  EXPECT_EQ(other.ticks, 200);
  EXPECT_NEAR(other.watch["x"].number(), 40, 1e-9);
  EXPECT_THAT(other.report, HasSubstr("\"seed\": 1,"));
}

TEST(Replay, EndsAfterLastEventUnlessTicksAreGiven) {
  EXPECT_EQ(run_sample({}, "9 press KeyD").ticks, 10);
  EXPECT_NEAR(run_sample({"--ticks", "69"}, "9 press KeyD").watch["x"].number(), 60, 1e-9);
  EXPECT_EQ(run_sample({"--ticks", "69"}, "9 press Escape").ticks, 10);
}

TEST(Replay, IgnoresWhitespaceVariations) {
  const TemporaryDirectory directory;
  directory.write(
      "a", "\xef\xbb\xbflutin-replay 1 \r\n\r\n# why\r\nset name = Jo Ann  # who\r\n 0\tpress  KeyD\t\r\n30 end");
  EXPECT_EQ(run_sample({"--replay", directory.path("a")}).report,
            run_sample({}, "set name=\"Jo Ann\"\n0 press KeyD\n30 end").report);
}

TEST(Replay, ErrorNamesInvalidLine) {
  const std::pair<const char*, const char*> cases[] = {
      {"lutin-replay 2", "replay:1: this replay has version 2"},
      {"0 press left", "replay:2: there is no key \"left\". Did you mean ArrowLeft?"},
      {"0 hop KeyA", "replay:2: there is no event \"hop\""},
      {"0 press", "a key is missing"},
      {"0 press KeyA KeyB", "\"KeyB\" is left over"},
      {"5 press KeyA\n4 press KeyB", "replay:3: tick 4 comes after tick 5"},
      {"-1 press KeyA", "a tick must be from 0"},
      {"1.5 press KeyA", "\"1.5\" is not a tick"},
      {"5 end\n6 press KeyA", "after the end"},
      {"0 text \"abc", "not closed"},
      {"0 move 1 inf", "\"inf\""},
      {"0 press PadSouth 8", "a player must be from 0 to 7"},
      {"0 hash 12", "hexadecimal"},
      {"set sped=1", "replay:2: there is no tunable 'sped'"},
      {"3 set speed=-1", "replay:2: speed must be"},
  };
  for (const auto& [text, message] : cases) {
    const Outcome outcome = run_sample({}, text);
    EXPECT_EQ(outcome.status, 1) << text;
    EXPECT_THAT(outcome.errors, HasSubstr(message));
  }
}

TEST(Replay, PassesMatchingExpectations) {
  const std::string start = "lutin-replay 1\n0 press ArrowRight\n0 press Enter\n";
  EXPECT_EQ(run_sample({}, start + "0 expect runs=1\n9 expect x=10\n9 expect text = \"Ann\"").errors, "");
}

TEST(Replay, NamesFailedExpectation) {
  const std::string start = "lutin-replay 1\n0 press ArrowRight\n0 press Enter\n";
  const Outcome wrong = run_sample({}, start + "3 expect runs=2");
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.errors, HasSubstr(":4: after tick 3, runs is 1, not 2"));
  EXPECT_THAT(run_sample({}, start + "3 expect x=many").errors, HasSubstr("not many"));
  EXPECT_THAT(run_sample({}, start + "3 expect y=2").errors, HasSubstr(":4: after tick 3, there is no watch 'y'"));
}

TEST(Replay, FailsIfItEndsBeforeCheck) {
  const Outcome outcome = run_sample({}, "5 expect x=12345\n5 end");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("ended after 5 ticks, before the check at tick 5"));
  EXPECT_EQ(run_sample({"--ticks", "3"}, "5 expect x=12345").status, 0);
}

TEST(Recording, HoldsEveryInput) {
  const TemporaryDirectory directory;
  directory.write("save.json", R"({"version": 1, "values": {"runs": 4, "a b": "#\n"}})");
  const Outcome first = run_sample(
      {"--record", directory.path("a"), "--saves", directory.path(), "--seed", "9", "--tick-rate", "47.3", "--set",
       "name= #é"},
      "1 press Enter\n2 text \"a \\\"b\\\" 东\"\n2 compose ni\n3 move 1.25 -3\n3 press MouseRight\n4 wheel 0 -2\n"
      "5 press PadRight 1\n5 axis RightY -0.7 1\n6 set speed=7\n7 touch 3 10 20\n9 lift 3\n9 disconnect 1\n25 end");
  EXPECT_EQ(first.watch["runs"], Value(5));
  EXPECT_EQ(first.watch["text"], Value(" #éa \"b\" 东"));
  const Outcome replayed = run_sample({"--replay", directory.path("a"), "--record", directory.path("b")});
  EXPECT_EQ(replayed.report, first.report);
  EXPECT_EQ(directory.read("a"), directory.read("b"));
  EXPECT_EQ(Saves(directory.path()).get<int>("runs", 0), 5);
}

TEST(Recording, DivergenceNamesTheTick) {
  const TemporaryDirectory directory;
  ASSERT_EQ(run_sample({"--record", directory.path("a")}, "23 press KeyD\n50 end").status, 0);
  const Outcome outcome = run_sample({"--replay", directory.path("a"), "--set", "speed=61"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("diverges from the replay at tick 23 "));
}

TEST(Recording, IsValidWhileRunning) {
  const TemporaryDirectory directory;
  LoopFixture fixture(make_sample_program(), {.outputs = {.record = directory.path("live")}});
  fixture.press(Key::d);
  fixture.run(0.5);
  EXPECT_EQ(run_sample({"--replay", directory.path("live")}).watch["x"], fixture.watch("x"));
}

TEST(Recording, ReproducesFailure) {
  const TemporaryDirectory directory;
  EXPECT_EQ(run_sample({"--record", directory.path("a"), "--ticks", "99", "--set", "fail_at=37"}).status, 1);
  EXPECT_THAT(run_sample({"--replay", directory.path("a")}).errors, HasSubstr("it broke"));
}

}  // namespace
}  // namespace lutin::test
