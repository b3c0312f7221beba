#include "runtime/app/test_games.hpp"

namespace lutin::test {
namespace {

TEST(Desktop, RecordsTextFromPasteOrDrop) {
  const TemporaryDirectory directory;
  LoopFixture fixture(make_listener_program(), {.outputs = {.record = directory.path("run")}});
  fixture.window.layout[Key::v] = U'v';
  fixture.game<Game>().app.set_clipboard("a \"b\"\n");
  fixture.tap(Key::v);
  fixture.press(Key::control_left);
  fixture.tap(Key::v);
  fixture.send({.kind = Kind::drop, .text = "/tmp/é #1.png"});
  fixture.run(0.2);
  fixture.loop.simulation().finish_recording();
  EXPECT_EQ(fixture.watch("heard"), Value("a \"b\"\n/tmp/é #1.png"));
  EXPECT_EQ(run_headless(make_listener_program(), {"--replay", directory.path("run")}).watch["heard"],
            fixture.watch("heard"));
}

TEST(PostEffect, HotReloadKeepsUniforms) {
  const TemporaryDirectory directory;
  const auto write = [&](const std::string& uniforms, const std::string& result) {
    directory.write("a.glsl", uniforms + "\nvec4 effect(vec4 color, vec2 uv) { return " + result + "; }");
  };
  write("uniform float gone, kept;", "vec4(color.g, color.r * kept, gone, 1)");
  LoopFixture fixture(program<Listener>({.size = {10, 10}, .assets = directory.path()}));
  App& app = fixture.game<Game>().app;
  const Effect effect = app.assets.effect("a.glsl");
  effect.set("kept", 1);
  app.set_effect(effect);
  const auto shown = [&] {
    fixture.run(1);
    return fixture.window.picture.data().at(5, 5);
  };
  EXPECT_EQ(shown(), Color("lime"));
  write("uniform float kept;", "vec4(0, 0, kept, 1)");
  EXPECT_EQ(shown(), Color("blue"));
  effect.set("gone", 1);
  write("", "wrong");
  EXPECT_EQ(shown(), Color("blue"));
  EXPECT_THAT(fixture.warnings, testing::HasSubstr("a.glsl:2: 'wrong'"));
  EXPECT_EQ(fixture.loop.active_game().view().canvas().snapshot().data().at(5, 5), Color("red"));
}

TEST(Options, ScaleChangesOnlyResolution) {
  const Outcome outcome = run_headless(make_listener_program(), {"--ticks", "1", "--scale", "4"});
  const ImageData picture = outcome.picture.data();
  EXPECT_EQ(picture.size(), (Size{40, 40}));
  EXPECT_EQ(picture.at(1, 20), Color("black"));
  EXPECT_EQ(picture.at(2, 20), Color("red"));
  EXPECT_EQ(outcome.state_hash, run_headless(make_listener_program(), {"--ticks", "1"}).state_hash);
}

}  // namespace
}  // namespace lutin::test
