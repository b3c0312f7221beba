#include "lutin/scenes.hpp"

#include <algorithm>
#include <ranges>

#include "lutin/body.hpp"
#include "lutin/error.hpp"
#include "lutin/input.hpp"
#include "lutin/scoped_canvas_state.hpp"
#include "runtime/scene/player_options.hpp"

namespace lutin {
namespace {

thread_local Scenes* constructing_scenes = nullptr;

Scenes& get_constructing_scenes() {
  if (constructing_scenes == nullptr) throw Error("Scene: must be constructed by Scenes::push, replace or reset");
  return *constructing_scenes;
}

}  // namespace

Scene::Scene(std::string scene_name)
    : scenes(get_constructing_scenes()),
      app(scenes.app),
      name(std::move(scene_name)),
      initial_change_count_(scenes.changes_.size()),
      initial_action_count_(app.actions.all().size()) {}

Scenes::ConstructionScope::ConstructionScope(Scenes& scenes) : previous_(std::exchange(constructing_scenes, &scenes)) {}

Scenes::ConstructionScope::~ConstructionScope() { constructing_scenes = previous_; }

Scenes::Scenes(App& owner) : app(owner) {
  detail::restore_options(app);
  detail::expect_later_tunables(app);
}

Scenes::~Scenes() {
  const auto observer = lifetime_.observe();  // Defers the changes that destructors request.
  // A scene may refer to those under it.
  discard_changes(0);
  while (!stack_.empty()) {
    destroy_top();
    discard_changes(0);
  }
}

// A scene's destructor may request changes, so these two destroy it outside the vector's own operation.

void Scenes::discard_changes(std::size_t first_index) {
  while (changes_.size() > first_index) {
    const Change discarded = std::move(changes_.back());
    changes_.pop_back();
  }
}

void Scenes::destroy_top() {
  const std::unique_ptr<Scene> scene = std::move(stack_.back());
  stack_.pop_back();
}

Transition& Scenes::queue_change(std::size_t pop_count, std::unique_ptr<Scene> pushed_scene) {
  if (pushed_scene && app.actions.all().size() > pushed_scene->initial_action_count_) {
    discard_changes(pushed_scene->initial_change_count_);
    throw Error("the scene '" + pushed_scene->name + "' adds the action '" + app.actions.all().back().name() +
                "': add it in the Game, so that the controls screen has it from the start");
  }
  // Changes that the new scene's constructor requested, such as pushing a dialog, apply after its own push.
  const auto index = static_cast<std::ptrdiff_t>(pushed_scene ? pushed_scene->initial_change_count_ : changes_.size());
  changes_.insert(changes_.begin() + index, {pop_count, std::move(pushed_scene)});
  if (stack_.empty() && constructing_scenes == nullptr && !lifetime_.is_observed()) apply_changes();
  return requested_transition_;
}

void Scenes::apply_changes() {
  const auto observer = lifetime_.observe();
  last_updated_ = nullptr;
  while (!changes_.empty()) {
    for (Change& change : std::exchange(changes_, {})) {
      for (; change.pop_count > 0 && !stack_.empty(); --change.pop_count) {
        destroy_top();
        if (observer.expired()) return;
      }
      if (change.pushed_scene) stack_.push_back(std::move(change.pushed_scene));
    }
  }
  if (stack_.empty()) return app.quit();
  stack_.back()->enter();
}

void Scenes::notify_scenes(void (Scene::*hook)()) {
  const auto observer = lifetime_.observe();
  // A hook may request changes, which are deferred, so these scenes outlive the loop.
  std::vector<Scene*> recipients;
  recipients.reserve(stack_.size() + changes_.size());
  for (const auto& scene : stack_) recipients.push_back(scene.get());
  for (const Change& change : changes_) recipients.push_back(change.pushed_scene.get());
  for (Scene* scene : std::views::reverse(recipients)) {
    if (scene != nullptr && !observer.expired()) (scene->*hook)();
  }
}

void Scenes::update(const Tick& tick) {
  if (lifetime_.is_observed()) return;
  const auto observer = lifetime_.observe();
  if (tick.input.focus_lost()) notify_scenes(&Scene::on_focus_lost);
  if (!observer.expired() && tick.input.close_requested()) notify_scenes(&Scene::on_close_requested);
  if (observer.expired()) return;
  // The first scene has no predecessor, so its transition starts at the midpoint.
  if (changes_.empty() && requested_transition_.seconds > 0) {
    active_transition_ = std::exchange(requested_transition_, {});
    coverage_ = 1;
  }
  last_tick_ = detail::TickStamp::now();
  previous_coverage_ = coverage_;
  last_updated_ = nullptr;
  if (changes_.empty() && !stack_.empty()) {
    Scene& top = *stack_.back();
    last_updated_ = &top;
    requested_transition_ = {};
    top.timeline.step(tick.dt);
    if (observer.expired()) return;
    Tick scene_tick = tick;
    scene_tick.time = static_cast<double>(top.tick_count_++) * tick.dt;
    top.update(scene_tick);
    if (observer.expired()) return;
  }
  const bool is_covering = !changes_.empty() && requested_transition_.seconds > 0;
  if (is_covering) active_transition_ = requested_transition_;
  if (active_transition_.seconds > 0)
    coverage_ = approach(coverage_, is_covering ? 1 : 0, 2 * tick.dt / active_transition_.seconds + 1e-9);
  if (changes_.empty() || (is_covering && coverage_ < 1)) return;
  if (is_covering) previous_coverage_ = 1;
  requested_transition_ = {};
  apply_changes();
}

void Scenes::draw(Canvas& canvas, const Frame& frame) const {
  if (stack_.empty()) return;
  const auto observer = lifetime_.observe();
  auto first = stack_.end() - 1;
  while (first != stack_.begin() && (*first)->see_through) --first;
  for (; first != stack_.end(); ++first) {
    const Scene& scene = **first;
    const bool is_running = &scene == last_updated_;
    const double blend = is_running ? last_tick_.blend(frame) : 1;
    Random paused_random(static_cast<std::uint64_t>(scene.tick_count_));
    const double time = std::max(0.0, static_cast<double>(scene.tick_count_ - 1) + blend) * frame.dt;
    const detail::ScopedCanvasState state(canvas);
    scene.draw(canvas, {.random = is_running ? frame.random : paused_random,
                        .blend = blend,
                        .time = time,
                        .dt = frame.dt,
                        .number = frame.number,
                        .ticks = frame.ticks,
                        .canvases_lost = frame.canvases_lost,
                        .pixel_art = frame.pixel_art});
    if (observer.expired()) return;
  }
  draw_transition(canvas, frame);
}

void Scenes::draw_transition(Canvas& canvas, const Frame& frame) const {
  const double coverage = previous_coverage_ + (coverage_ - previous_coverage_) * last_tick_.blend(frame);
  if (coverage <= 0) return;
  const Rect bounds = canvas.bounds();
  canvas.save();
  canvas.reset_transform();
  canvas.set_fill_style(active_transition_.color);
  switch (active_transition_.kind) {
    case Transition::Kind::fade:
      canvas.set_global_alpha(coverage);
      canvas.fill_rect(bounds);
      break;
    case Transition::Kind::wipe:
      canvas.fill_rect(bounds.moved({(changes_.empty() ? 1 - coverage : coverage - 1) * bounds.width, 0}));
      break;
    case Transition::Kind::iris:
      canvas.begin_path();
      canvas.arc(bounds.center().x, bounds.center().y, bounds.center().length() * (1 - coverage), 0, tau);
      canvas.rect(0, 0, bounds.width, bounds.height);
      canvas.fill(FillRule::evenodd);
  }
  canvas.restore();
}

void Scenes::watch(Watches& watch) const {
  if (!stack_.empty()) watch("scene", stack_.back()->name);
  const auto observer = lifetime_.observe();
  for (const auto& scene : stack_) {
    scene->watch(watch);
    if (observer.expired()) return;
  }
}

}  // namespace lutin
