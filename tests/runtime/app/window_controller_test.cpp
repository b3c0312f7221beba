#include "runtime/app/test_games.hpp"

namespace lutin::test {
namespace {

TEST(WindowController, ReleasesKeysOnFocusLoss) {
  LoopFixture fixture(make_probe_program());
  fixture.press(Key::space);
  fixture.run(0.1);
  EXPECT_TRUE(fixture.game<Probe>().held);
  fixture.window.events.push_back({detail::WindowEvent::Kind::focus_lost});
  fixture.run(0.017);
  EXPECT_EQ(fixture.ticks(), 7);
  EXPECT_FALSE(fixture.game<Probe>().held);
}

TEST(WindowController, MapsKeysByPosition) {
  LoopFixture fixture(make_probe_program());
  fixture.window.layout = {{Key::w, U'z'}, {Key::digit1, U'&'}, {Key::quote, U'ù'}};
  fixture.press(Key::w);
  fixture.run(1);
  EXPECT_NEAR(fixture["hero.y"], -100, 1e-9);
}

TEST(WindowController, LabelsKeysByLayout) {
  LoopFixture fixture(make_probe_program());
  fixture.window.layout = {{Key::w, U'z'}, {Key::digit1, U'&'}, {Key::quote, U'ù'}};
  const App& app = fixture.game<Probe>().app;
  EXPECT_EQ(app.label(Key::w), "Z");
  EXPECT_EQ(app.label(Key::digit1), "1");
  EXPECT_EQ(app.label(Key::quote), "Ù");
  EXPECT_EQ(app.label(Key::shift_left), "Left Shift");
}

TEST(WindowController, ScalesPixelArtWithPointerByInteger) {
  FakeWindow display({1000, 600});
  display.density = 2;
  LoopFixture fixture(make_probe_program({.size = {320, 180}, .pixel_art = true, .background = "blue"}), {}, display);
  fixture.click({50, 60});
  fixture.run(0.1);
  EXPECT_EQ(fixture.game<Probe>().pointer, Vec2(10, 10));
  const ImageData shown = fixture.window.picture.data();
  EXPECT_EQ(shown.size(), (Size{2000, 1200}));
  EXPECT_EQ(shown.at(39, 60), Color("black"));
  EXPECT_EQ(shown.at(40, 60), Color("red"));
  EXPECT_EQ(shown.at(99, 119), Color("red"));
  EXPECT_EQ(shown.at(100, 119), Color("blue"));
}

TEST(WindowController, ResizeRescalesRetainedPixels) {
  LoopFixture fixture(make_probe_program({.size = {320, 180}, .background = "blue"}));
  fixture.run(0.1);
  fixture.window.size = {960, 740};
  fixture.run(0.1);
  const ImageData shown = fixture.window.picture.data();
  EXPECT_EQ(shown.at(15, 99), Color("black"));
  EXPECT_EQ(shown.at(25, 125), Color("red"));
  EXPECT_EQ(shown.at(35, 135), Color("blue"));
}

TEST(WindowController, TilesBackgroundWithinLetterbox) {
  LoopFixture fixture(make_probe_program({.size = {50, 50}, .pixel_art = true}), {}, FakeWindow({120, 100}));
  ImageData tile({30, 30}, "lime");
  tile.at(0, 0) = "blue";
  fixture.game<Probe>().app.set_background("white", Image(tile));
  fixture.run(0.1);
  const ImageData shown = fixture.window.picture.data();
  EXPECT_EQ(shown.at(10, 0), Color("red"));
  EXPECT_EQ(shown.at(71, 61), Color("blue"));
  EXPECT_EQ(shown.at(109, 99), Color("lime"));
  EXPECT_EQ(shown.at(110, 99), Color("black"));
}

TEST(WindowController, HotkeysToggleFullScreen) {
  LoopFixture fixture(make_probe_program());
  fixture.tap(Key::f11);
  fixture.run(0.1);
  EXPECT_TRUE(fixture.window.full);
  fixture.press(Key::alt_left);
  fixture.tap(Key::enter);
  fixture.run(0.1);
  EXPECT_FALSE(fixture.window.full);
}

}  // namespace
}  // namespace lutin::test
