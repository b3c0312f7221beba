#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "game/physics/level_builder.hpp"
#include "lutin/bounce.hpp"
#include "lutin/bounds.hpp"
#include "lutin/overlap.hpp"
#include "lutin/random.hpp"

namespace lutin::test {
namespace {

Body make_falling_body(const Rect& box) {
  return {.position = box.position(), .size = box.size(), .acceleration = {0, 900}};
}

Contacts simulate(Body& body, const Terrain& terrain, int tick_count, const SlideOptions& options = {}) {
  Contacts contacts;
  for (int tick = 0; tick < tick_count; ++tick) contacts = move_and_slide(body, tick_seconds, terrain, options);
  return contacts;
}

TEST(Depenetration, SupportsBodyThatStartsInsideFloor) {
  const Map tiles = make_tile_map({"########"});
  const Map polygon = make_object_map({{.size = {128, 16}}});
  const std::vector<Solid> solids = {{.box = {0, 0, 128, 16}}};
  for (const Terrain& terrain : {get_ground(tiles), get_ground(polygon), Terrain{.solids = solids}}) {
    for (const double depth : {1.5e-6, 3e-6, 0.001, 1.0, 9.0, 20.0}) {
      Body body = make_falling_body({58, depth - 14, 12, 14});
      EXPECT_TRUE(simulate(body, terrain, 30).floor) << depth;
      EXPECT_NEAR(body.box().bottom(), 0, 1e-5) << depth;
      EXPECT_EQ(body.position.x, 58) << depth;
    }
  }
}

TEST(Depenetration, SupportsBodyThatGrowsThroughThinFloor) {
  const Map polyline = make_object_map({{.shape = MapObject::Shape::polyline, .points = {{0, 0}, {200, 0}}}});
  const Map one_way = make_tile_map({"--------"});
  for (const Map* map : {&polyline, &one_way}) {
    for (const double height : {8.5, 15.0, 40.0}) {
      Body body = make_falling_body({50, -10, 12, 8});
      simulate(body, get_ground(*map), 20);
      body.size.y = height;
      simulate(body, get_ground(*map), 20);
      EXPECT_NEAR(body.box().bottom(), 0, 1e-5) << height;
    }
  }
}

TEST(Depenetration, SupportsBodyThatStartsInsideOneWayPlatform) {
  const Map map = make_tile_map({"--------"});
  Body body = make_falling_body({50, -13, 12, 16});
  EXPECT_TRUE(simulate(body, get_ground(map), 20).floor);
  EXPECT_NEAR(body.box().bottom(), 0, 1e-9);
}

TEST(Depenetration, LeavesBodyOnFloorBehindOneWayPlatform) {
  const std::vector<Solid> solids = {{.box = {0, 0, 100, 10}}, {.box = {0, -3, 100, 2}, .one_way = true}};
  Body body = make_falling_body({50, -16, 12, 16});
  simulate(body, {.solids = solids}, 20);
  EXPECT_NEAR(body.box().bottom(), 0, 1e-9);
}

TEST(Depenetration, DoesNotLiftBodyThatLeavesSlopeIntoOneWayTile) {
  const Map map = make_tile_map({"", "", "     -", "      \\"});
  Body body = make_falling_body({100, 18, 10, 11});
  body.velocity = {-620, 4960};
  simulate(body, get_ground(map), 1);
  const double previous_y = body.position.y;
  ASSERT_GT(body.box().bottom(), 33);
  simulate(body, get_ground(map), 1);
  EXPECT_GT(body.position.y, previous_y);
}

TEST(Depenetration, SupportsBodyThatStartsInsideSlope) {
  const Map map = make_tile_map({"  /", " /#", "/##", "###"});
  Body body = make_falling_body({16, 16, 8, 10});
  EXPECT_TRUE(simulate(body, get_ground(map), 30).floor);
  EXPECT_NEAR(body.box().right() + body.box().bottom(), 48, 1e-5);
  EXPECT_NEAR(body.position.x, 15, 1e-5);
}

TEST(Depenetration, ResolvesEveryCornerOfRoom) {
  const Map map = make_tile_map({"####", "#  #", "#  #", "####"});
  for (const Vec2 position : {Vec2(14, 13), Vec2(41, 13), Vec2(14, 42), Vec2(41, 42)}) {
    Body body{.position = position, .size = {10, 10}};
    simulate(body, get_ground(map), 1, {.top_down = true});
    EXPECT_NEAR((body.position - nearest({16, 16, 22, 22}, position)).length(), 0, 1e-9);
  }
}

TEST(Depenetration, PrefersInteriorForBodyTeleportedIntoOuterWall) {
  const Map map = make_tile_map({"#####", "#   #", "#   #", "#####"});
  Body body{.position = {-3, 24}, .size = {10, 10}};
  simulate(body, get_ground(map), 1);
  EXPECT_NEAR((body.position - Vec2(16, 24)).length(), 0, 1e-9);
}

TEST(Depenetration, LeavesLargeMassOfTiles) {
  const Map map = make_tile_map(std::vector<std::string>(120, std::string(200, '#')));
  Body body = make_falling_body({1600, 800, 10, 10});
  simulate(body, get_ground(map), 2);
  EXPECT_NEAR(body.box().bottom(), 0, 1e-9);
}

TEST(Depenetration, LetsOversizedBodyWalkAlongCorridor) {
  const Map map = make_tile_map({std::string(30, '#'), "", std::string(30, '#')});
  Body body = make_falling_body({200, 20, 10, 12});
  simulate(body, get_ground(map), 5);
  body.size.y = 20;
  body.velocity.x = 60;
  const Contacts contacts = simulate(body, get_ground(map), 60);
  EXPECT_TRUE(contacts.floor);
  EXPECT_FALSE(contacts.crushed);
  EXPECT_NEAR(body.position.x, 260, 1e-6);
  EXPECT_NEAR(body.position.y, 20, 0.01);
}

TEST(Depenetration, KeepsCenterOfOversizedBodyInRoom) {
  const Map map = make_tile_map({"###", "# #", "###"});
  Body body = make_falling_body({20, 20, 8, 8});
  simulate(body, get_ground(map), 20);
  body.size = {60, 60};
  simulate(body, get_ground(map), 60);
  EXPECT_TRUE(Rect(16, 16, 16, 16).contains(body.center()));
}

TEST(Depenetration, KeepsBallOutOfWallBehindPaddle) {
  const Rect boxes[] = {{0, 0, 20, 100}, {28, 0, 50, 4}, {-50, 94, 200, 20}};
  Body ball = Body::ball({22, 92}, 5);
  EXPECT_TRUE(move_and_bounce(ball, tick_seconds, boxes));
  EXPECT_NEAR((ball.position - Vec2(25, 89)).length(), 0, 1e-9);
}

TEST(Depenetration, SlideSupportsBodyThatStartsInsideSolid) {
  const Rect floor[] = {{0, 0, 50, 10}, {50, 0, 50, 10}};
  for (const double depth : {5e-7, 2.5e-6, 0.001, 12.0}) {
    Body body = make_falling_body({45, depth - 16, 12, 16});
    for (int tick = 0; tick < 30; ++tick) {
      body.step(tick_seconds);
      EXPECT_TRUE(slide(body, floor).bottom) << depth;
    }
    EXPECT_NEAR(body.box().bottom(), 0, 1e-5) << depth;
  }
}

TEST(Depenetration, KeepsOversizedBodyInCorridorWhenItShrinksAboutOutsidePivot) {
  const std::vector<Solid> solids = {{.box = {-500, -1, 1000, 1}}, {.box = {-500, 12, 1000, 1}}};
  Body body{.position = {0, 6}, .size = {8, 8}, .pivot = {4, 4}};
  simulate(body, {.solids = solids}, 1);
  body.size = {38, 38};
  body.pivot = {19, 19};
  simulate(body, {.solids = solids}, 1);
  body.position = body.box().position();
  body.pivot = {};
  body.size = {8, 8};
  simulate(body, {.solids = solids}, 1);
  EXPECT_NEAR(body.box().y, 2, 2);
}

TEST(Depenetration, KeepsNonSquareBallOnItsSideOfThinWall) {
  const Rect wall[] = {{10, -100, 1, 200}};
  Body ball{.size = {8, 8}};
  move_and_bounce(ball, tick_seconds, wall);
  ball.size.x = 38;
  move_and_bounce(ball, tick_seconds, wall);
  EXPECT_LE(ball.center().x, 6);
}

TEST(Depenetration, SlideKeepsGrowingBodyOnItsSideOfThinWall) {
  const Rect wall[] = {{10, -100, 1, 200}};
  Body body{.size = {8, 8}};
  for (const double width : {8, 38}) {
    body.size.x = width;
    body.step(tick_seconds);
    slide(body, wall);
  }
  EXPECT_NEAR(body.box().right(), 10, 1e-9);
}

TEST(Depenetration, LetsShortTeleportCrossThinWall) {
  const std::vector<Solid> wall = {{.box = {30, -100, 1, 200}}};
  Body body{.size = {30, 30}};
  simulate(body, {.solids = wall}, 1);
  body.teleport({25, 0});
  simulate(body, {.solids = wall}, 1);
  EXPECT_NEAR(body.position.x, 31, 1e-9);
}

TEST(OwnBox, IsIgnoredByMoveAndSlide) {
  Body body{.size = {10, 10}, .velocity = {60, 0}};
  std::vector<Solid> solids = {{.box = body.box()}, {.box = {40, 0, 10, 10}}};
  for (int tick = 1; tick <= 40; ++tick) {
    solids[0] = {.box = body.box(), .moved = body.position - body.previous()};
    EXPECT_FALSE(move_and_slide(body, tick_seconds, {.solids = solids}).crushed);
    ASSERT_NEAR((body.position - Vec2(std::min(tick, 30), 0)).length(), 0, 1e-9) << tick;
  }
}

TEST(OwnBox, IsIgnoredBySlide) {
  for (const bool is_collected_after_step : {false, true}) {
    Body body{.size = {10, 10}, .velocity = {60, 0}};
    for (int tick = 1; tick <= 40; ++tick) {
      const Rect start_box = body.box();
      body.step(tick_seconds);
      const Rect solids[] = {is_collected_after_step ? body.box() : start_box, {40, 0, 10, 10}};
      slide(body, solids);
      ASSERT_NEAR((body.position - Vec2(std::min(tick, 30), 0)).length(), 0, 1e-9) << tick;
    }
  }
}

constexpr Rect interior(16, 16, 192, 128);

std::vector<Rect> make_walls(double thickness) {
  const Rect outer = interior.inset(-thickness);
  return {{outer.x, outer.y, outer.width, thickness},
          {outer.x, interior.bottom(), outer.width, thickness},
          {outer.x, outer.y, thickness, outer.height},
          {interior.right(), outer.y, thickness, outer.height}};
}

/// Moves, resizes and teleports a body at random, and expects it to be in `interior` after each call of `step`.
void expect_body_stays_inside(std::uint64_t seed, double max_push, const std::function<void(Body&, Random&)>& step) {
  Random random(seed);
  Body body = make_falling_body({100, 20, 8, 8});
  const Vec2 pivot_fraction = random.pick({Vec2(0, 0), Vec2(0.5, 0.5), Vec2(0.5, 1)});
  for (int tick = 0; tick < 300; ++tick) {
    const int action = tick == 0 ? -1 : random.integer(0, 11);
    if (action == 0) body.velocity = random.direction() * random.pick({30.0, 300.0, 5000.0});
    if (action == 1) body.size = random.point_in(Rect(8, 8, 30, 30));
    if (action == 2) body.position += random.direction() * random.uniform(0, max_push);
    if (action == 3) body.move(random.direction() * random.uniform(0, max_push));
    body.pivot = Transform::scaling(body.size) * pivot_fraction;
    if (action == 4 || action == 5) body.position += random.point_in(interior) - body.center();
    if (action == 5) body.move({});  // Discards the previous position.
    step(body, random);
    ASSERT_TRUE(interior.contains(body.center())) << "seed " << seed << ", tick " << tick << ", action " << action;
  }
}

Map make_random_room(Random& random) {
  std::vector<std::string> rows(10, std::string(14, '#'));
  for (int y = 1; y < 9; ++y) {
    for (int x = 1; x < 13; ++x) rows[y][x] = y > 1 && random.chance(0.25) ? random.pick({'#', '/', '\\', '-'}) : ' ';
  }
  return make_tile_map(rows);
}

TEST(DepenetrationProperty, MoveAndSlideStaysInTiledRoom) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Random level_random(seed, 1);
    const Map map = make_random_room(level_random);
    expect_body_stays_inside(seed, 7.9, [&](Body& body, Random& /*random*/) {
      move_and_slide(body, tick_seconds, get_ground(map), {.top_down = seed % 3 == 0});
    });
  }
}

