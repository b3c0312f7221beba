// The output files of a run never replace an input, and are written after a failure too.
#include <gmock/gmock.h>

#include <lutin/manual_app.hpp>
#include <lutin/sheet.hpp>
#include <lutin/testing.hpp>

#include "runtime/app/loop_fixture.hpp"
#include "runtime/app/scripted_game.hpp"

namespace lutin::test {
namespace {

using testing::HasSubstr;

class OutputTest : public testing::Test {
 protected:
  [[nodiscard]] std::vector<std::string> make_output_flags() const {
    return {"--ticks",      "99",
            "--screenshot", directory_.path("a.png"),
            "--gif",        directory_.path("a.gif"),
            "--report",     directory_.path("a.json"),
            "--record",     directory_.path("a.replay")};
  }
  [[nodiscard]] std::ptrdiff_t count_files() const {
    return std::ranges::distance(std::filesystem::directory_iterator(directory_.path()));
  }

  TemporaryDirectory directory_;
};

TEST_F(OutputTest, RefusesExistingFileOfAnotherFormat) {
  directory_.write("Makefile", "all: # lutin-replay 1\n");
  for (const char* flag : {"--record", "--report", "--screenshot", "--gif", "--video"}) {
    const Outcome outcome = run_headless(make_program({}), {"--ticks", "1", flag, directory_.path("Makefile")});
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.errors, HasSubstr(flag));
    EXPECT_EQ(directory_.read("Makefile"), "all: # lutin-replay 1\n");
  }
}

TEST_F(OutputTest, ReplacesOutputsOfEarlierRun) {
  for (int run = 0; run < 2; ++run) EXPECT_EQ(run_headless(make_program({}), make_output_flags()).errors, "");
  EXPECT_EQ(count_files(), 4);
}

TEST_F(OutputTest, RefusesAssetThatTheGameLoads) {
  ASSERT_EQ(run_headless(make_program({}, {.background = "red"}), make_output_flags()).status, 0);
  for (const std::string name : {"a.png", "a.gif"}) {
    const std::string before = directory_.read(name);
    const Script script{.update = [&](App& app, const Tick& tick) {
      if (tick.number == 9) static_cast<void>(app.assets.image(name));
    }};
    const std::string flag = name == "a.png" ? "--screenshot" : "--gif";
    const Outcome outcome = run_headless(make_program(script, {.assets = directory_.path()}),
                                         {"--ticks", "20", flag, directory_.path(name)});
    EXPECT_THAT(outcome.errors, HasSubstr("also an input"));
    EXPECT_EQ(directory_.read(name), before);
  }
  EXPECT_EQ(count_files(), 4);
}

TEST_F(OutputTest, ReportsUnwritablePathBeforeTheRun) {
  directory_.write("file", "");
  bool has_run = false;
  const Program game = make_program({.construct = [&](App&) { has_run = true; }});
  for (const std::string& path :
       {directory_.path("file/a"), directory_.path(std::string(300, 'x')), directory_.path()}) {
    for (const char* flag : {"--record", "--report", "--screenshot", "--gif"})
      EXPECT_EQ(run_headless(game, {"--ticks", "1", flag, path}).status, 1) << flag << " " << path;
  }
  EXPECT_FALSE(has_run);
}

TEST_F(OutputTest, WritesNothingIfTheGameCannotBeConstructed) {
  EXPECT_EQ(run_headless(make_program({.construct = [](App&) { throw 42; }}), make_output_flags()).status, 1);
  EXPECT_EQ(count_files(), 0);
}

TEST_F(OutputTest, ExceptionOfAnyTypeNamesItsTick) {
  const std::function<void()> throwers[] = {[] { throw 42; }, [] { throw "text"; },
                                            [] { throw std::out_of_range("index"); }};
  for (const auto& thrower : throwers) {
    const Script script{.update = [&](App&, const Tick& tick) {
      if (tick.number == 60) thrower();
    }};
    const Outcome outcome = run_headless(make_program(script), make_output_flags());
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("tick 60: "));
    EXPECT_THAT(directory_.read("a.json"), HasSubstr("\"ticks\": 60"));
    EXPECT_NEAR(Sheet::load(directory_.path("a.gif")).clip().period(), 1, 0.03);
  }
}

TEST_F(OutputTest, WritesOutputsAfterExceptionInFirstDraw) {
  const Script script{.draw = [](App&, Canvas& canvas, const Frame&) {
    canvas.clear("red");
    throw Error("failure");
  }};
  EXPECT_THAT(run_headless(make_program(script), make_output_flags()).errors, HasSubstr("after tick 0: failure"));
  EXPECT_EQ(Image::load(directory_.path("a.png")).data().at(0, 0), Color("red"));
  EXPECT_EQ(Image::load(directory_.path("a.gif")).data().at(0, 0), Color("red"));
}

TEST_F(OutputTest, WritesOutputsWhenExceptionLeavesManualLoop) {
  const std::string path = directory_.path("a.json");
  const char* const arguments[] = {"game", "--headless", "--ticks", "9", "--report", path.c_str()};
  const auto run_loop = [&] {
    ManualApp app({.size = {8, 8}}, std::size(arguments), arguments);
    while (app.next_frame()) {
      if (app.tick().number == 4) throw Error("failure");
    }
  };
  EXPECT_THROW(run_loop(), Error);
  EXPECT_THAT(directory_.read("a.json"), HasSubstr("\"ticks\": 4"));
}

TEST_F(OutputTest, FractionalScaleGivesThePictureOfAWindow) {
  for (const bool pixel_art : {false, true}) {
    const Script script{.draw = [](App&, Canvas& canvas, const Frame&) {
      canvas.clear("red");
      canvas.fill_circle({40, 30}, 25);
    }};
    const Program game = make_program(script, {.size = {100, 60}, .pixel_art = pixel_art});
    LoopFixture fixture(game, {}, FakeWindow({117, 70}));
    fixture.run(0.1);
    EXPECT_EQ(run_headless(game, {"--ticks", "6", "--scale", "1.17"}).picture.data(), fixture.window.picture.data());
  }
}

}  // namespace
}  // namespace lutin::test
