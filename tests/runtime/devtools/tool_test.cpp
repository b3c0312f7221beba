#include "runtime/app/test_games.hpp"

namespace lutin::test {
namespace {

struct Editor : Tool {
  using Tool::Tool;
  int draws = 0;

  bool take(const InputEvent& event) override { return event.text == "mine"; }
  void draw(Canvas& /*canvas*/, Vec2 /*size*/) override { ++draws; }
};

TEST(Tool, ConsumesInputBeforeGame) {
  const TemporaryDirectory directory;
  LoopFixture fixture(make_listener_program(), {.outputs = {.record = directory.path("run")}});
  auto& game = fixture.game<Listener>();
  Editor editor(game.app);
  static_cast<void>(Editor(game.app));  // A destroyed tool is removed.
  for (const char* text : {"mine", "yours"}) fixture.send({.kind = Kind::text, .text = text});
  fixture.run(0.1);
  EXPECT_EQ(game.received_text, "yours");
  EXPECT_THAT(directory.read("run"), testing::Not(testing::HasSubstr("mine")));
}

TEST(Tool, KeepsDrawingWhileFrozen) {
  LoopFixture fixture(make_listener_program());
  const Editor editor(fixture.game<Listener>().app);
  fixture.tap(Key::f5);
  fixture.run(0.1);
  const std::pair before(fixture.ticks(), editor.draws);
  fixture.run(1);
  EXPECT_EQ(fixture.ticks(), before.first);
  EXPECT_GT(editor.draws, before.second + 30);
}

}  // namespace
}  // namespace lutin::test
