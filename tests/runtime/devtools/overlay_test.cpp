#include "runtime/app/test_games.hpp"

namespace lutin::test {
namespace {

TEST(Overlay, SingleStepsWithoutCatchingUp) {
  LoopFixture fixture(make_probe_program());
  fixture.run(1);
  fixture.tap(Key::f5);
  fixture.run(5);
  EXPECT_EQ(fixture.ticks(), 60);
  fixture.tap(Key::f6);
  fixture.tap(Key::f6);
  fixture.run(1);
  EXPECT_EQ(fixture.ticks(), 62);
  fixture.tap(Key::f5);
  fixture.run(1);
  EXPECT_NEAR(fixture.ticks(), 122, 2);
}

TEST(Overlay, RecordsEditOfTunable) {
  const TemporaryDirectory directory;
  LoopFixture fixture(make_probe_program(), {.outputs = {.record = directory.path("run")}});
  fixture.run(0.5);
  const ImageData before = fixture.loop.take_screenshot().data();
  fixture.tap(Key::f3);
  fixture.click({270, 146});
  fixture.tap(Key::space);
  fixture.send({.kind = Kind::text, .text = "250"});
  fixture.tap(Key::enter);
  fixture.run(1);
  EXPECT_NEAR(fixture["hero.x"], 300, 1e-9);
  EXPECT_EQ(fixture.game<Probe>().presses, 0);
  EXPECT_EQ(fixture.loop.take_screenshot().data(), before);
  EXPECT_NE(fixture.window.picture.data(), before);
  fixture.loop.simulation().finish_recording();
  const Outcome replayed = run_headless(make_probe_program(), {"--replay", directory.path("run")});
  EXPECT_EQ(replayed.errors, "");
  EXPECT_EQ(replayed.watch["hero.x"].number(), fixture["hero.x"]);
}

TEST(Overlay, IsAbsentWithoutDeveloperSetting) {
  LoopFixture fixture(make_probe_program({.size = {320, 180}, .developer = false}));
  fixture.tap(Key::f5);
  fixture.run(1);
  EXPECT_EQ(fixture.ticks(), 60);
  EXPECT_EQ(run_headless(make_probe_program({.developer = false}), {"--ticks", "1"}).status, 2);
}

}  // namespace
}  // namespace lutin::test
