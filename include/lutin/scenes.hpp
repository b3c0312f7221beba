// A scene stack with transitions. Changes are queued until the end of the tick, so a scene can remove itself from its
// own callbacks.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "lutin/app.hpp"
#include "lutin/lifetime.hpp"
#include "lutin/menu.hpp"
#include "lutin/timeline.hpp"

namespace lutin {

class Scenes;

/// One screen of a game, such as its title or a level, with the same interface as a Game. Its ticks and frames use a
/// local clock, which is paused while another scene is on top.
class Scene {
 public:
  /// `scene_name` initializes `name`. Throws Error unless called through `Scenes::push`, `replace` or `reset`.
  explicit Scene(std::string scene_name);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  virtual ~Scene() = default;

  /// Called each time the scene becomes the top of the stack.
  virtual void enter() {}
  /// Called once per tick while the scene is on top.
  virtual void update(const Tick& /*tick*/) {}
  /// Called once per frame while the scene is visible.
  virtual void draw(Canvas& /*canvas*/, const Frame& /*frame*/) const {}
  /// Publishes watches. Called for every scene on the stack.
  virtual void watch(Watches& /*watch*/) const {}
  /// As those of Game. Every scene gets them, from the top down, even one that is covered or in a transition.
  virtual void on_close_requested() {}
  virtual void on_focus_lost() {}

  Scenes& scenes;
  App& app;
  std::string name;          ///< Published as the watch "scene" while it is on top.
  Timeline timeline;         ///< Stepped before each `update`.
  bool see_through = false;  ///< Whether the scene below is drawn first, paused.

 private:
  friend class Scenes;
  std::size_t initial_change_count_;  ///< The number of pending changes at construction.
  std::size_t initial_action_count_;
  std::int64_t tick_count_ = 0;
};

/// The effect between two scenes. In the first half of `seconds` the old scene is paused and covered with `color`. In
/// the second half the new scene runs and is revealed.
struct Transition {
  enum class Kind : std::uint8_t { fade, wipe, iris };

  Kind kind = Kind::fade;
  double seconds = 0;
  Color color = {0, 0, 0};

  /// Each selects its effect, with a total `duration` in seconds and `cover_color`.
  void fade(double duration = 0.5, Color cover_color = {0, 0, 0}) {
    *this = {.kind = Kind::fade, .seconds = duration, .color = cover_color};
  }
  void wipe(double duration = 0.5, Color cover_color = {0, 0, 0}) {
    *this = {.kind = Kind::wipe, .seconds = duration, .color = cover_color};
  }
  void iris(double duration = 0.5, Color cover_color = {0, 0, 0}) {
    *this = {.kind = Kind::iris, .seconds = duration, .color = cover_color};
  }
};

/// A stack of scenes, of which only the top one is updated. A new scene is constructed immediately, but the stack
/// changes at the end of the tick, so a scene may remove itself. The game quits when the stack becomes empty.
///
///     scenes.replace<Level>(number + 1).fade();
class Scenes {
 public:
  /// Restores the saved player options of `owner`.
  explicit Scenes(App& owner);
  Scenes(const Scenes&) = delete;
  Scenes& operator=(const Scenes&) = delete;
  ~Scenes();

  /// Pushes an `S` constructed from `args`. Returns the transition, which is instant unless it is configured. Throws
  /// Error if the constructor adds an action to `app.actions`.
  template <class S, class... Args>
  Transition& push(Args&&... args) {
    return queue_change(0, construct_scene<S>(std::forward<Args>(args)...));
  }
  /// Like `push`, but replaces the top scene.
  template <class S, class... Args>
  Transition& replace(Args&&... args) {
    return queue_change(1, construct_scene<S>(std::forward<Args>(args)...));
  }
  /// Like `push`, but replaces all scenes.
  template <class S, class... Args>
  Transition& reset(Args&&... args) {
    return queue_change(SIZE_MAX, construct_scene<S>(std::forward<Args>(args)...));
  }
  /// Removes the top scene, and returns the transition.
  Transition& pop() { return queue_change(1, nullptr); }

  /// The top scene, or null if the stack is empty.
  [[nodiscard]] Scene* top() const { return stack_.empty() ? nullptr : stack_.back().get(); }

  // Call each from the Game's function of the same name.

  /// Updates the top scene, then applies the pending changes. A call from within a scene does nothing.
  void update(const Tick& tick);
  /// Draws the visible scenes from the bottom up, then the transition.
  void draw(Canvas& canvas, const Frame& frame) const;
  /// Publishes the watches of every scene, from the bottom up.
  void watch(Watches& watch) const;

  App& app;

  // Copied to the menu of each new MenuScene.

  WidgetStyle style = WidgetStyle::for_menus();
  std::function<void()> on_move;
  std::function<void()> on_choose;

 private:
  friend class Scene;

  /// Calls `hook` for each scene, unless that destroys this object.
  void notify_scenes(void (Scene::*hook)());

  struct Change {
    std::size_t pop_count;
    std::unique_ptr<Scene> pushed_scene;
  };

  /// Tells a Scene that is constructed during its lifetime which Scenes owns it.
  class ConstructionScope {
   public:
    explicit ConstructionScope(Scenes& scenes);
    ConstructionScope(const ConstructionScope&) = delete;
    ConstructionScope& operator=(const ConstructionScope&) = delete;
    ~ConstructionScope();

   private:
    Scenes* previous_;
  };

  template <class S, class... Args>
  std::unique_ptr<Scene> construct_scene(Args&&... args) {
    const auto observer = lifetime_.observe();
    const std::size_t change_count = changes_.size();
    try {
      const ConstructionScope scope(*this);
      return std::make_unique<S>(std::forward<Args>(args)...);
    } catch (...) {
      if (!observer.expired()) discard_changes(change_count);
      throw;
    }
  }
  /// Removes the pending changes from `first_index` on, such as those that a failed constructor requested.
  void discard_changes(std::size_t first_index);
  void destroy_top();
  Transition& queue_change(std::size_t pop_count, std::unique_ptr<Scene> pushed_scene);
  void apply_changes();
  void draw_transition(Canvas& canvas, const Frame& frame) const;

  std::vector<std::unique_ptr<Scene>> stack_;
  std::vector<Change> changes_;
  Transition requested_transition_;
  Transition active_transition_;
  double coverage_ = 0;  ///< The progress of the transition: 0 is uncovered, 1 fully covered.
  double previous_coverage_ = 0;
  detail::TickStamp last_tick_;
  const Scene* last_updated_ = nullptr;
  detail::Lifetime lifetime_;  ///< Observed while any code of a scene runs.
};

}  // namespace lutin
