#include <atomic>

#include "runtime/app/test_games.hpp"

namespace lutin::test {
namespace {

struct RandomWalk : Game {
  Body body{.drag = 0.3};
  void update(const Tick& tick) override {
    body.spin = tick.random.gaussian();
    body.acceleration = Vec2::polar(body.angle + body.velocity.angle(), math::pow(2, tick.random.uniform(0, 8)));
    body.step(tick.dt);
    wrap(body, app.bounds());
  }
  void watch(Watches& watch) const override { watch("body", body.position); }
};

struct BlockingAsset {
  static inline std::atomic<bool> is_released = false;
};

}  // namespace
}  // namespace lutin::test

template <>
struct lutin::AssetLoader<lutin::test::BlockingAsset> {
  static test::BlockingAsset load(Assets& /*assets*/, std::string_view /*name*/) {
    test::BlockingAsset::is_released.wait(false);
    return {};
  }
};

namespace lutin::test {
namespace {

TEST(Preload, NamesEachMissingFile) {
  const Outcome outcome = run_headless(program<Game>({.preload = {"one.png", "two.png"}}), {"--ticks", "1"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("one.png"));
  EXPECT_THAT(outcome.errors, HasSubstr("two.png"));
}

TEST(Preload, AcceptsEmptyList) { EXPECT_EQ(run_headless(program<Game>({.preload = {}}), {"--ticks", "1"}).status, 0); }

TEST(Loop, InterpolatesEvenlyAt165Hz) {
  FakeWindow display({320, 180});
  display.hertz = 165;
  LoopFixture fixture(make_probe_program(), {}, display);
  fixture.run(2);
  const Probe& game = fixture.game<Probe>();
  EXPECT_EQ(fixture.ticks(), 120);
  ASSERT_EQ(game.world_origin_xs.size(), 330);
  for (std::size_t frame = 1; frame < 330; ++frame) {
    EXPECT_NEAR(game.hero_screen_xs[frame], 155, 1e-9);
    EXPECT_NEAR(game.world_origin_xs[frame - 1] - game.world_origin_xs[frame], 100.0 / 165, 1e-5);
  }
}

TEST(Loop, LimitsCatchUpAfterStall) {
  LoopFixture fixture(make_probe_program());
  fixture.run(1);
  fixture.stall(10);
  EXPECT_EQ(fixture.ticks(), 60 + 1 + 15);
  fixture.run(1);
  EXPECT_EQ(fixture.ticks(), 76 + 60);
}

TEST(Loop, SkipsOnlyFramesUnderLoad) {
  LoopFixture fixture(make_probe_program());
  for (int frame = 0; frame < 20; ++frame) fixture.stall(0.1);
  EXPECT_EQ(fixture.ticks(), 120);
  EXPECT_EQ(fixture.loop.frame_count(), 20);
  EXPECT_EQ(fixture.loop.timings().skipped_frame_count, 100);
}

TEST(Loop, SleepsBetweenFrames) {
  LoopFixture fixture(program<Game>({}));
  fixture.run(1);
  EXPECT_EQ(fixture.wakes, 60);
}

TEST(Loop, PresentsNothingWhenMinimized) {
  LoopFixture fixture(program<Game>({}));
  fixture.run(1);
  fixture.window.shown = false;
  fixture.run(1);
  EXPECT_EQ(fixture.wakes, 120);
  EXPECT_EQ(fixture.window.presented, 60);
  EXPECT_EQ(fixture.ticks(), 120);
}

TEST(Schedule, AccumulatesNoErrorInAMonth) {
  constexpr std::int64_t month = 31 * 24 * 3600;
  detail::Schedule schedule;
  schedule.set_frame_rate(0.01);
  for (std::int64_t tick = 0; tick < month * 60; ++tick) schedule.take_tick();
  schedule.set_frame_rate(165);
  schedule.resume(month * one_second);
  std::int64_t ticks = 0;
  for (int frame = 1; frame <= 330;) {
    schedule.advance_to(schedule.get_next_wake_time(true));
    for (; schedule.is_tick_due(); ++ticks) schedule.take_tick();
    if (schedule.is_frame_due()) {
      EXPECT_NEAR(static_cast<double>(ticks - 1) + schedule.take_frame(), frame++ * 60.0 / 165, 1e-6);
    }
  }
  EXPECT_NEAR(schedule.get_frame_time(), month + 2, 1e-6);
}

// Every compiler and processor must arrive at this number.
TEST(Loop, StateHashIsPortable) {
  EXPECT_EQ(run_headless(program<RandomWalk>({}), {"--ticks", "10000", "--fps", "1", "--seed", "7"}).state_hash,
            "0e84a3b7e24c9e13");
}

TEST(Loop, SkipsInterpolationWhenNotStepped) {
  LoopFixture fixture(make_probe_program(), {.fps = 240});
  fixture.run(0.5);
  Probe& game = fixture.game<Probe>();
  game.is_stepping = false;
  game.world_origin_xs.clear();
  fixture.run(0.5);
  for (const double x : game.world_origin_xs) EXPECT_EQ(x, game.world_origin_xs.back());
}

TEST(Loop, TapIsOnePressAtAnyFrameRate) {
  for (const double fps : {20, 60, 240}) {
    LoopFixture fixture(make_probe_program(), {.fps = fps});
    fixture.tap(Key::space);
    fixture.stall(1 / fps);
    fixture.run(0.5);
    EXPECT_EQ(fixture.game<Probe>().presses, 1);
    fixture.tap(Key::space);
    fixture.tap(Key::space);
    fixture.run(0.5);
    EXPECT_EQ(fixture.game<Probe>().presses, 3);
    EXPECT_FALSE(fixture.game<Probe>().held);
  }
}

TEST(Preload, ShowsProgressOutsideGameTime) {
  const TemporaryDirectory directory;
  FakeWindow window({320, 180});
  const detail::Options options{.saves = directory.path()};
  detail::RunContext host{options, &window};
  detail::Loop loop(host, make_probe_program({.size = {320, 180}, .preload = {Preload::of<BlockingAsset>("slow")}}),
                    {});
  Nanoseconds now = 0;
  for (; now < 5 * one_second; now += one_second) loop.advance_to(now);
  EXPECT_EQ(window.presented, 5);
  EXPECT_EQ(loop.active_game().state().game, nullptr);
  BlockingAsset::is_released = true;
  BlockingAsset::is_released.notify_all();
  while (loop.frame_count() == 0) now = loop.advance_to(now);
  EXPECT_EQ(loop.simulation().tick_count(), 1);
}

}  // namespace
}  // namespace lutin::test
