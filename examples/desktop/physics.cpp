// Rigid-body physics with Box2D. The world is stepped once per tick, and a Body mirrors each b2Body for interpolated
// drawing.
#include <box2d/box2d.h>

#include <lutin/lutin.hpp>
using namespace lutin;

struct Physics : Game {
  static constexpr double pixels_per_meter = 40;

  struct Entity {
    b2Body* rigid_body;
    Body render_body;
    Color color;
    bool is_circle;
  };

  b2World world{{0, 10}};
  std::vector<Entity> entities;
  StandardKeys keys{*this, {{"Click", "throw a ball"}}};

  Physics() {
    add_entity({{-400, 420}, {1600, 60}}, "#3c4660", false)->SetType(b2_staticBody);
    for (int row = 0; row < 9; ++row) {
      for (int column = 0; column <= row; ++column)
        add_entity({{540 + 36 * column - 18 * row, 132 + 32 * row}, {32, 32}}, Color::hsl(20 + 5 * row, 0.8, 0.6),
                   false);
    }
    throw_ball({540, 200});
  }

  static b2Vec2 to_meters(Vec2 pixels) {
    return {static_cast<float>(pixels.x / pixels_per_meter), static_cast<float>(pixels.y / pixels_per_meter)};
  }

  b2Body* add_entity(const Rect& box, Color color, bool is_circle) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = to_meters(box.center());
    b2Body* rigid_body = world.CreateBody(&definition);
    const b2Vec2 half_extents = to_meters(box.size() / 2);
    b2PolygonShape polygon;
    polygon.SetAsBox(half_extents.x, half_extents.y);
    b2CircleShape circle;
    circle.m_radius = half_extents.x;
    if (is_circle) {
      rigid_body->CreateFixture(&circle, 8);
    } else {
      rigid_body->CreateFixture(&polygon, 1);
    }
    entities.push_back({.rigid_body = rigid_body,
                        .render_body = {.position = box.center(), .size = box.size()},
                        .color = color,
                        .is_circle = is_circle});
    return rigid_body;
  }

  void throw_ball(Vec2 target) {
    const Rect spawn_box = {20, 330, 44, 44};
    add_entity(spawn_box, "#70d0ff", true)->SetLinearVelocity(to_meters((target - spawn_box.center()) * 1.4));
  }

  void update(const Tick& tick) override {
    keys.update(tick.input);
    if (paused) return;
    if (tick.input.pressed(Mouse::left)) throw_ball(tick.input.pointer());
    world.Step(static_cast<float>(tick.dt), 8, 3);
    for (auto& [rigid_body, render_body, color, is_circle] : entities) {
      render_body.velocity =
          (Vec2(rigid_body->GetPosition().x, rigid_body->GetPosition().y) * pixels_per_meter - render_body.position) /
          tick.dt;
      render_body.spin = (rigid_body->GetAngle() - render_body.angle) / tick.dt;
      render_body.step(tick.dt);
    }
    std::erase_if(entities, [&](const Entity& entity) {
      const bool out_of_bounds = entity.render_body.position.y > 1000;
      if (out_of_bounds) world.DestroyBody(entity.rigid_body);
      return out_of_bounds;
    });
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    canvas.clear("#171a24");
    for (const auto& [rigid_body, render_body, color, is_circle] : entities) {
      canvas.save();
      canvas.translate(render_body.at(frame));
      canvas.rotate(render_body.angle_at(frame));
      canvas.set_fill_style(color);
      if (is_circle) {
        canvas.fill_circle({}, render_body.size.x / 2);
      } else {
        canvas.fill_rect(Rect::around({}, render_body.size));
      }
      canvas.restore();
    }
    keys.draw(canvas);
  }

  void watch(Watches& watch) const override { watch("top", entities[1].render_body.position); }
};

int main(int argc, char** argv) { return run<Physics>({.title = "Physics", .size = {800, 480}}, argc, argv); }
