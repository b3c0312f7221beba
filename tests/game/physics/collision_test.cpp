#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "lutin/bounce.hpp"
#include "lutin/broad_phase.hpp"
#include "lutin/map.hpp"
#include "lutin/overlap.hpp"
#include "lutin/random.hpp"
#include "lutin/sweep.hpp"
#include "lutin/terrain.hpp"

namespace lutin {
namespace {

constexpr double dt = 1.0 / 60;

TEST(MoveAndBounce, ReturnsIndexOfHitBox) {
  const Rect boxes[] = {{500, 0, 1, 100}, {30, 0, 1, 100}};
  Body ball = Body::ball({0, 50}, 5, {3000, 60});
  EXPECT_EQ(move_and_bounce(ball, dt, boxes), 1U);
  EXPECT_EQ(move_and_bounce(ball, dt, boxes), std::nullopt);
}

TEST(MoveAndBounce, ReflectsRestOfStep) {
  const Rect boxes[] = {{500, 0, 1, 100}, {30, 0, 1, 100}};
  Body ball = Body::ball({0, 50}, 5, {3000, 60});
  move_and_bounce(ball, dt, boxes);
  EXPECT_NEAR(ball.position.x, 0, 1e-9);
  EXPECT_NEAR(ball.position.y, 51, 1e-9);
  EXPECT_EQ(ball.velocity, Vec2(-3000, 60));
  EXPECT_EQ(ball.previous(), Vec2(0, 50));
}

TEST(MoveAndBounce, DepenetratesBallFromPaddle) {
  const Rect paddle[] = {{0, 100, 200, 20}};
  for (const double y : {97, 104}) {
    Body ball = Body::ball({100, y}, 6, {0, 60});
    EXPECT_EQ(move_and_bounce(ball, dt, paddle), 0U);
    EXPECT_NEAR(ball.position.y, 93, 1e-9);
    EXPECT_EQ(ball.velocity, Vec2(0, -60));
  }
}

TEST(MoveAndBounce, KeepsBouncingElasticallyInClosedRoom) {
  const Rect boxes[] = {{-1, 0, 1, 100},  {100, 0, 1, 100}, {0, -1, 100, 1},
                        {0, 100, 100, 1}, {40, 40, 20, 9},  {60, 40, 9, 30}};
  Random random(5);
  for (int trial = 0; trial < 50; ++trial) {
    Body ball = Body::ball({20, 20}, 4, random.point_in(Rect(100, 100, 9000, 9000)));
    const double speed = ball.speed();
    double traveled = 0;
    for (int tick = 0; tick < 600; ++tick) {
      move_and_bounce(ball, dt, boxes);
      traveled += tick < 500 ? 0 : (ball.position - ball.previous()).length();
      ASSERT_TRUE(Rect(0, 0, 100, 100).contains(ball.position));
      for (const Rect& box : boxes) ASSERT_FALSE(overlaps(Circle{ball.position, 3.999}, box));
    }
    EXPECT_NEAR(ball.speed(), speed, 1e-6);
    EXPECT_GT(traveled, 100);
  }
}

TEST(BroadPhase, MatchesBruteForce) {
  Random random(3);
  BroadPhase broad_phase;
  for (const int count : {0, 1, 2, 50, 400, 400, 400}) {
    std::vector<Rect> boxes;
    for (int i = 0; i < count; ++i) {
      // Integer coordinates make boxes touch. Some boxes are degenerate, large or distant.
      const int max_size = random.chance(0.03) ? 900 : 20;
      const Vec2 corner{random.integer(-200, 200), random.integer(-200, 200)};
      boxes.emplace_back(corner, Vec2{random.integer(0, max_size), random.integer(0, max_size)});
      if (random.chance(0.01)) boxes.back().y = random.pick({1e15, -1e300, std::nan("")});
    }
    broad_phase.set(boxes);
    std::vector<std::pair<int, int>> expected;
    for (int a = 0; a < count; ++a) {
      for (int b = a + 1; b < count; ++b) {
        if (overlaps(boxes[a], boxes[b])) expected.emplace_back(a, b);
      }
    }
    std::vector<std::pair<int, int>> actual;
    for (const auto [a, b] : broad_phase.pairs()) actual.emplace_back(a, b);
    std::ranges::sort(actual);
    EXPECT_EQ(actual, expected);

    const Rect area(-50, -300, 90, 400);
    const auto indices = broad_phase.overlapping(area);
    EXPECT_EQ(std::ssize(indices), std::ranges::count_if(boxes, [&](const Rect& box) { return overlaps(box, area); }));
    for (const std::uint32_t i : indices) EXPECT_TRUE(overlaps(boxes[i], area));
  }
}

TEST(Sweep, FastBoxHitsThinWallOnce) {
  const Rect wall(333, -50, 1, 100);
  Rect bullet(0, 0, 2, 2);
  int hit_count = 0;
  for (int tick = 0; tick < 30; ++tick, bullet.x += 3000 * dt) {
    if (const auto hit = sweep(bullet, {3000 * dt, 0}, wall)) {
      ++hit_count;
      EXPECT_DOUBLE_EQ(bullet.right() + hit->fraction * 3000 * dt, 333);
      EXPECT_EQ(hit->normal, Vec2(-1, 0));
    }
  }
  EXPECT_EQ(hit_count, 1);
}

constexpr Rect target_box(10, 10, 10, 10);

TEST(Sweep, IgnoresTangentialContact) { EXPECT_FALSE(sweep(Rect(0, 5, 5, 5), {50, 0}, target_box)); }

TEST(Sweep, IgnoresSeparatingContact) {
  EXPECT_FALSE(sweep(Rect(5, 10, 5, 5), {-50, 0}, target_box));
  EXPECT_FALSE(raycast({10, 15}, {-5, 0}, target_box));
}

TEST(Sweep, HitsWhenEnteringFromSurface) { EXPECT_EQ(raycast({10, 15}, {5, 0}, target_box)->normal, Vec2(-1, 0)); }

TEST(Sweep, ReturnsZeroNormalWhenStartingInside) {
  EXPECT_EQ(sweep(Rect(12, 12, 2, 2), {}, target_box)->normal, Vec2());
}

TEST(Sweep, IgnoresNanDisplacement) { EXPECT_FALSE(raycast({0, 15}, {std::nan(""), 0}, target_box)); }

TEST(Sweep, MatchesSubsteppingForEveryShapePair) {
  Random random(4);
  const auto expect_sweep_matches = [&](auto shape, auto target, auto move_shape) {
    const Vec2 displacement = random.direction() * 90;
    int step = 0;
    while (step <= 1000 && !overlaps(move_shape(shape, displacement * step / 1000), target)) ++step;
    const std::optional<Hit> hit = sweep(shape, displacement, target);
    ASSERT_EQ(hit.has_value(), step <= 1000);
    EXPECT_NEAR(hit.value_or(Hit{1}).fraction, step / 1000.0, 0.0011);
  };
  const auto make_box = [&] { return Rect{random.point_in(Rect(0, 0, 60, 60)), random.point_in(Rect(4, 4, 30, 30))}; };
  const auto make_ball = [&] { return Circle{random.point_in(Rect(0, 0, 60, 60)), random.uniform(2, 15)}; };
  const auto move_box = [](const Rect& r, Vec2 displacement) { return r.moved(displacement); };
  const auto move_ball = [](const Circle& c, Vec2 displacement) { return Circle{c.center + displacement, c.radius}; };
  for (int i = 0; i < 100; ++i) {
    const Rect a = make_box();
    const Circle b = make_ball();
    expect_sweep_matches(a, make_box(), move_box);
    expect_sweep_matches(a, b, move_box);
    expect_sweep_matches(b, a, move_ball);
    expect_sweep_matches(b, make_ball(), move_ball);
  }
}

/// Tiles of 20 pixels: '#' is a block, '/' and '\' are slopes, '-' is one-way, and '~' is not solid.
Map make_level(const std::vector<std::string>& rows) {
  const auto make_flag = [](const char* name, bool value) {
    Property group;
    group.add(name, Property(value));
    return group;
  };
  const Tileset tiles{
      .image = Image(ImageData({80, 20})),
      .tile_size = {20, 20},
      .tiles = {{.id = 1, .colliders = {{.shape = MapObject::Shape::polygon, .points = {{0, 20}, {20, 0}, {20, 20}}}}},
                {.id = 2, .properties = make_flag("one_way", true)},
                {.id = 3, .properties = make_flag("solid", false)}}};
  Map map({.tilesets = {tiles}, .layers = {{.name = "g", .grid = {.cell = {20, 20}}}}});
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      const auto id = static_cast<std::uint32_t>(std::string_view(" #/-~").find(rows[y][x]));
      map.set_tile("g", {x, y}, {rows[y][x] == '\\' ? 2 | Tile::flip_x : id});
    }
  }
  return map;
}

