// Tests of the six demos, driven by replays.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <gallery.hpp>
#include <lutin/lutin.hpp>
#include <set>

#include "allocations.hpp"
#include "core/simd.hpp"
#include "runtime/app/loop_fixture.hpp"

namespace lutin::test {
namespace {

using testing::HasSubstr;
using Flags = std::vector<std::string>;

constexpr double tolerance = 1e-6;

struct DemoOutcome : Outcome {
  double operator[](std::string_view name) const { return watch[name].number(); }
};

/// Runs `demo` headless for `ticks` ticks. Only the last frame is drawn, unless `flags` has --fps.
DemoOutcome run_demo(Program (*demo)(), int ticks, const std::string& replay = "", Flags flags = {}) {
  flags.insert(flags.begin(), {"--ticks", std::to_string(ticks), "--fps", "0.01"});
  DemoOutcome outcome{run_headless(demo(), flags, replay)};
  EXPECT_EQ(outcome.errors, "");
  return outcome;
}

std::string make_click_events(int tick, int x, int y) {
  const std::string line_prefix = "\n" + std::to_string(tick);
  return line_prefix + " move " + std::to_string(x) + " " + std::to_string(y) + line_prefix + " press MouseLeft" +
         line_prefix + " release MouseLeft\n";
}

/// Returns the AABB of the pixels in `area` that satisfy `predicate`, or an empty Rect if there are none.
template <class Predicate>
Rect find_pixel_bounds(const ImageData& pixels, const Rect& area, Predicate predicate) {
  Vec2 low(1e9, 1e9);
  Vec2 high;
  for (int y = static_cast<int>(area.y); y < area.bottom(); ++y) {
    for (int x = static_cast<int>(area.x); x < area.right(); ++x) {
      if (!predicate(pixels.at(x, y), x, y)) continue;
      low = {std::min<double>(low.x, x), std::min<double>(low.y, y)};
      high = {std::max(high.x, x + 1.0), std::max(high.y, y + 1.0)};
    }
  }
  return high == Vec2() ? Rect() : Rect(low, high - low);
}

constexpr Rect play_area(0, 0, 250, 300);
Rect find_non_black_bounds(const DemoOutcome& outcome) {
  return find_pixel_bounds(outcome.picture.data(), play_area,
                           [](Color color, int, int) { return color != Color(0, 0, 0); });
}

struct DemoCase {
  const char* name;
  Program (*program)();
  Size size;
  double tick_rate;
  std::vector<detail::Assignment> assignments;
};

const DemoCase demos[] = {
    {.name = "plane", .program = plane, .size = {800, 400}, .tick_rate = 40},
    {.name = "mushrooms",
     .program = mushrooms,
     .size = {512, 480},
     .tick_rate = 1000.0 / 30,
     .assignments = {{"trees", "20"}, {"mushrooms", "4"}}},
    {.name = "actor", .program = actor, .size = {640, 480}, .tick_rate = 30},
    {.name = "fountain", .program = boundaries, .size = {640, 480}, .tick_rate = 60},
    {.name = "remove", .program = boundaries, .size = {640, 480}, .tick_rate = 60, .assignments = {{"mode", "remove"}}},
    {.name = "wrap", .program = boundaries, .size = {640, 480}, .tick_rate = 60, .assignments = {{"mode", "wrap"}}},
    {.name = "bounce", .program = boundaries, .size = {640, 480}, .tick_rate = 60, .assignments = {{"mode", "bounce"}}},
    {.name = "friction",
     .program = boundaries,
     .size = {640, 480},
     .tick_rate = 60,
     .assignments = {{"mode", "friction"}}},
    {.name = "follow", .program = boundaries, .size = {640, 480}, .tick_rate = 60, .assignments = {{"mode", "follow"}}},
    {.name = "boxes", .program = boxes, .size = {250, 420}, .tick_rate = 30},
    {.name = "flyer", .program = flyer, .size = {250, 420}, .tick_rate = 60},
};

void PrintTo(const DemoCase& demo, std::ostream* out) { *out << demo.name; }

struct DemoTest : testing::TestWithParam<DemoCase> {
  static DemoOutcome run_case(int ticks, const std::string& extra_events = "", const Flags& flags = {}) {
    std::string replay;
    for (const auto& assignment : GetParam().assignments)
      replay += "set " + assignment.name + "=" + assignment.text + "\n";
    replay += "0 press Enter\n1 press Space\n2 press ArrowUp\n9 press ArrowRight\n21 release ArrowRight\n";
    return run_demo(GetParam().program, ticks, replay + extra_events, flags);
  }
};
INSTANTIATE_TEST_SUITE_P(Demos, DemoTest, testing::ValuesIn(demos),
                         [](const auto& param_info) { return param_info.param.name; });

TEST_P(DemoTest, HasExpectedCanvasSize) { EXPECT_EQ(run_case(1).picture.size(), GetParam().size); }

TEST_P(DemoTest, HasExpectedTickRate) { EXPECT_EQ(GetParam().program().settings.tick_rate, GetParam().tick_rate); }

TEST_P(DemoTest, StateHashIsIndependentOfFrameRate) {
  const std::string hash = run_case(75).state_hash;
  for (const char* fps : {"5", "30", "60", "144"}) EXPECT_EQ(run_case(75, "", {"--fps", fps}).state_hash, hash) << fps;
  EXPECT_NE(run_case(74).state_hash, hash);
}

TEST_P(DemoTest, PixelsAreIndependentOfParallelism) {
  const ImageData expected = run_case(37, "", {"--fps", "7", "--simd", "baseline"}).picture.data();
  for (const std::int64_t target : detail::get_simd_targets()) {
    detail::use_simd_target(target);
    for (const char* threads : {"1", "2", "7"}) {
      EXPECT_TRUE(run_case(37, "", {"--fps", "7", "--threads", threads}).picture.data() == expected)
          << target << " " << threads;
    }
  }
  detail::use_simd_target(0);
}

TEST_P(DemoTest, FreezesWhilePaused) {
  const DemoOutcome paused = run_case(33, "30 press KeyP", {"--fps", "47"});
  const DemoOutcome later = run_case(60, "30 press KeyP", {"--fps", "47"});
  EXPECT_TRUE(paused.picture.data() == later.picture.data());
  EXPECT_TRUE(std::ranges::equal(later.watch.all(), run_case(30).watch.all()));
}

TEST_P(DemoTest, ResumesAfterPause) {
  EXPECT_TRUE(std::ranges::equal(run_case(60, "30 press KeyP\n31 release KeyP\n50 press KeyP").watch.all(),
                                 run_case(40).watch.all()));
}

TEST_P(DemoTest, QuitsOnEscape) { EXPECT_EQ(run_case(99, "30 press Escape").ticks, 31); }

TEST_P(DemoTest, RestartRestoresInitialState) {
  const DemoOutcome initial = run_case(0);
  const DemoOutcome restarted = run_case(41, "40 press KeyR");
  const std::string first = initial.watch.all()[0].name;
  EXPECT_EQ(restarted.watch[first], initial.watch[first]);
}

TEST_P(DemoTest, DoesNotAllocateInSteadyState) {
  LoopFixture fixture(GetParam().program(), {.assignments = GetParam().assignments});
  fixture.game<Game>().app.set_overlay(false);  // The overlay's timing text allocates.
  fixture.window.keeps_pictures = false;
  for (const Key key : {Key::enter, Key::space, Key::arrow_up, Key::arrow_right}) fixture.press(key);
  fixture.run(6);
  const std::int64_t before = get_allocation_count();
  ASSERT_GT(before, 0);
  fixture.run(2);
  EXPECT_EQ(get_allocation_count() - before, 0);
  EXPECT_EQ(fixture.loop.frame_count(), 480);
}

// plane

TEST(Plane, StartsOnlyOnEnterOrStartButton) {
  EXPECT_EQ(run_demo(plane, 40, "0 press KeyD")["plane.x"], 100);
  EXPECT_EQ(run_demo(plane, 40, "0 press KeyD" + make_click_events(0, 40, 40))["plane.x"], 100);
  EXPECT_NEAR(run_demo(plane, 40, "0 press KeyD" + make_click_events(0, 400, 280))["plane.x"], 220, tolerance);
  EXPECT_NEAR(run_demo(plane, 40, "0 press Enter\n0 press ArrowDown")["plane.y"], 240, tolerance);
}

TEST(Plane, NormalizesDiagonalSpeed) {
  const DemoOutcome diagonal = run_demo(plane, 40, "0 press Enter\n0 press KeyS\n0 press ArrowRight");
  EXPECT_NEAR(std::hypot(diagonal["plane.x"] - 100, diagonal["plane.y"] - 120), 120, tolerance);
}

TEST(Plane, ClampsCenterToCanvas) {
  const DemoOutcome low = run_demo(plane, 999, "0 press Enter\n0 press KeyS\n0 press KeyD");
  EXPECT_EQ(Vec2(low["plane.x"], low["plane.y"]), Vec2(700, 352.5));
  const DemoOutcome high = run_demo(plane, 999, "0 press Enter\n0 press KeyW\n0 press KeyA");
  EXPECT_EQ(Vec2(high["plane.x"], high["plane.y"]), Vec2(-100, -47.5));
  EXPECT_EQ(Assets().image("plane/plane.png").size(), (Size{200, 95}));
}

TEST(Plane, BoostRampAddsToBothLayerSpeeds) {
  const std::string replay = "0 press Enter\n0 press Space\n40 release Space";
  for (const auto& [ticks, boost] : {std::pair{0, 0}, {10, 200}, {20, 400}, {40, 400}, {50, 200}, {60, 0}, {70, 0}}) {
    const DemoOutcome outcome = run_demo(plane, ticks, replay);
    EXPECT_NEAR(outcome["boost"], boost, tolerance);
    EXPECT_NEAR(outcome["far.speed"], 160 + boost, tolerance);
    EXPECT_NEAR(outcome["near.speed"], 240 + boost, tolerance);
    EXPECT_EQ(Vec2(outcome["plane.x"], outcome["plane.y"]), Vec2(100, 120));
  }
}

TEST(Plane, NearLayerScrollsLeftPeriodically) {
  const ImageData start = run_demo(plane, 0).picture.data();
  const ImageData after_one_second = run_demo(plane, 40, "0 press Enter").picture.data();
  const ImageData after_full_period =
      run_demo(plane, 150, "0 press Enter").picture.data();  // 900 px, the layer's width.
  for (int x = 0; x < 560; ++x) EXPECT_EQ(after_one_second.at(x, 372), start.at(x + 240, 372));
  for (int x = 0; x < 800; ++x) EXPECT_EQ(after_full_period.at(x, 372), start.at(x, 372));
}

TEST(Plane, ShakesByUpToFivePixels) {
  const auto find_spinner_center = [](const DemoOutcome& outcome) {
    return find_pixel_bounds(outcome.picture.data(), {275, 140, 40, 60},
                             [](Color pixel, int, int) { return pixel == Color("#ffd447"); })
        .center();
  };
  const Vec2 rest_position = find_spinner_center(run_demo(plane, 0));
  double max_offset = 0;
  for (int seed = 0; seed < 12; ++seed) {
    const DemoOutcome outcome = run_demo(plane, 30, "0 press Enter\n0 press Space", {"--seed", std::to_string(seed)});
    max_offset = std::max(max_offset, (find_spinner_center(outcome) - rest_position).length());
  }
  EXPECT_GT(max_offset, 2);
  EXPECT_LE(max_offset, 5 + 1);  // The anti-aliased edge adds up to 1 px of error.
}

// mushrooms

TEST(Mushrooms, HeroMovesTwoPixelsPerTick) {
  const DemoOutcome start = run_demo(mushrooms, 0);
  EXPECT_EQ(Vec2(start["hero.x"], start["hero.y"]) + Vec2(12, 12), Vec2(256, 240));
  EXPECT_EQ(run_demo(mushrooms, 5, "0 press KeyA")["hero.x"], start["hero.x"] - 10);
  EXPECT_EQ(run_demo(mushrooms, 5, "0 press ArrowDown")["hero.y"], start["hero.y"] + 10);
}

TEST(Mushrooms, HeroStopsAtBorderTrees) {
  const DemoOutcome low = run_demo(mushrooms, 900, "0 press KeyS\n0 press KeyD");
  EXPECT_EQ(Vec2(low["hero.x"], low["hero.y"]), Vec2(480 - 24, 448 - 24));
  const DemoOutcome high = run_demo(mushrooms, 900, "0 press KeyW\n0 press KeyA");
  EXPECT_EQ(Vec2(high["hero.x"], high["hero.y"]), Vec2(32, 32));
}

TEST(Mushrooms, PickupResetsFieldInEachMode) {
  for (const char* pickup : {"touch", "centre"}) {
    LoopFixture fixture(mushrooms(), {.fps = 0.01, .assignments = {{"autoplay", "true"}, {"pickup", pickup}}});
    const Rect mushroom(fixture["mushroom.x"], fixture["mushroom.y"], 24, 24);
    Rect hero;
    while (fixture["collected"] == 0) {
      hero = {fixture["hero.x"], fixture["hero.y"], 24, 24};
      fixture.run(0.03);
    }
    EXPECT_TRUE(overlaps(hero.inset(-2.1), mushroom));
    EXPECT_EQ(overlaps(hero, mushroom), pickup == std::string("centre"));
    EXPECT_FALSE(overlaps(hero.center(), mushroom));
    EXPECT_EQ(Vec2(fixture["hero.x"], fixture["hero.y"]), Vec2(244, 228));
    EXPECT_FALSE(overlaps(Rect(fixture["mushroom.x"], fixture["mushroom.y"], 24, 24), Rect(244, 228, 24, 24)));
  }
}

TEST(Mushrooms, AllMushroomsAreReachable) {
  std::set<double> counts;
  for (int seed = 0; seed < 16; ++seed) {
    const DemoOutcome outcome =
        run_demo(mushrooms, 9000, "set autoplay=true\nset trees=70\nset mushrooms=3", {"--seed", std::to_string(seed)});
    EXPECT_EQ(outcome["collected"], 10) << seed;
    EXPECT_TRUE(outcome.watch["finished"].boolean());
    counts.insert(outcome["mushrooms"]);
  }
  EXPECT_EQ(counts, (std::set<double>{1, 2, 3}));
}

TEST(Mushrooms, RejectsImpossibleLayout) {
  for (const char* assignment : {"trees=180", "trees=100000", "mushrooms=500"}) {
    const Outcome outcome = run_headless(mushrooms(), {"--ticks", "1", "--set", assignment});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("too crowded"));
  }
}

TEST(Mushrooms, PersistsBestTime) {
  const TemporaryDirectory folder;
  const auto run_for_best_time = [&](int delay_ticks) {
    return run_demo(mushrooms, 999, "set goal=1\n" + std::to_string(delay_ticks) + " set autoplay=true",
                    {"--saves", folder.path()})["best"];
  };
  const double slow_time = run_for_best_time(100);
  EXPECT_NEAR(run_for_best_time(0), slow_time - 3, tolerance);
  EXPECT_NEAR(run_for_best_time(50), slow_time - 3, tolerance);
}

TEST(Mushrooms, LanguageAffectsOnlyRendering) {
  const DemoOutcome english = run_demo(mushrooms, 1);
  for (const std::string language : {"et", "fr", "zh"}) {
    const DemoOutcome outcome = run_demo(mushrooms, 1, "set language=" + language);
    EXPECT_EQ(outcome.state_hash, english.state_hash);
    EXPECT_FALSE(outcome.picture.data() == english.picture.data());
  }
}

// actor

TEST(Actor, IsIntegratedExactlyAtAnyTickRate) {
  for (const int rate : {1, 7, 30, 144}) {
    const auto run_for_seconds = [&](int seconds, const char* settings_lines) {
      return run_demo(actor, seconds * rate, settings_lines, {"--tick-rate", std::to_string(rate)});
    };
    EXPECT_NEAR(run_for_seconds(1, "")["actor.x"], 100, tolerance);
    EXPECT_NEAR(run_for_seconds(1, "set speed=50")["actor.x"], 50, tolerance);
    EXPECT_NEAR(run_for_seconds(2, "set acceleration=50")["actor.x"], 300, tolerance);
    EXPECT_NEAR(run_for_seconds(1, "set growth=2")["actor.x"], 100 / std::log(2), tolerance);
    EXPECT_NEAR(run_for_seconds(1, "set growth=2")["actor.speed"], 200, tolerance);
    EXPECT_NEAR(run_for_seconds(1, "set acceleration=400")["actor.x"], 100 + 150, tolerance);
    EXPECT_EQ(run_for_seconds(2, "set growth=2")["actor.speed"], 300);
    EXPECT_NEAR(run_for_seconds(8, "")["actor.x"], 800 - 640 - 64, tolerance);
  }
}

TEST(Actor, LeavesTrailOnlyWhenEnabled) {
  const Color track_color = run_demo(actor, 90).picture.data().at(150, 370);
  EXPECT_EQ(run_demo(actor, 90, "", {"--fps", "30"}).picture.data().at(150, 370), track_color);
  EXPECT_NE(run_demo(actor, 90, "set trail=true", {"--fps", "30"}).picture.data().at(150, 370), track_color);
}

// boundaries

TEST(Boundaries, RemovesBallsOutsideBounds) {
  EXPECT_EQ(run_demo(boundaries, 40, "set mode=remove")["alive"], 10);  // No ball has moved 40 px yet.
  EXPECT_THAT(run_demo(boundaries, 400, "set mode=remove")["alive"], testing::AllOf(testing::Gt(0), testing::Lt(10)));
  EXPECT_EQ(run_demo(boundaries, 60'000, "set mode=remove")["alive"], 0);
}

TEST(Boundaries, FountainRecyclesParticlesInSameTick) {
  // A particle lives from 2/3 s to 4/3 s, and rises by up to 400 px.
  EXPECT_EQ(run_demo(boundaries, 40)["recycled"], 0);
  EXPECT_EQ(run_demo(boundaries, 81)["recycled"], 300);
  EXPECT_EQ(run_demo(boundaries, 777)["alive"], 300);
  const DemoOutcome dense = run_demo(boundaries, 40, "set count=20000");
  EXPECT_EQ(dense["alive"], 20000);
  const ImageData empty = run_demo(boundaries, 40, "set count=0").picture.data();
  const Rect particle_bounds = find_pixel_bounds(dense.picture.data(), {0, 0, 640, 480},
                                                 [&](Color pixel, int x, int y) { return pixel != empty.at(x, y); });
  EXPECT_EQ(particle_bounds, Rect(320 - 42, 480 - 402, 84, 402));
}

TEST(Boundaries, ShipWrapsWhenFullyOutside) {
  LoopFixture fixture(boundaries(), {.fps = 0.01, .assignments = {{"mode", "wrap"}, {"inset", "50"}}});
  fixture.press(Key::arrow_up);
  double before = fixture["ship.y"];
  for (; fixture["ship.y"] <= before; fixture.run(1.0 / 59)) before = fixture["ship.y"];
  EXPECT_NEAR(before, 50 - 48, 6);
  EXPECT_NEAR(fixture["ship.y"], 430, 6);
}

TEST(Boundaries, ShipThrustsAlongItsHeading) {
  EXPECT_GT(
      run_demo(boundaries, 60, "set mode=wrap\n0 press ArrowRight\n20 release ArrowRight\n20 press ArrowUp")["ship.x"],
      330);
}

TEST(Boundaries, BallsComeToRestWithoutJitter) {
  const ImageData at_rest = run_demo(boundaries, 900, "set mode=bounce").picture.data();
  EXPECT_TRUE(run_demo(boundaries, 901, "set mode=bounce").picture.data() == at_rest);
  EXPECT_FALSE(run_demo(boundaries, 900, "set mode=bounce\nset restitution=1").picture.data() == at_rest);
}

TEST(Boundaries, FrictionStopsPuckAfter300Pixels) {
  EXPECT_EQ(run_demo(boundaries, 0, "set mode=friction")["puck.speed"], 300);
  EXPECT_NEAR(run_demo(boundaries, 60, "set mode=friction")["puck.speed"], 150, tolerance);
  for (const int ticks : {121, 999}) {
    EXPECT_NEAR(run_demo(boundaries, ticks, "set mode=friction")["puck.distance"], 300, tolerance);
    EXPECT_EQ(run_demo(boundaries, ticks, "set mode=friction")["puck.speed"], 0);
  }
}

TEST(Boundaries, DragDecaysPuckSpeedExponentially) {
  EXPECT_NEAR(run_demo(boundaries, 60, "set mode=friction\nset friction=0\nset drag=2")["puck.speed"],
              300 * std::exp(-2), tolerance);
}

TEST(Boundaries, CameraHasDeadZone) {
  const auto find_landmark_bounds = [](const DemoOutcome& outcome) {
    return find_pixel_bounds(outcome.picture.data(), {0, 300, 250, 180},
                             [](Color pixel, int, int) { return pixel.r > 90; });
  };
  const std::string up = "set mode=follow\n0 press ArrowUp";
  EXPECT_EQ(find_landmark_bounds(run_demo(boundaries, 30, up)), find_landmark_bounds(run_demo(boundaries, 0, up)));
  EXPECT_NE(find_landmark_bounds(run_demo(boundaries, 70, up)), find_landmark_bounds(run_demo(boundaries, 0, up)));
}

TEST(Boundaries, CameraStopsAtWorldBounds) {
  const DemoOutcome top = run_demo(boundaries, 600, "set mode=follow\n0 press ArrowUp");
  EXPECT_EQ(top["ship.y"], 0);
  EXPECT_GT(top.picture.data().at(20, 1).b, 90);  // The world's border, behind the key hints.
}

TEST(Boundaries, DigitKeysSelectMode) {
  const char* watches[] = {"alive", "recycled", "ship.x", "alive", "puck.speed", "ship.y"};
  for (int scene = 0; scene < 6; ++scene) {
    const DemoOutcome outcome = run_demo(boundaries, 2, "0 press Digit" + std::to_string(scene + 1));
    EXPECT_TRUE(outcome.watch.has(watches[scene]));
    EXPECT_EQ(outcome.watch.has("recycled"), scene == 1);
  }
}

// boxes

/// The color name, initial rectangle and speed of each box.
const std::tuple<std::string, Rect, double> expected_boxes[] = {{"red", {3, 2, 10, 35}, 60},
                                                                {"blue", {60, 28, 44, 15}, 150},
                                                                {"green", {130, 200, 23, 18}, 300},
                                                                {"pink", {200, 150, 35, 10}, 600}};

TEST(Boxes, StartAtExpectedRectangles) {
  for (const auto& [name, box, speed] : expected_boxes) {
    const Color color(name);
    EXPECT_EQ(find_pixel_bounds(run_demo(boxes, 0).picture.data(), play_area,
                                [&](Color pixel, int, int) { return pixel == color; }),
              box);
  }
}

TEST(Boxes, BounceWithoutLosingOvershoot) {
  for (const auto& [name, box, speed] : expected_boxes) {
    for (const int ticks : {1, 31, 500}) {
      const double travel_range = 300 - box.height;
      const double expected_y =
          travel_range - std::abs(std::fmod(box.y + speed * ticks / 30, 2 * travel_range) - travel_range);
      EXPECT_NEAR(run_demo(boxes, ticks)[name + ".y"], expected_y, tolerance);
    }
  }
}

TEST(Boxes, SingleModeHasOneBox) {
  EXPECT_EQ(find_non_black_bounds(run_demo(boxes, 0, "set mode=single")), Rect(100, 50, 30, 30));
  EXPECT_NEAR(run_demo(boxes, 30, "set mode=single")["red.y"], 240, tolerance);
}

TEST(Boxes, DirtyRectanglesLeaveNoStalePixels) {
  const ImageData drawn_once = run_demo(boxes, 100).picture.data();
  const ImageData drawn_repeatedly = run_demo(boxes, 100, "", {"--fps", "47"}).picture.data();
  EXPECT_EQ(find_pixel_bounds(drawn_repeatedly, play_area,
                              [&](Color pixel, int x, int y) { return pixel != drawn_once.at(x, y); }),
            Rect());
}

TEST(Boxes, StartButtonAppliesFieldValues) {
  const std::string input_events = "set mode=single" + make_click_events(0, 60, 338) + "1 text 10" +
                                   make_click_events(2, 180, 338) + "3 text 90\n3 press KeyP";
  EXPECT_NEAR(run_demo(boxes, 6, input_events)["red.y"], 100, tolerance);
  const DemoOutcome outcome = run_demo(boxes, 40, input_events + make_click_events(9, 60, 370));
  EXPECT_NEAR(outcome["red.y"], 140, tolerance);
  EXPECT_EQ(outcome.frames, 10);
}

TEST(Boxes, PauseButtonStopsMotion) {
  EXPECT_NEAR(run_demo(boxes, 40, make_click_events(10, 180, 370))["red.y"], 22, tolerance);
}

// flyer

TEST(Flyer, TunablesAreIndependent) {
  const DemoOutcome baseline = run_demo(flyer, 12);
  EXPECT_NEAR(baseline["flyer.x"], 110, tolerance);
  EXPECT_EQ(baseline["flyer.frame"], 2);
  EXPECT_EQ(baseline.watch["flyer.facing"], Value("left"));
  EXPECT_EQ(run_demo(flyer, 11)["flyer.frame"], 1);
  EXPECT_EQ(run_demo(flyer, 18)["flyer.frame"], 0);
  EXPECT_EQ(run_demo(flyer, 12, "set scale=3").state_hash, baseline.state_hash);
  EXPECT_EQ(run_demo(flyer, 12, "set speed=100")["flyer.frame"], 2);
  EXPECT_EQ(run_demo(flyer, 12, "set frame_rate=5")["flyer.x"], baseline["flyer.x"]);
  EXPECT_EQ(run_demo(flyer, 12, "set frame_rate=5")["flyer.frame"], 1);
}

TEST(Flyer, StartButtonAppliesSpeedField) {
  EXPECT_NEAR(
      run_demo(flyer, 63, make_click_events(0, 40, 338) + "1 text 20" + make_click_events(2, 60, 370))["flyer.x"], 100,
      tolerance);
}

TEST(Flyer, PivotAlignsFramesOfDifferentSizes) {
  const auto find_feet_bounds = [](int ticks) {
    return find_pixel_bounds(run_demo(flyer, ticks, "set speed=0").picture.data(), play_area,
                             [](Color pixel, int, int) { return pixel == Color("#ffd447"); });
  };
  EXPECT_EQ(find_feet_bounds(0).size(), Vec2(8, 2));
  EXPECT_EQ(find_feet_bounds(6), find_feet_bounds(0));
  EXPECT_EQ(find_feet_bounds(12), find_feet_bounds(0));
  EXPECT_EQ(find_non_black_bounds(run_demo(flyer, 6, "set speed=0")).width, 48);
}

TEST(Flyer, RestartsClipWhenReversing) {
  const DemoOutcome turned = run_demo(flyer, 145);
  EXPECT_EQ(turned.watch["flyer.facing"], Value("right"));
  EXPECT_EQ(turned["flyer.frame"], 3);
}

TEST(Flyer, ReversesAtRightEdgeUsingScaledSize) {
  for (const int scale : {2, 4}) {
    const int turn_tick = 144 + static_cast<int>((250 - 24 * scale) * 1.2);
    const std::string settings_lines = "set scale=" + std::to_string(scale);
    EXPECT_EQ(run_demo(flyer, turn_tick, settings_lines).watch["flyer.facing"], Value("right"));
    EXPECT_EQ(run_demo(flyer, turn_tick + 1, settings_lines).watch["flyer.facing"], Value("left"));
    EXPECT_EQ(run_demo(flyer, turn_tick + 1, settings_lines)["flyer.frame"], 0);
  }
}

constexpr const char* gallery_replay = "0 press Enter\n1 release Enter\n2 press Enter\n2 press Space\n50 press Escape";

TEST(Gallery, LaunchesSelectedDemo) { EXPECT_EQ(run_demo(gallery, 40, gallery_replay)["boost"], 400); }

TEST(Gallery, ReturnsFromDemoOnEscape) {
  const DemoOutcome outcome = run_demo(gallery, 60, gallery_replay);
  EXPECT_EQ(outcome.ticks, 60);
  EXPECT_EQ(outcome.watch["chosen"], Value("plane"));
}

}  // namespace
}  // namespace lutin::test
