// The gameplay scene. World simulates the level, and this scene draws it and plays its sounds.

#include <algorithm>
#include <utility>

#include "light_map.hpp"
#include "resources.hpp"

namespace forage {
namespace {

class LevelScene : public Scene {
 public:
  LevelScene(Resources& resources, Progress progress)
      : Scene("level"),
        resources_(resources),
        progress_(std::move(progress)),
        world_(resources.load_map(progress_.level)) {
    world_.restore_progress(progress_.checkpoint_id, progress_.collected_ids);
    for (const char* kind : kind_names) clips_.push_back(resources.entity_sheet.clip(kind));
    for (const char* event : {"jump", "land", "pick", "stomp", "spring", "hurt", "lantern", "home"})
      sounds_.push_back(resources.load_sound(event));
    camera_.follow(world_.hero, 0);
    timeline.start().tween(banner_y_, 90, 0.6, ease::out_back).wait(1.6).tween(banner_y_, -60, 0.4);
    resources.play_music(world_.map);
  }

  void update(const Tick& tick) override {
    const Input& input = tick.input;
    if (!world_.level_complete && PauseScene::wanted(app, input)) {
      scenes.push<PauseScene>([this] { show_title(scenes, resources_); });
      return;
    }
    if (world_.map.revision() != revision_) reload_map();
    world_.step({.run = input.axis(resources_.left, resources_.right),
                 .jump = input.held(resources_.jump) || input.pressed(resources_.jump),
                 .down = input.value(resources_.drop) > 0.7},
                tick.dt);
    for (const Event& event : world_.events) handle_event(event, tick);

    const Vec2 velocity = world_.hero.velocity;
    if (world_.grounded) {
      hero_animation_.play(velocity.x == 0 ? idle_clip_ : run_clip_);
    } else {
      hero_animation_.play(velocity.y < 0 ? jump_clip_ : fall_clip_);
    }
    hero_animation_.step(tick.dt);
    squash_stretch_ = approach(squash_stretch_, 0, 2 * tick.dt);
    dust_.step(tick.dt);
    sparks_.step(tick.dt);
    if (!world_.is_hurt()) camera_.follow(world_.hero, tick.dt);
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    canvas.save();
    canvas.set_image_smoothing_enabled(false);
    canvas.save();
    const Transform view = camera_.at(frame);
    canvas.transform(view);
    world_.map.draw(canvas, "Scenery");
    for (const Entity& entity : world_.entities) draw_entity(canvas, frame, entity);
    if (!world_.is_hurt()) draw_hero(canvas, frame);
    world_.map.draw(canvas, "Ground", {.time = frame.time});
    if (world_.is_hurt()) draw_hero(canvas, frame);
    dust_.draw(canvas, frame);
    sparks_.draw(canvas, frame);
    canvas.restore();
    light_map_.draw(canvas, frame, view, world_);

    resources_.draw_panel(canvas, {10, 10, 120, 40});
    draw_sprite_at_feet(canvas, clips_.front().at(0), {34, 42}, {.scale = {zoom, zoom}});
    resources_.draw_text(canvas, std::to_string(world_.score) + '/' + std::to_string(world_.count_mushrooms()),
                         {84, 30});
    resources_.draw_text(canvas, world_.level_complete ? "HOME!" : std::string_view(title_), {384, banner_y_.at(frame)},
                         4, "#ffd84a");
    canvas.restore();
  }

  void watch(Watches& watch) const override {
    watch("level", progress_.level + 1);
    watch("level.time", world_.time);
    watch("score", progress_.total_score + world_.score);
    watch("player", world_.hero.position);
    watch("checkpoint", world_.checkpoint);
  }

 private:
  /// Rebuilds the world after its map was hot-reloaded. The hero's body is preserved.
  void reload_map() {
    const Body hero = world_.hero;
    world_ = World(world_.map);
    world_.hero = hero;
    camera_.bounds = world_.map.bounds();
    revision_ = world_.map.revision();
  }

  void handle_event(const Event& event, const Tick& tick) {
    using Kind = Event::Kind;
    // The pitch rises with each mushroom that is collected within 0.7 s of the previous one.
    if (event.kind == Kind::collect)
      combo_count_ = tick.time - std::exchange(last_collect_time_, tick.time) < 0.7 ? std::min(combo_count_ + 1, 5) : 0;
    const double pitch = event.kind == Kind::collect ? math::pow(2, combo_count_ / 6.0) : 1;
    app.audio.play(sounds_[static_cast<std::size_t>(event.kind)],
                   {.pan = (event.position.x - camera_.center.x) / 400, .pitch = pitch});

    switch (event.kind) {
      case Kind::jump:
      case Kind::spring:
      case Kind::land: squash_stretch_ = event.kind == Kind::land ? -0.25 : 0.25; return dust_.burst(event.position, 6);
      case Kind::stomp:
      case Kind::hurt:
        camera_.shake(tick, event.kind == Kind::hurt ? 10 : 4, 0.3);
        app.rumble(0.5, 0.15);
        return dust_.burst(event.position, 20);
      case Kind::collect: return sparks_.burst(event.position, 10);
      case Kind::lantern:
        Progress{.level = progress_.level,
                 .total_score = progress_.total_score,
                 .checkpoint_id = world_.checkpoint,
                 .collected_ids = world_.get_collected_ids()}
            .save(app.saves);
        return sparks_.burst(event.position - Vec2(-3, 12), 40);
      case Kind::home: return finish_level(event.position);
    }
  }