Terrain get_ground(const Map& map) { return {.map = &map, .layer = "g"}; }

Body make_character(Vec2 feet) {
  return {.position = feet, .size = {10, 16}, .pivot = {5, 16}, .acceleration = {0, 900}};
}

TEST(MoveAndSlide, FallsFreelyAlongSeamsOfWall) {
  const Map map = make_level(std::vector<std::string>(40, " #"));
  std::vector<Solid> blocks(40);
  for (int i = 0; i < 40; ++i) blocks[i].box = {20, i * 20, 20, 20};
  for (const bool uses_tiles : {true, false}) {
    for (const double speed : {0.1, 37.3, 120.0, 5000.0}) {
      Body body = make_character({15, 20});
      Body free_falling = body;
      for (int tick = 0; tick < 60; ++tick) {
        body.velocity.x = speed;
        const Contacts contacts = move_and_slide(body, dt, uses_tiles ? get_ground(map) : Terrain{.solids = blocks});
        free_falling.step(dt);
        ASSERT_TRUE(contacts.wall && !contacts.floor);
        ASSERT_NEAR(body.position.y, free_falling.position.y, 1e-9);
        ASSERT_NEAR(body.position.x, 15, 1e-9);
      }
    }
  }
}

TEST(MoveAndSlide, OneWayPlatformBlocksOnlyFromAbove) {
  const Map map = make_level({"", "", "-", "", "", "#"});
  const auto simulate_jump = [&](double height) {
    Body body = make_character({10, 100});
    body.velocity.y = -std::sqrt(2 * 900 * height);
    double top = 100;
    for (int tick = 0; tick < 90; ++tick) {
      EXPECT_FALSE(move_and_slide(body, dt, get_ground(map)).ceiling);
      top = std::min(top, body.position.y);
    }
    EXPECT_NEAR(top, 100 - height, 0.04);
    return body;
  };
  EXPECT_NEAR(simulate_jump(59.95).position.y, 100, 1e-9);
  Body above = simulate_jump(60.1);
  EXPECT_NEAR(above.position.y, 40, 1e-9);
  for (int tick = 0; tick < 60; ++tick) move_and_slide(above, dt, get_ground(map), {.drop_through = tick == 0});
  EXPECT_NEAR(above.position.y, 100, 1e-9);
}

