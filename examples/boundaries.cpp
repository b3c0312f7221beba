// Boundary handling: remove, recycle, wrap, bounce, stop by friction, or follow with a camera.
#include <lutin/lutin.hpp>
using namespace lutin;

struct Boundaries : Game {
  enum class Mode { remove, fountain, wrap, bounce, friction, follow };
  static constexpr const char* captions[] = {
      "Remove: a ball goes once it is wholly outside",  "Fountain: a ball that leaves is launched again",
      "Wrap: the ship comes back from the other side",  "Bounce: the balls lose speed, and come to rest",
      "Friction: the puck stops, and never turns back", "Follow: the view stops at the edge of the world"};
  struct Ball : Body {
    Color color;
  };

  Tunable<Mode> mode{app, "mode", Mode::fountain, {"remove", "fountain", "wrap", "bounce", "friction", "follow"}};
  Tunable<double> inset{app, "inset", 0, 0, 219};
  Tunable<int> particle_count{app, "count", 300, 0, 10'000'000};
  Tunable<double> restitution{app, "restitution", 0.7, 0, 1};
  Tunable<double> friction{app, "friction", 150, 0, 1e6};
  Tunable<double> drag{app, "drag", 0, 0, 1000};

  Image ball_image = app.assets.image("boundaries/ball.png");
  Image planet_image = app.assets.image("boundaries/planet.png");
  Sheet ship_sheet = Sheet::grid(app.assets.image("boundaries/ship.png"), {.cell = {48, 48}, .pivot = Vec2(24, 24)});
  Parallax stars{
      .image = app.assets.image("boundaries/stars.png"), .follow = {0.4, 0.4}, .repetition = Repetition::repeat};
  StandardKeys keys{*this, {{"1–6", "scene"}, {"Arrows", "turn and thrust"}}};

  Rect world_bounds = mode == Mode::follow ? Rect(0, 0, 1920, 1440) : app.bounds();
  Rect boundary = world_bounds.inset(inset);
  Camera camera{.size = app.size(), .center = world_bounds.center(), .dead_zone = {160, 120}, .bounds = world_bounds};
  Pool<Ball> balls{10};
  Particles fountain{mode == Mode::fountain ? static_cast<std::size_t>(particle_count) : 0};
  std::size_t recycled_count = 0;
  Body ship{.position = boundary.center() - Vec2(24, 24), .size = {48, 48}, .drag = 0.5, .angle = -pi / 2};
  Body puck = Body::ball({boundary.x + 40, boundary.center().y}, 20, {300, 0});
  double puck_distance = 0;

  Boundaries() {
    fountain.gravity = {0, 1800};
    fountain.bounds = boundary;
    fountain.exits.top = false;
    while (!fountain.full()) fountain.emit(make_particle());

    while ((mode == Mode::remove || mode == Mode::bounce) && !balls.full()) {
      const Vec2 center = app.random.point_in(boundary.inset(20));
      balls.add({Body::ball(center, 20, app.random.point_in(Rect(-60, -60, 120, 120))), generate_color()});
    }
  }

  Color generate_color() { return Color::hsl(app.random.uniform(0, 360), 0.95, 0.66); }

  Particle make_particle() {
    return {.position = {boundary.center().x, boundary.bottom()},
            .velocity = {app.random.uniform(-60, 60), app.random.uniform(-1200, -600)},
            .radius = 2,
            .color = generate_color()};
  }

  void update(const Tick& tick) override {
    keys.update(tick.input);
    for (int mode_index = 0; mode_index < 6; ++mode_index) {
      if (!tick.input.pressed(digit_key(mode_index + 1))) continue;
      mode.set(static_cast<Mode>(mode_index));
      return app.restart();
    }
    if (mode.changed() || inset.changed() || particle_count.changed()) return app.restart();
    if (paused) return;

    switch (mode) {
      case Mode::remove:
        for (Ball& ball : balls) ball.step(tick.dt);
        balls.remove_if([&](const Ball& ball) { return !overlaps(ball.circle(), boundary); });
        break;
      case Mode::fountain: recycled_count += fountain.step(tick.dt, [&] { return make_particle(); }); break;
      case Mode::wrap:
        update_ship(tick);
        wrap(ship, boundary);
        break;
      case Mode::bounce:
        for (Ball& ball : balls) {
          ball.acceleration.y = 900;
          ball.step(tick.dt);
          if (bounce(ball, boundary, restitution).bottom) ball.velocity.x = approach(ball.velocity.x, 0, 90 * tick.dt);
        }
        break;
      case Mode::friction:
        puck.friction = friction;
        puck.drag = drag;
        puck.step(tick.dt);
        puck_distance += puck.position.x - puck.previous().x;
        wrap(puck, boundary);
        break;
      case Mode::follow:
        update_ship(tick);
        clamp(ship, boundary);
        camera.follow(ship, tick.dt);
        break;
    }
  }

  void update_ship(const Tick& tick) {
    ship.spin = 4 * tick.input.axis(Key::arrow_left, Key::arrow_right);
    ship.acceleration = Vec2::polar(ship.angle, 300 * tick.input.axis(Key::arrow_down, Key::arrow_up));
    ship.step(tick.dt);
  }

  bool has_ship() const { return mode == Mode::wrap || mode == Mode::follow; }

  void draw(Canvas& canvas, const Frame& frame) const override {
    canvas.clear("#101328");
    canvas.save();
    canvas.transform(camera.at(frame));
    stars.draw(canvas, frame);
    canvas.set_stroke_style("#5ca0ff");
    canvas.set_line_width(2);
    canvas.stroke_rect(boundary.inset(1));

    for (int index = 0; mode == Mode::follow && index < 20; ++index) {
      const Vec2 position = world_bounds.center() + Vec2::polar(index * 2.4, 200 + index * 38);
      canvas.draw_image(planet_image, position,
                        {.pivot = Vec2(100, 60), .angle = index * 1.0, .tint = Color::hsl(index * 67, 0.8, 0.7)});
    }
    const auto draw_ball = [&](const Body& ball, Color color) {
      canvas.draw_image(ball_image, ball.box_at(frame).position(), {.scale = {0.5, 0.5}, .tint = color});
    };
    for (const Ball& ball : balls) draw_ball(ball, ball.color);
    if (mode == Mode::friction) draw_ball(puck, "gold");
    fountain.draw(canvas, frame);
    if (has_ship()) {
      const int sprite_index = ship.acceleration == Vec2() ? 0 : 1;
      canvas.draw_image(ship_sheet[sprite_index], ship.box_at(frame).center(), {.angle = ship.angle_at(frame)});
    }
    canvas.restore();

    canvas.set_font("bold 15px sans-serif");
    canvas.set_fill_style("white");
    canvas.fill_text(captions[static_cast<int>(mode.get())], 14, 50);
    keys.draw(canvas, 0);
  }

  void watch(Watches& watch) const override {
    if (has_ship()) return watch("ship", ship.position);
    if (mode == Mode::friction) {
      watch("puck.distance", puck_distance);
      watch("puck.speed", puck.speed());
      return;
    }
    watch("alive", balls.size() + fountain.size());
    if (mode == Mode::fountain) watch("recycled", recycled_count);
  }
};

Program boundaries() { return program<Boundaries>({.title = "Boundaries", .size = {640, 480}, .tick_rate = 60}); }

#ifndef IN_GALLERY
int main(int argc, char** argv) { return run(boundaries(), argc, argv); }
#endif