  void finish_level(Vec2 door_position) {
    const Progress next{.level = progress_.level + 1, .total_score = progress_.total_score + world_.score};
    next.save(app.saves);
    if (next.level == level_count) app.saves.set("best", std::max(next.total_score, app.saves.get<int>("best", 0)));
    timeline.clear();
    timeline.every(0.15, [this, door_position] { sparks_.burst(door_position - Vec2(0, 50), 16); });
    timeline.start().tween(banner_y_, 90, 0.6, ease::out_back).wait(1).call([this, next] {
      if (next.level == level_count) {
        show_ending(scenes, resources_, next.total_score);
      } else {
        show_level(scenes, resources_, next);
      }
    });
  }

  void draw_entity(Canvas& canvas, const Frame& frame, const Entity& entity) const {
    using Kind = Entity::Kind;
    if (entity.removed) return;
    const bool is_activated = entity.activation_time >= 0;
    const Clip& activated_clip = entity.kind == Kind::spring ? active_spring_clip_ : lit_lantern_clip_;
    const Sprite& sprite = is_activated
                               ? activated_clip.at(world_.time - entity.activation_time)
                               : clips_[static_cast<std::size_t>(entity.kind)].at(frame.time + entity.id * 0.13);
    const Vec2 foot_position = entity.body.at(frame) + Vec2(0, entity.kind == Kind::moving_platform ? 6 : 0);
    if (is_activated && entity.kind == Kind::lantern) {
      canvas.set_fill_style(Color(255, 216, 74, 36));
      for (const int radius : {9, 15})
        canvas.fill_circle(foot_position + Vec2(3, -17), radius + math::sin(frame.time * 5));
    }
    draw_sprite_at_feet(canvas, sprite, foot_position,
                        {.flip_x = entity.facing_left && (entity.kind == Kind::snail || entity.kind == Kind::bee)});
  }

  void draw_hero(Canvas& canvas, const Frame& frame) const {
    const Body& hero = world_.hero;
    draw_sprite_at_feet(canvas, hero_animation_.sprite(), hero.at(frame),
                        {.scale = {1 - squash_stretch_, 1 + squash_stretch_},
                         .angle = hero.angle_at(frame),
                         .flip_x = world_.facing_left});
  }

  Resources& resources_;
  Progress progress_;
  World world_;
  LightMap light_map_{app, world_.map};
  int revision_ = world_.map.revision();
  std::string title_ = world_.map.properties()["title"].text();
  Camera camera_{
      .size = app.size(), .dead_zone = {20, 30}, .bounds = world_.map.bounds(), .zoom = zoom, .smoothing = 0.08};

  Clip idle_clip_ = resources_.hero_sheet.clip("idle");
  Clip run_clip_ = resources_.hero_sheet.clip("run");
  Clip jump_clip_ = resources_.hero_sheet.clip("jump");
  Clip fall_clip_ = resources_.hero_sheet.clip("fall");
  Clip active_spring_clip_ = resources_.entity_sheet.clip("Spring used", {.plays = 1});
  Clip lit_lantern_clip_ = resources_.entity_sheet.clip("Lantern used");
  std::vector<Clip> clips_;    ///< Indexed by Entity::Kind.
  std::vector<Sound> sounds_;  ///< Indexed by Event::Kind.
  Animation hero_animation_{idle_clip_};
  double squash_stretch_ = 0;
  Tweened<double> banner_y_ = -60;
  double last_collect_time_ = -1;
  int combo_count_ = 0;
  Emitter dust_{{.life = {0.2, 0.45},
                 .speed = {15, 60},
                 .angle = {pi, tau},
                 .drag = 4,
                 .colors = {"#fff8ecd0", "#fff8ec00"},
                 .radii = {2.5, 1}}};
  Emitter sparks_{{.life = {0.3, 0.8},
                   .speed = {30, 100},
                   .gravity = {0, 120},
                   .drag = 3,
                   .colors = {"white", "#ffd84a", "#e8952e"},
                   .radii = {1.6, 0}}};
};

}  // namespace

void show_level(Scenes& scenes, Resources& resources, const Progress& progress) {
  scenes.reset<LevelScene>(resources, progress).iris(0.8, "#2a1c2e");
}

}  // namespace forage
