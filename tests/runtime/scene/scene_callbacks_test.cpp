// Scenes that change their stack from any callback, and the layout of long menus.
#include <gtest/gtest.h>

#include <lutin/error.hpp>
#include <lutin/menu_scenes.hpp>
#include <lutin/testing.hpp>

namespace lutin {
namespace {

/// Calls `test` with an App, during the construction of a game of 640 x 480.
void run_with_app(void (*test)(App&, const Tick&)) {
  static decltype(test) current_test = nullptr;
  struct TestGame : Game {
    TestGame() {
      const Input input;
      Random random;
      current_test(app, {.input = input, .random = random, .dt = 0.01, .canvas_size = app.size()});
    }
  };
  current_test = test;
  const Outcome outcome = run_headless(program<TestGame>({.size = {640, 480}}), {"--ticks", "1"});
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
}

/// Calls `on_event` from each of its virtual functions and its timeline.
struct CallbackScene : Scene {
  std::function<void()> on_event;
  std::function<void()> on_destroy;

  CallbackScene(int id, const std::function<void()>& callback, std::function<void()> destructor_callback = nullptr)
      : Scene(std::to_string(id)), on_event(callback), on_destroy(std::move(destructor_callback)) {
    see_through = true;
    timeline.every(0.02, callback);
  }
  ~CallbackScene() override {
    if (on_destroy) on_destroy();
  }

  void notify() const {
    const std::function<void()> retained = on_event;  // It may destroy this scene.
    retained();
  }
  void enter() override { notify(); }
  void update(const Tick& /*tick*/) override { notify(); }
  void draw(Canvas& /*canvas*/, const Frame& /*frame*/) const override { notify(); }
  void watch(Watches& /*watch*/) const override { notify(); }
};

TEST(SceneCallbacks, DestructorMayPushScene) {
  run_with_app([](App& app, const Tick& tick) {
    Scenes scenes(app);
    scenes.push<CallbackScene>(1, [] {}, [&] { scenes.push<CallbackScene>(2, [] {}); });
    scenes.pop();
    scenes.update(tick);
    ASSERT_NE(scenes.top(), nullptr);
    EXPECT_EQ(scenes.top()->name, "2");
  });
}

TEST(SceneCallbacks, FailedConstructorLeavesStackUnchanged) {
  struct FailingScene : Scene {
    FailingScene() : Scene("failing") {
      scenes.push<Scene>("child");
      throw Error("expected");
    }
  };
  run_with_app([](App& app, const Tick& tick) {
    Scenes scenes(app);
    scenes.push<Scene>("first");
    EXPECT_THROW(scenes.push<FailingScene>(), Error);
    scenes.update(tick);
    EXPECT_EQ(scenes.top()->name, "first");
  });
}

/// The model is the stack of ids that results from applying each request at once.
class ScenesFuzzer {
 public:
  ScenesFuzzer(App& app, const Tick& tick, std::uint64_t seed) : app_(app), tick_(tick), random_(seed) {}

  void run_round() {
    Canvas canvas(4, 4);
    Watches watches;
    if (model_.empty()) push();
    is_mutating_ = true;
    try {
      scenes_->update(tick_);
      scenes_->draw(canvas, {random_});
      scenes_->watch(watches);
    } catch (const Error& error) {
      EXPECT_STREQ(error.what(), "expected");
    }
    is_mutating_ = false;
    scenes_->update(tick_);
    EXPECT_EQ(scenes_->top() == nullptr ? "" : scenes_->top()->name,
              model_.empty() ? "" : std::to_string(model_.back()));
    EXPECT_EQ(live_count_, model_.size());
  }

 private:
  void push() {
    model_.push_back(++next_id_);
    ++live_count_;
    scenes_->push<CallbackScene>(next_id_, [this] { mutate(); }, [this] { --live_count_; });
  }

  void mutate() {
    if (!is_mutating_) return;
    const double choice = random_.uniform(0, 1);
    if (choice < 0.15) {
      push();
    } else if (choice < 0.3) {
      if (!model_.empty()) model_.pop_back();
      scenes_->pop();
    } else if (choice < 0.32) {
      model_ = {++next_id_};
      ++live_count_;
      scenes_->reset<CallbackScene>(next_id_, [this] { mutate(); }, [this] { --live_count_; });
    } else if (choice < 0.34) {
      model_.clear();
      scenes_ = std::make_unique<Scenes>(app_);
    } else if (choice < 0.4) {
      scenes_->update(tick_);
    } else if (choice < 0.45) {
      throw Error("expected");
    }
  }

  App& app_;
  const Tick& tick_;
  Random random_;
  std::vector<int> model_;
  std::size_t live_count_ = 0;
  int next_id_ = 0;
  bool is_mutating_ = false;
  std::unique_ptr<Scenes> scenes_ = std::make_unique<Scenes>(app_);
};

TEST(ScenesProperty, MatchesModelUnderRandomCallbacks) {
  run_with_app([](App& app, const Tick& tick) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
      ScenesFuzzer fuzzer(app, tick, seed);
      for (int round = 0; round < 60; ++round) fuzzer.run_round();
      ASSERT_FALSE(HasFailure()) << "seed " << seed;
    }
  });
}

void expect_legible_on_canvas(const Scenes& scenes) {
  const Menu& menu = dynamic_cast<MenuScene&>(*scenes.top()).menu;
  EXPECT_GE(menu.row_height, 1.2 * menu.style.size);
  EXPECT_GT(menu.box().y, 0);
  EXPECT_LT(menu.box().bottom(), 480);
  EXPECT_GT(menu.box().height, 350);
}

TEST(MenuSceneLayout, KeepsRowsOfManyControlsLegible) {
  run_with_app([](App& app, const Tick& /*tick*/) {
    for (int index = 0; index < 40; ++index) app.actions.add(std::to_string(index), {Key::a});
    Scenes scenes(app);
    scenes.push<ControlsScene>();
    expect_legible_on_canvas(scenes);
  });
}

TEST(MenuSceneLayout, FitsItemsAddedAfterEnter) {
  run_with_app([](App& app, const Tick& tick) {
    Scenes scenes(app);
    scenes.push<MenuScene>("menu", "Menu");
    for (int index = 0; index < 30; ++index) {
      dynamic_cast<MenuScene&>(*scenes.top()).menu.add("Item", nullptr);
      scenes.update(tick);
    }
    expect_legible_on_canvas(scenes);
  });
}

}  // namespace
}  // namespace lutin
