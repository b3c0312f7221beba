#include <gtest/gtest.h>

#include <lutin/menu_scenes.hpp>
#include <lutin/testing.hpp>

namespace lutin {
namespace {

struct Level : Scene {
  int close_count = 0;

  Level() : Scene("level") {}
  void update(const Tick& tick) override {
    if (PauseScene::wanted(app, tick.input)) scenes.push<PauseScene>([] {});
  }
  void on_close_requested() override {
    ++close_count;
    app.postpone_close();
  }
  void watch(Watches& watch) const override { watch("close_count", close_count); }
};

/// Fades to the level from tick 0 on.
struct FadingGame : Game {
  Scenes scenes{app};

  FadingGame() { scenes.push<Scene>("title"); }
  void update(const Tick& tick) override {
    if (tick.number == 0) scenes.replace<Level>().fade(1);
    scenes.update(tick);
  }
  void watch(Watches& watch) const override { scenes.watch(watch); }
};

Outcome run_replay(std::string_view replay) { return run_headless(program<FadingGame>({}), {"--fps", "1"}, replay); }

TEST(SceneHooks, CoveredSceneReceivesClose) {
  EXPECT_EQ(run_replay("70 press Escape\n75 expect scene=pause\n80 close\n90 expect close_count=1").errors, "");
}

TEST(SceneHooks, IncomingSceneReceivesClose) { EXPECT_EQ(run_replay("5 close\n90 expect close_count=1").errors, ""); }

TEST(SceneHooks, FocusLossInTransitionPausesTheLevel) {
  EXPECT_EQ(run_replay("5 blur\n90 expect scene=pause").errors, "");
}

}  // namespace
}  // namespace lutin