TEST(MoveAndSlide, CrossesHillGroundedAtFullSpeed) {
  const Map map = make_level({"", "   /#\\  /\\", "~ /###\\/##\\", "##############"});
  for (const double speed : {33.0, 100.0, 600.0}) {
    Body body = make_character({6, 60});
    for (const double velocity_x : {speed, -speed}) {
      while (velocity_x > 0 ? body.position.x < 250 : body.position.x > 20) {
        const double previous_x = body.position.x;
        body.velocity.x = velocity_x;
        const Contacts contacts = move_and_slide(body, dt, get_ground(map));
        ASSERT_TRUE(contacts.floor && !contacts.wall) << "at " << previous_x << " with velocity " << velocity_x;
        ASSERT_NEAR(body.position.x - previous_x, velocity_x * dt, 1e-5) << "at " << previous_x;
      }
      EXPECT_NEAR(body.position.y, 60, 1e-5);
    }
  }
}

TEST(MoveAndSlide, SlipsOnlyOnSlopeAboveMaxSlope) {
  const Map map = make_level({"", " /", "##"});
  Body body = make_character({25, 0});
  for (int tick = 0; tick < 60; ++tick) move_and_slide(body, dt, get_ground(map));
  EXPECT_NEAR((body.position - Vec2(25, 30)).length(), 0, 1e-9);
  for (int tick = 0; tick < 120; ++tick) {
    body.velocity.x = 100;
    move_and_slide(body, dt, get_ground(map), {.max_slope = 0.5});
  }
  EXPECT_NEAR((body.position - Vec2(15, 40)).length(), 0, 1e-5);
}

