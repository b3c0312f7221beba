#include <gmock/gmock.h>

#include <gallery.hpp>

#include "allocations.hpp"
#include "examples/game_checks.hpp"

namespace lutin::test {
namespace {

constexpr const char* walkthrough_path = "../../examples/forager/walkthrough.replay";

Outcome run_game(const std::string& replay, std::vector<std::string> flags = {}) {
  flags.insert(flags.end(), {"--fps", "0.01"});
  Outcome outcome = run_headless(forager(), flags, replay);
  EXPECT_EQ(outcome.errors, "");
  return outcome;
}

TEST(Forager, WalkthroughReachesEndingAtAnyFrameRate) {
  const Outcome outcome = run_at_multiple_frame_rates(forager(), walkthrough_path);
  EXPECT_EQ(outcome.watch["scene"], Value("ending"));
  EXPECT_GT(outcome.watch["score"].integer(), 30);
}

TEST(Forager, SurvivesTenMinutesOfRandomInput) {
  EXPECT_THAT(run_with_random_input(forager(), 1), testing::IsSupersetOf({"title", "level", "pause", "options"}));
}

TEST(Forager, QuitsOnlyOnEscapeInTitleScene) {
  EXPECT_EQ(run_game("5 press Escape\n99 end").ticks, 6);
  EXPECT_EQ(run_game("0 press Enter\n90 press Escape\n199 end").watch["scene"], Value("pause"));
}

TEST(Forager, AcceptsGamepadInput) {
  const std::string start_events = "0 press PadSouth\n1 release PadSouth\n";
  const Outcome idle = run_game(start_events + "110 end");
  const Outcome moved = run_game(start_events + "90 axis LeftX 1\n100 press PadSouth\n110 end");
  EXPECT_GT(moved.watch["player.x"].number(), idle.watch["player.x"].number() + 20);
  EXPECT_LT(moved.watch["player.y"].number(), idle.watch["player.y"].number() - 20);
}

TEST(Forager, ResumesFromLastCheckpoint) {
  const TemporaryDirectory folder;
  const Outcome before_exit = run_game("", {"--replay", walkthrough_path, "--ticks", "2400", "--saves", folder.path()});
  ASSERT_EQ(before_exit.watch["level"], Value(2));
  const Outcome resumed = run_game("0 press Enter\n90 end", {"--saves", folder.path()});
  EXPECT_EQ(resumed.watch["level"], before_exit.watch["level"]);
  EXPECT_EQ(resumed.watch["checkpoint"], before_exit.watch["checkpoint"]);
  EXPECT_GT(resumed.watch["score"].integer(), 0);
}

TEST(Forager, DoesNotAllocateInSteadyState) {
  LoopFixture fixture(forager());
  fixture.window.keeps_pictures = false;
  fixture.tap(Key::enter);
  fixture.run(5);
  const std::int64_t before = get_allocation_count();
  fixture.run(1);
  EXPECT_EQ(get_allocation_count(), before);
}

}  // namespace
}  // namespace lutin::test
