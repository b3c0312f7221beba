#include <gtest/gtest.h>

#include <lutin/lutin.hpp>

#include "runtime/app/loop_fixture.hpp"

namespace lutin::test {
namespace {

struct LoggingScene : Scene {
  std::string& log;
  Color color;
  double time = 0;
  mutable double draw_time = 0;

  LoggingScene(const char* scene_name, std::string& event_log, Color fill_color = "white")
      : Scene(scene_name), log(event_log), color(fill_color) {
    see_through = fill_color.a < 255;
    timeline.after(1, [this] { log += name + "!"; });
  }
  LoggingScene(const LoggingScene&) = delete;
  LoggingScene& operator=(const LoggingScene&) = delete;
  ~LoggingScene() override { log += "~" + name; }

  void enter() override { log += "+" + name; }
  void update(const Tick& tick) override {
    time = tick.time;
    const Input& input = tick.input;
    if (input.pressed(Key::a)) scenes.push<LoggingScene>("overlay", log, "#ff000080");
    if (input.pressed(Key::b)) scenes.pop();
    if (input.pressed(Key::c)) scenes.reset<LoggingScene>("next", log, "blue").fade(1);
    if (input.pressed(Key::d)) scenes.replace<LoggingScene>("next", log, "blue").iris(1);
    if (input.pressed(Key::e)) scenes.replace<LoggingScene>("next", log, "blue").wipe(1);
  }
  void draw(Canvas& canvas, const Frame& frame) const override {
    draw_time = frame.time;
    canvas.set_fill_style(color);
    canvas.fill_rect(canvas.bounds());
  }
};

struct SceneGame : Game {
  std::string log;
  Scenes scenes{app};

  explicit SceneGame(Transition first = {}) { scenes.push<LoggingScene>("base", log) = first; }
  void update(const Tick& tick) override { scenes.update(tick); }
  void draw(Canvas& canvas, const Frame& frame) const override { scenes.draw(canvas, frame); }
  void watch(Watches& watch) const override { scenes.watch(watch); }
};

Program make_program() { return program<SceneGame>({.size = {40, 40}}); }

struct TunableScene : Scene {
  Tunable<int> count{app, "count", 1};

  TunableScene() : Scene("tunable") {}
  void watch(Watches& watch) const override { watch("count", count.get()); }
};

struct TunableGame : SceneGame {
  void update(const Tick& tick) override {
    if (tick.number == 2) scenes.push<TunableScene>();
    SceneGame::update(tick);
  }
};

TEST(Scenes, TunableOfLaterSceneCanBeSetAtStartup) {
  const TemporaryDirectory directory;
  const Program game = program<TunableGame>({});
  const std::string replay_path = directory.path("run");
  EXPECT_EQ(run_headless(game, {"--ticks", "5", "--set", "count=7", "--record", replay_path}).watch["count"], Value(7));
  EXPECT_EQ(run_headless(game, {"--replay", replay_path}).watch["count"], Value(7));
  EXPECT_EQ(run_headless(game, {"--replay", replay_path, "--ticks", "1"}).status, 0);
}

TEST(Scenes, UnknownTunableIsUsageError) {
  const TemporaryDirectory directory;
  const Program game = program<TunableGame>({});
  const std::string replay_path = directory.path("run");
  const Outcome mistyped = run_headless(game, {"--ticks", "5", "--set", "c unt=7", "--record", replay_path});
  EXPECT_EQ(mistyped.status, 2);
  EXPECT_TRUE(mistyped.errors.contains("no tunable 'c unt'. The tunables are: count")) << mistyped.errors;
  EXPECT_EQ(run_headless(game, {"--replay", replay_path}).watch["count"], Value(1));
}

struct ActionScene : Scene {
  Action climb = app.actions.add("Climb", {Key::space});

  ActionScene() : Scene("action") {}
};

template <bool DeclaresAction>
struct ActionGame : SceneGame {
  ActionGame() {
    if (DeclaresAction) app.actions.add("Climb", {Key::space});
    scenes.push<ActionScene>();
  }
};

TEST(Scenes, SceneMayLookUpExistingAction) {
  EXPECT_EQ(run_headless(program<ActionGame<true>>({}), {"--ticks", "2"}).status, 0);
}

TEST(Scenes, SceneThatAddsActionIsRejected) {
  const Outcome outcome = run_headless(program<ActionGame<false>>({}), {"--ticks", "2"});
  EXPECT_TRUE(outcome.errors.contains("the scene 'action' adds the action 'Climb'")) << outcome.errors;
}

struct MovingBodyGame : Game {
  Body body;
  Camera camera{.size = {10, 10}, .center = {0, 0}, .smoothing = 1};
  mutable double drawn_x = 0;