TEST(MoveAndSlide, RandomWalkNeverPenetratesTiles) {
  const Map map = make_level({"########", "#   #  #", "# -    #", "#  /\\ /#", "#\\/##/##", "########"});
  const std::vector<Rect> blocks = {{0, 0, 160, 20},   {0, 0, 20, 120},  {140, 0, 20, 120},
                                    {0, 100, 160, 20}, {80, 20, 20, 20}, {60, 80, 40, 20}};
  Random random(5);
  for (const bool top_down : {false, true}) {
    Body body = make_character({30, 40});
    for (int tick = 0; tick < 20000; ++tick) {
      if (random.chance(0.1)) body.velocity = random.direction() * random.pick({1e-4, 60.0, 300.0, 9000.0});
      move_and_slide(body, dt, get_ground(map), {.top_down = top_down});
      for (const Rect& block : blocks) ASSERT_FALSE(overlaps(body.box().inset(1e-5), block)) << tick;
    }
  }
}

TEST(MoveAndSlide, MovingPlatformCarriesRider) {
  for (const bool one_way : {false, true}) {
    for (const Vec2 displacement : {Vec2(1.5, 0), Vec2(0.7, -3), Vec2(-1, 4)}) {
      Solid platform{.box = {0, 100, 40, 6}, .one_way = one_way, .moved = displacement};
      Body body = make_character({20, 100});
      for (int tick = 0; tick < 50; ++tick) {
        platform.box = platform.box.moved(displacement);
        const Contacts contacts = move_and_slide(body, dt, {.solids = {&platform, 1}});
        ASSERT_TRUE(contacts.floor && contacts.floor->solid == 0);
      }
      EXPECT_NEAR((body.position - Vec2(20, 100) - displacement * 50).length(), 0, 1e-6);
    }
  }
}

TEST(MoveAndSlide, MovingSolidCrushesBodyAgainstWall) {
  std::vector<Solid> solids = {
      {.box = {-50, 100, 200, 10}}, {.box = {40, 0, 10, 100}}, {.box = {-20, 80, 10, 20}, .moved = {3, 0}}};
  Body body = make_character({0, 100});
  int tick = 0;
  for (; tick < 50; ++tick) {
    solids[2].box.x += 3;
    if (move_and_slide(body, dt, {.solids = solids}).crushed) break;
  }
  EXPECT_EQ(tick, 13);
  EXPECT_NEAR(body.position.x, 35, 1e-9);
}

Map make_raycast_level() { return make_level({"", "  \\" + std::string(300, ' ') + "#", "###"}); }

TEST(TerrainRaycast, HitsTiles) {
  const Map map = make_raycast_level();
  const TerrainHit slope = *raycast({100, 35}, {-100, 0}, get_ground(map));
  EXPECT_NEAR(slope.fraction, 0.45, 1e-12);
  EXPECT_EQ(slope.cell, (Cell{2, 1}));
  EXPECT_NEAR(slope.normal.x, std::sqrt(0.5), 1e-12);
  EXPECT_EQ(raycast({100, 35}, {1e5, 0}, get_ground(map))->cell, (Cell{303, 1}));
  EXPECT_DOUBLE_EQ(raycast({20, 0}, {0, 100}, get_ground(map))->fraction, 0.4) << "between two tiles";
}

TEST(TerrainRaycast, HitsObjects) {
  Map map = make_raycast_level();
  map.edit_layer("g").objects = {{.shape = MapObject::Shape::polyline, .points = {{0, 10}, {50, 10}}}};
  EXPECT_EQ(raycast({20, 0}, {0, 100}, get_ground(map))->object, 0);
}

TEST(TerrainRaycast, HitsSolidIntGridValues) {
  Map map = make_raycast_level();
  map.edit_layer("g").values.set({9, 0}, 2);
  EXPECT_TRUE(raycast({100, 5}, {200, 0}, get_ground(map)));
  EXPECT_FALSE(raycast({100, 5}, {200, 0}, {.map = &map, .layer = "g", .solid_values = {1}}));
}

}  // namespace
}  // namespace lutin