TEST(DepenetrationProperty, MoveAndSlideStaysWithinThinWalls) {
  const std::vector<Vec2> corners = {{16, 16}, {208, 16}, {208, 144}, {16, 144}, {16, 16}};
  const Map map = make_object_map({{.shape = MapObject::Shape::polyline, .points = corners}});
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    expect_body_stays_inside(seed, 7.9, [&](Body& body, Random& /*random*/) {
      move_and_slide(body, tick_seconds, get_ground(map));
      ASSERT_TRUE(interior.inset(-1e-5).contains(body.box().position()));
      ASSERT_TRUE(interior.inset(-1e-5).contains(body.box().position() + body.size));
    });
  }
}

TEST(DepenetrationProperty, MovingSolidsNeverPushBodyOutOfRoom) {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    std::vector<Solid> solids = {{.box = {30, 110, 40, 34}}, {.box = {150, 60, 30, 12}}};
    for (const Rect& wall : make_walls(seed % 2 == 0 ? 1 : 16)) solids.push_back({.box = wall});
    expect_body_stays_inside(seed, 3, [&](Body& body, Random& random) {
      for (Solid& piston : std::span(solids).first(2)) {
        if (random.chance(0.1))
          piston.moved = (body.center() - piston.box.center()).normalized() * random.uniform(0, 6);
        piston.box = piston.box.moved(piston.moved);
      }
      move_and_slide(body, tick_seconds, {.solids = solids});
    });
  }
}

TEST(DepenetrationProperty, MoveAndBounceStaysInRoom) {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    std::vector<Rect> boxes = make_walls(seed % 2 == 0 ? 1 : 16);
    boxes.emplace_back(20, 120, 40, 20);
    expect_body_stays_inside(seed, 3, [&](Body& body, Random& random) {
      boxes.back().x = std::clamp(boxes.back().x + random.uniform(-6, 6), 16.0, 168.0);
      move_and_bounce(body, tick_seconds, boxes, 0.6);
    });
  }
}

TEST(DepenetrationProperty, SlideStaysInRoom) {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    std::vector<Rect> boxes = make_walls(seed % 2 == 0 ? 1 : 16);
    boxes.emplace_back(20, 120, 40, 20);
    expect_body_stays_inside(seed, 3, [&](Body& body, Random& /*random*/) {
      body.step(tick_seconds);
      slide(body, boxes);
    });
  }
}

}  // namespace
}  // namespace lutin::test