  void update(const Tick& tick) override {
    body.move({10, 0});
    body.move({30, 0});
    camera.follow(body, tick.dt);
  }
  void draw(Canvas& /*canvas*/, const Frame& frame) const override {
    drawn_x = body.at({.random = frame.random, .blend = 0.5, .ticks = frame.ticks}).x;
  }
};

TEST(Body, CombinesStepsOfOneTick) {
  LoopFixture fixture(program<MovingBodyGame>({}), {});
  fixture.run(0.1);
  const auto& game = fixture.game<MovingBodyGame>();
  EXPECT_EQ(game.body.position.x - game.drawn_x, 20);
  EXPECT_EQ(game.body.position.x - game.body.previous().x, 40);
  EXPECT_LT(game.camera.center.x, game.body.position.x / 2);
}

TEST(Scenes, SceneUnderOverlayIsDrawnPaused) {
  LoopFixture fixture(make_program(), {.fps = 144});
  const auto& base = dynamic_cast<const LoggingScene&>(*fixture.game<SceneGame>().scenes.top());
  fixture.run(0.5);
  fixture.tap(Key::a);
  fixture.run(0.9);
  EXPECT_EQ(fixture.watch("scene"), Value("overlay"));
  EXPECT_DOUBLE_EQ(base.time, 0.5);
  EXPECT_DOUBLE_EQ(base.draw_time, 31.0 / 60);
  EXPECT_EQ(fixture.window.picture.data().at(5, 5), Color(255, 127, 127));
}

TEST(Scenes, PopResumesCoveredScene) {
  LoopFixture fixture(make_program(), {.fps = 144});
  fixture.run(0.5);
  fixture.tap(Key::a);
  fixture.run(0.9);
  fixture.tap(Key::b);
  fixture.run(2);
  EXPECT_EQ(fixture.game<SceneGame>().log, "+base+overlay~overlay+basebase!");  // The overlay's timer was cancelled.
}

TEST(Scenes, PoppingLastSceneQuits) {
  LoopFixture fixture(make_program(), {.fps = 144});
  fixture.run(0.5);
  fixture.tap(Key::b);
  fixture.run(1);
  EXPECT_TRUE(fixture.loop.is_done());
}

TEST(Scenes, TransitionCoverageFollowsTime) {
  const auto sample_transition = [](const char* key, int ticks) {
    const Outcome outcome =
        run_headless(make_program(), {"--ticks", std::to_string(ticks)}, std::string("0 press ") + key);
    return std::tuple(outcome.watch["scene"].text(), outcome.picture.data().at(1, 1),
                      outcome.picture.data().at(24, 20));
  };
  const Color black("black");
  EXPECT_EQ(sample_transition("KeyC", 6), std::tuple("base", Color(204, 204, 204), Color(204, 204, 204)));
  EXPECT_EQ(sample_transition("KeyC", 30), std::tuple("next", black, black));
  EXPECT_EQ(sample_transition("KeyC", 60), std::tuple("next", Color("blue"), Color("blue")));
  EXPECT_EQ(sample_transition("KeyD", 15), std::tuple("base", black, Color("white")));
  EXPECT_EQ(sample_transition("KeyE", 15), std::tuple("base", black, Color("white")));
  EXPECT_EQ(sample_transition("KeyE", 45), std::tuple("next", Color("blue"), black));
}

TEST(Scenes, FirstSceneCanFadeIn) {
  struct FadeInGame : SceneGame {
    FadeInGame() : SceneGame(Transition{.seconds = 1}) {}
  };
  EXPECT_EQ(run_headless(program<FadeInGame>({.size = {4, 4}}), {"--ticks", "6"}).picture.data().at(1, 1),
            Color(51, 51, 51));
}

TEST(Scenes, RestoresOnlySavedOptions) {
  struct VolumeGame : SceneGame {
    void watch(Watches& watch) const override {
      watch("music", app.audio.volume("music"));
      watch("sounds", app.audio.volume("sounds"));
    }
  };
  const Outcome outcome = run_headless(program<VolumeGame>({}), {}, "saves 1\nsave options.music=0.5\n1 end");
  EXPECT_EQ(outcome.watch["music"], Value(0.25));
  EXPECT_EQ(outcome.watch["sounds"], Value(1.0));
}

TEST(Scenes, ScenePushedByConstructorIsOnTop) {
  struct ParentScene : LoggingScene {
    explicit ParentScene(std::string& event_log) : LoggingScene("parent", event_log) {
      scenes.push<LoggingScene>("child", event_log);
    }
  };
  LoopFixture fixture(make_program());
  SceneGame& game = fixture.game<SceneGame>();
  game.scenes.replace<ParentScene>(game.log);
  fixture.run(0.1);
  fixture.tap(Key::b);
  fixture.run(0.1);
  EXPECT_EQ(game.log, "+base~base+child~child+parent");
}

TEST(Scenes, SceneConstructedDirectlyThrows) { EXPECT_THROW(Scene("direct"), Error); }

}  // namespace
}  // namespace lutin::test
