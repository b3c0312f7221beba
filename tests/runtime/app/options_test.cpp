#include "runtime/app/test_games.hpp"

namespace lutin::test {
namespace {

TEST(Options, AcceptsFractionalRates) {
  EXPECT_EQ(run_sample({"--ticks", "5", "--tick-rate", "0.5", "--fps=2.5"}).frames, 25);
}

TEST(Options, DrawsFrameWithZeroTicks) {
  EXPECT_EQ(run_sample({"--ticks", "0"}).picture.data().at(1, 1), Color("black"));
}

TEST(Options, HelpListsGameFlags) { EXPECT_THAT(run_sample({"--help"}).output, HasSubstr("--level N")); }

TEST(Options, VersionNamesTheGame) { EXPECT_THAT(run_sample({"--version"}).output, HasSubstr("Sample (Lutin ")); }

TEST(Options, InvalidFlagIsUsageErrorThatNamesIt) {
  const std::pair<Flags, const char*> cases[] = {
      {{"--tocks", "1"}, "--tocks"},
      {{"--ticks"}, "--ticks"},
      {{"--ticks", "-1"}, "--ticks must be a whole number"},
      {{"--ticks", "1.5"}, "'1.5'"},
      {{"--fps", "nan"}, "--fps"},
      {{"--tick-rate", "0"}, "--tick-rate"},
      {{"--seed", "-1"}, "--seed"},
      {{"--simd", "fast"}, "best|baseline"},
      {{"--threads", "0"}, "--threads"},
      {{"--set", "speed"}, "NAME=VALUE"},
      {{"--ticks", "1", "--set", "sped=1"}, "'sped'. The tunables are: speed, name, fail_at"},
      {{"--ticks", "1", "--set", "speed=1001"}, "speed must be a number from 0 up to 1000, not '1001'"},
      {{"--ticks", "1", "--set", "fail_at=0.5"}, "a whole number"},
      {{"--record", "a", "--replay", "./a"}, "the same file"},
      {{}, "--ticks or --replay"},
  };
  for (const auto& [flags, message] : cases) {
    const Outcome outcome = run_sample(flags);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.errors, HasSubstr(message));
  }
}

}  // namespace
}  // namespace lutin::test
