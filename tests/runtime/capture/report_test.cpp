#include "runtime/app/test_games.hpp"

namespace lutin::test {
namespace {

TEST(Report, IsJson) {
  const Outcome outcome =
      run_sample({"--ticks", "30", "--tick-rate", "30", "--report", "-", "--set", "name=\"é\n", "--level", "2"});
  EXPECT_EQ(outcome.output,
            R"({"ticks": 30, "frames": 60, "seed": 0, "renderer": "cpu", "state_hash": ")" + outcome.state_hash +
                R"(", "watch": {"x": 0.0, "runs": 0, "text": "\"é\n2", "sum.x": 0.0, "sum.y": 0.0}})" + "\n");
}

TEST(Capture, WritesScreenshotWithGif) {
  const TemporaryDirectory directory;
  const Outcome outcome =
      run_sample({"--screenshot", directory.path("a.png"), "--gif", directory.path("a.gif")}, "0 press KeyD\n60 end");
  EXPECT_EQ(Image::load(directory.path("a.png")).data(), outcome.picture.data());
  EXPECT_EQ(outcome.picture.data().at(61, 1), Color("black"));
  EXPECT_NEAR(Sheet::load(directory.path("a.gif")).clip().period(), 1, 0.03);
}

TEST(Capture, NamesPathInMissingDirectory) {
  const TemporaryDirectory directory;
  for (const char* flag : {"--screenshot", "--gif", "--report", "--record", "--replay"}) {
    const Outcome failed = run_sample({"--ticks", "1", flag, directory.path("no/such")});
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.errors, HasSubstr("such"));
  }
}

TEST(Capture, WritesOutputsAfterFailedExpectation) {
  const TemporaryDirectory directory;
  EXPECT_EQ(
      run_sample({"--screenshot", directory.path("a.PNG"), "--report", directory.path("b")}, "3 expect runs=2\n9 end")
          .status,
      1);
  EXPECT_FALSE(Image::load(directory.path("a.PNG")).empty());
  EXPECT_THAT(directory.read("b"), HasSubstr("\"ticks\": 4"));
}

TEST(Capture, RejectsScreenshotWithOtherExtension) {
  const TemporaryDirectory directory;
  EXPECT_THAT(run_sample({"--screenshot", directory.path("a.jpg")}, "1 end").errors, HasSubstr("a .png file"));
}

}  // namespace
}  // namespace lutin::test
