#include <set>

#include "runtime/app/test_games.hpp"

namespace lutin::test {
namespace {

TEST(ManualApp, RunsOnePassPerTickUntilItEnds) {
  const TemporaryDirectory directory;
  directory.write("in", "lutin-replay 1\nset speed=3\n2 press ArrowRight\n12 release ArrowRight\n30 end");
  const auto run_loop = [&](const char* fps, int max_pass_count) {
    const std::string in = directory.path("in");
    const std::string out = directory.path("out");
    const char* const arguments[] = {"game",     "--headless", "--fps",    fps,
                                     "--replay", in.c_str(),   "--report", out.c_str()};
    int passes = 0;
    ManualApp app({}, std::size(arguments), arguments);
    const Tunable<int> speed{app, "speed", 1};
    for (int x = 0; passes < max_pass_count && app.next_frame(); ++passes) {
      x += app.input.held(Key::arrow_right) ? speed.get() : 0;
      app.watch("x", x);
    }
    EXPECT_EQ(app.status(), 0);
    return passes;
  };
  std::set<std::string> endings;
  for (const char* fps : {"5", "60", "144"}) {
    EXPECT_EQ(run_loop(fps, 99), 30);
    endings.insert(directory.read("out").substr(directory.read("out").find("state_hash")));
  }
  EXPECT_THAT(endings, testing::ElementsAre(testing::HasSubstr(R"("x": 30)")));
  run_loop("60", 5);
  EXPECT_THAT(directory.read("out"), testing::HasSubstr(R"("x": 9)"));
}

TEST(ManualApp, SetsTunableDeclaredInLoop) {
  const auto run_loop = [](const char* assignment) {
    const char* const arguments[] = {"game", "--headless", "--ticks", "3", "--set", assignment};
    ManualApp app({}, std::size(arguments), arguments);
    int seen = 0;
    while (app.next_frame()) seen = Tunable<int>(app, "speed", 1);
    return std::pair(app.status(), seen);
  };
  EXPECT_EQ(run_loop("speed=7"), std::pair(0, 7));
  EXPECT_EQ(run_loop("sped=7").first, 2);
}

}  // namespace
}  // namespace lutin::test
